"""How a level is being played: by whom, from which seed, and for what."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from engine.core.level import Level
from engine.core.session import Session

Script = Callable[[Session[Any]], Iterator[str]]


@dataclass(frozen=True)
class Terms:
    """They hold for every retry. By default the player plays, for the level's own high scores."""

    script: Script | None = None
    """What makes the moves while the player watches: a bot, or a replay."""
    tag: str = ""
    """A word beside the title."""
    seed: int | None = None
    day: str = ""
    """The date of a daily challenge, whose scores are kept apart."""
    ranked: bool = True
    follows_content: bool = True
    """Whether it reloads when its level changes."""
    sequel: Callable[[], None] | None = None
    """What Next does, instead of going on to the next level."""
    posing: bool = False
    """For a picture: nothing greets the player, and nothing is stored."""

    def seed_for(self, level: Level) -> int:
        """The given seed, the level's own, or a fresh one."""
        return next(seed for seed in (self.seed, level.spec.seed, secrets.randbelow(10**9)) if seed is not None)


def daily_key(key: str, day: str) -> str:
    """What a level's scores are kept under, on a day of the challenge or on none."""
    return f"{key}@{day}" if day else key
