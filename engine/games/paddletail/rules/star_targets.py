"""The goal of a level of Paddletail, and the grades that earn its stars."""

from functools import partial

from engine.core.star_targets import StarTargets, Target
from engine.core.words import phrase
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.results import CLICKS, POINTS_A_CLICK, score_of
from engine.games.paddletail.rules.state import State
from engine.rules.goal_words import goal_words
from schemas.campaign import STARS_A_LEVEL


def star_targets(game: Paddletail) -> StarTargets[State]:
    """Each grade after the first earns a star, up to three. A full basket alone earns none."""
    board = game.board
    usual = phrase("Fill the basket with {count} pieces", one="Put a piece in the basket", count=board.spec.basket)
    limits = sorted(board.limits, reverse=board.by_clicks)[:STARS_A_LEVEL]
    return StarTargets(
        goals=goal_words(game.book, usual=usual),
        targets=tuple(Target(_words(board, limit), limit) for limit in limits),
        figure=partial(score_of, board),
        unit=CLICKS.words if board.by_clicks else POINTS_A_CLICK.words,
        lower_is_better=board.by_clicks,
        grades=tuple(map(Target, board.rules.grade_names[1:], board.limits)),
    )


def _words(board: Board, limit: float) -> str:
    if board.by_clicks:
        return phrase("Finish within {count} clicks", one="Finish in {count} click", count=limit)
    return phrase("Average {count} points a click", one="Average {count} point a click", count=limit)
