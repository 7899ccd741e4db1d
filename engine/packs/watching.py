"""Hearing from watchdog which files have changed, once their editor has finished saving."""

import os
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from engine.packs.library import Library, player_folder
from engine.packs.pack_files import is_clutter

_SETTLE = 0.008
"""One save raises several events within this many seconds."""
_PATIENCE = 0.25
"""How long a file may be empty or missing in the middle of a save."""
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]
_CONTENT = (".toml", ".zip", ".svg", ".png", ".wav")


class Watcher(events.FileSystemEventHandler):
    """Watches all of a Library's places from another thread. `changes` is asked between frames."""

    def __init__(self, library: Library) -> None:
        self._heard: SimpleQueue[tuple[str, float]] = SimpleQueue()
        self._pending: set[str] = set()
        self._last_heard = 0.0
        with suppress(OSError):
            player_folder().mkdir(parents=True, exist_ok=True)
        self._trees = {*library.folders, *(pack.root for pack in library.catalog.packs.values())}
        try:
            self._observer = self._start(Observer())
        except OSError:  # The system has run out of watches.
            self._observer = self._start(PollingObserver(timeout=0.3))

    def _start(self, observer: BaseObserver) -> BaseObserver:
        for path in self._trees:
            if path.exists() and self._trees.isdisjoint(path.parents):
                # A save by rename replaces a file, so a lone file is watched through its folder.
                folder = path if path.is_dir() else path.parent
                observer.schedule(self, str(folder), recursive=path.is_dir(), event_filter=_CHANGES)
        observer.start()
        return observer

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        """Notes a path that may be content."""
        for raw in (event.src_path, event.dest_path):
            path = Path(os.fsdecode(raw))
            wanted = event.is_directory or path.suffix.lower() in _CONTENT
            if wanted and not is_clutter(path.name) and not self._trees.isdisjoint((path, *path.parents)):
                self._heard.put((str(path), time.monotonic()))

    def changes(self) -> set[str]:
        """The paths that have changed since this last gave any, or nothing while a save is under way."""
        while not self._heard.empty():
            path, self._last_heard = self._heard.get()
            self._pending.add(path)
        quiet = time.monotonic() - self._last_heard
        if not self._pending or quiet < _SETTLE or (quiet < _PATIENCE and any(map(_half_saved, self._pending))):
            return set()
        changed, self._pending = self._pending, set()
        return changed

    def stop(self) -> None:
        """Ends the watching thread."""
        self._observer.stop()
        self._observer.join()


def _half_saved(path: str) -> bool:
    try:
        return Path(path).stat().st_size == 0
    except OSError:
        return True
