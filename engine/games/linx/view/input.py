"""The player's hand in Linx: aiming, and carrying a deflector."""

from collections.abc import Callable
from dataclasses import replace
from math import atan2, cos, sin, tau

from engine.games.linx.rules.board import Course
from engine.games.linx.rules.curve import Point, distance, distance_to_segment
from engine.games.linx.rules.deflectors import objection
from engine.games.linx.rules.state import Bar, State
from engine.shell.platform.controls import STEPS, Action
from engine.shell.render.layout import Rect

TRAY = Rect(1088, 658, 180, 50)
_NOTCH = 7.5
"""Degrees that a deflector turns for each step of the wheel."""
_CARRY_SPEED = 420


class Hand:
    """Turns pointing and keys into moves."""

    def __init__(self, course: Course, state: State, move: Callable[[str], None]) -> None:
        self.course, self.state, self.move = course, state, move
        self.angle = -tau / 4
        self.pointer: Point | None = None
        self.carried: Bar | None = None
        self._turning = 0.0

    @property
    def target(self) -> Point:
        """A point in the direction of aim."""
        x, y = self.course.spec.shooter
        return x + 400 * cos(self.angle), y + 400 * sin(self.angle)

    @property
    def spare(self) -> int:
        """How many deflectors are in the tray."""
        return self.course.spec.deflectors - len(self.state.bars) - (self.carried is not None)

    @property
    def hovered(self) -> Bar | None:
        """The placed deflector whose handle is under the pointer."""
        at = self.pointer
        return next((bar for bar in self.state.bars if at and distance(at, (bar.x, bar.y)) < 13), None)

    def point(self, at: Point) -> None:
        """Aims at a point, or carries the deflector there."""
        self.pointer = at
        x, y = self.course.spec.shooter
        if self.carried:
            self.carried = replace(self.carried, x=round(at[0]), y=round(at[1]))
        elif distance(at, (x, y)) > 1:
            self.angle = atan2(at[1] - y, at[0] - x)

    def steer(self, held: set[Action], seconds: float) -> None:
        """Held keys turn the shooter, gently at first for fine aim, or move the carried deflector."""
        across, down = (sum(STEPS[action][axis] for action in held if action in STEPS) for axis in (0, 1))
        self._turning = self._turning + seconds if across or down else 0.0
        pace = min(1.0, 0.15 + 2.2 * self._turning) * seconds
        if self.carried and self._turning:
            self.carried.x += across * _CARRY_SPEED * pace
            self.carried.y += down * _CARRY_SPEED * pace
        elif across:
            self.angle += across * 3.6 * pace
            self.pointer = None

    def press(self) -> None:
        """A left click, or Space."""
        if self.carried:
            self.put_down()
        elif self.course.spec.deflectors and self.pointer and TRAY.holds(self.pointer):
            self.take()
        elif bar := self.hovered:
            self._lift(bar)
        elif self.state.held:
            aiming = self.pointer and distance(self.pointer, self.course.spec.shooter) > 1
            x, y = self.pointer if self.pointer and aiming else self.target
            self.move(f"shoot {round(x, 1):g},{round(y, 1):g}")

    def release(self, pressed_at: Point | None) -> None:
        """The end of a drag puts the deflector down. After a plain click it stays in hand."""
        if self.carried and pressed_at and self.pointer and distance(pressed_at, self.pointer) > 20:
            self.put_down()

    def take(self) -> None:
        """Takes a deflector from the tray, or else the one placed longest ago."""
        if self.carried:
            self.carried = None
        elif self.spare:
            x, y = self.pointer or self.target
            self.carried = Bar(round(min(1260, max(20, x))), round(min(700, max(20, y))), 45)
        elif self.state.bars:
            self._lift(self.state.bars[0])

    def put_down(self) -> None:
        """Places the carried deflector. Where it may not go, it stays in hand and the rules say why."""
        assert self.carried is not None
        bar = replace(self.carried, x=round(self.carried.x), y=round(self.carried.y))
        if TRAY.holds((bar.x, bar.y)):
            self.carried = None
            return
        if not objection(self.course, self.state, bar):
            self.carried = None
        self.move(f"place {bar.x},{bar.y} {bar.degrees:g}")

    def turn(self, steps: float) -> None:
        """Turns the carried deflector, or the placed one nearest to the pointer."""
        if self.carried:
            self.carried.degrees = (self.carried.degrees + steps * _NOTCH) % 180
        elif self.state.bars:
            at = self.pointer or self.target
            bar = min(self.state.bars, key=lambda bar: distance_to_segment(at, *self.course.ends_of(bar)))
            self.move(f"place {bar.x:g},{bar.y:g} {(bar.degrees + steps * _NOTCH) % 180:g}")

    def _lift(self, bar: Bar) -> None:
        self.carried = replace(bar)
        self.move(f"lift {bar.x:g},{bar.y:g}")
