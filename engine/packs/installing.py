"""Switching packs on and off, and installing one."""

from contextlib import suppress
from pathlib import Path

from engine.core.errors import UserError
from engine.core.game import Games
from engine.core.storage import home, read_stored, write_atomically, write_stored
from engine.packs.diagnostics import errors_in
from engine.packs.pack import Pack, read_pack

_FORMAT = 1


def switched_off() -> set[str]:
    """The ids of the packs that the player has switched off."""
    with suppress(UserError, KeyError, TypeError):
        return set(map(str, read_stored(home() / "packs.json", "list of packs", _FORMAT)["off"]))
    return set()


def switch(pack_id: str) -> None:
    """Switches a pack off, or on again."""
    write_stored(home() / "packs.json", {"format": _FORMAT, "off": sorted(switched_off() ^ {pack_id})})


def install(source: Path, folder: Path, games: Games) -> tuple[Pack, Path]:
    """Copies a pack into a folder of packs, and gives where it went. A pack of the same file name is kept, renamed."""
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
    try:
        if target.exists():
            spares = (target.with_name(f"{target.name}.old-{number}") for number in range(1, 10**6))
            target.rename(next(spare for spare in spares if not spare.exists()))
        if source.is_dir():
            from engine.packs.bundling import zip_pack  # tomlkit is slow to import, and `sim` comes this way.

            zip_pack(pack, target)
        else:
            write_atomically(target, source.read_bytes())
    except OSError as error:
        raise UserError(f"{source.name} was not installed: {error.strerror}") from None
    return pack, target
