"""A disk cache for what is slow to draw or synthesise. Losing it loses nothing."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from engine.core.storage import home

_EDITION = b"1"
"""It must change when the same recipe would be made otherwise."""
_MOST_BYTES = 256 * 2**20
_LARGE = 1_000_000


def cached(recipe: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which must depend on `recipe` alone."""
    path = _folder() / sha256(_EDITION + recipe).hexdigest()[:32]
    with suppress(OSError):
        stored = path.read_bytes()
        if (made := stored[4:]) and stored[:4] == crc32(made).to_bytes(4):
            return made
    made = make()
    with suppress(OSError):
        # The checksum catches a torn write, so there is no need to wait for the disk.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(crc32(made).to_bytes(4) + made)
        if len(made) > _LARGE:
            _prune(path.parent)
    return made


def _folder() -> Path:
    if os.environ.get("TUMBLEBOX_HOME"):
        return home() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("tumblebox", appauthor=False)


def _prune(folder: Path) -> None:
    total = 0
    for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime):
        total += entry.stat().st_size
        if total > _MOST_BYTES:
            Path(entry).unlink()
