"""The player's profile: progress, settings, and what has been explained."""

import secrets
from pathlib import Path

from pydantic import Field

from engine.core.game import Outcome
from engine.core.settings import Settings
from engine.core.stored_file import Stored, StoredFile
from engine.core.units import id_from_words

TRIES = 3
"""How many stages of an endless climb can be lost before it is over."""
_SEEDS = 10**9


class Climb(Stored):
    """Where the player stands in a game's endless mode."""

    seed: int = Field(default_factory=lambda: secrets.randbelow(_SEEDS))
    stage: int = Field(1, ge=1)
    tries: int = Field(TRIES, ge=1)
    best: int = Field(0, ge=0)
    """The highest stage that was ever passed."""

    def after(self, *, passed: bool) -> "Climb":
        """When the last try is lost, a new climb begins."""
        if passed:
            return self.model_copy(update={"stage": self.stage + 1, "best": max(self.best, self.stage)})
        if self.tries > 1:
            return self.model_copy(update={"tries": self.tries - 1})
        return Climb(best=self.best)


class Record(Stored):
    """How the player has done on one level."""

    won: bool = False
    stars: int = Field(0, ge=0, le=3)
    best: float | None = None
    unit: str = ""
    unit_id: str = ""
    """What the best is measured in. A record with none is known by its unit's words."""

    def is_bettered_by(self, outcome: Outcome) -> bool:
        """Whether a result takes the best's place. One in another unit does, as its level has changed."""
        if outcome.assisted or not outcome.counts:
            return False
        if self.best is None or (self.unit_id or id_from_words(self.unit)) != outcome.unit_id:
            return True
        return outcome.figure < self.best if outcome.lower_is_better else outcome.figure > self.best


class Progress(Stored):
    """All that the profile's file holds."""

    format: int = 1
    name: str = "Player"
    levels: dict[str, Record] = {}
    seen: list[str] = []
    stores: dict[str, int] = {}
    climbs: dict[str, Climb] = {}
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

    def finish(self, key: str, won: bool, outcome: Outcome) -> bool:  # noqa: FBT001
        """Notes a finished run, and says whether it is a new best."""

        def note(progress: Progress) -> bool:
            record = progress.levels.setdefault(key, Record())
            record.won |= won
            record.stars = max(record.stars, outcome.stars)
            for thing, count in outcome.keeps:
                progress.stores[thing] = max(0, progress.stores.get(thing, 0) + count)
            better = record.is_bettered_by(outcome)
            if better:
                record.best = outcome.figure
                record.unit = outcome.unit
                record.unit_id = outcome.unit_id
            return better

        return self.change(note)

    def climb(self, game: str) -> Climb:
        """The player's endless climb in a game. It is begun if there is none."""
        if game not in self.progress.climbs:
            self.change(lambda progress: progress.climbs.setdefault(game, Climb()))
        return self.progress.climbs[game]

    def end_stage(self, game: str, *, passed: bool) -> Climb:
        """Notes how the present stage of a climb went."""
        climb = self.climb(game).after(passed=passed)
        self.change(lambda progress: progress.climbs.update({game: climb}))
        return climb

    def first_sight(self, thing: str) -> bool:
        """True only the first time that it is asked about a thing."""
        if thing in self.progress.seen:
            return False

        def note(progress: Progress) -> None:
            if thing not in progress.seen:
                progress.seen.append(thing)

        self.change(note)
        return True

    def adjust(self, **changes: object) -> None:
        """Changes some settings."""

        def note(progress: Progress) -> None:
            progress.settings = progress.settings.model_copy(update=changes)

        self.change(note)

    def rename(self, name: str) -> None:
        """Changes the name that high scores are kept under."""

        def note(progress: Progress) -> None:
            progress.name = name

        self.change(note)
