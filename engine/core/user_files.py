"""Writing where a user has asked, without losing a file that is there already."""

import filecmp
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from engine.core.errors import UserError
from engine.core.storage import beside, write_atomically


def write_keeping_old(path: Path, data: bytes) -> Path | None:
    """Writes a file. One that held anything else is kept as `NAME.old-N`, and that path is returned."""
    return keeping_old(path, lambda: write_atomically(path, data))


def keeping_old(path: Path, write: Callable[[], object]) -> Path | None:
    """The same for any function that writes to `path`. The copy is made first, so that a crash loses nothing."""
    kept = _copy_beside(path)
    try:
        write()
    finally:
        if kept is not None and path.is_file() and _same_bytes(path, kept):
            _remove(kept)
            kept = None
    return kept


def is_kept_copy(name: str) -> bool:
    """Whether a file's name is that of an old file that was kept."""
    return re.search(r"\.old-\d+$", name) is not None


def _copy_beside(path: Path) -> Path | None:
    """Copies a file to a free name. A device, a pipe and an empty file have nothing to lose."""
    copy = None
    try:
        if not path.is_file() or path.stat().st_size == 0:
            return None
        # A link is written through, so it is the file behind it that is kept.
        original = Path(os.path.realpath(path)) if path.is_symlink() else path
        copy = beside(original, "old")
        with original.open("rb") as source, copy.open("xb") as target:
            shutil.copymode(original, copy)
            shutil.copyfileobj(source, target)
            target.flush()
            os.fsync(target.fileno())
    except OSError as error:
        if copy is not None and not isinstance(error, FileExistsError) and copy.exists():
            _remove(copy)
        cause = error.strerror or error
        raise UserError(f"cannot write {path}: it is there already, and no copy can be kept: {cause}") from None
    return copy


def _same_bytes(first: Path, second: Path) -> bool:
    filecmp.clear_cache()  # It remembers its answers by size and time, which two quick writes can share.
    return filecmp.cmp(first, second, shallow=False)


def _remove(copy: Path) -> None:
    copy.chmod(0o600)  # Windows refuses to delete a read-only file.
    copy.unlink()
