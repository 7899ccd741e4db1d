"""Levels' verdicts in a few words each, which fill in as they come."""

import dearpygui.dearpygui as dpg

from editor.model.judging import Verdict
from editor.model.ratings import Ratings
from editor.widgets import look


class VerdictLines:
    """Those of the page that is shown."""

    def __init__(self, ratings: Ratings) -> None:
        self._ratings = ratings
        self._lines: dict[int, str] = {}
        self._shown_changes: int | None = None

    @property
    def refs(self) -> list[str]:
        """The levels that have one."""
        return list(dict.fromkeys(self._lines.values()))

    def clear(self) -> None:
        """Their widgets are about to go."""
        self._lines = {}
        self._shown_changes = None

    def add(self, ref: str) -> None:
        """Builds one in the present container."""
        self._lines[dpg.add_text("")] = ref

    def carry_on(self) -> None:
        """Shows the verdicts that have come."""
        if self._shown_changes != self._ratings.changes:
            self._shown_changes = self._ratings.changes
            for line, ref in self._lines.items():
                words, colour = _words_for(self._ratings.verdicts.get(ref))
                dpg.configure_item(line, default_value=words, color=colour)


def _words_for(verdict: Verdict | None) -> tuple[str, look.Ink]:
    if verdict is None:
        return "…", look.MUTED
    if not verdict.good:
        return ("Fails the check" if verdict.proof else verdict.headline), look.DANGER
    if verdict.difficulty is None:
        return "Can be won", look.GOOD
    return f"Difficulty {verdict.difficulty:.0f}" + ("" if verdict.is_whole else "?"), look.GOOD
