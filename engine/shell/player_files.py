"""The player's profile, high scores and saved games, and writing what a full disk refused."""

from collections.abc import Container, Mapping
from pathlib import Path

from engine.achievements.career import Career
from engine.core.leftovers import clear_leftovers
from engine.core.players import PROFILE
from engine.core.profile import Profile, Record
from engine.core.saves import Saves
from engine.core.scores import ScoreBook
from engine.packs.catalog import Catalog

_MEND_EVERY = 5
"""Seconds between tries."""


class PlayerFiles:
    """All that is kept for one player."""

    def __init__(self, folder: Path, *, shared: Path) -> None:
        """The high scores are in the `shared` folder, for all players alike."""
        self.profile = Profile(folder / PROFILE)
        self.career = Career(folder / "career.json")
        self.scores = ScoreBook(shared / "scores.json")
        self.saves = Saves(folder / "saves")
        self._folders = {folder, shared}
        self._tidied = False
        self._mends_in = 0.0

    def score_key(self, catalog: Catalog, level_id: str, *, day: str = "") -> str:
        """What a level's records are kept under, on a day of the challenge or on none."""
        suffix = f"@{day}" if day else ""
        # The first release kept them apart for a patch of mere looks too. Those carry on where they are.
        former = catalog.former_score_key(level_id) + suffix
        return former if former in self.profile.progress.levels else catalog.score_key(level_id) + suffix

    def record(self, catalog: Catalog, level_id: str) -> Record:
        """How the player has done on a level as it is patched now. Wins and stars from before a patch still show."""
        own = self.profile.record(self.score_key(catalog, level_id))
        unpatched = self.profile.record(level_id)
        if own is unpatched or not (unpatched.won or unpatched.stars):
            return own
        return own.model_copy(update={"won": own.won or unpatched.won, "stars": max(own.stars, unpatched.stars)})

    def records_of(self, catalog: Catalog, levels: Container[str]) -> dict[str, Record]:
        """Those of these levels that have been played. The rest are not even read."""
        played = {key.partition("+")[0] for key in self.profile.progress.levels}
        return {ref: self.record(catalog, ref) for ref in played if ref in levels}

    def under_way(self, game_of: Mapping[str, str]) -> set[str]:
        """Those of these levels that have a run to continue."""
        used = {slot for game in set(game_of.values()) for slot in self.saves.used(game)}
        if not used:
            return set()
        return {ref for ref, game in game_of.items() if used.intersection(self.saves.slots(game, ref))}

    def take_notice(self) -> str | None:
        """The next piece of trouble with a file that the player has not been told of."""
        for notices in (self.profile.notices, self.career.notices, self.scores.notices, self.saves.notices):
            if notices:
                return notices.pop(0)
        return None

    def update(self, seconds: float) -> None:
        """Lets time pass. Tidying waits for this, so that it does not delay the first frame."""
        if not self._tidied:
            self._tidied = True
            for folder in self._folders:
                clear_leftovers(folder)
        self._mends_in -= seconds
        if self._mends_in <= 0:
            self._mend()

    def close(self) -> None:
        """Returns when all that can be written is on disk."""
        self._mend()
        self.saves.wait()

    def _mend(self) -> None:
        self._mends_in = _MEND_EVERY
        self.profile.mend()
        self.career.mend()
        self.scores.mend()
        if self.profile.saved:
            for slot in list(self.saves.finished):
                self.saves.forget(slot)
