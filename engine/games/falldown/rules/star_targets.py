"""The goal of a level of Falldown, and what earns its stars: a quick time or, in an endless run, depth."""

from engine.core.star_targets import StarTargets, Target, after_a_win
from engine.core.units import SECONDS
from engine.core.words import phrase
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.outcomes import FLOORS, seconds_taken
from engine.games.falldown.rules.state import State
from engine.rules.goal_words import goal_words


def star_targets(game: Falldown) -> StarTargets[State]:
    """In a level with an end, a win earns the first star."""
    spec = game.board.spec
    fall_far = phrase("Fall as far as you can")
    if game.is_endless:
        return StarTargets(
            goals=(fall_far,),
            targets=tuple(Target(_falling(depth), depth) for depth in sorted(spec.stars)),
            figure=lambda state: state.depth,
            unit=FLOORS.words,
        )
    times = sorted(spec.par or (), reverse=True)
    return StarTargets(
        goals=goal_words(game.book, usual=_falling(spec.floors) if spec.floors else fall_far),
        targets=after_a_win(
            Target(phrase("Finish within {count} seconds", one="Finish within {count} second", count=par), par)
            for par in times
        ),
        figure=seconds_taken,
        unit=SECONDS.words,
        lower_is_better=True,
    )


def _falling(floors: int) -> str:
    return phrase("Fall through {count} floors", one="Fall through {count} floor", count=floors)
