"""A disk cache for what is slow to draw or synthesise. Losing it loses nothing, so a failing disk is passed over."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from engine.core.storage import home

_EDITION = b"2"
"""It must change when the same recipe would be made otherwise."""
_NAME_LENGTH = 32
_CHECKSUM_BYTES = 4
_MOST_BYTES = 256 * 2**20
_LARGE_ENTRY = 1_000_000
"""The folder is only measured after an entry of more bytes than this."""


def cached(recipe: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which must depend on `recipe` alone."""
    made = recall(recipe)
    if made is None:
        made = make()
        keep(recipe, made)
    return made


def recall(recipe: bytes) -> bytes | None:
    """What was kept for a recipe, if it is still there and whole."""
    try:
        stored = _path_for(recipe).read_bytes()
    except OSError:
        return None
    made = stored[_CHECKSUM_BYTES:]
    is_whole = stored[:_CHECKSUM_BYTES] == _checksum(made)
    return made if made and is_whole else None


def keep(recipe: bytes, made: bytes) -> None:
    """Stores what a recipe made."""
    path = _path_for(recipe)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # The checksum catches a torn write, so there is no need to wait for the disk.
        path.write_bytes(_checksum(made) + made)
        if len(made) > _LARGE_ENTRY:
            _drop_oldest(path.parent)


def _checksum(made: bytes) -> bytes:
    return crc32(made).to_bytes(_CHECKSUM_BYTES)


def _path_for(recipe: bytes) -> Path:
    return _folder() / sha256(_EDITION + recipe).hexdigest()[:_NAME_LENGTH]


def _folder() -> Path:
    if os.environ.get("TUMBLEBOX_HOME"):
        return home() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("tumblebox", appauthor=False)


def _drop_oldest(folder: Path) -> None:
    newest_first = sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime)
    total = 0
    for entry in newest_first:
        total += entry.stat().st_size
        if total > _MOST_BYTES:
            Path(entry).unlink()
