"""Limits for stars, grades and par, from what the skills achieve."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.core.tester import Trials


class Mark(NamedTuple):
    """A limit that one skill reaches in some share of its runs that earn anything."""

    skill: str
    share: float = 0.5


SECOND_AND_THIRD_STAR = (Mark("average"), Mark("expert"))

_SIGNIFICANT_DIGITS = 2


def limits_at(marks: Sequence[Mark], trials: Trials, *, lower_is_better: bool, least: int = 1) -> list[int] | None:
    """Round numbers, each harder than the last and none under `least`. None if no run earned anything."""
    sign = -1 if lower_is_better else 1  # With this, more is always better.
    earned = {
        skill: sorted(sign * trial.figure for trial in runs if trial.figure is not None)
        for skill, runs in trials.items()
    }
    everyones = sorted(figure for figures in earned.values() for figure in figures)
    if not everyones:
        return None
    limits = []
    for mark in marks:
        figures = earned[mark.skill] or everyones[:1]
        reaching = max(1, math.ceil(mark.share * len(figures)))
        limits.append(_rounded_down(figures[-reaching]))
    # The hardest limit has been reached by a run, so it is the easier ones that make room.
    for place in reversed(range(len(limits) - 1)):
        limits[place] = min(limits[place], _rounded_down(limits[place + 1] - 1))
    limits = [sign * limit for limit in limits]
    shortfall = max(0, least - min(limits))
    return [limit + shortfall for limit in limits]


def _rounded_down(figure: float) -> int:
    digits = len(str(int(abs(figure))))
    step: int = 10 ** max(0, digits - _SIGNIFICANT_DIGITS)
    return math.floor(figure / step) * step
