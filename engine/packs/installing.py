"""Installing a pack that was dropped on the window."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import UserError
from engine.core.game import Games
from engine.core.storage import beside, write_atomically
from engine.core.windows_files import patiently
from engine.packs.diagnostics import errors_in
from engine.packs.file_names import MANIFEST, is_archive, is_misnamed_toml
from engine.packs.pack import Pack, id_from, read_pack
from engine.packs.pack_places import PACK_ENDINGS
from engine.packs.switches import Switches as Switches
from engine.packs.switches import switch as switch
from engine.packs.switches import switched_off as switched_off


class Installation(NamedTuple):
    """A pack as it was dropped, and where it went."""

    pack: Pack
    target: Path
    kept: list[Path]
    """Where the earlier copies that it replaced are now."""


def install(source: Path, folder: Path, games: Games, installed: Iterable[Pack] = ()) -> tuple[Pack, Path]:
    """Does what `install_pack` does, and gives just the pack and where it went."""
    installation = install_pack(source, folder, games, installed)
    return installation.pack, installation.target


def install_pack(source: Path, folder: Path, games: Games, installed: Iterable[Pack]) -> Installation:
    """Copies a pack into a folder of packs.

    An earlier copy is kept as `NAME.old-N`. Another pack of the same file name stays, and so does any folder, which
    may be someone's work.
    """
    pack = _read_dropped(source, games)
    folder = folder.resolve()
    if source.resolve().parent == folder:
        return Installation(pack, source.resolve(), kept=[])
    earlier = [old.root for old in installed if old.root.parent == folder and old.id == pack.manifest.id]
    if working := next((root for root in earlier if root.is_dir()), None):
        raise UserError(f"{source.name} was not installed: that pack is already there, as the folder {working}")
    try:
        target = _target_for(pack, folder)
        kept = _put_in_place(_bytes_of(pack), target, earlier)
    except OSError as error:
        raise UserError(f"{source.name} was not installed: {error.strerror}") from None
    return Installation(pack, target, kept)


def _read_dropped(source: Path, games: Games) -> Pack:
    if not source.is_dir() and source.suffix.lower() not in PACK_ENDINGS:
        hint = "a pack is a folder, a zip or a .toml file"
        if is_misnamed_toml(source.name):
            hint = "rename it so that it ends in .toml"
        raise UserError(f"{source.name} is not a pack: {hint}")
    pack = read_pack(source, games)
    if problems := errors_in(pack.refused):
        raise UserError(f"{source.name} was not installed: {problems[0].message}")
    if pack.is_empty:
        raise UserError(f"{source.name} holds nothing for Tumblebox{_why_empty(pack)}")
    if source.name.lower() == MANIFEST and not (pack.all_tables or pack.patches):
        raise UserError(f"{source.name} only describes a pack: drop the folder that holds it")
    return pack


def _why_empty(pack: Pack) -> str:
    if any(map(is_misnamed_toml, pack.files)):
        return ": its files' names must end in .toml"
    if any(map(is_archive, pack.files)):
        return ": unpack the archive that is inside it, and drop what that holds"
    return ""


def _bytes_of(pack: Pack) -> bytes:
    if not pack.root.is_dir():
        return pack.root.read_bytes()
    from engine.packs.bundling import zipped  # tomlkit is slow to import, and every window comes this way.

    return zipped(pack)


def _target_for(pack: Pack, folder: Path) -> Path:
    """The first of `NAME.zip`, `NAME-2.zip` and so on that is free, or that holds an earlier copy of this pack."""
    first = folder / (f"{pack.root.name}.zip" if pack.root.is_dir() else pack.root.name)
    keeps_its_id = pack.root.is_dir() or pack.manifest.id is not None
    target = first
    numbers = count(2)
    while os.path.lexists(target):
        new_id = pack.id if keeps_its_id else id_from(target)
        if target.is_file() and read_pack(target, pack.games).id == new_id:
            break
        target = first.with_stem(f"{first.stem}-{next(numbers)}")
    return target


def _put_in_place(data: bytes, target: Path, earlier: list[Path]) -> list[Path]:
    """Gives where the old files went. The new one is written whole first, and they are moved back if it then fails."""
    kept = []
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", suffix=".tmp", dir=target.parent) as scratch, ExitStack() as undo:
        draft = Path(scratch) / ".draft"
        write_atomically(draft, data)
        for old in sorted({target, *earlier}):
            if old.exists():
                moved = patiently(partial(old.rename, beside(old, "old")))
                undo.callback(moved.rename, old)
                kept.append(moved)
        patiently(partial(draft.replace, target))
        undo.pop_all()
    return kept
