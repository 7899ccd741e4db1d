"""Brood's bot, which plays what the solver finds, and its hints."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from engine.core.parts import BotMoves, moves_only
from engine.games.brood.rules.game import Brood, State
from engine.games.brood.rules.solver import Solution, finish, search

SECONDS = 60
THINKING = 0.03
"""Seconds of each frame that a search may take."""


class Hint(NamedTuple):
    """A shortest win, and how many moves must be undone before it can be played."""

    undo: int
    solution: Solution


def play(game: Brood, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Brood, state: State, seed: int) -> BotMoves:
    """Yields the moves of a shortest win, or says why there are none."""
    found = finish(search(game.board, state.position, game.moves_left(state)), SECONDS)
    yield from found.moves if found else ()
    if found and found.verdict == "unsolvable":
        return "the solver proves that it is unsolvable"
    return "the solver ran out of time or memory, so it may still be winnable"


def hint(game: Brood, moves: Sequence[str]) -> Generator[int, None, Hint]:
    """Searches from the position after these moves, and then from each one before it, for a win."""
    states = [game.start(0)]
    for move in moves:
        states.append(game.copy(states[-1]))
        game.apply(states[-1], game.parse(move))
    for undo, state in enumerate(reversed(states)):
        if state.status != "lost":
            solution = yield from search(game.board, state.position, game.moves_left(state))
            if solution.verdict != "unsolvable":
                return Hint(undo, solution)
    return Hint(len(moves), Solution("unsolvable"))
