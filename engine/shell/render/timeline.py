"""Animations that play one after another."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Timeline(Generic[T]):
    """A queue of beats. Each is announced as it begins and as it ends, however long a frame is."""

    def __init__(self, begin: Callable[[T], None], end: Callable[[T], None]) -> None:
        self._begin, self._end = begin, end
        self._beats: deque[tuple[T, float]] = deque()
        self.elapsed = 0.0

    @property
    def beat(self) -> T | None:
        """What is playing."""
        return self._beats[0][0] if self._beats else None

    @property
    def share(self) -> float:
        """How much of it has played, from 0 to 1."""
        return self.elapsed / self._beats[0][1] if self._beats and self._beats[0][1] else 1.0

    def add(self, beat: T, seconds: float) -> None:
        """Queues a beat."""
        self._beats.append((beat, seconds))
        if len(self._beats) == 1:
            self.elapsed = 0.0
            self._begin(beat)

    def update(self, seconds: float) -> None:
        """Lets time pass. A very long queue plays faster, so that it never holds the player up for long."""
        self.elapsed += seconds * max(1.0, len(self._beats) / 12)
        while self._beats and self.elapsed >= self._beats[0][1]:
            beat, length = self._beats.popleft()
            self.elapsed -= length
            self._end(beat)
            if self._beats:
                self._begin(self._beats[0][0])
