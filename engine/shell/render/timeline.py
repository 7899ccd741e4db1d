"""Animations that play one after another."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

_LONGEST_UNHURRIED = 12


@dataclass(slots=True)
class _Queued(Generic[T]):
    beat: T
    seconds: float


class Timeline(Generic[T]):
    """A queue of beats. Each is announced as it begins and as it ends, however long a frame is."""

    def __init__(self, begin: Callable[[T], None], end: Callable[[T], None]) -> None:
        self._begin = begin
        self._end = end
        self._beats: deque[_Queued[T]] = deque()
        self.elapsed = 0.0

    @property
    def beat(self) -> T | None:
        """What is playing."""
        return self._beats[0].beat if self._beats else None

    @property
    def share(self) -> float:
        """How much of it has played, from 0 to 1."""
        seconds = self._beats[0].seconds if self._beats else 0
        return self.elapsed / seconds if seconds else 1.0

    def add(self, beat: T, seconds: float) -> None:
        """Queues a beat."""
        self._beats.append(_Queued(beat, seconds))
        if len(self._beats) == 1:
            self.elapsed = 0.0
            self._begin(beat)

    def update(self, seconds: float) -> None:
        """Lets time pass. A very long queue plays faster, so that it never holds the player up for long."""
        pace = max(1.0, len(self._beats) / _LONGEST_UNHURRIED)
        self.elapsed += seconds * pace
        while self._beats and self.elapsed >= self._beats[0].seconds:
            finished = self._beats.popleft()
            self.elapsed -= finished.seconds
            self._end(finished.beat)
            if self._beats:
                self._begin(self._beats[0].beat)
