"""A hint: a shortest win from the present position, or from the last one that had a win."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.jobs import Work
from engine.core.parts import Solution
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.solver import search

MEMORY = 8 * 2**20
"""The bytes that a hint's search may hold, in the game's own process. No shipped level needs half of it."""


class Hint(NamedTuple):
    """A shortest win, and how many moves must be undone before it can be played."""

    undo: int
    solution: Solution


def hint(game: Brood, moves: Sequence[str]) -> Work[int, Hint]:
    """Searches from the position after these moves, and then from each one before it, for a win."""
    states = [game.start(seed=0)]
    for move in moves:
        state = game.copy(states[-1])
        game.apply(state, game.parse(move))
        states.append(state)
    for undo, state in enumerate(reversed(states)):
        if state.status == "lost":
            continue
        solution = yield from search(game.board, state.position, game.moves_left(state), memory=MEMORY)
        if solution.verdict != "unsolvable":
            return Hint(undo, solution)
    return Hint(len(moves), Solution("unsolvable"))
