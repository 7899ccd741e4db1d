"""Writing content for a test, and playing it."""

import json
import tempfile
from pathlib import Path

from engine.core.moves import split_moves
from engine.core.session import Session
from engine.packs.catalog import Catalog
from engine.packs.library import builtin_folder
from engine.packs.pack import read_pack
from engine.packs.pack_places import SHELL_PACK
from engine.registry import GAMES

BUILT_IN = [read_pack(builtin_folder() / name, GAMES, builtin=True) for name in (*GAMES, SHELL_PACK)]
SHIPPED = Catalog(BUILT_IN, GAMES)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def catalog_of(text, more=()):
    """The built-in packs, and a one-file pack called `mod`."""
    with tempfile.TemporaryDirectory() as folder:
        pack = read_pack(write(Path(folder), {"mod.toml": text}) / "mod.toml", GAMES)
    return Catalog([*BUILT_IN, *more, pack], GAMES)


def faults(text):
    catalog = catalog_of(text)
    return catalog.diagnostics([catalog.packs["mod"]])


def underlined(diagnostic):
    return diagnostic.source[diagnostic.column - 1 :][: diagnostic.width]


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list | tuple) else json.dumps(value)


def case(game, extra="", **keys):
    """The text of a level called `case`. Keys that are None are left out."""
    lines = (f"{key} = {toml(value)}" for key, value in keys.items() if value is not None)
    return "\n".join([f"[{game}.level.case]", *lines, extra])


def start(level, moves="", seed=0):
    """A session of a Level, or of the level `case` in a text."""
    level = catalog_of(level).level("mod:case") if isinstance(level, str) else level
    session = Session(GAMES[level.game].rules(level), seed)
    session.play_all(split_moves(moves))
    return session


def state(session):
    return session.report()["state"]
