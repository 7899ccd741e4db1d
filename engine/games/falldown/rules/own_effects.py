"""The effects that only Falldown has: an impulse to the ball, and lifting the panel."""

from collections.abc import Callable
from math import sqrt
from typing import Protocol, cast

from engine.core.grids import SIDES
from engine.games.falldown.rules.events import Lifted
from engine.games.falldown.rules.state import State
from engine.rules.compiler import Compiler, Makers
from engine.rules.selecting import compile_direction
from engine.rules.world import Frame, Step
from schemas.falldown_language import FASTEST_BALL, LONGEST_JUMP, LONGEST_LIFT, Impulse, Lift

_Way = tuple[float, float]
"""Down and across. It is 1 long, or 0."""
_NOWHERE = (0.0, 0.0)


class _Maze(Protocol):
    """What these effects need of their World."""

    state: State

    @property
    def gravity(self) -> float: ...
    def note(self, event: Lifted) -> None: ...


def _length(down: float, across: float) -> float:
    return sqrt(down * down + across * across)  # hypot() rounds differently from one Python to another.


def _way_of(effect: Impulse, compiler: Compiler) -> Callable[[Frame], _Way]:
    selector = effect.toward or effect.away
    if selector is None:
        direction = compile_direction(effect.direction, compiler.book)
        return lambda frame: SIDES.get(direction(frame), _NOWHERE)
    select = compiler.selector(selector)
    sign = 1 if effect.toward else -1

    def way(frame: Frame) -> _Way:
        state = cast(_Maze, frame.world).state
        cells = [piece.place for piece in select(frame)]
        offsets = [(row + 0.5 - state.row, col + 0.5 - state.col) for row, col in cells]
        down, across = min(offsets, key=lambda offset: _length(*offset), default=_NOWHERE)
        length = _length(down, across)
        return (sign * down / length, sign * across / length) if length else _NOWHERE

    return way


def _impulse(effect: Impulse, compiler: Compiler) -> Step:
    way = _way_of(effect, compiler)
    speed = compiler.amount(effect.speed)
    jump = compiler.amount(effect.jump)

    def impulse(frame: Frame) -> None:
        world = cast(_Maze, frame.world)
        state = world.state
        if state.sinking:
            return
        added = max(-FASTEST_BALL, min(FASTEST_BALL, speed(frame)))
        seconds = min(LONGEST_JUMP, jump(frame))
        down, across = way(frame)
        if effect.stop:
            state.row_speed = 0.0
            state.col_speed = 0.0
        state.row_speed += down * added
        state.col_speed += across * added
        state.rush = max(state.rush, float(abs(added)))
        if seconds > 0:
            state.rise = world.gravity * seconds / 2

    return impulse


def _lift(effect: Lift, compiler: Compiler) -> Step:
    amount = compiler.amount(effect.floors)

    def lift(frame: Frame) -> None:
        world = cast(_Maze, frame.world)
        if floors := max(-LONGEST_LIFT, min(LONGEST_LIFT, amount(frame))):
            world.state.panel -= floors
            world.note(Lifted(floors))

    return lift


OWN_EFFECTS: Makers = {Impulse: _impulse, Lift: _lift}
