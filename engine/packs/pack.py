"""One pack as it was read: its manifest, its tables not yet validated, and its patches."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.pack_files import PackFile, file_key, rescan
from engine.packs.toml_document import Document
from engine.packs.validation_messages import faults_in, kind_of
from schemas.base import fold
from schemas.faults import Fault, KeyPath, quoted, suggest
from schemas.pack import FORMAT, Manifest, Patch

DEFAULTS = "defaults"
"""`[GAME.defaults.TYPE]`, in a game's own pack, is what every definition of that type starts from."""

_NAME = re.compile(r"\w[\w-]{0,79}")


class Name(NamedTuple):
    """What identifies a definition within a pack."""

    game: str
    type: str
    name: str


class Table(NamedTuple):
    """A table as it was written. `data` is None in a file that does not parse."""

    data: dict[str, Any] | None
    document: Document
    path: KeyPath

    def place(self, fault: Fault) -> Diagnostic:
        """Places a fault whose path starts at this table."""
        return self.document.place(fault, self.path)


_Found = tuple[list[tuple[Name, Table]], list[Diagnostic]]


@dataclass
class Pack:
    """A pack, which never changes. Its tables are parsed when first needed, so one level pays for one pack."""

    root: Path
    id: str
    builtin: bool
    games: Games
    files: dict[str, PackFile] = field(default_factory=dict)
    documents: list[Document] = field(default_factory=list)
    manifest: Manifest = field(default_factory=Manifest)
    manifest_table: Table | None = None
    patches: list[tuple[Patch, Table]] = field(default_factory=list)
    faulty_patches: list[Diagnostic] = field(default_factory=list)
    fatal: list[Diagnostic] = field(default_factory=list)
    """Errors in the manifest, which keep all of the pack from being used."""
    refused: list[Diagnostic] = field(default_factory=list)
    """Files that were left out."""
    found: dict[Document, _Found] = field(default_factory=dict)
    """What each file holds, which the next reading takes over."""

    @cached_property
    def tables(self) -> dict[Name, Table]:
        """Its definitions, as they were written."""
        return self._contents[0]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The faults that show before any definition is validated."""
        return self.refused + self.faulty_patches + self._contents[1]

    @property
    def is_empty(self) -> bool:
        """Whether it holds nothing that a pack could, sound or faulty."""
        return not (self.tables or self.patches or self.manifest_table or self.diagnostics)

    @cached_property
    def _contents(self) -> tuple[dict[Name, Table], list[Diagnostic]]:
        tables: dict[Name, Table] = {}
        taken: dict[Name | str, Table] = {}
        diagnostics: list[Diagnostic] = []
        for document in self.documents:
            if document not in self.found:
                faults = document.diagnostics
                self.found[document] = list(_tables_in(document, self.games, faults)), faults
            named, faults = self.found[document]
            diagnostics += faults
            for name, table in named:
                # `pack:name` names a level whatever its game.
                if (twin := taken.setdefault(name.name if name.type == "level" else name, table)) is table:
                    tables[name] = table
                elif table.data is not None:
                    message = f"this pack already has a {name.type} called {quoted(name.name)}"
                    hint = f"the first is at {twin.place(Fault('')).place}; rename one of them"
                    diagnostics.append(table.place(Fault(message, hint, on_key=True)))
        return tables, diagnostics

    @property
    def title(self) -> str:
        """The name that players see."""
        return self.manifest.title or title_from(self.id)

    def place(self, fault: Fault) -> Diagnostic:
        """Places a fault in the manifest."""
        if self.manifest_table is not None:
            return self.manifest_table.place(fault)
        return Diagnostic("warning" if fault.warning else "error", str(self.root), fault.message, fault.hint)


def title_from(name: str) -> str:
    """`night-garden` gives `Night garden`."""
    return name.replace("-", " ").replace("_", " ").capitalize()


def read_pack(
    root: Path,
    games: Games,
    builtin: bool = False,
    before: Pack | None = None,
    touched: Collection[str] = (),
    unsaved: Mapping[str, bytes] = {},
) -> Pack:
    """Reads a pack. Files that are as they were `before`, and not `touched`, are not parsed again.

    `unsaved` holds files as an editor has them, by path. They stand in for those on disk.
    """
    name = root.name if root.is_dir() else root.stem
    pack = Pack(root, fold(name).replace(":", "-"), builtin, games)
    pack.files = rescan(root, before.files if before and not before.refused else {}, touched, pack.refused)
    if drafts := [Path(path) for path in unsaved if Path(path).is_relative_to(root)]:
        for path in drafts:
            inside = path.relative_to(root).as_posix() if path != root else path.name
            draft = PackFile(inside, str(path), (0, 0, 0), _document=Document(str(path), unsaved[str(path)]))
            pack.files[file_key(inside)] = draft
        pack.files = dict(sorted(pack.files.items()))
    for key, file in pack.files.items():
        if not key.endswith(".toml") and file.shown != str(root):
            continue
        pack.documents.append(document := file.document())
        if before and document in before.found:
            pack.found[document] = before.found[document]
        if key == "pack.toml":
            pack.fatal += errors_in(document.diagnostics)
        if document.may_affect_others:
            if "pack" in document.data:
                _read_manifest(pack, Table(document.data["pack"], document, ("pack",)))
            _read_patches(pack, document, document.data.get("patch", []))
    return pack


def _tables_in(document: Document, games: Games, faults: list[Diagnostic]) -> Iterator[tuple[Name, Table]]:
    def refuse(message: str, hint: str, *at: str) -> None:
        faults.append(document.place(Fault(message, hint, at, on_key=True)))

    if not document.parsed:
        for game, kind, name in document.headers():
            if game in games and kind in (*games[game].types, DEFAULTS):
                yield Name(game, kind, fold(name)), Table(None, document, (game, kind, name))
    for game, kinds in document.data.items():
        if game in ("pack", "patch"):
            continue
        if fold(game) not in games or not isinstance(kinds, dict):
            if isinstance(kinds, dict):
                hint = suggest(game, [*games, "pack"])
                hint += "" if hint.endswith("?") else "; a table begins with its game, as in [GAME.level.NAME]"
                refuse(f"there is no game called {quoted(game)}", hint, game)
            else:
                refuse(f"the key {quoted(game)} is outside any table", "put it under a [GAME.TYPE.NAME]", game)
        else:
            for kind, tables in kinds.items():
                if not isinstance(tables, dict):
                    refuse(f"{game}.{kind} must hold named tables", f"write [{game}.{kind}.NAME]", game, kind)
                elif fold(kind) != DEFAULTS and fold(kind) not in games[fold(game)].types:
                    hint = suggest(kind, games[fold(game)].types)
                    refuse(f"{game} has no type called {quoted(kind)}", hint, game, kind)
                else:
                    for name, data in tables.items():
                        if not isinstance(data, dict):
                            message = f"{game}.{kind}.{name} must be a table, not {kind_of(data)}"
                            refuse(message, f"begin it with [{game}.{kind}.NAME]", game, kind, name)
                        elif not _NAME.fullmatch(fold(name)):
                            hint = "use up to 80 letters, digits and hyphens; a title can be anything"
                            refuse(f"{quoted(name)} cannot be a name", hint, game, kind, name)
                        else:
                            yield (Name(fold(game), fold(kind), fold(name)), Table(data, document, (game, kind, name)))


def _read_manifest(pack: Pack, table: Table) -> None:
    if not isinstance(table.data, dict):
        faults = [Fault('"pack" must be a table', "write [pack]")]
    elif pack.manifest_table is not None:
        faults = [Fault("this pack has a second [pack] table", "keep the one in pack.toml")]
    elif isinstance(number := table.data.get("format"), int | float) and number > FORMAT:
        message = f"this pack has format {kind_of(number)}, which is newer than this Tumblebox reads"
        faults = [Fault(message, f"update Tumblebox; this one reads format {FORMAT}", ("format",))]
    else:
        try:
            pack.manifest, faults = Manifest.model_validate(table.data), []
        except ValidationError as error:
            faults = faults_in(error, Manifest, table.data)
    if isinstance(table.data, dict) and pack.manifest_table is None:
        pack.manifest_table = table
        if isinstance(declared := table.data.get("id"), str) and not any(f.at == ("id",) for f in faults):
            pack.id = fold(declared)
    pack.fatal += map(table.place, faults)


def _read_patches(pack: Pack, document: Document, patches: object) -> None:
    if not isinstance(patches, list) or not all(isinstance(patch, dict) for patch in patches):
        pack.faulty_patches.append(document.place(Fault("patches are a list", "write [[patch]]", ("patch",))))
        return
    for index, data in enumerate(patches):
        table = Table(data, document, ("patch", index))
        try:
            pack.patches.append((Patch.model_validate(data), table))
        except ValidationError as error:
            pack.faulty_patches += map(table.place, faults_in(error, Patch, data))
