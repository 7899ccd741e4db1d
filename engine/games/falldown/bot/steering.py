"""A skilled bot's hands: when to brake for a turn, and how long the keys can be left as they are."""

from collections.abc import Mapping

from engine.core.game import TICKS
from engine.core.grids import Cell
from engine.games.falldown.bot.floor_map import Step
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.mazes import SIDES, Floor
from engine.games.falldown.rules.state import State
from engine.games.falldown.rules.tiles import grip_in

SHORTEST_PRESS = 2
"""In ticks."""

_LONGEST_PRESS = 15
_CELLS_AHEAD = 3
_ROOM_TO_TURN = 0.6
"""How far into a cell the ball can roll, and still be drawn into an opening at its side."""


def ticks_in_this_cell(board: Board, state: State, side: int) -> int:
    """How soon the ball could roll out of its cell by a side."""
    ticks = int(TICKS * _to_the_edge(state, side) / board.spec.ball.top_speed) + 1
    return min(_LONGEST_PRESS, max(SHORTEST_PRESS, ticks))


def turn_ahead(floor: Floor, route: Mapping[Cell, Step], step: Step) -> Cell | None:
    """The cell of a near turn at which no wall will stop the ball."""
    onward = route.get(step.end)
    for _ in range(_CELLS_AHEAD):
        if onward is None:
            break
        if onward.side != step.side:
            return onward.start if floor.is_open(onward.start, step.side) else None
        onward = route.get(onward.end)
    return None


def is_too_fast(board: Board, state: State, side: int, turn: Cell) -> bool:
    """Whether the ball would slide past a turn, unless it brakes now."""
    floor = state.floors[0]
    ball = board.spec.ball
    row, col = state.cell
    turn_row, turn_col = turn
    down, across = SIDES[side]
    speed = down * state.row_speed + across * state.col_speed
    room_to_brake = _to_the_edge(state, side) + abs(turn_row - row) + abs(turn_col - col) - 1
    braking = grip_in(board, floor, state.cell) * ball.acceleration * room_to_brake
    turning = grip_in(board, floor, turn) * (ball.acceleration + ball.friction) * _ROOM_TO_TURN
    return speed > 0 and speed * speed > 2 * (braking + turning)


def _to_the_edge(state: State, side: int) -> float:
    down, across = SIDES[side]
    into_cell = (state.row if down else state.col) % 1
    return 1 - into_cell if down + across > 0 else into_cell
