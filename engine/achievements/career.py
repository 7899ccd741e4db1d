"""A player's career: how far each achievement has got, and how much they have played."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from engine.core.stored_file import Stored, StoredFile


class Attainment(Stored):
    """How far one achievement has got."""

    progress: float = 0
    earned: str = ""
    """The date, once it is."""


class Tally(Stored):
    """How much of one game has been played."""

    runs: int = 0
    wins: int = 0
    seconds: float = 0


class CareerData(Stored):
    """All that the file holds. What a pack's achievements have reached stays when the pack goes."""

    format: int = 1
    achievements: dict[str, Attainment] = {}
    games: dict[str, Tally] = {}


class Step(NamedTuple):
    """What one run does for one achievement."""

    amount: float
    needs: int
    is_best_of_runs: bool


class Career(StoredFile[CareerData]):
    """`career.json`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, CareerData, "record of achievements")

    def attainment(self, key: str) -> Attainment:
        """How far an achievement has got."""
        return self.data.achievements.get(key) or Attainment()

    def tally(self, game: str) -> Tally:
        """How much of a game has been played."""
        return self.data.games.get(game) or Tally()

    def count_play(self, game: str, *, seconds: float = 0, runs: int = 0, wins: int = 0) -> None:
        """Adds to a game's tally."""

        def note(data: CareerData) -> None:
            tally = data.games.setdefault(game, Tally())
            tally.seconds += seconds
            tally.runs += runs
            tally.wins += wins

        self.change(note)

    def advance(self, steps: Mapping[str, Step]) -> list[str]:
        """Brings achievements nearer, and gives those that this earns."""
        today = date.today().isoformat()

        def note(data: CareerData) -> list[str]:
            earned = []
            for key, step in steps.items():
                attainment = data.achievements.setdefault(key, Attainment())
                before = attainment.progress
                attainment.progress = max(before, step.amount) if step.is_best_of_runs else before + step.amount
                if attainment.progress >= step.needs and not attainment.earned:
                    attainment.earned = today
                    earned.append(key)
            return earned

        return self.change(note) if steps else []
