"""Placing, turning and picking up the player's deflectors."""

from engine.core.errors import IllegalMove
from engine.games.linx.rules.board import Course
from engine.games.linx.rules.curve import Point, distance, distance_to_segment
from engine.games.linx.rules.shot_flight import BAR_REACH
from engine.games.linx.rules.state import Bar, State
from schemas.linx import BALL, HEIGHT, WIDTH

GRIP = BALL / 2
"""A point this near a deflector's middle means that deflector."""


def bar_near(state: State, point: Point) -> Bar | None:
    """The player's deflector at a point."""
    return next((bar for bar in state.bars if distance((bar.x, bar.y), point) <= GRIP), None)


def objection(course: Course, state: State, bar: Bar) -> str:
    """Why a deflector cannot go there, or nothing."""
    ends = course.ends_of(bar)
    if not course.spec.deflectors:
        return "this level gives no deflectors"
    if len(state.bars) >= course.spec.deflectors and not bar_near(state, (bar.x, bar.y)):
        return "every deflector is already placed; lift one first"
    if not (0 <= bar.x <= WIDTH and 0 <= bar.y <= HEIGHT):
        return "a deflector must be on the field"
    if distance_to_segment(course.spec.shooter, *ends) < BAR_REACH + BALL:
        return "a deflector must be clear of the shooter"
    if any(curve.clearance(*ends) < BAR_REACH for curve in course.curves):
        return "a deflector must be clear of the paths"
    return ""


def place(course: Course, state: State, bar: Bar) -> None:
    """Puts a deflector down, or turns the one that is there."""
    if reason := objection(course, state, bar):
        raise IllegalMove(reason)
    old = bar_near(state, (bar.x, bar.y))
    state.bars = [*(other for other in state.bars if other is not old), bar]


def lift(state: State, point: Point) -> None:
    """Takes a deflector back."""
    if (bar := bar_near(state, point)) is None:
        raise IllegalMove("the player has no deflector there")
    state.bars.remove(bar)
