"""One pack as it was read: its manifest, its tables not yet validated, and its patches."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.file_names import MANIFEST, file_key, is_archive, is_misnamed_toml, start_folder
from engine.packs.pack_files import NO_STAMP, PackFile, rescan
from engine.packs.pack_tables import DEFAULTS as DEFAULTS
from engine.packs.pack_tables import FileContents, contents_of
from engine.packs.pack_tables import Name as Name
from engine.packs.pack_tables import Table as Table
from engine.packs.raw_values import kind_of
from engine.packs.stray_files import archive_warning, is_another_tools, misnamed_warning, names_beside
from engine.packs.toml_document import Document
from schemas.base import fold
from schemas.faults import Fault, quoted
from schemas.gameless import GAMELESS_TYPES, NO_GAME
from schemas.pack import FORMAT, Manifest, Patch


class _Contents(NamedTuple):
    tables: dict[Name, Table]
    """Those of the games."""
    diagnostics: list[Diagnostic]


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
    found: dict[Document, FileContents] = field(default_factory=dict)
    """What each file holds, which the next reading takes over."""
    misnamed: list[Diagnostic] = field(default_factory=list)
    """Warnings of files that were meant to be read, and are not."""
    _gameless: dict[str, dict[Name, Table]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def tables(self) -> dict[Name, Table]:
        """Its definitions that belong to a game, as they were written."""
        return self._contents.tables

    @property
    def all_tables(self) -> dict[Name, Table]:
        """Those, and the ones that belong to no game."""
        return self.tables | {name: table for kind in GAMELESS_TYPES for name, table in self.gameless(kind).items()}

    def gameless(self, kind: str) -> dict[Name, Table]:
        """Its `[TYPE.NAME]` tables of one type. Only the files that could hold one are parsed."""
        if kind not in self._gameless:
            tables: dict[Name, Table] = {}
            for document in self.documents:
                if kind in document.possible_gameless_types:
                    for name, table in self._contents_of(document).tables:
                        if (name.game, name.type) == (NO_GAME, kind):
                            tables.setdefault(name, table)
            self._gameless[kind] = tables
        return self._gameless[kind]

    def tables_like(self, game: str, kind: str) -> dict[Name, Table]:
        """The tables that one of this game and type would be among."""
        return self.gameless(kind) if game == NO_GAME else self.tables

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The faults that show before any definition is validated."""
        return self.refused + self.faulty_patches + self._contents.diagnostics + self.misnamed

    @property
    def is_empty(self) -> bool:
        """Whether it holds nothing that a pack could, sound or faulty."""
        return not (self.all_tables or self.patches or self.manifest_table or errors_in(self.diagnostics))

    @property
    def title(self) -> str:
        """The name that players see."""
        return self.manifest.title or title_from(self.id)

    @cached_property
    def start(self) -> str:
        """The folder among its files that paths are given from, as a prefix of their keys."""
        return start_folder(self.files)

    @cached_property
    def _neighbours(self) -> dict[Name, str]:
        """For a lone file, which file beside it defines each name. Its author may take them for one pack."""
        is_lone_file = self.root.suffix.lower() == ".toml" and not self.root.is_dir()
        return names_beside(self.root) if is_lone_file else {}

    def file(self, key: str) -> PackFile | None:
        """The file at a path from the pack's root, or from where it starts inside the folders that wrap it."""
        if key in self.files:
            return self.files[key]
        wrapped = self.files.get(self.start + key)
        return replace(wrapped, name=key) if wrapped else None

    def with_neighbour_hint(self, hint: str, missing: list[Name]) -> str:
        """The hint for a name that was not found, with the remedy if it is in a file beside this lone one."""
        file = next((self._neighbours[name] for name in missing if name in self._neighbours), None)
        if file is None:
            return hint
        remedy = f"{file} has one, but a lone .toml is a pack by itself: keep both in one folder, and add a {MANIFEST}"
        return f"{remedy}; otherwise, {hint}" if "requires" in hint else remedy

    def place(self, fault: Fault) -> Diagnostic:
        """Places a fault in the manifest."""
        if self.manifest_table is not None:
            return self.manifest_table.place(fault)
        return Diagnostic("warning" if fault.warning else "error", str(self.root), fault.message, fault.hint)

    def passes_over(self, document: Document) -> bool:
        """Whether one of its TOML files is for another program."""
        return is_another_tools(document, self.games, is_whole_pack=document.file == str(self.root))

    @cached_property
    def _contents(self) -> _Contents:
        contents = _Contents({}, [])
        taken: dict[Name | str, Table] = {}
        for document in self.documents:
            in_file = self._contents_of(document)
            contents.diagnostics.extend(in_file.diagnostics)
            for name, table in in_file.tables:
                # `pack:name` names a level whatever its game.
                claim = name.name if name.type == "level" else name
                first = taken.setdefault(claim, table)
                if first is table and name.game != NO_GAME:
                    contents.tables[name] = table
                elif first is not table and table.data is not None:
                    contents.diagnostics.append(_name_is_taken(name, table, first))
        return contents

    def _contents_of(self, document: Document) -> FileContents:
        if document not in self.found:
            self.found[document] = FileContents() if self.passes_over(document) else contents_of(document, self.games)
        return self.found[document]


