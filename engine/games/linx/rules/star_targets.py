"""The goal of a level of Linx, and the scores that earn its stars."""

from engine.core.star_targets import StarTargets, Target, after_a_win
from engine.core.units import POINTS
from engine.core.words import phrase
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import State
from engine.rules.goal_words import goal_words


def star_targets(game: Linx) -> StarTargets[State]:
    """A win earns the first star."""
    scores = sorted(game.board.spec.stars or ())
    return StarTargets(
        goals=goal_words(game.book, usual=phrase("Clear every ball")),
        targets=after_a_win(
            Target(phrase("Score {count} points", one="Score {count} point", count=score), score) for score in scores
        ),
        figure=lambda state: state.score,
        unit=POINTS.words,
    )
