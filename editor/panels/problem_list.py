"""The list of problems, below the canvas."""

from collections.abc import Callable, Sequence
from pathlib import Path

import dearpygui.dearpygui as dpg

from editor.model.problem_words import words_of
from editor.widgets import look
from editor.widgets.callbacks import on
from engine.packs.diagnostics import Diagnostic
from schemas.gameless import GAMELESS_TYPES

_MOST_PROBLEMS = 50


class ProblemList:
    """Each problem has a button that leads to its field or its cell."""

    def __init__(self, lead_to: Callable[[Diagnostic], None]) -> None:
        self._lead_to = lead_to
        self.panel = dpg.add_child_window()

    def show(self, problems: Sequence[Diagnostic], own: Sequence[Diagnostic]) -> None:
        """Lists them. One that is not the chosen definition's `own` says whose it is."""
        dpg.delete_item(self.panel, children_only=True)
        colour = look.DANGER if problems else look.GOOD
        dpg.add_text(f"Problems: {len(problems) or 'none'}", color=colour, parent=self.panel)
        for problem in problems[:_MOST_PROBLEMS]:
            words = words_of(problem)
            if problem not in own:
                words = f"In {_owner_of(problem)}: {words}"
            with dpg.group(horizontal=True, parent=self.panel):
                dpg.add_button(label="Show", small=True, callback=on(self._lead_to, problem))
                dpg.add_text(words, wrap=0, color=look.TEXT if problem.severity == "error" else look.ACCENT)


def _owner_of(problem: Diagnostic) -> str:
    match problem.path:
        case [kind, name, *_] if kind in GAMELESS_TYPES:
            return f"{kind} {name}"
        case [_, kind, name, *_]:
            return f"{kind} {name}"
    return Path(problem.file).name
