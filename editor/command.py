"""`tumblebox edit`, which the engine finds through an entry point."""

import ctypes
import ctypes.util
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.options import Content, Verbose, open_library
from engine.core.errors import UserError

if TYPE_CHECKING:
    from engine.packs.library import Library
    from engine.packs.names import Key


def command(
    target: Annotated[str | None, typer.Argument(metavar="[PATH, LEVEL or CAMPAIGN]", help="What to open.")] = None,
    verbose: Verbose = False,  # noqa: FBT002 - it is a flag of the command line.
    content: Content = None,
) -> None:
    """Open the editor."""
    library = open_library(content)
    first = None
    text_file = ""
    if target and Path(target).exists():
        path = Path(target).resolve()
        first = _first_definition(library, path)
        if first is None and path.suffix.lower() == ".toml":
            text_file = str(path)
    elif target:
        first = _campaign_called(library, target) or library.catalog.level_key(library.find_level(target))
    _require_display()
    # Every command loads this module, so the editor itself is imported only now.
    from editor.app import Editor
    from editor.model.workspace import Workspace
    from engine.core.leftovers import clear_leftovers
    from engine.core.storage import home

    clear_leftovers(home())
    editor = Editor(Workspace(library), verbose=verbose)
    if first and target and Path(target).exists():
        root = str(library.catalog.packs[first.pack].root)
        editor.context.place.change(lambda place: place.note_opened(root))
    editor.run(first, text_file)


def _campaign_called(library: "Library", ref: str) -> "Key | None":
    """A level comes before a campaign of the same name. A pack's id alone means its first campaign."""
    from engine.packs.names import Key
    from schemas.base import fold

    owner, _, name = fold(ref).partition(":")
    pack = library.catalog.packs.get(owner)
    if pack is None or any((other.type, other.name) == ("level", name) for other in pack.tables):
        return None
    return next((Key(owner, other) for other in pack.gameless("campaign") if name in ("", other.name)), None)


def _first_definition(library: "Library", path: Path) -> "Key | None":
    """Brings in a file or a folder, and gives its first level, or else its first definition."""
    from engine.packs.names import Key

    roots = [pack.root for pack in library.add(path)]
    keys = [
        Key(pack.id, name)
        for pack in library.catalog.packs.values()
        if pack.root in roots
        for name, table in pack.all_tables.items()
        if Path(table.document.file).is_relative_to(path)
    ]
    levels = [key for key in keys if key.name.type == "level"]
    return next(iter(levels or keys), None)


def _require_display() -> None:
    """Dear PyGui aborts the process when there is none."""
    if sys.platform == "linux" and not _x11_answers():
        raise UserError("there is no display to open the editor on")


def _x11_answers() -> bool:
    library_name = ctypes.util.find_library("X11")
    if not library_name or not os.environ.get("DISPLAY"):
        return False
    x11 = ctypes.CDLL(library_name)
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = x11.XOpenDisplay(None)
    if display:
        x11.XCloseDisplay(ctypes.c_void_p(display))
    return bool(display)
