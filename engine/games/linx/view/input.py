"""The player's input in Linx: aiming, sliding, and carrying a deflector."""

from collections.abc import Callable, Collection
from dataclasses import replace
from math import atan2, cos, sin, tau

from engine.core.grids import ARROWS
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point, distance, distance_to_segment
from engine.games.linx.rules.deflectors import objection
from engine.games.linx.rules.state import Bar, State
from engine.games.linx.view.rail_input import RailInput
from engine.shell.render.layout import STAGE, Rect

TRAY = Rect(left=1088, top=658, width=180, height=50)

_STRAIGHT_UP = -tau / 4
_TARGET_DISTANCE = 400
_HANDLE_RADIUS = 13
_LEAST_DRAG = 20
_NEW_BAR_DEGREES = 45
_NEW_BAR_AREA = STAGE.grown(-20)
_NOTCH = 7.5
"""Degrees that a deflector turns for each step of the wheel."""

# Held keys start at a share of their full speed, for fine aim, and gain more with each second.
_TURN_SPEED = 3.6
_CARRY_SPEED = 420
_FIRST_PACE = 0.15
_PACE_GAIN = 2.2


class Input:
    """Turns pointing and keys into moves."""

    def __init__(self, board: Board, state: State, move: Callable[[str], None]) -> None:
        self._board = board
        self._state = state
        self._move = move
        self.rail = RailInput(board, board.rail, state, move) if board.rail else None
        self.angle = atan2(*reversed(board.facing)) if board.facing else _STRAIGHT_UP
        self.pointer: Point | None = None
        self.carried: Bar | None = None
        self._drag_start: Point | None = None
        self._seconds_held = 0.0

    @property
    def station(self) -> Point:
        """Where the shooter is."""
        return self.rail.station if self.rail else self._board.spec.shooter

    @property
    def target(self) -> Point:
        """A point in the direction of aim."""
        x, y = self.station
        return x + _TARGET_DISTANCE * cos(self.angle), y + _TARGET_DISTANCE * sin(self.angle)

    @property
    def spare(self) -> int:
        """How many deflectors are in the tray."""
        unplaced = self._board.spec.deflectors - len(self._state.bars)
        return unplaced - 1 if self.carried else unplaced

    @property
    def hovered(self) -> Bar | None:
        """The placed deflector whose handle is under the pointer."""
        if self.pointer is None:
            return None
        return next((bar for bar in self._state.bars if distance(self.pointer, bar.middle) < _HANDLE_RADIUS), None)

    def point(self, at: Point) -> None:
        """Aims at a point, or carries the deflector there."""
        self.pointer = at
        x, y = at
        if self.carried:
            self.carried = replace(self.carried, x=round(x), y=round(y))
        elif self.rail and (self.rail.is_held or self._board.facing):
            self.rail.point(at)
        elif self._gives_a_direction(at):
            shooter_x, shooter_y = self.station
            self.angle = atan2(y - shooter_y, x - shooter_x)

    def steer(self, held: Collection[str], seconds: float) -> None:
        """Held keys turn or slide the shooter, or move the carried deflector."""
        steps = [step for name, step in ARROWS.items() if name in held]
        across = sum(step.across for step in steps)
        down = sum(step.down for step in steps)
        if self.rail and not down and not self.rail.is_held:
            self.rail.let_go()
        if not across and not down:
            self._seconds_held = 0.0
            return
        self._seconds_held += seconds
        pace = min(1.0, _FIRST_PACE + _PACE_GAIN * self._seconds_held) * seconds
        if self.carried:
            self.carried.x += across * _CARRY_SPEED * pace
            self.carried.y += down * _CARRY_SPEED * pace
        elif self.rail and (down or self._board.facing):
            self.rail.push(down or across, pace)
        elif across:
            self.angle += across * _TURN_SPEED * pace
            self.pointer = None

    def press(self, at: Point) -> None:
        """A left click. If it picks a deflector up, it may be the start of a drag."""
        self._drag_start = None if self.carried else at
        is_for_a_deflector = self.carried or (self._board.spec.deflectors and TRAY.holds(at))
        if is_for_a_deflector or not (self.rail and self.rail.take_hold(at)):
            self.confirm()

    def release(self) -> None:
        """The end of a drag puts the deflector down. After a plain click it stays in hand."""
        if self.rail:
            self.rail.let_go()
        dragged = self._drag_start and self.pointer and distance(self._drag_start, self.pointer) > _LEAST_DRAG
        if self.carried and dragged:
            self._put_down(self.carried)

    def confirm(self) -> None:
        """Puts a deflector down, picks one up, or else shoots."""
        if self.carried:
            self._put_down(self.carried)
        elif self._board.spec.deflectors and self.pointer and TRAY.holds(self.pointer):
            self.take()
        elif bar := self.hovered:
            self._lift(bar)
        elif self._state.held:
            x, y = self.pointer if self.pointer and self._gives_a_direction(self.pointer) else self.target
            if self.rail:
                self.rail.let_go()
            self._move(f"shoot {round(x, 1):g},{round(y, 1):g}")

    def take(self) -> None:
        """Takes a deflector from the tray, or else the one placed longest ago. One in hand goes back."""
        if self.carried:
            self.carried = None
        elif self.spare:
            x, y = self.pointer or self.target
            x = min(_NEW_BAR_AREA.right, max(_NEW_BAR_AREA.left, x))
            y = min(_NEW_BAR_AREA.bottom, max(_NEW_BAR_AREA.top, y))
            self.carried = Bar(x=round(x), y=round(y), degrees=_NEW_BAR_DEGREES)
        elif self._state.bars:
            self._lift(self._state.bars[0])

    def cancel(self) -> bool:
        """Returns a carried deflector to the tray, and says whether there was one."""
        was_carrying = self.carried is not None
        self.carried = None
        return was_carrying

    def turn(self, steps: float) -> None:
        """Turns the carried deflector, or the placed one nearest to the pointer."""
        if self.carried:
            self.carried = _turned(self.carried, steps)
        elif self._state.bars:
            at = self.pointer or self.target
            nearest = min(self._state.bars, key=lambda bar: distance_to_segment(at, *self._board.ends_of(bar)))
            self._place(_turned(nearest, steps))

    def _gives_a_direction(self, at: Point) -> bool:
        return not self._board.facing and distance(at, self.station) > 1

    def _put_down(self, carried: Bar) -> None:
        """Where it may not go, it stays in hand and the rules say why."""
        bar = replace(carried, x=round(carried.x), y=round(carried.y))
        if TRAY.holds(bar.middle):
            self.carried = None
            return
        if not objection(self._board, self._state, bar):
            self.carried = None
        self._place(bar)

    def _place(self, bar: Bar) -> None:
        self._move(f"place {bar.x:g},{bar.y:g} {bar.degrees:g}")

    def _lift(self, bar: Bar) -> None:
        self.carried = replace(bar)
        self._move(f"lift {bar.x:g},{bar.y:g}")


def _turned(bar: Bar, steps: float) -> Bar:
    return replace(bar, degrees=(bar.degrees + steps * _NOTCH) % 180)
