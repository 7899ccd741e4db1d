"""Below the canvas: the verdict, and the list of problems."""

from collections.abc import Callable, Sequence
from pathlib import Path

import dearpygui.dearpygui as dpg

from editor.model.verdicts import Verdict
from editor.widgets import look
from editor.widgets.forms import on
from engine.packs.diagnostics import Diagnostic

_PLOTS_FROM = 680
"""A window that is less high has no room for the plot."""


class Findings:
    """Clicking a problem leads to its field or its cell."""

    def __init__(self, lead_to: Callable[[Diagnostic], None]) -> None:
        self._lead_to = lead_to
        with dpg.group(horizontal=True):
            with dpg.child_window() as self.left:
                self._headline = dpg.add_text("", wrap=0)
                dpg.bind_item_font(self._headline, "title")
                self._detail = dpg.add_text("", wrap=0, color=look.MUTED)
                dpg.bind_item_theme(self.left, "tight")
                with dpg.plot(width=-1, height=-1, no_menus=True, no_mouse_pos=True, no_frame=True) as self._plot:
                    self._axes = (
                        dpg.add_plot_axis(dpg.mvXAxis, auto_fit=True),
                        dpg.add_plot_axis(dpg.mvYAxis, auto_fit=True, no_tick_labels=True),
                    )
                    self._bars = dpg.add_bar_series([], [], parent=self._axes[1])
            self._list = dpg.add_child_window()

    def show_verdict(self, verdict: Verdict) -> None:
        """The words, and how the bot's scores are spread."""
        dpg.set_value(self._headline, verdict.headline)
        dpg.configure_item(self._headline, color={True: look.GOOD, False: look.DANGER, None: look.MUTED}[verdict.good])
        dpg.set_value(self._detail, verdict.detail)
        dpg.configure_item(self._plot, show=bool(verdict.scores) and dpg.get_viewport_client_height() >= _PLOTS_FROM)
        if scores := verdict.scores:
            low, step, counts = min(scores), (max(scores) - min(scores)) / 15 or 1, [0] * 16
            low -= 8 * (low == max(scores))
            for score in scores:
                counts[round((score - low) / step)] += 1
            dpg.set_value(self._bars, [[low + step * place for place in range(16)], counts])
            dpg.configure_item(self._bars, weight=0.85 * step)

    def show_problems(self, problems: Sequence[Diagnostic], own: Sequence[Diagnostic]) -> None:
        """Lists them. One that is not the chosen definition's `own` says whose it is."""
        dpg.delete_item(self._list, children_only=True)
        dpg.add_text(
            f"Problems: {len(problems) or 'none'}", color=look.DANGER if problems else look.GOOD, parent=self._list
        )
        for problem in problems[:50]:
            whose = " ".join(map(str, problem.path[1:3])) if len(problem.path) > 2 else Path(problem.file).name
            with dpg.group(horizontal=True, parent=self._list):
                dpg.add_button(label="Show", small=True, callback=on(self._lead_to, problem))
                dpg.add_text(
                    f"In {whose}: " * (problem not in own) + str(problem.to_json()["message"]),
                    wrap=0,
                    color=look.TEXT if problem.severity == "error" else look.ACCENT,
                )
