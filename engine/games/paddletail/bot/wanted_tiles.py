"""The tiles whose going would serve a level's goals, such as those under a crate or beside a bomb."""

from engine.core.jobs import Work
from engine.core.parts import THINKING
from engine.games.paddletail.bot.trials import GOAL_WORTH, merit, merit_after_gathering
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.foraging import reach_of
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.state import NOTHING, State

_MOST_TILES_TRIED = 24
_SHOWING_SHARE = 0.5
"""How much of a wanted tile's worth is counted as soon as it shows."""


def wanted_tiles(game: Paddletail, supposed: State) -> Work[None, dict[int, float]]:
    """What gathering each would be worth, in points. Only those near a piece that waits for a clear are tried."""
    world = game.world(supposed)
    board = world.board
    tiling = board.tiling
    near = [other for cell in world.listeners("on_hit", board.cells) for _, other in tiling.neighbours(cell)]
    for cell in world.listeners("on_bottom", board.cells):
        near += board.cells[cell + tiling.columns :: tiling.columns]
    near += world.listeners("on_clear", board.cells)
    before = merit(game, supposed)
    wanted = {}
    for cell in board.gatherable(supposed.tiles, dict.fromkeys(near))[:_MOST_TILES_TRIED]:
        if (gain := merit_after_gathering(game, supposed, [cell]) - before) > 0:
            wanted[cell] = GOAL_WORTH * gain
        yield THINKING
    return wanted


def with_wanted_tiles(bonuses: list[float], board: Board, state: State, wanted: dict[int, float]) -> list[float]:
    """Each resource's bonus, raised for the wanted tiles that are known to hold it."""
    raised = bonuses.copy()
    for cell, worth in wanted.items():
        tile = state.tiles[cell]
        if raised and tile.seen and tile.resource != NOTHING:
            raised[tile.resource] += worth / board.sets[tile.resource]
    return raised


def worth_of_showing(board: Board, state: State, cell: int, wanted: dict[int, float]) -> float:
    """What a legal click gains by turning wanted tiles up, less what it loses by turning them down."""
    ways = reach_of(board, state, cell)
    total = 0.0
    for way in ways:
        for other in way:
            if other in wanted:
                total += -wanted[other] if state.tiles[other].up else wanted[other]
    return _SHOWING_SHARE * total / len(ways) if ways else 0.0
