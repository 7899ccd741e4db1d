"""A bot that steers with the player's keys, and like a player must look at each new maze first."""

from collections.abc import Generator, Iterator
from heapq import heappop, heappush

from engine.core.game import TICKS
from engine.core.grids import Cell
from engine.core.parts import THINKING, BotMoves, moves_only
from engine.games.falldown.bot.manoeuvres import moves_for, to_the_middle
from engine.games.falldown.bot.planning import plan, presses_along
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.keys import NO_KEYS, hold
from engine.games.falldown.rules.mazes import NO_SIDE, OPPOSITE, SIDES, Floor
from engine.games.falldown.rules.state import Keys, State
from engine.games.falldown.rules.tiles import push_towards, tile_in

_GLANCE = "wait 0.9"
_REACTION = "wait 0.1"
_QUICK_REACTION = "wait 0.02"
_QUICK_BALL = 8
"""From this top speed on, in cells a second, the bot needs its quick reaction."""
_PATIENCE = 3 * TICKS
_CELLS_A_PAUSE = 200


def play(game: Falldown, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Falldown, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends, and `THINKING` while it works out a route."""
    while True:
        if game.book.active:
            yield from _cross_by_trial(game, state, seed)
        else:
            yield from _cross_floor(game.board, state)


def _cross_by_trial(game: Falldown, state: State, seed: int) -> Iterator[str | None]:
    """Follows a plan for as long as all goes as it foresaw. If no plan gets anywhere, it just makes for the hole."""
    depth = state.depth
    yield hold(NO_KEYS)
    yield _GLANCE
    while state.depth == depth:
        legs = yield from plan(game, state, seed)
        if not legs:
            yield from _cross_floor(game.board, state)
        for press in presses_along(legs, state):
            yield from moves_for(press, state)


def _cross_floor(board: Board, state: State) -> Iterator[str | None]:
    """Takes the shortest way to the hole or, if that is getting nowhere, the easiest."""
    depth = state.depth
    floor = state.floors[0]
    reaction = _REACTION if board.spec.ball.top_speed < _QUICK_BALL else _QUICK_REACTION
    route = yield from _route(board, floor, toll=0)
    visited: set[Cell] = set()
    last_progress = state.ticks
    yield hold(NO_KEYS)
    yield _GLANCE
    while state.depth == depth:
        cell = state.cell
        if cell not in visited:
            visited.add(cell)
            last_progress = state.ticks
        elif state.ticks - last_progress > _PATIENCE:
            route = yield from _route(board, floor, toll=floor.rows * floor.cols)
            last_progress = state.ticks
        keys = route.get(cell) or (to_the_middle(state.row), to_the_middle(state.col))
        if keys != state.keys:
            yield hold(keys)
        yield reaction


def _route(board: Board, floor: Floor, toll: int) -> Generator[None, None, dict[Cell, Keys]]:
    """Which way to go from each cell, found outwards from the hole. A step against a push counts as `toll` more."""
    route: dict[Cell, Keys] = {}
    frontier = [(0, NO_SIDE, floor.hole)]
    while frontier:
        cost, leaves_by, cell = heappop(frontier)
        if cell in route:
            continue
        route[cell] = SIDES.get(leaves_by, NO_KEYS)
        for side, other in floor.neighbours(cell):
            if floor.is_open(cell, side) and other not in route:
                step_cost = 1 + toll if toll and _pushes(board, floor, other, towards=side) else 1
                heappush(frontier, (cost + step_cost, OPPOSITE[side], other))
        if len(route) % _CELLS_A_PAUSE == 0:
            yield THINKING
    del route[floor.hole]
    return route


def _pushes(board: Board, floor: Floor, cell: Cell, towards: int) -> bool:
    """Whether a cell has a tile that pushes towards a side."""
    tile = tile_in(board, floor, cell)
    return tile is not None and push_towards(tile, towards) > 0
