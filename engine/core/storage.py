"""Where the player's files live, and writing them so that a crash loses nothing."""

import json
import os
import secrets
import shutil
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from engine.core.errors import UserError

LARGEST_FILE = 64 * 2**20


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
    draft = None
    try:
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if draft is not None and draft.exists():
            draft.unlink()
        raise UserError(f"cannot write {path}: {error.strerror or error}") from None


def write_stored(path: Path, data: dict[str, Any]) -> None:
    """Writes one of the player's JSON files."""
    write_atomically(path, json.dumps(data, separators=(",", ":")).encode() + b"\n")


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
    stem = "".join(char if char.isascii() and char.isalnum() else "-" for char in name)[:60]
    return f"{stem}-{sha256(f'{name} {mark}'.encode(errors='replace')).hexdigest()[:10]}.json"


def beside(path: Path, label: str) -> Path:
    """The first of `NAME.LABEL-1`, `NAME.LABEL-2` and so on that is free."""
    return next(free for number in count(1) if not (free := path.with_name(f"{path.name}.{label}-{number}")).exists())


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that it is kept and never overwritten."""
    return path.rename(beside(path, "damaged"))
