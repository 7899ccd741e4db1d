"""Judging a click by the board that it leaves, and by the best click that could follow."""

from collections.abc import Sequence

from engine.core.jobs import Work
from engine.core.parts import THINKING
from engine.games.paddletail.bot import trials
from engine.games.paddletail.bot.appraisal import Appraisal
from engine.games.paddletail.rules import foraging
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.imagining import as_seen, copy_of
from engine.games.paddletail.rules.state import State

_NEXT_CLICK_WORTH = 0.7
"""How much of the following click's gain counts."""
_MOST_FOLLOWING_CLICKS = 64
"""On a larger board it weighs only a sample, so that a move takes no longer for each tile."""


def foresee(
    game: Paddletail, guesses: list[State], cells: list[int], *, bonuses: Sequence[float], piece_worth: float | None
) -> Work[None, dict[int, float]]:
    """What each of these clicks leads to, in points. With a `piece_worth`, pieces count and their points do not."""
    worth = dict.fromkeys(cells, 0.0)
    for guess in guesses:
        for cell in cells:
            after = _after_click(game, guess, cell)
            pieces = len(after.basket) - len(guess.basket)
            total = after.points - guess.points if piece_worth is None else piece_worth * pieces
            if game.book.active:
                total += trials.GOAL_WORTH * trials.merit(game, after)
            if after.status != "lost" and game.board.resource_odds:
                total += _prospects(game, after, bonuses)
            worth[cell] += total / len(guesses)
            yield THINKING
    return worth


def _after_click(game: Paddletail, state: State, cell: int) -> State:
    if game.book.active:
        return trials.after_click(game, state, cell)
    after = copy_of(state)
    foraging.click(game.board, after, cell)
    return after


def _prospects(game: Paddletail, state: State, bonuses: Sequence[float]) -> float:
    """The worth of the sets that are begun, and of the best click on them."""
    board = game.board
    tiles = as_seen(board, state).tiles
    appraisal = Appraisal(board, tiles, bonuses)
    stride = 1 + len(tiles) // (_MOST_FOLLOWING_CLICKS + 1)
    gains = (appraisal.gain(cell) for cell in board.cells[::stride] if board.turning[tiles[cell].terrain])
    return appraisal.worth_of_what_shows() + _NEXT_CLICK_WORTH * max(gains, default=0.0)
