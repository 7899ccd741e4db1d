"""Starting a pack, and zipping one."""

import io
import re
import sys
import zipfile
from collections.abc import Container
from importlib import resources
from pathlib import Path
from typing import Any

import tomli
import tomlkit

from engine.core.errors import UserError
from engine.core.storage import write_atomically
from engine.core.user_files import is_kept_copy
from engine.core.windows_files import is_reserved
from engine.packs.file_names import MANIFEST
from engine.packs.pack import Pack, title_from
from engine.packs.pack_files import PackFile, Unreadable
from engine.packs.pack_places import real_path
from schemas.pack import FORMAT

_SCHEMA = "tumblebox.schema.json"
SCHEMA_LINE = f"#:schema ./{_SCHEMA}\n\n"
"""At the top of a file beside pack.toml, this has a text editor complete keys."""
_STARTERS = Path(__file__).parent / "starters.toml"
_LONGEST_NAME = 80
_FIRST_VERSION = "1.0.0"


def name_from(title: str) -> str:
    """`Night Garden!` gives `night-garden`."""
    hyphenated = re.sub(r"\W+", "-", title.lower())
    return hyphenated.strip("-")[:_LONGEST_NAME]


def starter(game: str) -> dict[str, Any]:
    """The keys of a level that works."""
    levels: dict[str, dict[str, Any]] = tomli.loads(_STARTERS.read_text(encoding="utf-8"))
    return levels[game]


def starter_campaign(levels: list[str]) -> str:
    """A campaign of some levels as TOML, in two chapters. The second opens with the first star."""
    half = len(levels) // 2
    chapters = [
        {"title": "Setting Out", "levels": levels[:half]},
        {"title": "Further On", "levels": levels[half:], "stars": 1},
    ]
    keys = {"title": "My Campaign", "ending": "Thank you for playing.", "chapters": chapters}
    return tomlkit.dumps({"campaign": {"main": keys}})


def start_pack(folder: Path, title: str = "", taken: Container[str] = ()) -> Path:
    """Makes a folder with a manifest, and gives the manifest's path. It never writes among a user's files."""
    if sys.platform == "win32" and is_reserved(folder.name):
        raise UserError(f"Windows keeps the name {folder.name} for a device; choose another")
    if not _is_free(folder):
        raise UserError(f"{folder} is already there, and is not an empty folder")
    pack_id = name_from(folder.resolve().name)
    if not pack_id:
        raise UserError("a pack's name needs a letter or a digit")
    if pack_id in taken:
        raise UserError(f"there is already a pack called {pack_id}; choose another name")
    schema = resources.files("schemas").joinpath("json", "tumblebox.json")
    write_atomically(folder / _SCHEMA, schema.read_bytes())
    manifest = {"id": pack_id, "title": title or title_from(pack_id), "version": _FIRST_VERSION, "format": FORMAT}
    text = SCHEMA_LINE + tomlkit.dumps({"pack": manifest})
    write_atomically(folder / MANIFEST, text.encode())
    return folder / MANIFEST


def zip_pack(pack: Pack, target: Path) -> None:
    """Writes a pack's files, without clutter. The same files always give the same zip."""
    write_atomically(target, zipped(pack, leaving_out=target.resolve()))


def zipped(pack: Pack, leaving_out: Path | None = None) -> bytes:
    """The bytes of a pack's zip."""
    wanted = [file for file in pack.files.values() if Path(file.disk) != leaving_out]
    try:
        files = {file.name: file.read() for file in wanted if not is_kept_copy(file.name)}
    except Unreadable as error:
        raise UserError(str(error)) from None
    if pack.manifest.id is None:
        # Without this, the pack would take its id from whatever the zip is called.
        files |= _manifest_with_id(pack)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(f"{pack.id}/{name}"), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _is_free(folder: Path) -> bool:
    # Writing goes through `missing/..` as if it were there, so that is the place to look at.
    place = real_path(folder)
    try:
        return not place.is_file() and not any(place.iterdir())
    except FileNotFoundError:
        return True
    except NotADirectoryError:
        return False
    except OSError as error:
        raise UserError(f"cannot use {folder}: {error.strerror}") from None


def _manifest_with_id(pack: Pack) -> dict[str, bytes]:
    """The file that declares the pack's id, by its name. One that does not parse is left as it is."""
    file = _manifest_file(pack)
    if file is None:
        text = tomlkit.dumps({"pack": {"id": pack.id, "format": FORMAT}})
        return {pack.start + MANIFEST: text.encode()}
    document = file.document()
    if not document.parsed or not isinstance(document.data.get("pack", {}), dict):
        return {}
    manifest = tomlkit.parse(document.text)
    manifest.setdefault("pack", {})
    manifest["pack"]["id"] = pack.id
    return {file.name: tomlkit.dumps(manifest).encode()}


def _manifest_file(pack: Pack) -> PackFile | None:
    if pack.manifest_table is None:
        return pack.files.get(pack.start + MANIFEST)
    return next(file for file in pack.files.values() if file.shown == pack.manifest_table.document.file)
