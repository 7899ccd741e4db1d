"""Where the player's files live, and writing them so that a crash loses nothing."""

import json
import os
import shutil
import sys
from functools import partial
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from engine.core.errors import UserError
from engine.core.leftovers import draft_beside
from engine.core.windows_files import cause_of, is_reserved, patiently

LARGEST_FILE = 64 * 2**20
_STEM_LENGTH = 60
_FINGERPRINT_LENGTH = 10


class Damaged(UserError):
    """A stored file cannot be understood."""


class TooNew(UserError):
    """A stored file was written by a later release."""


def home() -> Path:
    """The folder for the player's data."""
    if chosen := os.environ.get("TUMBLEBOX_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("tumblebox", appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces a file whole or not at all."""
    if sys.platform == "win32" and is_reserved(str(path)) and path.name.lower() != os.devnull:
        raise UserError(f"cannot write {path}: Windows keeps that name for a device")
    try:
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            _replace(target, data)
        except FileNotFoundError:  # Another program started just now, and took the draft for a leftover.
            _replace(target, data)
    except OSError as error:
        raise UserError(f"cannot write {path}: {cause_of(error, path.absolute())}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = draft_beside(target)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        patiently(partial(draft.replace, target))
    finally:
        if draft.exists():
            draft.chmod(0o600)  # It has a read-only target's mode, and Windows refuses to delete such a file.
            draft.unlink(missing_ok=True)


def write_stored(path: Path, data: dict[str, Any]) -> None:
    """Writes one of the player's JSON files."""
    write_atomically(path, stored_bytes(data))


def stored_bytes(data: dict[str, Any]) -> bytes:
    """What one of the player's JSON files holds on disk."""
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def read_stored(path: Path, what: str, newest: int) -> dict[str, Any]:
    """Reads one of the player's JSON files, and checks its format number."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror or error}") from None
    if len(raw) > LARGEST_FILE:
        raise Damaged(f"{path} is not a {what}: it is larger than {LARGEST_FILE // 2**20} MB")
    try:
        data = json.loads(raw)
    except (ValueError, RecursionError):
        raise Damaged(f"{path} is not a {what}, or is damaged: it is not whole JSON") from None
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise Damaged(f"{path} is not a {what}: it has no format number")
    if data["format"] > newest:
        raise TooNew(f"{path} has format {data['format']}, from a newer Tumblebox; this one reads up to {newest}")
    return data


def file_name(name: str, mark: str = "") -> str:
    """A name for a JSON file that any system takes, and that no other name and mark share."""
    stem = "".join(char if char.isascii() and char.isalnum() else "-" for char in name)
    fingerprint = sha256(f"{name} {mark}".encode(errors="replace")).hexdigest()
    return f"{stem[:_STEM_LENGTH]}-{fingerprint[:_FINGERPRINT_LENGTH]}.json"


def beside(path: Path, label: str) -> Path:
    """The first of `NAME.LABEL-1`, `NAME.LABEL-2` and so on that is free."""
    candidates = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    return next(candidate for candidate in candidates if not os.path.lexists(candidate))


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that it is kept and never overwritten."""
    return patiently(partial(path.rename, beside(path, "damaged")))
