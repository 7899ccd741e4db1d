"""Which packs the player has switched off."""

from pathlib import Path

from engine.core.errors import UserError
from engine.core.storage import home
from engine.core.stored_file import Stored, StoredFile, Twins


class Switches(Stored):
    """What `packs.json` holds."""

    format: int = 1
    off: tuple[str, ...] = ()


def switched_off() -> set[str]:
    """The ids of the packs that the player has switched off."""
    if not Twins(_path()).exist():
        return set()
    return set(_stored_switches().data.off)


def switch(pack_id: str) -> None:
    """Switches a pack off, or on again. Raises a UserError if that cannot be kept."""

    def flip(switches: Switches) -> None:
        switches.off = tuple(sorted(set(switches.off) ^ {pack_id}))

    file = _stored_switches()
    file.change(flip)
    if not file.saved:
        raise UserError(file.notices[-1])


def _path() -> Path:
    return home() / "packs.json"


def _stored_switches() -> StoredFile[Switches]:
    return StoredFile(_path(), Switches, "list of packs")
