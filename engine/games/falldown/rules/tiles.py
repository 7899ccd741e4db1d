"""What a tile does to the ball that touches it."""

from engine.core.game import TICKS
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.events import FalldownEvent, Lifted
from engine.games.falldown.rules.physics import GROUNDED
from engine.games.falldown.rules.state import State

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
