"""The goal of a level of Brood, and how few moves earn its stars."""

from engine.core.star_targets import StarTargets, Target, after_a_win
from engine.core.units import MOVES
from engine.core.words import phrase
from engine.games.brood.rules.game import MOST_STARS_IF_ASSISTED, Brood, State
from engine.rules.goal_words import goal_words

_UNKNOWN = (Target(phrase("Win within a move of the fewest")), Target(phrase("Win in the fewest moves")))
"""A level that does not give its fewest moves is searched only once it has been won."""


def star_targets(game: Brood) -> StarTargets[State]:
    """The fewest moves earn three stars, and one more earns two."""
    fewest = game.board.spec.fewest
    usual = phrase("Hatch {count} eggs", one="Hatch {count} egg", count=game.board.goal)
    return StarTargets(
        goals=goal_words(game.book, usual=usual),
        targets=after_a_win(map(_within, (fewest + 1, fewest)) if fewest else _UNKNOWN),
        figure=lambda state: state.moves,
        unit=MOVES.words,
        lower_is_better=True,
        most_if_assisted=MOST_STARS_IF_ASSISTED,
    )


def _within(moves: int) -> Target:
    return Target(phrase("Win within {count} moves", one="Win in {count} move", count=moves), moves)
