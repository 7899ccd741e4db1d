"""The one long job that the designer is waiting for, such as generating or publishing."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from editor.state.status import Status
from engine.core.jobs import Job, Work

P = TypeVar("P")
R = TypeVar("R")


class _Running(NamedTuple):
    job: Job[Any, Any]
    doing: str
    progress_words: Callable[[Any], str]
    then: Callable[[Any], object]


class LongJob:
    """The loop runs a little of it in each frame. A new one stops the last."""

    def __init__(self, status: Status) -> None:
        self._status = status
        self._running: _Running | None = None

    @property
    def busy(self) -> bool:
        """Whether there is one."""
        return self._running is not None

    def start(
        self,
        work: Work[P, R],
        *,
        doing: str,
        then: Callable[[R], object],
        progress_words: Callable[[P], str] = lambda _: "",
    ) -> None:
        """It takes a first step at once, so that what cannot be done is refused while it can be asked for again."""
        self.stop()
        self._running = _Running(Job(work), doing, progress_words, then)
        self.carry_on()

    def carry_on(self) -> None:
        """Works for a frame's share of time. A job that raises is over."""
        if (running := self._running) is None:
            return
        self._running = None
        self._status.show("")
        if running.job.run_for():
            running.then(running.job.result)
            return
        self._running = running
        words = ": ".join(filter(None, [running.doing, running.progress_words(running.job.progress)]))
        self._status.show(f"{words}. Esc stops it.")

    def stop(self) -> None:
        """Gives up, and leaves everything as it was."""
        if running := self._running:
            self._running = None
            running.job.cancel()
            self._status.tell(f"Stopped {running.doing.lower()}")
