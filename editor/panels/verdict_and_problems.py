"""Below the canvas: the verdict, and the list of problems."""

from collections.abc import Callable, Sequence
from pathlib import Path

import dearpygui.dearpygui as dpg

from editor.model.verdicts import Verdict
from editor.widgets import look
from editor.widgets.callbacks import on
from engine.packs.diagnostics import Diagnostic

_PLOTS_FROM = 680
"""A window that is less high has no room for the plot."""
_BARS = 16
_BAR_SHARE = 0.85
_MOST_PROBLEMS = 50
_HEADLINE_COLOURS = {True: look.GOOD, False: look.DANGER, None: look.MUTED}


class VerdictPanel:
    """The words, and how the bot's scores are spread."""

    def __init__(self) -> None:
        with dpg.child_window() as self._panel:
            self._headline = dpg.add_text("", wrap=0)
            self._detail = dpg.add_text("", wrap=0, color=look.MUTED)
            with dpg.plot(width=-1, height=-1, no_menus=True, no_mouse_pos=True, no_frame=True) as self._plot:
                dpg.add_plot_axis(dpg.mvXAxis, auto_fit=True)
                counts = dpg.add_plot_axis(dpg.mvYAxis, auto_fit=True, no_tick_labels=True)
                self._bars = dpg.add_bar_series([], [], parent=counts)
        dpg.bind_item_font(self._headline, "title")
        dpg.bind_item_theme(self._panel, "tight")

    def set_width(self, width: int) -> None:
        """The problems take the rest."""
        dpg.configure_item(self._panel, width=width)

    def show(self, verdict: Verdict) -> None:
        """Replaces the last one."""
        dpg.set_value(self._headline, verdict.headline)
        dpg.configure_item(self._headline, color=_HEADLINE_COLOURS[verdict.good])
        dpg.set_value(self._detail, verdict.detail)
        dpg.configure_item(self._plot, show=bool(verdict.scores) and dpg.get_viewport_client_height() >= _PLOTS_FROM)
        if verdict.scores:
            self._plot_scores(verdict.scores)

    def _plot_scores(self, scores: Sequence[float]) -> None:
        lowest = min(scores)
        step = (max(scores) - lowest) / (_BARS - 1)
        if not step:  # One bar, in the middle.
            step = 1
            lowest -= _BARS // 2
        counts = [0] * _BARS
        for score in scores:
            counts[round((score - lowest) / step)] += 1
        dpg.set_value(self._bars, [[lowest + step * bar for bar in range(_BARS)], counts])
        dpg.configure_item(self._bars, weight=_BAR_SHARE * step)


class ProblemList:
    """Each problem has a button that leads to its field or its cell."""

    def __init__(self, lead_to: Callable[[Diagnostic], None]) -> None:
        self._lead_to = lead_to
        self._panel = dpg.add_child_window()

    def show(self, problems: Sequence[Diagnostic], own: Sequence[Diagnostic]) -> None:
        """Lists them. One that is not the chosen definition's `own` says whose it is."""
        dpg.delete_item(self._panel, children_only=True)
        colour = look.DANGER if problems else look.GOOD
        dpg.add_text(f"Problems: {len(problems) or 'none'}", color=colour, parent=self._panel)
        for problem in problems[:_MOST_PROBLEMS]:
            words = str(problem.to_json()["message"])
            if problem not in own:
                words = f"In {_owner_of(problem)}: {words}"
            with dpg.group(horizontal=True, parent=self._panel):
                dpg.add_button(label="Show", small=True, callback=on(self._lead_to, problem))
                dpg.add_text(words, wrap=0, color=look.TEXT if problem.severity == "error" else look.ACCENT)


def _owner_of(problem: Diagnostic) -> str:
    match problem.path:
        case [_, kind, name, *_]:
            return f"{kind} {name}"
    return Path(problem.file).name
