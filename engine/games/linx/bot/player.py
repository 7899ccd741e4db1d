"""A bot that plays Linx by the player's own moves, at a person's pace."""

from collections.abc import Iterator

from engine.core.parts import BotMoves, moves_only
from engine.games.linx.bot.puzzle_search import solve
from engine.games.linx.bot.ruled_choice import best_ruled_turn, imagined
from engine.games.linx.bot.shot_choice import best_turn
from engine.games.linx.bot.trials import Thought, Turn
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import State

MOST_STILL_SHOTS = 300
"""Nothing else would end a still puzzle that the bot cannot clear."""


def play(game: Linx, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Linx, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends, and `THINKING` while it works them out."""
    pause = f"wait {game.board.rules.bot_seconds}"
    while not game.board.is_still or state.fired < MOST_STILL_SHOTS:
        yield from _wait_until_ready(game, state)
        turns = yield from _plan(game, state)
        for turn in turns:
            yield from turn
            yield pause
            yield from _wait_until_ready(game, state)
    return None


def _plan(game: Linx, state: State) -> Thought[list[Turn]]:
    """The next turns: as many as a search of a still puzzle gives, or else one."""
    if game.book.active:
        return (yield from _plan_by_rules(game, state))
    if game.board.is_still:
        turns = yield from solve(game, state)
        if turns:
            return turns
    turn = yield from best_turn(game, state)
    return [turn]


def _plan_by_rules(game: Linx, state: State) -> Thought[list[Turn]]:
    """One turn, since the later ones of a search rest on what was only imagined."""
    if game.board.is_still and game.board.spec.shots:
        turns = yield from solve(game, imagined(game.board, game.copy(state)))
        if turns:
            return turns[:1]
    turn = yield from best_ruled_turn(game, state)
    return [turn]


def _wait_until_ready(game: Linx, state: State) -> Iterator[str]:
    while not state.held or state.shots or (game.board.is_still and not game.settled(state)):
        yield "wait 0.1"
