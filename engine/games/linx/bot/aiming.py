"""The shots that are worth a bot's thought."""

from collections.abc import Iterator
from itertools import product
from math import atan2, cos, degrees, radians, sin
from typing import NamedTuple

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Curve, Point, distance
from engine.games.linx.rules.rolling import rolling_speed
from engine.games.linx.rules.shot_flight import BAR_REACH, Flight, Strike, foresee
from engine.games.linx.rules.state import Bar, Prop, State
from schemas.linx import BALL, HEIGHT, WIDTH

FAR = 100_000.0
"""A reach that follows a shot to its end."""
SIDESTEPS = (0, -1.2, 1.2)
"""Aims at a prop, in its own widths across the field."""

_TARGET_RADIUS = 500
_STATIONS = 4
_SPOT_PITCH = 80
"""How far apart the places are at which a deflector is tried."""
_LEAST_TURN = 0.5
"""A shorter bisector than this means a shot that would only graze its deflector."""


class BankShot(NamedTuple):
    """A deflector, and where to shoot so as to glance off it."""

    bar: Bar
    target: Point


def shoot(target: Point) -> str:
    """The move that shoots at a point."""
    x, y = target
    return f"shoot {x:.1f},{y:.1f}"


def placing(bar: Bar) -> str:
    """The move that puts a deflector down."""
    return f"place {bar.x},{bar.y} {bar.degrees:g}"


def lifts(state: State) -> list[str]:
    """The moves that take the player's deflectors back."""
    return [f"lift {bar.x:g},{bar.y:g}" for bar in state.bars]


def choices_of_ball(state: State) -> Iterator[tuple[str, list[str]]]:
    """Each colour that the shooter could fire now, and the moves that load it."""
    if not state.held:
        return
    loaded, *others = state.held
    yield loaded.kind, []
    for held in others:
        if held.kind != loaded.kind:
            yield held.kind, ["swap"]


def start_of_shot(board: Board, state: State, target: Point) -> Point:
    """About where a shot at a target would leave from. A shooter that cannot turn slides as it shoots."""
    return board.on_rail(target) if board.facing else board.shooter_at(state)


def gives_a_direction(board: Board, state: State, target: Point) -> bool:
    """Whether a target can be shot at, which the shooter's own place cannot."""
    return board.facing is not None or distance(board.shooter_at(state), target) >= 1


def first_touch(board: Board, state: State, target: Point) -> Flight:
    """How a shot would fly if the string stood still."""
    if not gives_a_direction(board, state, target):
        return Flight(strike=None, gone=True, bounces=[])
    flight, _ = foresee(board, state, target, reach=FAR)
    return flight


def first_strike(board: Board, state: State, target: Point) -> Strike | None:
    """The ball that it would touch."""
    return first_touch(board, state, target).strike


def stations(board: Board, state: State) -> Iterator[tuple[Point | None, list[str]]]:
    """Places to shoot from, with the moves that lead there. A shooter that cannot turn slides as it shoots."""
    yield state.shooter, []
    if board.rail and not board.facing:
        for x, y in _along(board.rail, _STATIONS):
            yield board.on_rail((x, y)), [f"slide {x:g},{y:g}"]


def all_round(board: Board, state: State, count: int) -> Iterator[Point]:
    """Targets evenly spaced round the shooter or, if it cannot turn, along its rail."""
    if board.rail and board.facing:
        yield from _along(board.rail, count)
        return
    x, y = board.shooter_at(state)
    for step in range(count):
        angle = radians(360 * step / count)
        yield round(x + _TARGET_RADIUS * cos(angle), 1), round(y + _TARGET_RADIUS * sin(angle), 1)


def _along(rail: Curve, count: int) -> Iterator[Point]:
    for step in range(count):
        x, y = rail.point(rail.length * step / (count - 1))
        yield round(x, 1), round(y, 1)


def leading(board: Board, state: State, path: int, along: float) -> Point:
    """Where to aim, so as to meet the rolling ball that is now at this place."""
    ball = board.point(path, along)
    seconds = distance(start_of_shot(board, state, ball), ball) / board.number(state, "shot_speed")
    return board.point(path, along + rolling_speed(board, state) * seconds)


def aims_at_prop(board: Board, prop: Prop, target: Point) -> list[Point]:
    """A target that meets a prop and, if timers may move that, one to each side."""
    x, y = target
    width = max(BALL, board.props[prop.kind].size)
    sidesteps = SIDESTEPS if board.book.timers else SIDESTEPS[:1]
    return [(x + sidestep * width, y) for sidestep in sidesteps]


def bank_shots(board: Board, state: State, goal: Point) -> Iterator[BankShot]:
    """Ways to turn a shot towards a goal. The rules may not allow a deflector there."""
    for spot in deflector_spots():
        if bar := mirror_at(spot, start_of_shot(board, state, spot), goal):
            yield BankShot(bar, target=spot)


def deflector_spots() -> Iterator[Point]:
    """The places at which a deflector is tried."""
    across = range(_SPOT_PITCH // 2, WIDTH, _SPOT_PITCH)
    down = range(_SPOT_PITCH // 2, HEIGHT, _SPOT_PITCH)
    return product(across, down)


def mirror_at(spot: Point, shooter: Point, goal: Point) -> Bar | None:
    """The deflector that turns a shot at a spot. It faces along the bisector of the ways there and onward."""
    to_shooter = distance(spot, shooter)
    to_goal = distance(spot, goal)
    if min(to_shooter, to_goal) < _SPOT_PITCH:
        return None
    x, y = spot
    shooter_x, shooter_y = shooter
    goal_x, goal_y = goal
    bisector_x = (shooter_x - x) / to_shooter + (goal_x - x) / to_goal
    bisector_y = (shooter_y - y) / to_shooter + (goal_y - y) / to_goal
    size = distance((0, 0), (bisector_x, bisector_y))
    if size <= _LEAST_TURN:
        return None
    return Bar(
        x=round(x - bisector_x / size * BAR_REACH),
        y=round(y - bisector_y / size * BAR_REACH),
        degrees=round(degrees(atan2(bisector_y, bisector_x)) + 90, 1) % 180,
    )
