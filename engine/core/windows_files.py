"""What Windows asks of files. Names keep to it on every system, as packs travel."""

import time
from collections.abc import Callable
from pathlib import PurePath
from typing import TypeVar

_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{number}" for port in ("com", "lpt") for number in "0123456789¹²³")}
_IN_USE = (5, 32, 33)
"""Access denied, a sharing violation and a lock violation. Any of them can mean that a file is open elsewhere."""
_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)
_LONGEST_PATH = 259

_Result = TypeVar("_Result")


def is_reserved(name: str) -> bool:
    """Whether Windows takes some part of a path for a device, as it does `aux` and `Con.toml`."""
    return any(part.partition(".")[0].rstrip().lower() in _DEVICES for part in PurePath(name).parts)


def patiently(change: Callable[[], _Result]) -> _Result:
    """Renames or removes a file. Windows refuses while antivirus or another program has it open, so this waits."""
    for pause in _PAUSES:
        try:
            return change()
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    return change()


def cause_of(error: OSError, path: PurePath) -> str:
    """Why a file could not be written. Windows says only that a path which is too long was not found."""
    is_windows = bool(path.drive)
    if is_windows and isinstance(error, FileNotFoundError) and len(str(error.filename or path)) > _LONGEST_PATH:
        return f"Windows takes at most {_LONGEST_PATH} letters in a path; use a shorter name or folder"
    return error.strerror or str(error)
