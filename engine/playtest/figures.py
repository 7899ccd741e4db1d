"""The figures of a rating, worked out from the bots' runs. docs/balancing.md defines them for designers."""

from collections.abc import Sequence
from itertools import combinations, product
from math import fsum

from engine.core.tester import Trial, Trials


def difficulty_of(trials: Trials) -> float:
    """From 0 to 100: the mean strain, with each skill counting alike."""
    strains = [_mean([trial.strain for trial in runs]) for runs in trials.values()]
    return round(100 * _mean(strains), 1)


def luck_of(trials: Trials, *, lower_is_better: bool) -> float:
    """From 0 if the better player always does better, to 1 if a coin might as well decide."""
    merits = [[_merit(trial, lower_is_better=lower_is_better) for trial in runs] for runs in trials.values()]
    upsets = 0
    decided = 0
    for weaker_runs, stronger_runs in combinations(merits, 2):
        for weaker, stronger in product(weaker_runs, stronger_runs):
            upsets += weaker > stronger
            decided += weaker != stronger
    return round(min(1.0, 2 * upsets / decided), 2) if decided else 0.0


def without_figures(trials: Trials) -> Trials:
    """The same runs, to be told apart by their strain alone."""
    return {skill: [trial._replace(figure=None) for trial in runs] for skill, runs in trials.items()}


def _merit(trial: Trial, *, lower_is_better: bool) -> tuple[bool, bool, float]:
    """A win beats a loss. Then the figure decides, or between two runs that have none, how far they got."""
    if trial.figure is None:
        return trial.won, False, -trial.strain
    return trial.won, True, -trial.figure if lower_is_better else trial.figure


def _mean(numbers: Sequence[float]) -> float:
    return fsum(numbers) / len(numbers)
