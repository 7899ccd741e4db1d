"""A file of the player's that is changed again and again, and must survive whatever happens meanwhile."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from engine.core.errors import UserError
from engine.core.leftovers import locked
from engine.core.migrations import Migration, migrated
from engine.core.storage import Damaged, read_stored, set_aside, write_stored


class Stored(BaseModel):
    """Keys that this release does not know are kept."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False, defer_build=True)
    migrations: ClassVar[Sequence[Migration]] = ()
    """For the model of a whole file: what leads from each earlier format to the default of its `format`."""


T = TypeVar("T", bound=Stored)
R = TypeVar("R")
_SPARE = ".spare"
_LOCK_SECONDS = 5


class Twins:
    """A file and its spare. Both are written each time, so that a damaged one has a good twin."""

    def __init__(self, path: Path) -> None:
        self.paths = path, path.with_name(path.name + _SPARE)

    @staticmethod
    def first_of(path: Path) -> Path:
        """The file, given it or its spare."""
        return path.with_name(path.name.removesuffix(_SPARE))

    def exist(self) -> bool:
        """Whether either is there."""
        return any(path.exists() for path in self.paths)

    def read(self, parse: Callable[[Path], R], damaged: Callable[[Path], object]) -> R | None:
        """The first of the two that is whole. Each that is not is given to `damaged`."""
        for path in self.paths:
            try:
                if path.exists():
                    return parse(path)
            except (Damaged, ValidationError):
                damaged(path)
        return None

    def write(self, data: dict[str, Any]) -> None:
        """Writes both. It has succeeded once the first is written."""
        write_stored(self.paths[0], data)
        with suppress(UserError):
            write_stored(self.paths[1], data)

    def delete(self) -> None:
        """Removes both."""
        for path in reversed(self.paths):
            path.unlink(missing_ok=True)


def damage_notice(what: str, path: Path) -> str:
    """Sets a damaged file aside, and says so."""
    return f"The {what} was damaged, and is kept as {set_aside(path).name}"


class StoredFile(Generic[T]):
    """Trouble with the file never stops a game: it is left in `notices` for the shell.

    Each change is made under a lock, to what the file holds then, as another copy may have written it.
    One that cannot be written waits, and is made again with the next change or `mend`.
    """

    def __init__(self, path: Path, model: type[T], what: str) -> None:
        self.path = path
        self._model = model
        self._what = what
        self._twins = Twins(path)
        self.notices: list[str] = []
        self.data = model()
        self._waiting: list[Callable[[T], object]] = []
        self._complaint = ""
        self._damaged = False
        with self._complaining():
            self.data = self._twins.read(self._parse, self._note_damage) or self.data

    @property
    def saved(self) -> bool:
        """Whether every change is on disk."""
        return not self._waiting

    def change(self, edit: Callable[[T], R]) -> R:
        """Changes the data and saves it. `edit` may be called again later, on newer data."""
        with self._locked():
            readable = self._catch_up()
            result = edit(self.data)
            self._waiting.append(edit)
            if readable:
                with self._complaining():
                    self.write()
                    self._waiting = []
                    self._complaint = ""
        return result

    def mend(self) -> None:
        """Sets a damaged file aside, and writes the changes that are waiting."""
        if self._damaged or self._waiting:
            self._damaged = False
            waiting = len(self._waiting)
            self.change(lambda _: None)
            del self._waiting[waiting:]

    def write(self) -> None:
        """Writes the data, or raises a UserError."""
        self._twins.write(self.data.model_dump(mode="json"))

    def _parse(self, path: Path) -> T:
        newest = self._model.model_fields["format"].default
        data = read_stored(path, self._what, newest)
        data = migrated(data, stored_as=data["format"], migrations=self._model.migrations)
        return self._model.model_validate(data | {"format": newest})

    def _note_damage(self, _: Path) -> None:
        """Merely reading a file changes nothing, so setting it aside waits for `mend`."""
        self._damaged = True

    def _set_aside(self, path: Path) -> None:
        self.notices.append(damage_notice(self._what, path))

    def _catch_up(self) -> bool:
        """Reads the file again, and says whether it may be written."""
        with self._complaining():
            stored = self._twins.read(self._parse, self._set_aside)
            if stored is not None:
                self.data = stored
                for edit in self._waiting:
                    edit(stored)
            return True
        return False

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with ExitStack() as held:
            with suppress(OSError):  # Without the lock, a write is still whole.
                self.path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(locked(Path(f"{self.path}.lock"), seconds=_LOCK_SECONDS))
            yield

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        """Turns trouble into a notice, once for as long as it lasts."""
        try:
            yield
        except (UserError, OSError) as error:
            if str(error) != self._complaint:
                self._complaint = str(error)
                self.notices.append(f"The {self._what} cannot be saved, and is left as it is: {error}")
