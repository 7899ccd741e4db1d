"""The player's profile: progress, best scores, and what has been explained."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from engine.core.errors import UserError
from engine.core.game import Outcome
from engine.core.storage import Damaged, read_stored, set_aside, write_stored

FORMAT = 1


class _Stored(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)


class Record(_Stored):
    """How the player has done on one level."""

    won: bool = False
    stars: int = Field(0, ge=0, le=3)
    best: float | None = None
    unit: str = ""


class Progress(_Stored):
    """All that the profile's file holds."""

    format: int = FORMAT
    levels: dict[str, Record] = {}
    seen: list[str] = []
    stores: dict[str, int] = {}
    muted: bool = False


class Profile:
    """The profile's file. Trouble with it never stops a game: it is left in `notices` for the shell."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        self.progress = Progress()
        self._writable = True
        self._unsaved = False
        self._read()

    def record(self, level_id: str) -> Record:
        """How the player has done on a level."""
        return self.progress.levels.get(level_id) or Record()

    def finish(self, level_id: str, won: bool, outcome: Outcome) -> bool:
        """Notes a finished run, and says whether it is a new best."""
        with self.changing() as progress:
            record = progress.levels.setdefault(level_id, Record())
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

    def first_sight(self, thing: str) -> bool:
        """True only the first time that it is asked about a thing."""
        if thing in self.progress.seen:
            return False
        with self.changing() as progress:
            progress.seen.append(thing)
        return True

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        """Changes the profile and saves it. It is read again first, as another copy may have written it."""
        if self._writable and not self._unsaved:
            self._read()
        yield self.progress
        if self._writable:
            try:
                write_stored(self.path, self.progress.model_dump(mode="json"))
                self._unsaved = False
            except UserError as error:
                self._unsaved = True
                self.notices.append(f"Progress is not saved: {error}")

    def _read(self) -> None:
        try:
            try:
                if self.path.exists():
                    self.progress = Progress.model_validate(read_stored(self.path, "profile", FORMAT))
            except (Damaged, ValidationError):
                self.notices.append(f"The profile was damaged, and is kept as {set_aside(self.path).name}")
        except (UserError, OSError) as error:
            self._writable = False
            self.notices.append(f"Progress will not be saved: {error}")
