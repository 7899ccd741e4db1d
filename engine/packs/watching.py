"""Hearing which files of a Library's packs have changed, once their editor has finished saving."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from watchdog import events

from engine.art.file_kinds import ENDINGS
from engine.packs.file_names import is_clutter, is_misnamed_toml
from engine.packs.folder_watch import FolderWatch, Scope
from engine.packs.library import Library
from engine.packs.pack_files import Stamp, stamp_of
from engine.packs.pack_places import PACK_ENDINGS, player_folder

_SETTLE = 0.005
"""One save raises several events within this many seconds."""
_LONGEST_WAIT = 0.01
"""For how long a frame may be held up while they settle."""
_PATIENCE = 0.25
"""How long a file may be empty or missing in the middle of a save."""
_SECONDS_BETWEEN_ROUNDS = 0.25
"""No event says that a watched folder has been replaced, so that is looked for this often."""
_CONTENT_ENDINGS = (*PACK_ENDINGS, *ENDINGS["picture"], *ENDINGS["sound"])


class _Heard(NamedTuple):
    path: Path
    time: float
    is_folder: bool


class Watcher(events.FileSystemEventHandler):
    """Watches all of a Library's places from other threads. `changes` is asked between frames."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._heard: SimpleQueue[_Heard] = SimpleQueue()
        self._files: set[str] = set()
        self._folders: set[Path] = set()
        """Places where anything may have changed."""
        self._last_heard = 0.0
        with suppress(OSError):  # Without that folder the game still plays.
            player_folder().mkdir(parents=True, exist_ok=True)
        self._places = library.places()
        self._watches = {scope: FolderWatch(scope, self) for scope in _scopes_for(self._places)}
        self._next_round = time.monotonic() + _SECONDS_BETWEEN_ROUNDS

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        """Notes a path that may be content."""
        for raw in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(raw))
            if is_clutter(path.name) or self._places.isdisjoint((path, *path.parents)):
                continue
            if event.is_directory:
                self._hear(path, is_folder=True)
            elif _is_content(path.name) or path in self._places:
                self._hear(path, is_folder=False)
            elif isinstance(event, events.FileDeletedEvent) and self._held_content(path):
                self._hear(path, is_folder=True)  # Windows reports a folder that has gone as a file.

    def on_events_lost(self, event: events.EventsLostEvent) -> None:
        """Has a folder scanned again, when more happened in it than the system could report."""
        for place in self._places_in(Path(os.fsdecode(event.src_path))):
            self._hear(place, is_folder=True)

    def changes(self) -> set[str]:
        """The paths that have changed since this last gave any, or nothing while a save is under way."""
        if time.monotonic() >= self._next_round:
            self._mend_watches()
            self._next_round = time.monotonic() + _SECONDS_BETWEEN_ROUNDS
        self._take_in_heard()
        if not (self._files or self._folders):
            return set()
        self._let_settle()
        if self._is_saving():
            return set()
        changed = self._files | self._changes_in_folders()
        self._files = set()
        self._folders = set()
        return changed

    def stop(self) -> None:
        """Ends the watching threads."""
        for watch in self._watches.values():
            watch.stop()

    def _hear(self, path: Path, *, is_folder: bool) -> None:
        self._heard.put(_Heard(path, time.monotonic(), is_folder))

    def _take_in_heard(self) -> None:
        while not self._heard.empty():
            heard = self._heard.get()
            self._last_heard = heard.time
            if heard.is_folder:
                self._folders.add(heard.path)
            else:
                self._files.add(str(heard.path))

    def _let_settle(self) -> None:
        """Waiting out the last few milliseconds is quicker than being asked again a frame later."""
        deadline = time.monotonic() + _LONGEST_WAIT
        while time.monotonic() < (settled := self._last_heard + _SETTLE) <= deadline:
            time.sleep(max(0.0, settled - time.monotonic()))
            self._take_in_heard()

    def _is_saving(self) -> bool:
        quiet = time.monotonic() - self._last_heard
        if quiet < _SETTLE:
            return True
        return quiet < _PATIENCE and any(map(_is_half_saved, self._files | self._folders))

    def _mend_watches(self) -> None:
        """Watches the places as they are now. What happened in one that was not watched is found by a rescan."""
        places = self._library.places()
        unheard = places ^ self._places
        self._places = places
        scopes = _scopes_for(places)
        for scope, watch in list(self._watches.items()):
            if scope not in scopes or watch.is_deaf():
                self._watches.pop(scope).stop()
        for scope in scopes - self._watches.keys():
            self._watches[scope] = FolderWatch(scope, self)
            unheard |= self._places_in(scope.folder)
        for place in unheard:
            self._hear(place, is_folder=True)

    def _places_in(self, folder: Path) -> set[Path]:
        return {place for place in self._places if place.is_relative_to(folder)}

    def _known_files(self) -> dict[str, Stamp]:
        packs = self._library.installed
        return {file.disk: file.stamp for pack in packs for file in pack.files.values()}

    def _held_content(self, path: Path) -> bool:
        prefix = f"{path}{os.sep}"
        return any(file.startswith(prefix) for file in self._known_files())

    def _changes_in_folders(self) -> set[str]:
        """Those folders, and each file in them that is not as the Library has it. Editors go by files."""
        if not self._folders:
            return set()
        known = self._known_files()
        changed = set(map(str, self._folders))
        for folder in _outermost(self._folders):
            prefix = f"{folder}{os.sep}"
            were_there = [file for file in known if file.startswith(prefix)]
            files = {*were_there, *_content_in(folder)}
            changed.update(file for file in files if _stamp_now(file) != known.get(file))
        return changed


def _outermost(paths: set[Path]) -> list[Path]:
    return [path for path in paths if paths.isdisjoint(path.parents)]


def _scopes_for(places: set[Path]) -> set[Scope]:
    """A save by rename replaces a file, so a lone file is watched through its folder. So is one that is missing."""
    return {
        Scope(place, recursive=True) if os.path.isdir(place) else Scope(place.parent, recursive=False)  # noqa: PTH112
        for place in _outermost(places)
    }


def _is_content(name: str) -> bool:
    return name.lower().endswith(_CONTENT_ENDINGS) or is_misnamed_toml(name)


def _content_in(top: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if not is_clutter(name)]
        yield from (f"{folder}{os.sep}{name}" for name in names if _is_content(name) and not is_clutter(name))


def _stamp_now(file: str) -> Stamp | None:
    try:
        return stamp_of(Path(file).stat())
    except OSError:
        return None


def _is_half_saved(path: str | Path) -> bool:
    try:
        return Path(path).stat().st_size == 0
    except OSError:
        return True
