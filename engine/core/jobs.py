"""The one kind of long job: a hint, a search, a bot's run or a generator. Each reports progress and can be stopped."""

import gc
import math
import time
from collections.abc import Generator, Iterator
from typing import Generic, TypeVar

P = TypeVar("P")
R = TypeVar("R")

Work = Generator[P, None, R]
"""Long work is written as a generator. It yields its progress every few milliseconds, and returns its result."""

FRAME_SHARE = 0.03
"""The seconds that a job may take between two frames."""


class Job(Generic[P, R]):
    """Does some work a step at a time, for a time, or to its end. An error in the work reaches whoever runs it."""

    def __init__(self, work: Work[P, R]) -> None:
        self.progress: P | None = None
        """What the work last reported."""
        self.done = False
        """Whether it ran to its end, and so has a result."""
        self._result: R
        self._steps = self._follow(work)

    def __iter__(self) -> Iterator[P]:
        """Takes a step for each report. A loop that breaks off leaves the job to be carried on later."""
        return self._steps

    @property
    def result(self) -> R:
        """What the work returned."""
        if not self.done:
            raise RuntimeError("the job has not run to its end")
        return self._result

    def run_for(self, seconds: float = FRAME_SHARE) -> bool:
        """Takes at least one step, and more until the time is up. Says whether the job is done."""
        deadline = time.monotonic() + seconds
        collecting = gc.isenabled()
        gc.disable()  # The collector would walk a search's tables again and again, and they hold no cycles.
        try:
            for _ in self._steps:
                if time.monotonic() >= deadline:
                    break
        finally:
            if collecting:
                gc.enable()
        return self.done

    def finish(self) -> R:
        """Runs to the end, however long that takes. It is not for a window's thread."""
        self.run_for(math.inf)
        return self.result

    def cancel(self) -> None:
        """Stops for good, and lets go of the work's memory."""
        self._steps.close()

    def _follow(self, work: Work[P, R]) -> Generator[P, None, None]:
        try:
            while True:
                try:
                    progress = next(work)
                except StopIteration as stop:
                    self._result = stop.value
                    self.done = True
                    return
                self.progress = progress
                yield progress
        finally:
            work.close()
