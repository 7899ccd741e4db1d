"""What is left of a run that is being played again."""

from collections.abc import Iterator
from typing import Any

from engine.core.game_rules import TICKS
from engine.core.session import Session


def moves_to_come(whole: Session[Any], begun: Session[Any]) -> Iterator[str]:
    """The moves and waits that take a run from where `begun` stands to the end of `whole`."""
    now = begun.tick
    for tick, text in [*whole.log[len(begun.log) :], (whole.tick, "")]:
        if tick > now:
            yield f"wait {(tick - now) / TICKS:.3f}"
        if text:
            yield text
        now = tick
