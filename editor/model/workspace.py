"""All that is being edited: the open files, and a Catalog that shows their unsaved texts. There is no GUI in it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

from editor.model.history import Change, History
from editor.model.line_ends import with_lf
from editor.model.open_file import OpenFile
from editor.model.recovery import Journal, UnsavedWork, checksum
from editor.model.toml_edits import dig, edited, planted
from engine.core.errors import UserError
from engine.packs.catalog import Catalog
from engine.packs.file_names import MANIFEST
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import DEFAULTS, Name, Pack, Table
from engine.packs.pack_tables import types_of
from engine.packs.toml_document import Document
from schemas.faults import KeyPath
from schemas.gameless import NO_GAME
from schemas.pack import Manifest
from schemas.shapes import Shape, shape_of

DETAILS = Name(NO_GAME, "pack", "details")
"""Stands for a pack's `[pack]` table, which is edited as if it were a definition."""


class ReadOnly(UserError):
    """An edit to a pack that cannot be written."""


class Workspace:
    """The Catalog always shows the unsaved texts."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.files: dict[str, OpenFile] = {}
        self.conflicts: list[str] = []
        """Files that changed on disk while they had unsaved edits here."""
        self.warnings: list[str] = []
        """What has gone wrong without stopping an edit. Whoever shows one takes it out."""
        self.version = 0
        self.touched: dict[str, int] = {}
        """The version at which each file last changed, here or on disk."""
        self._history = History()
        self._journal = Journal(self._warn)
        self._before_step: dict[str, str] | None = None
        """Within a step, the texts that it began with."""

    @property
    def catalog(self) -> Catalog:
        """The content, edits included."""
        return self.library.catalog

    @property
    def unsaved(self) -> list[str]:
        """The files that have unsaved edits."""
        return [path for path, file in self.files.items() if file.dirty]

    def has_unsaved(self, pack: Pack) -> bool:
        """Whether any of those is in a pack."""
        return any(Path(path).is_relative_to(pack.root) for path in self.unsaved)

    def file(self, path: str) -> OpenFile:
        """A file, opened if need be."""
        if path not in self.files:
            self.files[path] = OpenFile(Path(path))
        return self.files[path]

    def text_of(self, path: str) -> str:
        """A file's text as it is now. The file may be in a zip."""
        for pack in self.catalog.packs.values():
            for file in pack.files.values():
                if file.member and file.shown == path:
                    return file.document().text
        return self.file(path).text

    def table(self, key: Key) -> Table | None:
        """A definition as it is written, if it is there."""
        pack = self.catalog.packs.get(key.pack)
        if pack is None:
            return None
        if key.name == DETAILS:
            return pack.manifest_table or _unwritten_details(pack)
        return pack.tables_like(key.name.game, key.name.type).get(key.name)

    def written(self, key: Key) -> Table:
        """The same, or raises a UserError."""
        table = self.table(key)
        if table is None:
            raise UserError("that definition is no longer there")
        return table

    def shape_of(self, name: Name) -> Shape:
        """The keys that a definition may have."""
        if name == DETAILS:
            return shape_of(Manifest)
        types = types_of(self.catalog.games, name.game)
        kind = name.name if name.type == DEFAULTS else name.type
        return shape_of(types.get(kind) or types["level"])

    def values_of(self, key: Key) -> dict[str, Any]:
        """A definition's keys as they are written, over those that it inherits and its model's defaults."""
        shapes = self.shape_of(key.name).keys
        defaults = {name: shape.default for name, shape in shapes.items() if shape.default is not None}
        if key.name.type != DEFAULTS and key.name != DETAILS:
            layered, _ = self.catalog.resolve(key)
            if layered:
                return {**defaults, **layered.data}
        table = self.table(key)
        return {**defaults, **table.data} if table and table.data else defaults

    def writable(self, pack_id: str) -> bool:
        """Zips, and the built-in packs of an installed Tumblebox, are read-only."""
        pack = self.catalog.packs[pack_id]
        is_zip = pack.root.suffix.lower() == ".zip"
        is_installed = pack.builtin and pack.root.parent.parent.name == "engine"
        return not is_zip and not is_installed

    @contextmanager
    def step(self) -> Iterator[None]:
        """Makes all the edits within it one step, which happens whole or not at all."""
        if self._before_step is not None:
            yield
            return
        before: dict[str, str] = {}
        self._before_step = before
        try:
            yield
        except BaseException:
            for path, text in before.items():
                self.files[path].text = text
            raise
        finally:
            self._before_step = None
        changes = {path: Change(text, self.files[path].text) for path, text in before.items()}
        step = {path: change for path, change in changes.items() if change.before != change.after}
        if step:
            self._history.record(step)
            self._refresh(step)

    def write(self, path: str, text: str) -> None:
        """Replaces a file's text."""
        for pack in self.catalog.packs.values():
            if Path(path).is_relative_to(pack.root):
                self._require_writable(pack.id)
        file = self.file(path)
        if file.fault:
            raise UserError(file.fault)
        with self.step():
            assert self._before_step is not None
            self._before_step.setdefault(path, file.text)
            file.text = with_lf(text)

    def put(self, key: Key, path: KeyPath, value: Any) -> None:
        """Sets a value of a definition; None resets it. A list that was inherited becomes its own."""
        table = self.written(key)
        self._require_writable(key.pack)
        list_path = tuple(takewhile(lambda step: isinstance(step, str), path))
        if list_path != path:
            own = dig(table.data, list_path)
            shown = dig(self.values_of(key), list_path)
            if own is None:
                value = planted(shown, path[len(list_path) :], value)
                path = list_path
            elif isinstance(shown, list) and repr(own) != repr(shown):
                raise UserError("a patch changes this list, so it is not as its file has it; edit it as text")
        file = table.document.file
        self.write(file, edited(self.file(file).text, (*table.path, *path), value))

    def move_file(self, old: str, new: str) -> None:
        """Gives a file another name, with its encoding and its line ends."""
        with self.step():
            self.write(new, self.file(old).text)
            self.file(new).take_form_of(self.file(old))
            self.write(old, "")

    def open_pack(self, path: Path) -> list[Pack]:
        """Brings in a pack, a file of one, or a folder of them."""
        packs = self.library.add(path)
        self._refresh(())
        return packs

    def undo(self) -> bool:
        """Takes back the last step, if there is one."""
        return self._go_to(self._history.back())

    def redo(self) -> bool:
        """Makes the last undone step again, if there is one."""
        return self._go_to(self._history.forth())

    def save(self) -> None:
        """Saves every file that has edits. One that has changed on disk meanwhile is asked about first."""
        self.changed_outside(self.unsaved)
        paths = [path for path in self.unsaved if path not in self.conflicts]
        try:
            # What has moved to another file is there before its old one goes.
            for path in sorted(paths, key=lambda path: not self.files[path].text):
                self.files[path].save(may_go=self._may_go(path))
        finally:
            self._refresh(paths)

    def changed_outside(self, paths: Iterable[str]) -> None:
        """Takes in what has changed on disk. Reloading an open file is a step that can be undone."""
        changed = [path for path in paths if path not in self.files or self.files[path].changed_on_disk()]
        for path in changed:
            if path in self.unsaved:
                self.note_conflict(path)
            elif path in self.files:
                self.settle(path, keep_mine=False)
        if changed:
            self._refresh(changed)

    def note_conflict(self, path: str) -> None:
        """Keeps a file from being saved until it is settled."""
        if path not in self.conflicts:
            self.conflicts.append(path)
            self._write_journal()

    def settle(self, path: str, keep_mine: bool) -> None:  # noqa: FBT001 - it was released so.
        """Decides between the edits here and the file on disk."""
        file = self.files[path]
        file.reread()
        self.conflicts = [other for other in self.conflicts if other != path]
        if not keep_mine:
            self._history.record({path: Change(file.text, file.saved_text)})
            file.text = file.saved_text
        self._refresh([path])

    def orphans(self) -> dict[Path, dict[str, str]]:
        """The unsaved work of editors that were killed: for each journal, its texts by file."""
        return {journal: work.texts for journal, work in self._journal.orphans().items()}

    def recover(self, wanted: bool) -> None:  # noqa: FBT001 - it was released so.
        """Takes that work back, as unsaved edits, or drops it. Work that would displace other edits waits."""
        for journal, work in self._journal.orphans().items():
            clashes = [path for path in self.unsaved if work.texts.get(path) not in (None, self.files[path].text)]
            if not wanted:
                self._journal.discard(journal)
            elif clashes:
                self._warn(f"more unsaved work on {clashes[0]} is kept, and will be offered when the editor next opens")
            else:
                self._restore(work)
                if not self._journal.is_failing:
                    self._journal.discard(journal)

    def close(self) -> None:
        """Ends on purpose, so there is nothing to recover."""
        self._journal.close()

    def _may_go(self, path: str) -> bool:
        """Whether a file is removed once it is empty. A pack's manifest is not, nor a pack that is one file."""
        is_a_pack = any(str(pack.root) == path for pack in self.catalog.packs.values())
        return not is_a_pack and Path(path).name.lower() != MANIFEST

    def _require_writable(self, pack_id: str) -> None:
        if not self.writable(pack_id):
            raise ReadOnly(f"the pack {self.catalog.packs[pack_id].title} is read-only")

    def _warn(self, words: str) -> None:
        if words not in self.warnings:
            self.warnings.append(words)
            logging.getLogger(__name__).warning(words)

    def _restore(self, work: UnsavedWork) -> None:
        for root in work.packs:
            try:
                self.library.add(Path(root))
            except UserError as error:
                self._warn(f"unsaved work was restored, but its pack cannot be opened: {error}")
        with self.step():
            for path, text in work.texts.items():
                self.write(path, text)
        for path in work.texts:
            file = self.files[path]
            if file.dirty and work.bases.get(path) != checksum(file.raw):
                self.note_conflict(path)

    def _go_to(self, texts: dict[str, str]) -> bool:
        if not texts:
            return False
        for path, text in texts.items():
            self.files[path].text = text
        self._refresh(texts)
        return True

    def _refresh(self, paths: Iterable[str]) -> None:
        self.library.unsaved = {path: self.files[path].text.encode() for path in self.unsaved}
        touched = set(paths)
        self.library.refresh(touched)
        self.version += 1
        self.touched |= dict.fromkeys(touched, self.version)
        self._write_journal()

    def _write_journal(self) -> None:
        files = {path: self.files[path] for path in self.unsaved}
        work = UnsavedWork(
            texts={path: file.text for path, file in files.items()},
            packs=[str(pack.root) for pack in self.catalog.packs.values() if self.has_unsaved(pack)],
            bases={path: checksum(file.raw) for path, file in files.items() if path not in self.conflicts},
        )
        self._journal.write(work)


def _unwritten_details(pack: Pack) -> Table:
    """Where the `[pack]` table of a pack that has none would go."""
    file = pack.root if pack.root.is_file() else pack.root / pack.start / MANIFEST
    return Table({}, Document(str(file), b""), ("pack",))
