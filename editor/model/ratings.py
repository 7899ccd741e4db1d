"""Verdicts on many levels, for a campaign or a table, worked out in the background."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from editor.model import kept_verdicts
from editor.model.judging import Skills, Verdict
from editor.model.verdicts import Referee
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.packs.catalog import Catalog

_FRAME_SHARE = 0.004
_BROKEN = Verdict("Has problems", good=False, is_whole=True)
_WAITING = "waiting"


class _Wanted(NamedTuple):
    ref: str
    level: Level
    skills: Skills
    label: bytes


class Ratings:
    """First what is kept, then whether each of the rest can be won, and then their ratings."""

    def __init__(self) -> None:
        self.verdicts: dict[str, Verdict] = {}
        """By level. One that is not whole may yet gain a rating."""
        self.changes = 0
        self._by_label: dict[bytes, Verdict] = {}
        self._referee: Referee | None = None
        self._asked: object = None
        self._following: object = None
        self._job: Job[str | None, None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether some verdict is still to come."""
        return self._job is not None

    def follow(self, catalog: Catalog, refs: Sequence[str]) -> None:
        """Works on these levels, and on no others."""
        following = (catalog, list(refs)) if refs else None
        if following == self._following:
            return
        self._following = following
        self._job = Job(self._work(catalog, refs)) if refs else None
        if not refs and self._referee:
            self._referee.ask(None)
            self._asked = None

    def carry_on(self) -> bool:
        """Works for a frame's share of time, and says whether it has more to do at once."""
        if (job := self._job) is None:
            return False
        self._job = None  # One that raises is over.
        deadline = time.monotonic() + _FRAME_SHARE
        for progress in job:
            if progress == _WAITING or time.monotonic() > deadline:
                self._job = job
                return progress != _WAITING
        return False

    def close(self) -> None:
        """Ends the other process."""
        if self._referee:
            self._referee.close()

    def _work(self, catalog: Catalog, refs: Sequence[str]) -> Work[str | None, None]:
        wanted = []
        skills_of: dict[str, Skills] = {}
        for ref in refs:
            if catalog.problem(ref):
                self._note(ref, _BROKEN)
            else:
                level = catalog.level(ref)
                if level.game not in skills_of:
                    skills_of[level.game] = kept_verdicts.skills_for(catalog, level)
                skills = skills_of[level.game]
                wanted.append(_Wanted(ref, level, skills, kept_verdicts.label_for(level, skills)))
                self._recall(wanted[-1])
            yield None
        for one in wanted:
            if one.label not in self._by_label:
                yield from self._ask(one, skills={})
            self._note(one.ref, self._by_label.get(one.label))
        for one in wanted:
            if not self._by_label.get(one.label, _BROKEN).is_whole:
                yield from self._ask(one, skills=one.skills)
            self._note(one.ref, self._by_label.get(one.label))

    def _recall(self, wanted: _Wanted) -> None:
        known = self._by_label.get(wanted.label)
        if not (known and known.is_whole) and (kept := kept_verdicts.recall(wanted.label)):
            self._by_label[wanted.label] = kept
        self._note(wanted.ref, self._by_label.get(wanted.label))

    def _ask(self, wanted: _Wanted, *, skills: Skills) -> Work[str, None]:
        """An edit to the campaign starts this work again, but not the question that is under way."""
        referee = self._referee or Referee()
        self._referee = referee
        if self._asked != (wanted.label, bool(skills)):
            self._asked = wanted.label, bool(skills)
            referee.ask(wanted.level, skills)
        while True:
            verdict = referee.answer()
            if verdict and verdict.good is not None:
                self._by_label[wanted.label] = verdict
                kept_verdicts.keep(wanted.label, verdict)
                self._note(wanted.ref, verdict)
            if not referee.is_at_work:
                self._asked = None
                return
            yield _WAITING

    def _note(self, ref: str, verdict: Verdict | None) -> None:
        if self.verdicts.get(ref) is verdict:
            return
        self.changes += 1
        if verdict:
            self.verdicts[ref] = verdict
        else:
            del self.verdicts[ref]
