"""High scores: the best runs of each level, each kept as a replay."""

import secrets
from datetime import date
from pathlib import Path
from typing import Any

from pydantic import Field

from engine.core.errors import UserError
from engine.core.game import TICKS, GameEntry
from engine.core.replay import write_replay
from engine.core.session import Session
from engine.core.stored import Stored, StoredFile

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

    def table(self, key: str) -> list[Score]:
        """A level's best runs, best first. Of two equal ones, the quicker is better."""
        return self.data.levels.get(key, [])

    def replay_of(self, score: Score) -> Path:
        """Where a run's replay is."""
        return self.path.parent / "replays" / score.replay

    def place_for(self, key: str, session: Session[Any]) -> int | None:
        """Where a finished run would stand in its table, from 0, if it would at all."""
        outcome = session.game.outcome(session.state)
        sign = 1 if outcome.lower_is_better else -1
        ours = (sign * outcome.figure, session.tick / TICKS)
        place = sum((sign * score.figure, score.seconds) <= ours for score in self.table(key))
        return place if outcome.counts and place < KEPT else None

    def add(self, key: str, entry: GameEntry, session: Session[Any], name: str) -> Score | None:
        """Enters a run, if it is good enough."""
        outcome = session.game.outcome(session.state)
        stem = "".join(char if char.isascii() and char.isalnum() else "-" for char in key)[:60]
        when, file = date.today().isoformat(), f"{stem}-{secrets.token_hex(4)}.json"
        score = Score(
            name=name, figure=outcome.figure, unit=outcome.unit, seconds=session.tick / TICKS, date=when, replay=file
        )
        with self.changing() as tables:
            if (place := self.place_for(key, session)) is None:
                return None
            try:
                write_replay(self.replay_of(score), entry, session)
            except UserError as error:
                self.notices.append(f"The replay is not saved: {error}")
            table = tables.levels.setdefault(key, [])
            table.insert(place, score)
            beaten, table[KEPT:] = table[KEPT:], []
        for old in beaten if self.saved else ():
            self.replay_of(old).unlink(missing_ok=True)
        return score

    def rename(self, key: str, score: Score, name: str) -> None:
        """Puts the player's name to a run."""
        with self.changing():
            for other in self.table(key):
                other.name = name if other.replay == score.replay else other.name
