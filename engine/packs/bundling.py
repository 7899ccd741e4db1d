"""Starting a pack, and zipping one."""

import io
import re
import zipfile
from collections.abc import Container
from importlib import resources
from pathlib import Path
from typing import Any

import tomli
import tomlkit

from engine.core.errors import UserError
from engine.core.storage import write_atomically
from engine.packs.pack import Pack, title_from
from engine.packs.pack_files import Unreadable
from schemas.pack import FORMAT

_SCHEMA = "tumblebox.schema.json"
SCHEMA_LINE = f"#:schema ./{_SCHEMA}\n\n"
"""At the top of a file beside pack.toml, this has a text editor complete keys."""


def name_from(title: str) -> str:
    """`Night Garden!` gives `night-garden`."""
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:80]


def starter(game: str) -> dict[str, Any]:
    """The keys of a level that works."""
    levels: dict[str, dict[str, Any]] = tomli.loads(
        (Path(__file__).parent / "starters.toml").read_text(encoding="utf-8")
    )
    return levels[game]


def start_pack(folder: Path, title: str = "", taken: Container[str] = ()) -> Path:
    """Makes a folder with a manifest, and gives the manifest's path."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is already there, and is not an empty folder")
    if not (pack_id := name_from(folder.resolve().name)):
        raise UserError("a pack's name needs a letter or a digit")
    if pack_id in taken:
        raise UserError(f"there is already a pack called {pack_id}; choose another name")
    write_atomically(folder / _SCHEMA, resources.files("schemas").joinpath("json", "tumblebox.json").read_bytes())
    manifest = {"id": pack_id, "title": title or title_from(pack_id), "version": "1.0.0", "format": FORMAT}
    write_atomically(folder / "pack.toml", (SCHEMA_LINE + tomlkit.dumps({"pack": manifest})).encode())
    return folder / "pack.toml"


def zip_pack(pack: Pack, target: Path) -> None:
    """Writes a pack's files, without clutter. The same files always give the same zip."""
    try:
        files = {file.name: file.read() for file in pack.files.values() if Path(file.disk) != target.resolve()}
    except Unreadable as error:
        raise UserError(str(error)) from None
    if pack.manifest_table is None and "pack.toml" not in pack.files:
        # Without this, the pack would take its id from whatever the zip is called.
        files["pack.toml"] = tomlkit.dumps({"pack": {"id": pack.id, "format": FORMAT}}).encode()
    elif pack.manifest.id is None and (table := pack.manifest_table):
        manifest = tomlkit.parse(table.document.text)
        manifest["pack"]["id"] = pack.id
        name = next(file.name for file in pack.files.values() if file.shown == table.document.file)
        files[name] = tomlkit.dumps(manifest).encode()
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(f"{pack.id}/{name}"), content, zipfile.ZIP_DEFLATED)
    write_atomically(target, data.getvalue())
