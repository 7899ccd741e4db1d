"""Journals of unsaved work, from which it is recovered after a kill. A living editor holds a lock on its own."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from filelock import FileLock, Timeout

from engine.core.errors import UserError
from engine.core.storage import Damaged, home, read_stored, set_aside, write_stored

_FORMAT = 1


def checksum(raw: bytes) -> int:
    """What tells whether a file is still the one that was edited."""
    return crc32(raw)


@dataclass(frozen=True, kw_only=True)
class UnsavedWork:
    """What a journal holds."""

    texts: dict[str, str]
    """By the path of their file."""
    packs: list[str]
    """The roots of the packs that those files are in."""
    bases: dict[str, int]
    """The checksum of each file that its text may be saved over. Any other file must be asked about."""


class Journal:
    """This editor's journal, and a way to those of editors that were killed. Editing goes on whatever fails here."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._path = home() / "recovery" / f"{secrets.token_hex(6)}.json"
        self._alive = FileLock(self._path.with_suffix(".lock"))
        self.is_failing = False
        """Whether the last try to write it failed."""

    def write(self, work: UnsavedWork) -> None:
        """Replaces what it holds."""
        try:
            if work.texts:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._alive.acquire()
                stored = {"format": _FORMAT, "files": work.texts, "packs": work.packs, "bases": work.bases}
                write_stored(self._path, stored)
            elif self._alive.is_locked:
                self._path.unlink(missing_ok=True)
        except (UserError, OSError) as error:
            if not self.is_failing:
                self._warn(f"unsaved work would not survive a crash: {error}")
            self.is_failing = True
        else:
            self.is_failing = False

    def close(self) -> None:
        """Ends on purpose, so there is nothing to recover."""
        if self._alive.is_locked:
            self.discard(self._path)
            self._alive.release(force=True)
            self.discard(self._path.with_suffix(".lock"))

    def orphans(self) -> dict[Path, UnsavedWork]:
        """The journals of editors that were killed, newest first. Their locks are cleared."""
        folder = self._path.parent
        journals = {path.with_suffix(".json") for pattern in ("*.json", "*.lock") for path in folder.glob(pattern)}
        found = []
        for journal in journals - {self._path}:
            try:
                if self._clear_lock(journal) and journal.exists():
                    found.append((journal.stat().st_mtime_ns, journal, _read(journal)))
            except (UserError, OSError) as error:
                self._warn(f"some unsaved work cannot be recovered: {error}")
        return {journal: work for _, journal, work in sorted(found, reverse=True)}

    def discard(self, path: Path) -> None:
        """Deletes a journal or its lock."""
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self._warn(f"cannot delete {path}: {error.strerror or error}")

    def _clear_lock(self, journal: Path) -> bool:
        """Says whether a journal's editor has gone, and if so deletes the lock that it left."""
        lock = journal.with_suffix(".lock")
        try:
            with FileLock(lock, timeout=0):
                pass
        except Timeout:
            return False
        self.discard(lock)
        return True


def _read(journal: Path) -> UnsavedWork:
    """A damaged journal is set aside, so that it is kept, and reported only once."""
    try:
        return _work_in(read_stored(journal, "recovery file", _FORMAT), journal)
    except Damaged as error:
        raise Damaged(f"{error}; it is kept as {set_aside(journal).name}") from None


def _work_in(stored: dict[str, Any], journal: Path) -> UnsavedWork:
    texts = stored.get("files")
    packs = stored.get("packs", [])
    bases = stored.get("bases", {})
    is_whole = isinstance(texts, dict) and isinstance(packs, list) and isinstance(bases, dict)
    if not is_whole or not all(isinstance(text, str) for text in [*stored["files"].values(), *packs]):
        raise Damaged(f"{journal} is not a recovery file, or is damaged: it lists no texts of files")
    return UnsavedWork(texts=stored["files"], packs=packs, bases=bases)
