"""One pack as it was read: its manifest, its tables not yet validated, and its patches."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.document import Document
from engine.packs.files import PackFile, file_key, rescan
from engine.packs.wording import faults_in, kind_of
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


@dataclass
class Pack:
    """A pack. It is not changed once it has been read."""

    root: Path
    id: str
    builtin: bool
    files: dict[str, PackFile] = field(default_factory=dict)
    manifest: Manifest = field(default_factory=Manifest)
    manifest_table: Table | None = None
    tables: dict[Name, Table] = field(default_factory=dict)
    patches: list[tuple[Patch, Table]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    fatal: list[Diagnostic] = field(default_factory=list)
    """Errors in the manifest, which keep all of the pack from being used."""
    refused: list[Diagnostic] = field(default_factory=list)
    """Files that were left out."""
    plain: dict[Document, list[tuple[Name, Table]]] = field(default_factory=dict)
    """The tables of each file that holds nothing else, which the next reading takes over."""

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
    pack = Pack(root, fold(name).replace(":", "-"), builtin)
    pack.files = rescan(root, before.files if before and not before.refused else {}, touched, pack.refused)
    pack.diagnostics += pack.refused
    if drafts := [Path(path) for path in unsaved if Path(path).is_relative_to(root)]:
        for path in drafts:
            inside = path.relative_to(root).as_posix() if path != root else path.name
            draft = PackFile(inside, str(path), (0, 0, 0), _document=Document(str(path), unsaved[str(path)]))
            pack.files[file_key(inside)] = draft
        pack.files = dict(sorted(pack.files.items()))
    taken: dict[Name | str, Table] = {}
    for key, file in pack.files.items():
        if not key.endswith(".toml") and file.shown != str(root):
            continue
        document = file.document()
        pack.diagnostics += document.diagnostics
        if key == "pack.toml":
            pack.fatal += errors_in(document.diagnostics)
        if before and document in before.plain:
            tables = pack.plain[document] = before.plain[document]
        else:
            faults = len(pack.diagnostics)
            tables = list(_tables_in(document, pack, games))
            if faults == len(pack.diagnostics) and document.data.keys().isdisjoint(("pack", "patch")):
                pack.plain[document] = tables
        for full_name, table in tables:
            # `pack:name` names a level whatever its game.
            unique = full_name.name if full_name.type == "level" else full_name
            if (twin := taken.setdefault(unique, table)) is table:
                pack.tables[full_name] = table
            elif table.data is not None:
                message = f"this pack already has a {full_name.type} called {quoted(full_name.name)}"
                hint = f"the first is at {twin.place(Fault('')).place}; rename one of them"
                pack.diagnostics.append(table.place(Fault(message, hint, on_key=True)))
    return pack


def _tables_in(document: Document, pack: Pack, games: Games) -> Iterator[tuple[Name, Table]]:
    def refuse(message: str, hint: str, *at: str) -> None:
        pack.diagnostics.append(document.place(Fault(message, hint, at, on_key=True)))

    if not document.parsed:
        for game, kind, name in document.headers():
            if game in games and kind in (*games[game].types, DEFAULTS):
                yield Name(game, kind, fold(name)), Table(None, document, (game, kind, name))
    for game, kinds in document.data.items():
        if game == "pack":
            _read_manifest(pack, Table(kinds, document, (game,)))
        elif game == "patch":
            _read_patches(pack, document, kinds)
        elif fold(game) not in games or not isinstance(kinds, dict):
            if isinstance(kinds, dict):
                refuse(f"there is no game called {quoted(game)}", suggest(game, [*games, "pack"]), game)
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
        pack.diagnostics.append(document.place(Fault("patches are a list", "write [[patch]]", ("patch",))))
        return
    for index, data in enumerate(patches):
        table = Table(data, document, ("patch", index))
        try:
            pack.patches.append((Patch.model_validate(data), table))
        except ValidationError as error:
            pack.diagnostics += map(table.place, faults_in(error, Patch, data))
