"""The players who share a computer. Each has a folder; the first player's is the home folder itself."""

from itertools import count
from pathlib import Path

from engine.core.errors import UserError
from engine.core.profile import Profile
from engine.core.storage import beside
from engine.core.stored_file import Stored, StoredFile

FIRST = 1
"""The number of the player who was there before any other."""
MOST_PLAYERS = 8
PROFILE = "profile.json"


class PlayersData(Stored):
    """All that the file holds. Who the players are is told by their folders."""

    format: int = 1
    playing: int = FIRST


class Players(StoredFile[PlayersData]):
    """`players.json`, and the folders in `players/`."""

    def __init__(self, home: Path) -> None:
        super().__init__(home / "players.json", PlayersData, "list of players")
        self._home = home

    @property
    def playing(self) -> int:
        """Who played last, if they are still there."""
        number = self.data.playing
        return number if self.folder_of(number).is_dir() else FIRST

    def numbers(self) -> list[int]:
        """Every player, the first first."""
        names = [folder.name for folder in self._home.glob("players/*/")]
        return sorted({FIRST, *(int(name) for name in names if name.isdecimal())})

    def folder_of(self, number: int) -> Path:
        """Where a player's profile, career and saved games are."""
        return self._home if number == FIRST else self._home / "players" / str(number)

    def profile_of(self, number: int) -> Profile:
        """A player's profile, read afresh."""
        return Profile(self.folder_of(number) / PROFILE)

    def choose(self, number: int) -> None:
        """Notes who is playing, for the next start."""

        def note(data: PlayersData) -> None:
            data.playing = number

        self.change(note)

    def add(self, name: str, *, settings_from: Profile) -> int:
        """Makes a player with no progress, and gives their number."""
        number = next(number for number in count(FIRST + 1) if not self.folder_of(number).exists())
        profile = self.profile_of(number)
        profile.rename(name)
        profile.adjust(**vars(settings_from.progress.settings))
        if not profile.saved:
            raise UserError(profile.notices[0])
        return number

    def remove(self, number: int) -> Path:
        """Sets a player's folder aside, so that nothing is lost, and gives where it is now."""
        if number == FIRST:
            raise ValueError("the first player's folder holds everyone's files")
        folder = self.folder_of(number)
        try:
            return folder.rename(beside(folder, "removed"))
        except OSError as error:
            raise UserError(f"cannot move {folder}: {error.strerror or error}") from None
