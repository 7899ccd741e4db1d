"""Paddletail's two bots: one that remembers what it has seen and never peeks, and one that clicks at random."""

from collections.abc import Iterator

from engine.core.jobs import Work
from engine.core.parts import THINKING, BotMoves, moves_only
from engine.core.streams import Stream
from engine.games.paddletail.bot.appraisal import CELLS_BETWEEN_PAUSES, Appraisal
from engine.games.paddletail.bot.weariness import Weariness
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.imagining import as_seen
from engine.games.paddletail.rules.state import State


def at_random(game: Paddletail, state: State, seed: int) -> Iterator[str]:
    """Makes any legal move."""
    stream = Stream.named(seed, "bot")
    may_pass = game.board.spec.players > 1
    while True:
        cells = [cell for cell in game.board.cells if not game.objection(state, cell)]
        if not cells or (may_pass and stream.below(len(cells) + 1) == 0):
            yield "pass"
        else:
            yield game.click_text(stream.choice(cells))


def play(game: Paddletail, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Paddletail, state: State, seed: int) -> BotMoves:
    """Takes the click that brings the most valuable sets nearest to showing.

    A tile that is clicked again and again to no end makes it weary, so it never goes round in circles.
    """
    if game.book.active:
        from engine.games.paddletail.bot.pursuit import pursue  # Only a level with rules of its own needs all that.

        return (yield from pursue(game, state, seed))
    weariness = Weariness(game, Stream.named(seed, "bot"))
    while True:
        best = yield from _best_click(game.board, as_seen(game.board, state), weariness.of_cells(state))
        yield weariness.move_for(best)


def _best_click(board: Board, state: State, weariness: dict[int, float]) -> Work[None, int | None]:
    appraisal = Appraisal(board, state.tiles)
    alone = board.spec.players == 1
    appeal = {}
    for cell, tile in enumerate(state.tiles):
        if board.clickable[tile.terrain] and (alone or state.player in board.owners(cell)):
            appeal[cell] = appraisal.gain(cell) - weariness.get(cell, 0.0)
        if (cell + 1) % CELLS_BETWEEN_PAUSES == 0:
            yield THINKING
    return max(appeal, key=appeal.__getitem__, default=None)
