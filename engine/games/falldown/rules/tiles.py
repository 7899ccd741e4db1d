"""What a tile does to the ball that touches it, or would do."""

from engine.core.game import TICKS
from engine.core.grids import Cell
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.events import FalldownEvent, Lifted
from engine.games.falldown.rules.mazes import SIDES, Floor
from engine.games.falldown.rules.physics import GROUNDED
from engine.games.falldown.rules.state import State
from schemas import falldown

PLAIN_GRIP = 1.0


def touch_tile(board: Board, state: State, events: list[FalldownEvent]) -> float:
    """Applies any tile under the ball, and gives the grip that the ball has there."""
    floor = state.floors[0]
    number = floor.number_of((int(state.row), int(state.col)))
    if number not in floor.tiles or state.height > GROUNDED:
        return PLAIN_GRIP
    tile = board.tiles[floor.tiles[number]]
    down, across = tile.push
    state.row_speed += down / TICKS
    state.col_speed += across / TICKS
    if tile.lift:
        state.panel -= tile.lift
        del floor.tiles[number]
        events.append(Lifted(floors=tile.lift))
    return tile.grip


def tile_in(board: Board, floor: Floor, cell: Cell) -> falldown.Tile | None:
    """The kind of tile that a cell has, if it has one."""
    mark = floor.tiles.get(floor.number_of(cell))
    return None if mark is None else board.tiles[mark]


def grip_in(board: Board, floor: Floor, cell: Cell) -> float:
    """The grip that the ball would have in a cell."""
    tile = tile_in(board, floor, cell)
    return PLAIN_GRIP if tile is None else tile.grip


def push_towards(tile: falldown.Tile, side: int) -> float:
    """How hard a tile pushes the ball towards a side. Below 0, it pushes it away."""
    down, across = tile.push
    step = SIDES[side]
    return down * step.down + across * step.across
