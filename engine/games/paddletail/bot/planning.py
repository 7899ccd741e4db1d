"""Searching for a whole way to win, in a puzzle where nothing is hidden and nothing new comes."""

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from engine.core.jobs import Work
from engine.core.parts import THINKING
from engine.games.paddletail.bot.trials import after_click, legal_clicks, merit
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.imagining import imagined, is_unknown
from engine.games.paddletail.rules.state import State

_MOST_TILES_TRIED = 1_500_000
"""Trials, times the board's tiles."""
_COST_OF_A_CLICK = 0.05
"""In goals. It makes the search prefer short ways."""


class Planned(NamedTuple):
    """A click, and the position that it is meant for."""

    position: Hashable
    cell: int


def is_a_puzzle(game: Paddletail, state: State) -> bool:
    """Whether a plan is likely to last."""
    board = game.board
    gets_new_resources = board.spec.refills and board.keeps_a_set
    is_all_known = not any(is_unknown(board, tile) for tile in state.tiles)
    return board.spec.players == 1 and not gets_new_resources and is_all_known


def position_of(state: State) -> Hashable:
    """What tells one position of a puzzle from another."""
    rules = state.rules
    tiles = tuple(
        (tile.terrain, tile.resource, tile.up, tile.block, tile.own, tile.resource_own) for tile in state.tiles
    )
    return tiles, tuple(rules.counters), len(state.basket), rules.changes, rules.waiting


def plan(game: Paddletail, state: State, seed: int, *, most_trials: float = inf) -> Work[None, list[Planned]]:
    """The clicks that win, trying the most promising positions first; or nothing, if it finds none in time."""
    first = imagined(game.board, state, seed)
    order = count()
    reached = {position_of(first): first.clicks}
    frontier: list[tuple[float, int, State, list[Planned]]] = [(0.0, next(order), first, [])]
    trials_left = min(most_trials, _MOST_TILES_TRIED // len(state.tiles))
    while frontier and trials_left > 0:
        _, _, before, way = heappop(frontier)
        position_before = position_of(before)
        for cell in legal_clicks(game, before):
            trials_left -= 1
            after = after_click(game, before, cell)
            longer = [*way, Planned(position_before, cell)]
            if after.status == "won":
                return longer
            position = position_of(after)
            if after.status == "playing" and after.clicks < reached.get(position, after.clicks + 1):
                reached[position] = after.clicks
                heappush(frontier, (_COST_OF_A_CLICK * len(longer) - merit(game, after), next(order), after, longer))
            yield THINKING
    return []
