"""Where packs are on disk, and what a folder is: one pack, or a folder of them."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from engine.core.storage import home
from engine.packs.file_names import is_clutter, is_misnamed_toml

PACK_ENDINGS = (".toml", ".zip")
_MANIFEST_SPELLINGS = ("pack.toml", "Pack.toml", "pack.TOML", "PACK.TOML")

SHELL_PACK = "tumblebox-shell"
"""The built-in pack for what belongs to no one game."""


def builtin_folder() -> Path:
    """The built-in content: inside `engine` when installed, beside it in a checkout."""
    engine = Path(__file__).resolve().parent.parent
    return engine / "content" if (engine / "content").is_dir() else engine.parent / "content"


def cookbook_folder() -> Path:
    """The pack of well-known mechanics, which the editor offers to copy from."""
    beside_the_content = builtin_folder().parent
    installed = beside_the_content / "cookbook"
    return installed if installed.is_dir() else beside_the_content / "examples" / "cookbook"


def player_folder() -> Path:
    """Where the player drops packs."""
    return home() / "content"


def is_standalone_build() -> bool:
    """Whether this program is one that PyInstaller made."""
    return bool(getattr(sys, "frozen", False))


def real_path(path: Path) -> Path:
    """Where a path leads, through any links. Unlike `resolve`, it takes a link that leads to itself."""
    return Path(os.path.realpath(path))


def is_file(text: str | Path) -> bool:
    """Whether any text, even one that no path could be, names a file."""
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False


def overlap(first: str, second: str) -> bool:
    """Whether one path is the other, or lies below it. A path in a zip has `/` on every system."""
    return first == second or first.startswith(second + os.sep) or second.startswith((first + os.sep, first + "/"))


def has_manifest(folder: Path) -> bool:
    """Whether there is a pack.toml in a folder."""
    return any(is_file(folder / name) for name in _MANIFEST_SPELLINGS)


def holds_packs(folder: Path) -> bool:
    """Whether a folder is one of packs, rather than itself a pack with no manifest."""
    entries = _entries_in(folder)
    endings = {os.path.splitext(entry.name)[1].lower() for entry in entries}  # noqa: PTH122 - a Path each is slow.
    only_zips = ".zip" in endings and ".toml" not in endings
    return only_zips or any(entry.is_dir() and has_manifest(Path(entry)) for entry in entries)


def packs_in(folder: Path) -> Iterator[Path]:
    """The packs in a folder of packs, with the files that were meant to be."""
    for child in sorted(Path(entry) for entry in _entries_in(folder)):
        may_be_pack = child.suffix.lower() in PACK_ENDINGS or is_misnamed_toml(child.name)
        if not is_clutter(child.name) and (child.is_dir() or (may_be_pack and child.is_file())):
            yield real_path(child)


def links_in(folder: Path) -> set[Path]:
    """Where the links in a folder of packs lead, even if nothing is there now."""
    links = (entry for entry in _entries_in(folder) if entry.is_symlink() and not is_clutter(entry.name))
    return {real_path(Path(link)) for link in links}


def _entries_in(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:  # A folder of packs need not be there.
        return []
