"""The game that is under way, kept so that it can be continued: one for each game."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.core.errors import UserError
from engine.core.game import GameEntry, Games
from engine.core.replay import FORMAT, Replay, read_replay, recording
from engine.core.session import Session
from engine.core.storage import Damaged, read_stored, set_aside, write_stored


class Saves:
    """Writes in another thread, so that a slow disk drops no frame. Each save has a spare, in case of damage."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self._writer = ThreadPoolExecutor(1)
        self._checked: set[str] = set()
        """The games whose saves are known not to be of a newer format, which must be left alone."""
        self._complained = False

    def has(self, game: str) -> bool:
        """Whether a game can be continued."""
        self.wait()
        return any(path.exists() for path in self._paths(game))

    def keep(self, entry: GameEntry, session: Session[Any], scored_as: str) -> None:
        """Stores a run. `scored_as` is where its score will count, if anywhere."""
        self._writer.submit(
            self._write, entry.name, recording(entry, session, with_state=True) | {"scored_as": scored_as}
        )

    def forget(self, game: str) -> None:
        """Drops a game's save, as its run is over."""
        self._writer.submit(self._write, game, None)

    def load(self, game: str, games: Games) -> Replay | None:
        """A game's save, or its spare. A damaged one is set aside."""
        self.wait()
        for path in (path for path in self._paths(game) if path.exists()):
            try:
                saved = read_replay(path, games)
                saved.resume().report()
                return saved
            except (Damaged, LookupError):
                self.notices.append(f"The saved game was damaged, and is kept as {set_aside(path).name}")
            except UserError as error:
                self.notices.append(str(error))
                return None
        return None

    def wait(self) -> None:
        """Returns when all is on disk."""
        self._writer.submit(int).result()

    def _paths(self, game: str) -> tuple[Path, Path]:
        return self.folder / f"{game}.json", self.folder / f"{game}.json.spare"

    def _write(self, game: str, data: dict[str, Any] | None) -> None:
        try:
            if game not in self._checked:
                with suppress(Damaged):
                    for path in (path for path in self._paths(game) if path.exists()):
                        read_stored(path, "saved game", FORMAT)
                self._checked.add(game)
            for path in self._paths(game):
                if data is None:
                    path.unlink(missing_ok=True)
                else:
                    write_stored(path, data)
        except (UserError, OSError) as error:
            self.notices += [f"This game is not being saved: {error}"] * (not self._complained)
            self._complained = True
