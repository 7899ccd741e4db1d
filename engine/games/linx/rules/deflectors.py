"""Placing, turning and picking up the player's deflectors."""

from engine.core.errors import IllegalMove
from engine.core.words import phrase
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.checks import is_on_field
from engine.games.linx.rules.curve import Point, distance, distance_to_segment
from engine.games.linx.rules.shot_flight import BAR_REACH
from engine.games.linx.rules.state import Bar, State
from schemas.linx import BALL

GRIP = BALL / 2
"""A point this near a deflector's middle means that deflector."""


def bar_near(state: State, point: Point) -> Bar | None:
    """The player's deflector at a point."""
    return next((bar for bar in state.bars if distance(bar.middle, point) <= GRIP), None)


def objection(board: Board, state: State, bar: Bar) -> str:
    """Why a deflector cannot go there, or nothing."""
    ends = board.ends_of(bar)
    if not board.spec.deflectors:
        return phrase("this level gives no deflectors")
    if len(state.bars) >= board.spec.deflectors and not bar_near(state, bar.middle):
        return phrase("every deflector is already placed; lift one first")
    if not is_on_field(bar.middle):
        return phrase("a deflector must be on the field")
    from_shooter = board.rail.clearance(*ends) if board.rail else distance_to_segment(board.spec.shooter, *ends)
    if from_shooter < BAR_REACH + BALL:
        return phrase("a deflector must be clear of the shooter")
    if any(curve.clearance(*ends) < BAR_REACH for curve in board.curves):
        return phrase("a deflector must be clear of the paths")
    return ""


def place(board: Board, state: State, bar: Bar) -> None:
    """Puts a deflector down, or turns the one that is there."""
    if reason := objection(board, state, bar):
        raise IllegalMove(reason)
    old = bar_near(state, bar.middle)
    state.bars = [other for other in state.bars if other is not old]
    state.bars.append(bar)


def lift(state: State, point: Point) -> None:
    """Takes a deflector back."""
    bar = bar_near(state, point)
    if bar is None:
        raise IllegalMove(phrase("the player has no deflector there"))
    state.bars.remove(bar)
