"""Copying pictures, sounds and fonts into a pack."""

from collections.abc import Callable
from pathlib import Path, PurePath

from editor.model import naming, operations
from editor.model.open_file import stored_bytes
from editor.model.subject import Subject
from editor.model.workspace import ReadOnly, Workspace
from engine.art.file_kinds import ENDINGS
from engine.art.media_checks import flaw_in
from engine.core.errors import UserError
from engine.core.storage import write_atomically
from engine.core.windows_files import is_reserved
from engine.packs.bundling import name_from
from engine.packs.names import Key
from engine.packs.pack import Pack
from engine.packs.pack_files import LARGEST_PACK
from schemas.faults import listed
from schemas.gameless import GAMELESS_TYPES, NO_GAME

FOLDERS = {"picture": "art", "sound": "sounds", "font": "fonts"}
ANY_ENDING = tuple(ending for endings in ENDINGS.values() for ending in endings)


def media_of(path: Path) -> str:
    """Whether a file is a picture, a sound or a font, by its name. Otherwise, nothing."""
    return next((media for media, endings in ENDINGS.items() if path.name.lower().endswith(endings)), "")


def import_file(work: Workspace, pack_id: str, source: Path, *, media: str = "") -> str:
    """Copies a file in at once, beside any namesake that differs, and gives its path within the pack."""
    pack = folder_pack(work, pack_id)
    media = media or media_of(source)
    if not source.is_file():
        raise UserError(f"there is no file {source}")
    if not media or media != media_of(source):
        raise UserError(f"{source.name} must end in {listed(ENDINGS.get(media, ANY_ENDING))}")
    if source.stat().st_size > LARGEST_PACK:
        raise UserError(f"{source.name} is larger than the limit for a whole pack, {LARGEST_PACK // 2**20} MB")
    data = stored_bytes(source)
    if flaw := flaw_in(media, data):
        raise UserError(f"{source.name} cannot be used: {flaw}")
    stems = naming.numbered(name_from(source.stem) or media)
    names = (f"{FOLDERS[media]}/{stem}{source.suffix.lower()}" for stem in stems)
    name = next(name for name in names if not is_reserved(name) and can_hold(pack, name, data))
    store(work, pack, name, data)
    return name


def folder_pack(work: Workspace, pack_id: str) -> Pack:
    """A pack that files can be put into, or raises a UserError."""
    pack = work.catalog.packs[pack_id]
    if not work.writable(pack_id):
        raise ReadOnly(f"the pack {pack.title} is read-only")
    if not pack.root.is_dir():
        raise UserError(f"{pack.root.name} is a pack of one file, and can hold no others; New pack makes one that can")
    return pack


def can_hold(pack: Pack, name: str, data: bytes) -> bool:
    """Whether a pack has nothing under a name, or has these very bytes there."""
    there = pack.file(name.lower())
    return there.read() == data if there else not (pack.root / pack.start / name).exists()


def store(work: Workspace, pack: Pack, name: str, data: bytes) -> None:
    """Writes a file that a pack can hold."""
    if pack.file(name.lower()) is None:
        target = pack.root / pack.start / name
        write_atomically(target, data)
        work.changed_outside([str(target)])


def use_sound_file(subject: Subject, path: str, *, kind: str, refer: Callable[[str], object]) -> None:
    """Hands on the name of the sound or music that plays a file. If the pack has none, one is made in the same step."""
    work = subject.work
    pack_id = subject.key.pack
    game = NO_GAME if kind in GAMELESS_TYPES else subject.key.name.game
    alike = (Key(pack_id, name) for name in work.catalog.packs[pack_id].all_tables if name[:2] == (game, kind))
    key = next((key for key in alike if work.values_of(key).get("file") == path), None)
    with work.step():
        key = key or operations.add(work, pack_id, game, kind, PurePath(path).stem, data={"file": path})
        refer(key.name.name)
