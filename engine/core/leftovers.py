"""Drafts and locks: the files that exist only while something is written, and clearing those that a kill left."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = re.compile(r"\.tumblebox-[0-9a-f]{12}\.tmp")
_DRAFT_OF_ANY_RELEASE = re.compile(r"\.(tumblebox-)?[0-9a-f]{12}\.tmp")
"""The first release left its name out. Only in our own folders is such a file surely ours."""

_swept: set[Path] = set()


def draft_beside(target: Path) -> Path:
    """A new name for what will replace a file. The first in a folder clears the drafts that were left there."""
    if target.parent not in _swept:
        _swept.add(target.parent)
        _clear_drafts(target.parent, _DRAFT)
    return target.with_name(f".tumblebox-{secrets.token_hex(6)}.tmp")


@contextmanager
def locked(path: Path, *, seconds: float) -> Iterator[None]:
    """Holds a lock file, and removes it afterwards. Raises an OSError if it is not free within the time."""
    from filelock import FileLock  # It is slow to import, and starting a game saves nothing.

    with FileLock(path, timeout=seconds):
        try:
            yield
        finally:
            # Whoever waits on the removed file notices, and makes a new one. Windows refuses, and removes it itself.
            with suppress(OSError):
                path.unlink()


def clear_leftovers(home: Path) -> None:
    """Clears what killed programs left among the player's files."""
    for folder in (home, home / "replays", home / "recovery", *home.glob("saves/*")):
        _clear_drafts(folder, _DRAFT_OF_ANY_RELEASE)
    for lock in home.glob("*.json.lock"):
        with suppress(OSError), locked(lock, seconds=0):  # One that is in use goes when its holder is done.
            pass


def _clear_drafts(folder: Path, pattern: re.Pattern[str]) -> None:
    """If another program is writing one of them at this moment, it writes it again."""
    for draft in folder.glob(".*.tmp"):
        if pattern.fullmatch(draft.name):
            with suppress(OSError):  # It does no harm where it is, and the next run tries again.
                draft.unlink()
