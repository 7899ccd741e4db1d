"""Switching packs on and off, and installing one."""

from collections.abc import Iterable
from pathlib import Path

from engine.core.errors import UserError
from engine.core.game import Games
from engine.core.storage import beside, home, write_atomically
from engine.core.stored_file import Stored, StoredFile, Twins
from engine.packs.diagnostics import errors_in
from engine.packs.pack import Pack, read_pack


class Switches(Stored):
    """What `packs.json` holds."""

    format: int = 1
    off: tuple[str, ...] = ()


def _switches() -> StoredFile[Switches]:
    return StoredFile(home() / "packs.json", Switches, "list of packs")


def switched_off() -> set[str]:
    """The ids of the packs that the player has switched off."""
    return set(_switches().data.off) if Twins(home() / "packs.json").exist() else set()


def switch(pack_id: str) -> None:
    """Switches a pack off, or on again. Raises a UserError if that cannot be kept."""
    (file := _switches()).change(lambda data: setattr(data, "off", tuple(sorted({*data.off} ^ {pack_id}))))
    if not file.saved:
        raise UserError(file.notices[-1])


def install(source: Path, folder: Path, games: Games, installed: Iterable[Pack] = ()) -> tuple[Pack, Path]:
    """Copies a pack into a folder of packs, and gives where it went.

    A file there of the same name or declared id is kept under another name. A folder may be someone's work, and stays.
    """
    if not source.is_dir() and source.suffix.lower() not in (".zip", ".toml"):
        raise UserError(f"{source.name} is not a pack: a pack is a folder, a zip or a .toml file")
    pack = read_pack(source, games)
    if problems := errors_in(pack.refused):
        raise UserError(f"{source.name} was not installed: {problems[0].message}")
    if pack.is_empty:
        raise UserError(f"{source.name} holds nothing for Tumblebox")
    target = folder.resolve() / (f"{source.name}.zip" if source.is_dir() else source.name)
    if source.resolve().parent == target.parent:
        return pack, source.resolve()
    older = [old.root for old in installed if old.root.parent == target.parent and old.id == pack.manifest.id]
    if working := next((old for old in older if old.is_dir()), None):
        raise UserError(f"{source.name} was not installed: that pack is already there, as the folder {working}")
    draft = target.with_name(f".{target.name}")
    try:
        if source.is_dir():
            from engine.packs.bundling import zip_pack  # tomlkit is slow to import, and `sim` comes this way.

            zip_pack(pack, draft)
        else:
            write_atomically(draft, source.read_bytes())
        for old in (path for path in {target, *older} if path.exists()):
            old.rename(beside(old, "old"))
        draft.replace(target)
    except OSError as error:
        raise UserError(f"{source.name} was not installed: {error.strerror}") from None
    return pack, target
