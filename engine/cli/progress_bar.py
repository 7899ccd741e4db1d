"""Showing how long work is getting on, away from its results."""

import sys
from typing import TypeVar

import typer

from engine.core.jobs import Job, Work
from engine.playtest.rating import Played

R = TypeVar("R")

_STEPS = 200


def run_with_progress_bar(work: Work[Played, R], *, label: str) -> R:
    """The bar is drawn only for a terminal."""
    job = Job(work)
    shown = 0
    with typer.progressbar(length=_STEPS, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for done, total in job:
            if (steps := _STEPS * done // total) > shown:
                bar.update(steps - shown)
                shown = steps
        bar.update(_STEPS - shown)
    return job.result
