"""Asking another process for verdicts, so that editing never waits. Every question gets an answer, even a bad one."""

import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from editor.model.judging import NO_SKILLS, Skills, Verdict, judge
from engine.core.level import Level
from engine.registry import GAMES

__all__ = ["Referee", "Verdict", "judge"]

Judge = Callable[[Level, Skills], Iterator[Verdict | None]]

_NICENESS = 5
_PULSE_SECONDS = 1
"""At work, the other process is heard from this often, even with nothing to say."""
_BUSY_SECONDS = 5
"""After this long a silence, a new question goes to a new process rather than wait."""
_STUCK_SECONDS = 30
"""After this long a silence, the process is ended."""
_EXIT_SECONDS = 0.5
"""How long a process that has hung up is given to end, so that its cause is known."""


class _Question(NamedTuple):
    number: int
    level: dict[str, Any] | None
    skills: Skills


class _Report(NamedTuple):
    number: int
    verdict: Verdict | None = None
    is_last: bool = False
    fault: str = ""


class Referee:
    """Asks the other process. A new question drops the last. A process that fails is replaced at the next question."""

    def __init__(self, judging: Judge = judge) -> None:
        self._judging = judging
        self._number = 0
        self._waiting = False
        self._heard_at = time.monotonic()
        self._newest: Verdict | None = None
        self._start()

    @property
    def process_id(self) -> int | None:
        """The id of the other process."""
        return self._process.pid

    @property
    def is_at_work(self) -> bool:
        """Whether more may be heard on the last question."""
        return self._waiting

    def ask(self, level: Level | None, skills: Skills = NO_SKILLS) -> None:
        """Starts on a level, or just stops. The level is rated if there are skills to rate it by."""
        self._listen()
        if self._silence() > _BUSY_SECONDS or not self._process.is_alive():
            self.close()
        self._number += 1
        self._newest = None
        if level is None and self._pipe.closed:
            return
        question = _Question(self._number, level.to_json(GAMES[level.game].types) if level else None, skills)
        if not self._waiting:
            self._heard_at = time.monotonic()
        self._waiting = level is not None
        try:
            if self._pipe.closed:
                self._start()
            self._pipe.send(question)
        except OSError as error:
            self._fail(f"The process that judges levels cannot be reached: {error}.")

    def answer(self) -> Verdict | None:
        """The newest verdict on the last question, if one has come since this was last called."""
        self._listen()
        if self._waiting and not self._process.is_alive():  # On Windows, one that dies as it starts never hangs up.
            self._report_its_end()
        if self._silence() > _STUCK_SECONDS:
            self._fail(f"The bot or the solver was stuck for {_STUCK_SECONDS} s, and was stopped.")
        newest = self._newest
        self._newest = None
        return newest

    def close(self) -> None:
        """Ends the other process."""
        self._waiting = False
        self._process.kill()
        self._pipe.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._judging), daemon=True)
        with theirs:
            process.start()
        self._pipe = ours
        self._process = process

    def _silence(self) -> float:
        return time.monotonic() - self._heard_at if self._waiting else 0

    def _listen(self) -> None:
        try:
            while not self._pipe.closed and self._pipe.poll():
                self._take(self._pipe.recv())
        except (EOFError, OSError):
            self._report_its_end()

    def _report_its_end(self) -> None:
        self._process.join(_EXIT_SECONDS)
        self._fail(f"The process that judges levels {_ending(self._process.exitcode)}.")

    def _take(self, report: _Report) -> None:
        self._heard_at = time.monotonic()
        if report.number != self._number:
            return
        if report.fault:
            self._fail(f"The bot or the solver failed: {report.fault}.")
        self._newest = report.verdict or self._newest
        if report.is_last:
            self._waiting = False

    def _fail(self, cause: str) -> None:
        """Ends the process. A verdict that was already whole still stands."""
        if self._waiting:
            self._newest = Verdict("No verdict", good=False, detail=f"{cause} The next edit tries again.")
        self.close()


def _ending(exit_code: int | None) -> str:
    if exit_code is None:
        return "stopped answering"
    if exit_code < 0:
        return f"was ended by signal {-exit_code} ({signal.strsignal(-exit_code)})"
    return f"ended with status {exit_code}"


def _serve(pipe: Connection, judging: Judge) -> None:
    """The other process's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the editor, which then ends this.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        while True:
            question = pipe.recv()
            if question.level is not None and not pipe.poll():
                _report_until_asked_again(pipe, _reports(question, judging))
    except (EOFError, ConnectionError):
        return  # The editor has gone.


def _report_until_asked_again(pipe: Connection, reports: Iterator[_Report]) -> None:
    sent_at = time.monotonic()
    for report in reports:
        if pipe.poll():
            return
        if report.verdict or report.is_last or time.monotonic() - sent_at > _PULSE_SECONDS:
            pipe.send(report)
            sent_at = time.monotonic()


def _reports(question: _Question, judging: Judge) -> Iterator[_Report]:
    assert question.level is not None
    try:
        level = Level.from_json(question.level, GAMES[question.level["game"]].types)
        for verdict in judging(level, question.skills):
            yield _Report(question.number, verdict)
    except Exception as error:
        logging.getLogger(__name__).exception("Judging a level failed")
        yield _Report(question.number, is_last=True, fault=f"{type(error).__name__}: {error}")
    else:
        yield _Report(question.number, is_last=True)
