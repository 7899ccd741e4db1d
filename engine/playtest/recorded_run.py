"""A finished run, with the trace of its rules, that can be taken up at any of its moments."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.core.game_entry import GameEntry
from engine.core.session import Session
from engine.rules.tracing import TraceLine, tracing

_TICKS_A_MOMENT = 6
_MOMENTS_A_SNAPSHOT = 50
_MOST_LINES = 20_000


class Moment(NamedTuple):
    """A place to stop at."""

    tick: int
    moves: int


class Traced(NamedTuple):
    """One line of the trace."""

    moment: int
    """The number of the first moment by which it has happened."""
    source: str
    """The definition whose rule it is, as `type pack:name`. A move has none."""
    depth: int
    words: str


class RecordedRun:
    """It plays the run again, so that the moves which a bot only tried are not in the trace."""

    def __init__(self, entry: GameEntry, run: Session[Any]) -> None:
        self.moments: list[Moment] = []
        self.trace: list[Traced] = []
        self.is_trace_whole = True
        self._run = run
        self._snapshots: list[Any] = []
        with tracing(self._hear):
            game = entry.rules(run.game.level)
        session = Session(game, run.seed)
        self._note_moment(session)
        for tick, text in run.log:
            self._wait(session, until=tick)
            self._add_line("", 0, f"Move {len(session.log) + 1}")
            session.play(text)
            self._note_moment(session)
        self._wait(session, until=run.tick)

    def session_at(self, number: int) -> Session[Any]:
        """A run that has come as far as one moment."""
        run = self._run
        snapshot = number // _MOMENTS_A_SNAPSHOT
        start = self.moments[snapshot * _MOMENTS_A_SNAPSHOT]
        goal = self.moments[number]
        session = Session(run.game, run.seed)
        session.adopt(run.game.copy(self._snapshots[snapshot]), run.log[: start.moves], start.tick)
        for tick, text in run.log[start.moves : goal.moves]:
            session.run_to(tick)
            session.play(text)
        session.run_to(goal.tick)
        return session

    def number_of(self, session: Session[Any]) -> int:
        """The last moment that a run of it has reached."""
        return bisect_right(self.moments, (session.tick, len(session.log))) - 1

    def rest_of(self, session: Session[Any]) -> Iterator[str]:
        """The moves and waits that take a run of it on to the end."""
        return iter(self._run.script(after=session))

    def _wait(self, session: Session[Any], *, until: int) -> None:
        for tick in range(session.tick, until, _TICKS_A_MOMENT):
            session.run_to(min(until, tick + _TICKS_A_MOMENT))
            self._note_moment(session)

    def _note_moment(self, session: Session[Any]) -> None:
        if len(self.moments) % _MOMENTS_A_SNAPSHOT == 0:
            self._snapshots.append(session.game.copy(session.state))
        self.moments.append(Moment(session.tick, len(session.log)))

    def _hear(self, line: TraceLine) -> None:
        depth = sum(isinstance(step, int) for step in line.source.path)
        self._add_line(f"{line.source.type} {line.source.ref}", depth, line.words)

    def _add_line(self, source: str, depth: int, words: str) -> None:
        if len(self.trace) < _MOST_LINES:
            self.trace.append(Traced(len(self.moments), source, depth, words))
        else:
            self.is_trace_whole = False
