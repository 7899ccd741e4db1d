"""Below the canvas: the verdict on the chosen level, with its plot."""

from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.judging import BotRun, Verdict
from editor.panels.run_plot import LEAST_SIZE, RunPlot
from editor.scale import px
from editor.state.context import Context
from editor.widgets import look
from editor.widgets.callbacks import on
from schemas.playtest import SKILLS

_WORDS_WIDTH = px(250)
_PADDING = px(18)
_HEADLINE_COLOURS = {True: look.GOOD, False: look.DANGER, None: look.MUTED}
_FIGURES_HELP = (
    "Difficulty is from 0 to 100, by how hard pressed the three bots are. "
    "Luck is 0% if the better bot always does better, and 100% if a coin might as well decide."
)


class VerdictPanel:
    """Its buttons stay in place while the verdict fills in, so that a click on one is never lost."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._size = (0, 0)
        with dpg.child_window(no_scrollbar=True) as self.panel, dpg.group(horizontal=True):
            with dpg.child_window(border=False) as self._words:
                self._headline = dpg.add_text("", wrap=0)
                self._figures = dpg.add_text("", wrap=0)
                look.explain(self._figures, _FIGURES_HELP)
                with dpg.group(horizontal=True) as self._watching:
                    watch = dpg.add_button(label="Watch", callback=on(self._watch_proof), user_data="watch")
                    look.explain(watch, "Shows the run that the verdict rests on.")
                    self._watch_loss = dpg.add_button(label="Watch a loss", callback=on(self._watch_a_loss))
                    look.explain(
                        self._watch_loss, "Shows a lost run, of the best bot that lost. Press again for the next."
                    )
                self._take = dpg.add_button(callback=on(self._take_suggested), user_data="take suggested")
                look.explain(
                    self._take, "Takes what playtesting has found: limits that the bots reach, or the shortest win."
                )
                self._detail = dpg.add_text("", wrap=0, color=look.MUTED)
            self._plot = RunPlot()
        dpg.bind_item_font(self._headline, "title")
        dpg.bind_item_theme(self._words, "tight")

    def resize(self, width: int, height: int) -> None:
        """Takes its share of the row."""
        self._size = width, height
        dpg.configure_item(self.panel, width=width)

    def show(self) -> None:
        """Shows the present verdict."""
        verdict = self._context.verdict
        dpg.set_value(self._headline, verdict.headline)
        dpg.configure_item(self._headline, color=_HEADLINE_COLOURS[verdict.good])
        dpg.set_value(self._figures, _figures_words(verdict))
        dpg.configure_item(self._figures, show=verdict.proof is not None)
        dpg.set_value(self._detail, verdict.detail)
        dpg.configure_item(self._watching, show=verdict.proof is not None)
        dpg.configure_item(self._watch_loss, enabled=bool(self._losses()))
        changes = self._suggested_changes()
        label = ", ".join(f"{name} to {_values_words(value)}" for name, value in changes.items())
        dpg.configure_item(self._take, show=bool(changes), label=f"Set {label}")
        self._show_plot(verdict)

    def follow_mouse(self) -> None:
        """A click on a dot turns to its run."""
        if dpg.is_mouse_button_clicked(dpg.mvMouseButton_Left) and (run := self._plot.run_under_pointer()):
            self._context.selection.watch(run)

    def _show_plot(self, verdict: Verdict) -> None:
        width, height = self._size
        size = width - _WORDS_WIDTH - _PADDING - look.SPACING, height - _PADDING
        has_plot = bool(verdict.runs) and all(side >= least for side, least in zip(size, LEAST_SIZE, strict=True))
        dpg.configure_item(self._plot.drawlist, show=has_plot)
        dpg.configure_item(self._words, width=_WORDS_WIDTH if has_plot else -1)
        if has_plot:
            self._plot.show(verdict, size, self._context.selection.watched)
        elif verdict.runs:
            dpg.set_value(self._figures, f"{_figures_words(verdict)}\n{_skills_words(verdict)}")

    def _losses(self) -> list[BotRun]:
        return [run for run in self._context.verdict.runs if not run.won]

    def _watch_proof(self) -> None:
        if proof := self._context.verdict.proof:
            self._context.selection.watch(proof)

    def _watch_a_loss(self) -> None:
        selection = self._context.selection
        if losses := self._losses():
            last = losses.index(selection.watched) if selection.watched in losses else -1
            selection.watch(losses[(last + 1) % len(losses)])

    def _suggested_changes(self) -> dict[str, Any]:
        key = self._context.selection.key
        suggested = self._context.verdict.suggested
        values = self._context.work.values_of(key) if key and suggested else {}
        return {name: value for name, value in suggested.items() if values.get(name) != value}

    def _take_suggested(self) -> None:
        if subject := self._context.selection.subject():
            subject.put({(name,): value for name, value in self._suggested_changes().items()})


def _values_words(value: Any) -> str:
    return " / ".join(f"{part:,}" for part in (value if isinstance(value, list) else [value]))


def _figures_words(verdict: Verdict) -> str:
    if verdict.difficulty is None or verdict.luck is None:
        return "The bots are rating it…"
    return f"Difficulty {verdict.difficulty:.0f}, luck {verdict.luck:.0%}" + ("" if verdict.is_whole else ", so far")


def _skills_words(verdict: Verdict) -> str:
    by_skill = {skill: [run.won for run in verdict.runs if run.skill == skill] for skill in SKILLS}
    return ", ".join(f"{skill} {sum(wins)} of {len(wins)}" for skill, wins in by_skill.items()).capitalize()
