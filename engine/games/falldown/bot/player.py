"""A bot that steers with the player's keys, and like a player must look at each new maze first."""

from collections.abc import Iterator
from heapq import heappop, heappush

from engine.core.game import TICKS
from engine.core.parts import BotMoves, moves_only
from engine.games.falldown.rules.game import Falldown, Keys, hold
from engine.games.falldown.rules.mazes import BACK, SIDES, Cell, Floor
from engine.games.falldown.rules.state import State

_GLANCE = "wait 0.9"
_REACTION = "wait 0.1"
_PATIENCE = 3 * TICKS


def play(game: Falldown, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Falldown, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends. It takes the shortest way or, if that is getting nowhere, the easiest."""
    while True:
        depth, floor = state.depth, state.floors[0]
        route, visited, since = _route(game, floor, 0), set[Cell](), state.ticks
        yield from ("hold none", _GLANCE)
        while state.depth == depth:
            cell = int(state.row), int(state.col)
            if cell not in visited:
                visited.add(cell)
                since = state.ticks
            elif state.ticks - since > _PATIENCE:
                route, since = _route(game, floor, floor.rows * floor.cols), state.ticks
            down, across = cell[0] + 0.5 - state.row, cell[1] + 0.5 - state.col
            keys = route.get(cell) or ((down > 0.15) - (down < -0.15), (across > 0.15) - (across < -0.15))
            if keys != state.keys:
                yield hold(keys)
            yield _REACTION if game.spec.ball.top_speed < 8 else "wait 0.02"


def _route(game: Falldown, floor: Floor, toll: int) -> dict[Cell, Keys]:
    """Which way to go from each cell. A step against a push counts as `toll` more."""
    route: dict[Cell, Keys] = {}
    frontier = [(0, 0, floor.hole)]
    while frontier:
        cost, leaves_by, cell = heappop(frontier)
        if cell in route:
            continue
        route[cell] = SIDES.get(leaves_by, (0, 0))
        for side, other in floor.neighbours(cell):
            if floor.is_open(cell, side) and other not in route:
                tile, (down, across) = (
                    game.tiles.get(floor.tiles.get(other[0] * floor.cols + other[1], "")),
                    SIDES[side],
                )
                against = tile is not None and tile.push[0] * down + tile.push[1] * across > 0
                heappush(frontier, (cost + 1 + toll * against, BACK[side], other))
    del route[floor.hole]
    return route
