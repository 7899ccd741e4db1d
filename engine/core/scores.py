"""High scores: the best runs of each level, each kept as a replay."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from pydantic import Field

from engine.core.errors import UserError
from engine.core.game import TICKS, GameEntry
from engine.core.replay import recording
from engine.core.session import Session
from engine.core.storage import file_name, write_stored
from engine.core.stored_file import Stored, StoredFile
from engine.core.units import id_from_words

KEPT = 8
_TELL_RUNS_APART = ("seed", "moves", "digest", "assists")


class Score(Stored):
    """One run."""

    name: str
    figure: float
    unit: str
    seconds: float
    date: str
    replay: str = Field(pattern=r"^[\w-]+\.json$")
    unit_id: str = ""
    """What the figure is measured in. A run with none is known by its unit's words."""
    assisted: bool = False


class Tables(Stored):
    """All that the file holds."""

    format: int = 1
    levels: dict[str, list[Score]] = {}


class ScoreBook(StoredFile[Tables]):
    """`scores.json`, with the replays in a folder beside it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, Tables, "high-score file")
        self._replays = path.parent / "replays"
        self._unwritten: dict[str, dict[str, Any]] = {}
        self._beaten: set[str] = set()

    def table(self, key: str) -> list[Score]:
        """A level's best runs, best first. Of two equal ones, the quicker is better. Assisted ones come last."""
        return self.data.levels.get(key, [])

    def replay_of(self, score: Score) -> Path:
        """Where a run's replay is."""
        return self._replays / score.replay

    def add(self, key: str, entry: GameEntry, session: Session[Any], name: str) -> Score | None:
        """Enters a run, if it is good enough and is not there already."""
        outcome = session.outcome
        if not outcome.counts:
            return None
        replay = recording(entry, session, with_state=False)
        file = file_name(key, repr([replay[part] for part in _TELL_RUNS_APART if part in replay]))
        score = Score(
            name=name,
            figure=outcome.figure,
            unit=outcome.unit,
            unit_id=outcome.unit_id,
            seconds=session.tick / TICKS,
            date=date.today().isoformat(),
            replay=file,
            assisted=outcome.assisted,
        )

        def rank(run: Score) -> tuple[bool, bool, float, float]:
            # A level that was changed may now be measured otherwise. Its older runs then come last.
            measured_otherwise = (run.unit_id or id_from_words(run.unit)) != outcome.unit_id
            figure = run.figure if outcome.lower_is_better else -run.figure
            return measured_otherwise, run.assisted, figure, run.seconds

        def enter(tables: Tables) -> Score | None:
            table = tables.levels.get(key, [])
            if any(other.replay == file for other in table):
                return None
            ranked = sorted([*table, score], key=rank)
            tables.levels[key] = ranked[:KEPT]
            self._unwritten[file] = replay
            self._beaten.update(run.replay for run in ranked[KEPT:])
            return score if score in ranked[:KEPT] else None

        return self.change(enter)

    def rename(self, key: str, score: Score, name: str) -> None:
        """Puts the player's name to a run."""

        def sign(tables: Tables) -> None:
            for other in tables.levels.get(key, []):
                if other.replay == score.replay:
                    other.name = name

        self.change(sign)

    def write(self) -> None:
        """A new replay is written before the table that names it, and a beaten one is deleted after."""
        listed = {score.replay for table in self.data.levels.values() for score in table}
        refused = {}
        for file in listed & self._unwritten.keys():
            try:
                write_stored(self._replays / file, self._unwritten[file])
            except UserError as error:
                refused[file] = f"The replay is not saved: {error}"
        super().write()
        self.notices += refused.values()
        for file in self._beaten - listed:
            with suppress(OSError):  # A replay that no table names does no harm.
                (self._replays / file).unlink()
        self._unwritten = {file: self._unwritten[file] for file in refused}
        self._beaten = set()
