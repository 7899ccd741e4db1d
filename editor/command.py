"""`tumblebox edit`, which the engine finds through an entry point."""

import ctypes
import ctypes.util
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.cli.options import Content, Verbose, open_library
from engine.core.errors import UserError


def command(
    target: Annotated[str | None, typer.Argument(metavar="[PATH or LEVEL]", help="A pack, a file or a level.")] = None,
    verbose: Verbose = False,
    content: Content = None,
) -> None:
    """Open the editor."""
    from editor.model.workspace import Workspace
    from engine.packs.names import Key

    library, first, file = open_library(content), None, ""
    if target and Path(target).exists():
        path = Path(target).resolve()
        packs = library.add(path)
        tables = [
            (Key(pack.id, name), table)
            for pack in library.catalog.packs.values()
            if pack.root in [p.root for p in packs]
            for name, table in pack.tables.items()
        ]
        inside = [key for key, table in tables if Path(table.document.file).is_relative_to(path)]
        first = min(inside, key=lambda key: key.name.type != "level", default=None)
        file = str(path) if path.suffix.lower() == ".toml" and first is None else ""
    elif target:
        first = library.catalog.level_key(library.find_level(target))
    _require_display()
    from editor.app import Editor

    Editor(Workspace(library), verbose).run(first, file)


def _require_display() -> None:
    """Dear PyGui aborts the process when there is none."""
    if sys.platform != "linux":
        return
    name = ctypes.util.find_library("X11")
    if name and os.environ.get("DISPLAY"):
        x11 = ctypes.CDLL(name)
        x11.XOpenDisplay.restype = ctypes.c_void_p
        if display := x11.XOpenDisplay(None):
            x11.XCloseDisplay(ctypes.c_void_p(display))
            return
    raise UserError("there is no display to open the editor on")
