"""Where a screen can ask to go. No screen imports another to get there."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from engine.core.game import GameEntry
from engine.core.level import Level
from engine.core.replay import Replay
from engine.shell.play_options import USUAL, PlayOptions


class Navigator(Protocol):
    """Each method shows a screen in place of the present one."""

    def to_launcher(self, *, focus: str = "") -> None:
        """The launcher, with the focus on the game of this name, or the campaign of this id."""

    def to_levels(self, game: GameEntry, *, current: str = "") -> None:
        """The campaign that holds the level of this id, open there. With none, the game's main campaign."""

    def to_campaign(self, campaign_id: str, *, current: str = "") -> None:
        """A campaign's map, open at the level of this id or else at the next to play."""

    def to_ending(self, campaign_id: str) -> None:
        """A campaign's ending and credits."""

    def to_endless(self, game: GameEntry) -> None:
        """The stage that the player has reached in a game's endless mode."""

    def to_extra(self, game: GameEntry) -> None:
        """A game's further way to play."""

    def to_level(self, level: Level, options: PlayOptions = USUAL, *, bot: bool = False) -> None:
        """A run of a level. A player who left one unfinished is offered that."""

    def to_saved_game(self, game: GameEntry) -> None:
        """The latest of a game's unfinished runs."""

    def to_replay(self, path: Path) -> None:
        """A replay, unless there is something to tell the player about its file."""

    def to_run(self, replay: Replay) -> None:
        """A replay that is in no file, unless the rules now forbid one of its moves."""

    def to_daily(self) -> None:
        """Today's challenges."""

    def to_achievements(self) -> None:
        """The player's achievements."""

    def to_statistics(self) -> None:
        """The player's statistics."""

    def to_players(self) -> None:
        """The choice of who is playing."""

    def to_packs(self) -> None:
        """The list of packs."""

    def to_settings(self, *, back: Callable[[], object] | None = None) -> None:
        """The settings. They lead back to the launcher, unless another way is given."""
