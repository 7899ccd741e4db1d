"""How a level is being played: by whom, from which seed, and for what."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.core.errors import IllegalMove
from engine.core.game_rules import Game
from engine.core.level import Level
from engine.core.parts import ThinkingBot
from engine.core.session import Session

Script = Callable[[Session[Any]], Iterator[str | None]]
"""Yields a run's moves from its present moment, and `THINKING` while it works one out."""

_FRESH_SEEDS = 10**9


@dataclass(frozen=True, kw_only=True)
class PlayOptions:
    """They hold for every retry. By default the player plays, for the level's own high scores."""

    script: Script | None = None
    """What makes the moves while the player watches: a bot, or a replay."""
    tag: str = ""
    """A phrase beside the title."""
    seed: int | None = None
    day: str = ""
    """The date of a daily challenge, whose scores are kept apart."""
    stage: int = 0
    """Its place in an endless climb."""
    ranked: bool = True
    scored_as: str = ""
    """What the scores of a level that is in no pack are kept under."""
    follows_content: bool = True
    """Whether it reloads when its level changes."""
    sequel: Callable[[], None] | None = None
    """What Next does, instead of going on to the next level."""
    opening: tuple[str, ...] = ()
    """Moves that are made before the player takes over. Such a run sets no record."""
    posing: bool = False
    """For a picture: nothing greets the player, and nothing is stored."""

    @property
    def by_hand(self) -> bool:
        """Whether the player makes the moves."""
        return self.script is None

    def session_for(self, game: Game[Any, Any, Any]) -> Session[Any]:
        """A new run. If the level has been edited since, the opening goes as far as it is still legal."""
        session = Session(game, self.seed_for(game.level))
        session.reloaded = bool(self.opening)
        with suppress(IllegalMove):
            session.play_all(self.opening)
        return session

    def seed_for(self, level: Level) -> int:
        """The given seed, the level's own, or a fresh one."""
        if self.seed is not None:
            return self.seed
        if level.spec.seed is not None:
            return level.spec.seed
        return secrets.randbelow(_FRESH_SEEDS)


USUAL = PlayOptions()


def script_of(bot: ThinkingBot[Any, Any]) -> Script:
    """Has a bot make the moves."""
    return lambda run: bot(run.game, run.state, run.seed)


def watching(bot: ThinkingBot[Any, Any], *, seed: int | None, tag: str) -> PlayOptions:
    """The options with which a bot plays while the player looks on."""
    return PlayOptions(script=script_of(bot), seed=seed, tag=tag)
