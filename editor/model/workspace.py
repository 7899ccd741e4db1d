"""All that is being edited, with undo, saving and recovery. There is no GUI in it."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from filelock import FileLock, Timeout

from editor.model.open_file import OpenFile, stored_bytes
from editor.model.toml_edits import dig, edited, planted
from engine.core.errors import UserError
from engine.core.storage import home, read_stored, write_stored
from engine.packs.catalog import Catalog
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import DEFAULTS, Name, Table
from schemas.faults import KeyPath
from schemas.shapes import Shape, shape_of

Step = dict[str, tuple[str, str]]
"""Each file's text before and after."""

_RECOVERY_FORMAT = 1


class ReadOnly(UserError):
    """An edit to a pack that cannot be written."""


class Workspace:
    """The Catalog always shows the unsaved texts."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.files: dict[str, OpenFile] = {}
        self.conflicts: list[str] = []
        """Files that changed on disk while they had unsaved edits here."""
        self.version = 0
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._open_step: dict[str, str] | None = None
        self._journal = home() / "recovery" / f"{secrets.token_hex(6)}.json"
        self._alive = FileLock(self._journal.with_suffix(".lock"))

    @property
    def catalog(self) -> Catalog:
        """The content, edits included."""
        return self.library.catalog

    @property
    def unsaved(self) -> list[str]:
        """The files that have unsaved edits."""
        return [path for path, file in self.files.items() if file.dirty]

    def file(self, path: str) -> OpenFile:
        """A file, opened if need be."""
        if path not in self.files:
            self.files[path] = OpenFile(Path(path))
        return self.files[path]

    def text_of(self, path: str) -> str:
        """A file's text as it is now. The file may be in a zip."""
        files = (file for pack in self.catalog.packs.values() for file in pack.files.values())
        zipped = next((file for file in files if file.member and file.shown == path), None)
        return zipped.document().text if zipped else self.file(path).text

    def table(self, key: Key) -> Table | None:
        """A definition as it is written, if it is there."""
        pack = self.catalog.packs.get(key.pack)
        return pack.tables.get(key.name) if pack else None

    def written(self, key: Key) -> Table:
        """The same, or raises a UserError."""
        if (table := self.table(key)) is None:
            raise UserError("that definition is no longer there")
        return table

    def shape_of(self, name: Name) -> Shape:
        """The keys that a definition may have."""
        types = self.catalog.games[name.game].types
        return shape_of(types.get(name.name if name.type == DEFAULTS else name.type, types["level"]))

    def values_of(self, key: Key) -> dict[str, Any]:
        """A definition's keys as they are written, over those that it inherits and its model's defaults."""
        table, shapes = self.table(key), self.shape_of(key.name).keys
        layered = self.catalog.resolve(key)[0] if key.name.type != DEFAULTS else None
        defaults = {name: shape.default for name, shape in shapes.items() if shape.default is not None}
        return {**defaults, **(layered.data if layered else (table and table.data) or {})}

    def writable(self, pack_id: str) -> bool:
        """Zips, and the built-in packs of an installed Tumblebox, are read-only."""
        pack = self.catalog.packs[pack_id]
        return pack.root.suffix.lower() != ".zip" and not (pack.builtin and pack.root.parent.parent.name == "engine")

    @contextmanager
    def step(self) -> Iterator[None]:
        """Makes all the edits within it one step, which happens whole or not at all."""
        if self._open_step is not None:
            yield
            return
        before: dict[str, str] = {}
        self._open_step = before
        try:
            yield
        except BaseException:
            for path, text in before.items():
                self.files[path].text = text
            raise
        finally:
            self._open_step = None
        if step := {
            path: (text, self.files[path].text) for path, text in before.items() if text != self.files[path].text
        }:
            self._done.append(step)
            self._undone.clear()
            self._refresh(step)

    def write(self, path: str, text: str) -> None:
        """Replaces a file's text."""
        for pack in self.catalog.packs.values():
            if Path(path).is_relative_to(pack.root) and not self.writable(pack.id):
                raise ReadOnly(f"the pack {pack.title} is read-only")
        with self.step():
            assert self._open_step is not None
            self._open_step.setdefault(path, self.file(path).text)
            self.files[path].text = text

    def put(self, key: Key, path: KeyPath, value: Any) -> None:
        """Sets a value of a definition; None resets it. A list that was inherited becomes its own."""
        table = self.written(key)
        if not self.writable(key.pack):
            raise ReadOnly(f"the pack {self.catalog.packs[key.pack].title} is read-only")
        keys = path[: next((depth for depth, step in enumerate(path) if isinstance(step, int)), len(path))]
        if keys != path:
            own, shown = dig(table.data, keys), dig(self.values_of(key), keys)
            if own is None:
                path, value = keys, planted(shown, path[len(keys) :], value)
            elif isinstance(shown, list) and repr(own) != repr(shown):
                raise UserError("a patch changes this list, so it is not as its file has it; edit it as text")
        self.write(table.document.file, edited(self.file(table.document.file).text, (*table.path, *path), value))

    def undo(self) -> bool:
        """Takes back the last step, if there is one."""
        return self._travel(self._done, self._undone, 0)

    def redo(self) -> bool:
        """Makes the last undone step again, if there is one."""
        return self._travel(self._undone, self._done, 1)

    def save(self) -> None:
        """Saves every file that has edits. One that has changed on disk meanwhile is asked about first."""
        self.changed_outside(self.unsaved)
        paths = [path for path in self.unsaved if path not in self.conflicts]
        try:
            for path in paths:
                self.files[path].save()
        finally:
            self._refresh(paths)

    def changed_outside(self, paths: Iterable[str]) -> None:
        """Takes in what has changed on disk. Reloading an open file is a step that can be undone."""
        news = []
        for path in paths:
            file = self.files.get(path)
            if file is None or stored_bytes(file.path) != file.raw:
                news.append(path)
                if file and file.dirty:
                    self.note_conflict(path)
                elif file:
                    self.settle(path, keep_mine=False)
        if news:
            self._refresh(news)

    def note_conflict(self, path: str) -> None:
        """Keeps a file from being saved until it is settled."""
        self.conflicts += [path] * (path not in self.conflicts)

    def settle(self, path: str, keep_mine: bool) -> None:
        """Decides between the edits here and the file on disk."""
        file = self.files[path]
        file.rebase(stored_bytes(file.path))
        self.conflicts = [other for other in self.conflicts if other != path]
        if not keep_mine:
            self._done.append({path: (file.text, file.saved_text)})
            self._undone.clear()
            file.text = file.saved_text
        self._refresh([path])

    def orphans(self) -> dict[Path, dict[str, str]]:
        """The unsaved work of editors that were killed: for each journal, its texts by file."""
        found = {}
        for journal in sorted(self._journal.parent.glob("*.json")):
            with (
                suppress(Timeout, UserError, OSError, KeyError, AttributeError),
                FileLock(journal.with_suffix(".lock"), timeout=0),
            ):
                texts = read_stored(journal, "recovery file", _RECOVERY_FORMAT)["files"]
                found[journal] = {str(path): str(text) for path, text in texts.items()}
        return found

    def recover(self, wanted: bool) -> None:
        """Takes that work back, as unsaved edits, or drops it."""
        for journal, texts in self.orphans().items():
            notes = read_stored(journal, "recovery file", _RECOVERY_FORMAT)
            for root in notes.get("packs", ()) if wanted else ():
                with suppress(UserError):
                    self.library.add(Path(root))
            with self.step():
                for path, text in texts.items() if wanted else ():
                    self.write(path, text)
                    if notes.get("bases", {}).get(path) != crc32(self.files[path].raw):
                        self.note_conflict(path)
            journal.unlink()

    def close(self) -> None:
        """Ends on purpose, so there is nothing to recover."""
        self._journal.unlink(missing_ok=True)
        self._alive.release(force=True)

    def _travel(self, source: list[Step], target: list[Step], end: int) -> bool:
        if not source:
            return False
        target.append(source.pop())
        for path, texts in target[-1].items():
            self.files[path].text = texts[end]
        self._refresh(target[-1])
        return True

    def _refresh(self, paths: Iterable[str]) -> None:
        texts = {path: self.files[path].text for path in self.unsaved}
        self.library.unsaved = {path: text.encode() for path, text in texts.items()}
        self.library.refresh(set(paths))
        self.version += 1
        with suppress(UserError, OSError):  # With no room for a journal, editing must still go on.
            if texts:
                self._journal.parent.mkdir(parents=True, exist_ok=True)
                self._alive.acquire()
                roots = [
                    str(pack.root)
                    for pack in self.catalog.packs.values()
                    if any(Path(p).is_relative_to(pack.root) for p in texts)
                ]
                write_stored(
                    self._journal,
                    {
                        "format": _RECOVERY_FORMAT,
                        "files": texts,
                        "packs": roots,
                        "bases": {path: crc32(self.files[path].raw) for path in texts},
                    },
                )
            else:
                self._journal.unlink(missing_ok=True)
