"""One folder under watchdog, which can tell when it has gone deaf."""

from pathlib import Path
from typing import NamedTuple

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

_SECONDS_BETWEEN_POLLS = 0.3
_WANTED_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class Scope(NamedTuple):
    """A folder, and whether those below it are watched too."""

    folder: Path
    recursive: bool


class FolderWatch:
    """A watch belongs to the folder that was there when it began, and not to the path."""

    def __init__(self, scope: Scope, handler: events.FileSystemEventHandler) -> None:
        self._scope = scope
        self._identity = _identity_of(scope.folder)
        self.observer = self._start(handler) if self._identity else None

    def is_deaf(self) -> bool:
        """Whether another folder is at its path now, or one of its threads has ended."""
        if _identity_of(self._scope.folder) != self._identity:
            return True
        # A folder that is made again may get the old one's number, but the emitter has ended with the old one.
        threads = [self.observer, *self.observer.emitters] if self.observer else []
        return not all(thread.is_alive() for thread in threads)

    def stop(self) -> None:
        """Ends its threads."""
        if self.observer:
            self.observer.stop()
            self.observer.join()

    def _start(self, handler: events.FileSystemEventHandler) -> BaseObserver | None:
        folder, recursive = self._scope
        for observer in (Observer(), PollingObserver(timeout=_SECONDS_BETWEEN_POLLS)):
            try:
                observer.schedule(handler, str(folder), recursive=recursive, event_filter=_WANTED_EVENTS)
                observer.start()
            except FileNotFoundError:  # It has just gone, and is watched when it is back.
                self._identity = None
                return None
            except OSError:  # The system has run out of watches, or the folder cannot be read.
                continue
            return observer
        return None


def _identity_of(folder: Path) -> tuple[int, int] | None:
    try:
        status = folder.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
