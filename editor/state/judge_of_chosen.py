"""Keeping the verdict on the chosen level up to date."""

from typing import Any

from editor.model import kept_verdicts
from editor.model.judging import Verdict
from editor.model.subject import Subject
from editor.model.verdicts import Referee
from editor.state.context import Context
from engine.core.errors import UserError


class JudgeOfChosen:
    """A level is judged again only when its rules have changed, and never if its verdict is kept."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._referee = Referee()
        self._label: bytes | None = None

    def follow(self, subject: Subject | None) -> None:
        """Turns to the definition as it is now."""
        level = subject.level if subject else None
        if subject is None or level is None:
            self._label = None
            self._referee.ask(None)
            self._take(Verdict(self._why_no_verdict()))
            return
        skills = kept_verdicts.skills_for(subject.catalog, level)
        label = kept_verdicts.label_for(level, skills)
        if label != self._label:
            self._label = label
            kept = kept_verdicts.recall(label)
            self._referee.ask(None if kept else level, skills)
            self._take(kept or Verdict("Thinking…"))

    def has_news(self) -> bool:
        """Takes any verdict that has come."""
        verdict = self._referee.answer()
        if verdict and self._label:
            kept_verdicts.keep(self._label, verdict)
            self._take(verdict)
        return verdict is not None

    def suggestion(self, name: str) -> Any:
        """What playtesting finds for a key of the chosen level. None for any other key; a UserError if not yet."""
        key = self._context.selection.key
        if key is None or key.name.type != "level":
            return None
        tester = self._context.work.catalog.games[key.name.game].parts.tester()
        verdict = self._context.verdict
        if tester is None or name not in tester.suggests or name in verdict.suggested:
            return verdict.suggested.get(name)
        if self._label is None:
            raise UserError(f"{name} is found by playing the level, so mend its problems first")
        if verdict.is_whole:
            raise UserError(f"{name} is found from the runs that are won, and this level has none that it applies to")
        raise UserError(f"the bots are still playing to find {name}; try again in a moment")

    def close(self) -> None:
        """Ends the other process."""
        self._referee.close()

    def _take(self, verdict: Verdict) -> None:
        self._context.verdict = verdict
        ending = ", rated" if verdict.is_whole and verdict.runs else ""
        self._context.status.log(f"verdict {verdict.headline}{ending}")

    def _why_no_verdict(self) -> str:
        selection = self._context.selection
        is_a_level = selection.key is not None and selection.key.name.type == "level" and selection.table is not None
        return "Mend the problems to get a verdict" if is_a_level else ""
