"""The player's profile: progress, settings, and what has been explained."""

from pathlib import Path

from pydantic import Field

from engine.core.game import Outcome
from engine.core.settings import Settings
from engine.core.stored_file import Stored, StoredFile


class Record(Stored):
    """How the player has done on one level."""

    won: bool = False
    stars: int = Field(0, ge=0, le=3)
    best: float | None = None
    unit: str = ""


class Progress(Stored):
    """All that the profile's file holds."""

    format: int = 1
    name: str = "Player"
    levels: dict[str, Record] = {}
    seen: list[str] = []
    stores: dict[str, int] = {}
    settings: Settings = Field(default_factory=Settings)


class Profile(StoredFile[Progress]):
    """`profile.json`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, Progress, "profile")

    @property
    def progress(self) -> Progress:
        """What it holds."""
        return self.data

    def record(self, key: str) -> Record:
        """How the player has done on a level."""
        return self.progress.levels.get(key) or Record()

    def finish(self, key: str, won: bool, outcome: Outcome) -> bool:
        """Notes a finished run, and says whether it is a new best."""

        def note(progress: Progress) -> bool:
            record = progress.levels.setdefault(key, Record())
            record.won |= won
            record.stars = max(record.stars, outcome.stars)
            for thing, count in outcome.keeps:
                progress.stores[thing] = progress.stores.get(thing, 0) + count
            sign = -1 if outcome.lower_is_better else 1
            first = record.best is None or record.unit != outcome.unit
            better = outcome.counts and (first or sign * outcome.figure > sign * (record.best or 0))
            if better:
                record.best, record.unit = outcome.figure, outcome.unit
            return better

        return self.change(note)

    def first_sight(self, thing: str) -> bool:
        """True only the first time that it is asked about a thing."""
        if thing in self.progress.seen:
            return False
        self.change(lambda progress: progress.seen.extend({thing} - set(progress.seen)))
        return True

    def adjust(self, **changes: object) -> None:
        """Changes some settings."""
        self.change(lambda progress: setattr(progress, "settings", progress.settings.model_copy(update=changes)))

    def rename(self, name: str) -> None:
        """Changes the name that high scores are kept under."""
        self.change(lambda progress: setattr(progress, "name", name))
