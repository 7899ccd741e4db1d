"""Brood's bot, which plays what the solver finds."""

import time
from collections.abc import Iterator

from engine.core.jobs import Job
from engine.core.parts import THINKING, BotMoves, moves_only
from engine.games.brood.rules.game import Brood, State
from engine.games.brood.rules.solver import search

SECONDS = 60
"""How long it searches before it gives up. Time that its caller spends on other things does not count."""
_SECONDS_BETWEEN_PAUSES = 0.005
_GAVE_UP = "the solver ran out of time or memory, so it may still be winnable"


def play(game: Brood, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Brood, state: State, seed: int) -> BotMoves:
    """Yields the moves of a shortest win, or says why there are none."""
    job = Job(search(game.board, state.position, game.moves_left(state)))
    spent = 0.0
    while True:
        began = time.monotonic()
        if job.run_for(_SECONDS_BETWEEN_PAUSES):
            break
        spent += time.monotonic() - began
        if spent >= SECONDS:
            return _GAVE_UP
        yield THINKING
    yield from job.result.moves
    if job.result.verdict == "unsolvable":
        return "the solver proves that it is unsolvable"
    return _GAVE_UP
