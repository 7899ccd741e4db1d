"""A file of the player's that is changed again and again, and must survive whatever happens meanwhile."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from engine.core.errors import UserError
from engine.core.storage import Damaged, read_stored, set_aside, write_stored


class Stored(BaseModel):
    """Keys that this release does not know are kept."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)


T = TypeVar("T", bound=Stored)


class StoredFile(Generic[T]):
    """Trouble with the file never stops a game: it is left in `notices` for the shell.

    Each save is atomic, is made under a lock, and is written twice, so that a damaged file has a good twin.
    """

    def __init__(self, path: Path, model: type[T], what: str) -> None:
        self.path, self._model, self._what = path, model, what
        self._spare = path.with_name(f"{path.name}.spare")
        self.notices: list[str] = []
        self.data = model()
        self.saved = True
        self._writable = True
        self._read()

    @contextmanager
    def changing(self) -> Iterator[T]:
        """Changes the data and saves it. It is read again first, as another copy may have written it."""
        from filelock import FileLock  # It is slow to import, and starting a game saves nothing.

        with ExitStack() as held:
            with suppress(OSError):  # Without the lock, a write is still whole.
                self.path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(f"{self.path}.lock", timeout=5))
            if self._writable and self.saved:
                self._read()
            yield self.data
            self.saved = False
            try:
                for path in (self.path, self._spare) if self._writable else ():
                    write_stored(path, self.data.model_dump(mode="json"))
                    self.saved = True
            except UserError as error:
                self.notices.append(f"The {self._what} is not saved: {error}")

    def _read(self) -> None:
        newest = self._model.model_fields["format"].default
        try:
            for path in (self.path, self._spare):
                try:
                    if path.exists():
                        self.data = self._model.model_validate(read_stored(path, self._what, newest))
                        return
                except (Damaged, ValidationError):
                    self.notices.append(f"The {self._what} was damaged, and is kept as {set_aside(path).name}")
        except (UserError, OSError) as error:
            self._writable = False
            self.notices.append(f"The {self._what} is left alone, so nothing will be saved in it: {error}")
