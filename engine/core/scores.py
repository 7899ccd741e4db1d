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

KEPT = 8


class Score(Stored):
    """One run."""

    name: str
    figure: float
    unit: str
    seconds: float
    date: str
    replay: str = Field(pattern=r"^[\w-]+\.json$")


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
        """A level's best runs, best first. Of two equal ones, the quicker is better."""
        return self.data.levels.get(key, [])

    def replay_of(self, score: Score) -> Path:
        """Where a run's replay is."""
        return self._replays / score.replay

    def add(self, key: str, entry: GameEntry, session: Session[Any], name: str) -> Score | None:
        """Enters a run, if it is good enough and is not there already."""
        outcome = session.game.outcome(session.state)
        if not outcome.counts:
            return None
        replay = recording(entry, session, with_state=False)
        file = file_name(key, repr([replay[part] for part in ("seed", "moves", "digest")]))
        when, sign = date.today().isoformat(), 1 if outcome.lower_is_better else -1
        score = Score(
            name=name, figure=outcome.figure, unit=outcome.unit, seconds=session.tick / TICKS, date=when, replay=file
        )

        def enter(tables: Tables) -> Score | None:
            table = tables.levels.get(key, [])
            if any(other.replay == file for other in table):
                return None
            # A level that was changed may now be measured otherwise. Its older runs then come last.
            ranked = sorted([*table, score], key=lambda run: (run.unit != score.unit, sign * run.figure, run.seconds))
            tables.levels[key] = ranked[:KEPT]
            self._unwritten[file] = replay
            self._beaten.update(run.replay for run in ranked[KEPT:])
            return score if score in ranked[:KEPT] else None

        return self.change(enter)

    def rename(self, key: str, score: Score, name: str) -> None:
        """Puts the player's name to a run."""

        def sign(tables: Tables) -> None:
            for other in tables.levels.get(key, []):
                other.name = name if other.replay == score.replay else other.name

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
            with suppress(OSError):
                (self._replays / file).unlink()
        self._unwritten, self._beaten = {file: self._unwritten[file] for file in refused}, set()
