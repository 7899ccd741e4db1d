"""Sharing work out among the cores."""

import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import Pipe, connection, parent_process
from typing import Any, Self, TypeVar

from engine.core.errors import UserError
from engine.core.jobs import Job, Work

R = TypeVar("R")

Task = Callable[[], Work[Any, R]]
"""It must pickle, and so must its result."""

_MOST_WORKERS = 61
"""Windows can wait for no more."""
_SECONDS_BETWEEN_REPORTS = 0.02


def every_core() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Other processes, which end with the `with` block or with this one. A single worker is this process itself."""

    def __init__(self, count: int = 1) -> None:
        self._pool = None
        if count > 1:
            self._dismissal, self._dismiss = Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(
                min(count, _MOST_WORKERS), initializer=_await_dismissal, initargs=(self._dismissal,)
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if self._pool is None:
            return
        if error_type is not None:  # Tasks may be running, and nobody wants their results.
            self._dismiss.send(None)
        self._pool.shutdown(cancel_futures=True)
        self._dismiss.close()
        self._dismissal.close()

    def do(self, tasks: Sequence[Task[R]]) -> Work[int, list[R]]:
        """The tasks' results, in their order. It reports how many are done."""
        if self._pool is None:
            return (yield from _do_here(tasks))
        try:
            futures = [self._pool.submit(_finish, task) for task in tasks]
            # A pool that does not fork starts a worker after it has listed those to watch, and so would miss that
            # one's death. An empty task has it list them again.
            self._pool.submit(int)
            waiting = set(futures)
            while waiting:
                done, waiting = wait(waiting, _SECONDS_BETWEEN_REPORTS, return_when=FIRST_EXCEPTION)
                for future in done:
                    future.result()  # An error is raised now, not after all the rest.
                yield len(futures) - len(waiting)
        except BrokenProcessPool as error:
            raise UserError("a process that was playing for the bots was ended from outside") from error
        return [future.result() for future in futures]


def _do_here(tasks: Sequence[Task[R]]) -> Work[int, list[R]]:
    results: list[R] = []
    for task in tasks:
        job = Job(task())
        for _ in job:
            yield len(results)
        results.append(job.result)
    return results


def _finish(task: Task[R]) -> R:
    return Job(task()).finish()


def _await_dismissal(dismissal: Any) -> None:
    """Each worker begins with this."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then dismisses its workers.
    parent = parent_process()
    assert parent is not None

    def leave_when_dismissed() -> None:
        connection.wait([dismissal, parent.sentinel])
        os._exit(0)

    threading.Thread(target=leave_when_dismissed, daemon=True).start()