def title_from(name: str) -> str:
    """`night-garden` gives `Night garden`."""
    return name.replace("-", " ").replace("_", " ").capitalize()


def id_from(root: Path) -> str:
    """The id of a pack that declares none."""
    name = root.name if root.is_dir() else root.stem
    return fold(name).replace(":", "-")


def read_pack(  # noqa: PLR0917 - a released signature.
    root: Path,
    games: Games,
    builtin: bool = False,  # noqa: FBT001, FBT002
    before: Pack | None = None,
    touched: Collection[str] = (),
    unsaved: Mapping[str, bytes] = {},
) -> Pack:
    """Reads a pack. Files that are as they were `before`, and not `touched`, are not parsed again.

    `unsaved` holds files as an editor has them, by path. They stand in for those on disk.
    """
    pack = Pack(root, id_from(root), builtin, games)
    # What was refused is reported by a whole scan alone.
    known_files = before.files if before and not before.refused else {}
    pack.files = rescan(root, known_files, touched, pack.refused)
    if drafts := _drafts_in(root, unsaved):
        pack.files = dict(sorted((pack.files | drafts).items()))
    for key, file in pack.files.items():
        if key.endswith(".toml") or file.shown == str(root):
            _add_document(pack, file.document(), is_manifest=key == MANIFEST)
        elif is_misnamed_toml(key):
            pack.misnamed.append(misnamed_warning(file.shown))
    if not pack.documents:
        pack.misnamed += [archive_warning(file.shown) for key, file in pack.files.items() if is_archive(key)]
    if before:
        pack.found = {document: before.found[document] for document in pack.documents if document in before.found}
    return pack


def _drafts_in(root: Path, unsaved: Mapping[str, bytes]) -> dict[str, PackFile]:
    drafts = {}
    for disk, raw in unsaved.items():
        path = Path(disk)
        if path.is_relative_to(root):
            name = path.name if path == root else path.relative_to(root).as_posix()
            drafts[file_key(name)] = PackFile(name, disk, NO_STAMP, _document=Document(disk, raw))
    return drafts


def _add_document(pack: Pack, document: Document, *, is_manifest: bool) -> None:
    """Takes in a file. It is parsed now only if it may bear on other packs."""
    pack.documents.append(document)
    if is_manifest:
        pack.fatal += errors_in(document.diagnostics)
    if not document.may_affect_others or pack.passes_over(document):
        return
    if "pack" in document.data:
        _read_manifest(pack, Table(document.data["pack"], document, ("pack",)))
    _read_patches(pack, document)


def _name_is_taken(name: Name, table: Table, first: Table) -> Diagnostic:
    message = f"this pack already has a {name.type} called {quoted(name.name)}"
    hint = f"the first is at {first.place(Fault('')).place}; rename one of them"
    return table.place(Fault(message, hint, on_key=True))


def _read_manifest(pack: Pack, table: Table) -> None:
    if not isinstance(table.data, dict):
        faults = [Fault('"pack" must be a table', "write [pack]")]
    elif pack.manifest_table is not None:
        faults = [_second_manifest(table, first=pack.manifest_table)]
    else:
        pack.manifest_table = table
        pack.manifest, faults = _validated_manifest(table.data)
        # Even a pack that cannot be used is reported under its own id.
        declared_id = table.data.get("id")
        if isinstance(declared_id, str) and all(fault.at != ("id",) for fault in faults):
            pack.id = fold(declared_id)
    pack.fatal += map(table.place, faults)


def _second_manifest(table: Table, first: Table) -> Fault:
    hint = f"keep the one in {MANIFEST}"
    if table.document.name == first.document.name == MANIFEST:
        hint = f"the first is at {first.place(Fault('')).place}; give each pack a zip or a folder of its own"
    return Fault("this pack has a second [pack] table", hint)


def _validated_manifest(data: dict[str, Any]) -> tuple[Manifest, list[Fault]]:
    """A manifest, or an empty one and the faults."""
    number = data.get("format")
    if isinstance(number, int | float) and number > FORMAT:
        message = f"this pack has format {kind_of(number)}, which is newer than this Tumblebox reads"
        return Manifest(), [Fault(message, f"update Tumblebox; this one reads format {FORMAT}", ("format",))]
    try:
        return Manifest.model_validate(data), []
    except ValidationError as error:
        return Manifest(), _faults_in(error, Manifest, data)


def _read_patches(pack: Pack, document: Document) -> None:
    patches = document.data.get("patch", [])
    if not isinstance(patches, list) or not all(isinstance(patch, dict) for patch in patches):
        pack.faulty_patches.append(document.place(Fault("patches are a list", "write [[patch]]", ("patch",))))
        return
    for index, data in enumerate(patches):
        table = Table(data, document, ("patch", index))
        try:
            pack.patches.append((Patch.model_validate(data), table))
        except ValidationError as error:
            pack.faulty_patches += map(table.place, _faults_in(error, Patch, data))


def _faults_in(error: ValidationError, model: type[Manifest | Patch], data: dict[str, Any]) -> list[Fault]:
    from engine.packs.validation_messages import faults_in  # Sound content never pays for this import.

    return faults_in(error, model, data)
