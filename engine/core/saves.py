"""The runs that are under way, kept so that they can be continued."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from engine.core.errors import UserError
from engine.core.game import GameEntry, Games
from engine.core.replay import Replay, read_recording, read_replay, recording, sealed
from engine.core.session import Session
from engine.core.storage import Damaged, file_name
from engine.core.stored_file import Twins, damage_notice

_RUNS = 3
"""The most runs of one level. There is more than one only if a run began without the player being asked."""


class Saves:
    """Writes in another thread, so that a slow disk drops no frame. A slot is the path of a level's save."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self._writer = ThreadPoolExecutor(1)
        self._complained = False
        self.finished: set[Path] = set()
        """Slots whose runs are over, but whose results are still to be written."""

    def slots(self, game: str, level_id: str, day: str = "") -> list[Path]:
        """Where a level's runs are kept. A daily challenge has places of its own."""
        name = f"{level_id} {day}".strip()
        return [self.folder / game / file_name(name, mark=str(number)) for number in range(_RUNS)]

    def held(self, game: str, level_id: str, day: str = "") -> list[Path]:
        """Those of a level's slots that hold a run, the latest first."""
        slots = self.slots(game, level_id, day)
        return [slot for slot in self.used(game) if slot in slots]

    def free(self, game: str, level_id: str, day: str = "") -> Path:
        """A slot for a new run. When all are taken, the oldest run stays, and the next gives way."""
        taken = self.held(game, level_id, day)
        for slot in self.slots(game, level_id, day):
            if slot not in taken:
                return slot
        return taken[-2]

    def used(self, game: str) -> list[Path]:
        """The slots of a game that hold a run, the latest first."""
        self.wait()
        times: dict[Path, float] = {}
        with suppress(OSError):
            for path in (self.folder / game).iterdir():
                if (slot := Twins.first_of(path)).suffix == ".json":
                    times[slot] = max(times.get(slot, 0), path.stat().st_mtime)
        return sorted(times, key=lambda slot: -times[slot])

    def latest(self, slots: Iterable[Path], games: Games) -> tuple[Path, Replay] | None:
        """The first of these that opens."""
        for slot in slots:
            if saved := self.load(slot, games):
                return slot, saved
        return None

    def keep(self, slot: Path, entry: GameEntry, session: Session[Any], scored_as: str, day: str = "") -> None:
        """Stores a run. `scored_as` is where its score will count, if anywhere."""
        self.finished.discard(slot)
        data = recording(entry, session, with_state=True) | {"scored_as": scored_as, "day": day}
        self._writer.submit(self._replace, slot, lambda twins: twins.write(sealed(data)))

    def forget(self, slot: Path) -> None:
        """Drops a save, as its run is over."""
        self.finished.discard(slot)
        self._writer.submit(self._replace, slot, Twins.delete)

    def load(self, slot: Path, games: Games) -> Replay | None:
        """A save, or its spare. A damaged one is set aside."""
        self.wait()
        try:
            return Twins(slot).read(partial(_resumable, games=games), self._set_aside)
        except (UserError, OSError) as error:
            self.notices.append(f"The saved game is left as it is: {error}")
            return None

    def wait(self) -> None:
        """Returns when all is on disk."""
        self._writer.submit(lambda: None).result()

    def _set_aside(self, path: Path) -> None:
        self.notices.append(damage_notice("saved game", path))

    def _replace(self, slot: Path, change: Callable[[Twins], None]) -> None:
        try:
            # Reading first sets a damaged file aside, and refuses one of a newer format.
            twins = Twins(slot)
            twins.read(read_recording, self._set_aside)
            change(twins)
            self._complained = False
        except (UserError, OSError) as error:
            if not self._complained:
                self.notices.append(f"This game is not being saved: {error}")
            self._complained = True


def _resumable(path: Path, games: Games) -> Replay:
    saved = read_replay(path, games)
    try:
        saved.resume().report()
    except (LookupError, ValueError) as error:
        raise Damaged(f"{path} is damaged: {error}") from None
    return saved
