"""The `[GAME.TYPE.NAME]` and `[TYPE.NAME]` tables in one file of a pack, and what is wrong with their headers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic
from engine.packs.file_names import MANIFEST
from engine.packs.raw_values import kind_of
from engine.packs.toml_document import Document
from schemas.base import Definition, fold
from schemas.faults import Fault, KeyPath, did_you_mean, nearest, quoted, suggest
from schemas.gameless import GAMELESS_TYPES, NO_GAME
from schemas.pack import Manifest

DEFAULTS = "defaults"
"""`[GAME.defaults.TYPE]`, in a game's own pack, is what every definition of that type starts from."""
PACK_KEYS = ("pack", "patch")
"""What a file may hold besides games."""

_NAME = re.compile(r"\w[\w-]{0,79}")


class Name(NamedTuple):
    """What identifies a definition within a pack."""

    game: str
    type: str
    name: str

    @property
    def header(self) -> tuple[str, ...]:
        """The keys between the brackets of its table."""
        return (self.type, self.name) if self.game == NO_GAME else tuple(self)


def types_of(games: Games, game: str) -> Mapping[str, type[Definition]]:
    """The types of definition that a game has, or those that belong to no game."""
    return GAMELESS_TYPES if game == NO_GAME else games[game].types


class Table(NamedTuple):
    """A table as it was written. `data` is None in a file that does not parse."""

    data: dict[str, Any] | None
    document: Document
    path: KeyPath

    def place(self, fault: Fault) -> Diagnostic:
        """Places a fault whose path starts at this table."""
        return self.document.place(fault, self.path)


@dataclass
class FileContents:
    """What one file holds."""

    tables: list[tuple[Name, Table]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


def contents_of(document: Document, games: Games) -> FileContents:
    """Finds a file's definitions. Those of a file that does not parse are still named, to be listed as broken."""
    reader = _Reader(document, games)
    if document.parsed:
        reader.read_tables()
    else:
        reader.read_headers()
    return reader.contents


class _Reader:
    def __init__(self, document: Document, games: Games) -> None:
        self.document = document
        self.games = games
        self.contents = FileContents(diagnostics=document.diagnostics)

    def read_headers(self) -> None:
        for game, kind, name in self.document.headers():
            if game in self.games and self._has_type(game, kind):
                table = Table(None, self.document, (game, kind, name))
                self.contents.tables.append((Name(game, kind, fold(name)), table))
        for kind, name in self.document.gameless_headers():
            if kind in GAMELESS_TYPES:
                table = Table(None, self.document, (kind, name))
                self.contents.tables.append((Name(NO_GAME, kind, fold(name)), table))

    def read_tables(self) -> None:
        for key, value in self.document.data.items():
            if key in PACK_KEYS:
                continue
            if fold(key) in GAMELESS_TYPES and isinstance(value, dict | list):
                self._read_gameless_type(key, value)
            elif not isinstance(value, dict):
                self._refuse_loose_key(key)
            elif fold(key) not in self.games:
                self._refuse_game(key)
            else:
                for kind, tables in value.items():
                    self._read_type(key, kind, tables)

    def _read_gameless_type(self, kind: str, tables: object) -> None:
        if not isinstance(tables, dict) or not all(isinstance(data, dict | list) for data in tables.values()):
            self._refuse(f"this {fold(kind)} has no name", f"begin it with [{fold(kind)}.NAME]", (kind,))
        if isinstance(tables, dict):
            for name, data in tables.items():
                if isinstance(data, dict | list):
                    self._read_definition(NO_GAME, kind, name, data)

    def _read_type(self, game: str, kind: str, tables: object) -> None:
        at = (game, kind)
        if not isinstance(tables, dict):
            self._refuse(f"{game}.{kind} must hold named tables", f"write [{game}.{kind}.NAME]", at)
        elif not self._has_type(fold(game), fold(kind)):
            hint = suggest(kind, self.games[fold(game)].types)
            if fold(kind) in GAMELESS_TYPES:
                hint = f"it belongs to no game: write [{fold(kind)}.NAME]"
            self._refuse(f"{game} has no type called {quoted(kind)}", hint, at)
        else:
            for name, data in tables.items():
                self._read_definition(game, kind, name, data)

    def _read_definition(self, game: str, kind: str, name: str, data: object) -> None:
        at = Name(game, kind, name).header
        if not isinstance(data, dict):
            message = f"{'.'.join(at)} must be a table, not {kind_of(data)}"
            self._refuse(message, f"begin it with [{'.'.join(at[:-1])}.NAME]", at)
        elif not _NAME.fullmatch(fold(name)):
            hint = "use up to 80 letters, digits and hyphens; a title can be anything"
            self._refuse(f"{quoted(name)} cannot be a name", hint, at)
        else:
            folded = Name(fold(game), fold(kind), fold(name))
            self.contents.tables.append((folded, Table(data, self.document, at)))

    def _has_type(self, game: str, kind: str) -> bool:
        return kind == DEFAULTS or kind in self.games[game].types

    def _refuse_loose_key(self, key: str) -> None:
        if key not in Manifest.model_fields or not self._holds_loose_manifest():
            hint = "put it under a [GAME.TYPE.NAME]"
        elif "pack" in self.document.data:
            hint = "move it under [pack]"
        else:
            hint = "add [pack] as the first line"
        self._refuse(f"the key {quoted(key)} is outside any table", hint, (key,))

    def _holds_loose_manifest(self) -> bool:
        """A title alone could be a level's, so it takes the file's name, or a key that only a manifest has."""
        manifest_keys = Manifest.model_fields.keys() - Definition.model_fields.keys()
        return self.document.name == MANIFEST or not manifest_keys.isdisjoint(self.document.data)

    def _refuse_game(self, game: str) -> None:
        hint = suggest(game, [*self.games, "pack"])
        if meant := nearest(game, GAMELESS_TYPES):
            hint = did_you_mean(meant)
        if self.document.name == MANIFEST and self.document.data[game].keys() & Manifest.model_fields.keys():
            hint = "a manifest begins with [pack]"
        elif not hint.endswith("?"):
            hint += "; a table begins with its game, as in [GAME.level.NAME]"
        self._refuse(f"there is no game called {quoted(game)}", hint, (game,))

    def _refuse(self, message: str, hint: str, at: KeyPath) -> None:
        self.contents.diagnostics.append(self.document.place(Fault(message, hint, at, on_key=True)))
