"""The bots' runs as a plot: a row for each skill, a dot for each run, and a line for each limit."""

from math import dist

import dearpygui.dearpygui as dpg

from editor.model.boards.board import Point
from editor.model.judging import BotRun, Limit, Verdict
from editor.panels.result_dots import DOT, draw_dot
from editor.scale import px
from editor.widgets import look
from editor.widgets.pointer import pointer_in
from schemas.playtest import SKILLS

_LABEL_WIDTH = px(112)
_LOST_WIDTH = px(52)
_GAP = px(22)
_RIGHT_MARGIN = px(30)
_HEAD = px(20)
_FOOT = px(20)
_GRIP = px(9)
_RING_WIDTH = 2
_LANES = 5
_LANE_PITCH = px(6)
LEAST_SIZE = (px(280), px(84))


class RunPlot:
    """Runs that earn nothing are apart, on the left. Any dot can be clicked."""

    def __init__(self) -> None:
        self.drawlist: int = dpg.add_drawlist(*LEAST_SIZE, user_data="plot")
        self._dots: list[tuple[Point, BotRun]] = []

    def run_under_pointer(self) -> BotRun | None:
        """The one whose dot is nearest, if that is near."""
        if not self._dots or not dpg.is_item_shown(self.drawlist) or not dpg.is_item_hovered(self.drawlist):
            return None
        pointer = pointer_in(self.drawlist)
        at, run = min(self._dots, key=lambda dot: dist(dot[0], pointer))
        return run if dist(at, pointer) <= _GRIP else None

    def show(self, verdict: Verdict, size: tuple[int, int], watched: BotRun | None) -> None:
        """Draws it afresh."""
        width, height = size
        dpg.delete_item(self.drawlist, children_only=True)
        dpg.configure_item(self.drawlist, width=width, height=height)
        figures = [run.figure for run in verdict.runs if run.figure is not None]
        figures += [limit.figure for limit in verdict.limits]
        lowest = min(figures, default=0)
        highest = max(figures, default=0)
        start = _LABEL_WIDTH + _LOST_WIDTH + _GAP
        end = width - _RIGHT_MARGIN

        def x_of(figure: float) -> float:
            return start + (end - start) * ((figure - lowest) / (highest - lowest) if highest > lowest else 0.5)

        pitch = (height - _HEAD - _FOOT) / len(SKILLS)
        for row, skill in enumerate(SKILLS):
            self._draw_row(verdict, skill, top=_HEAD + row * pitch, height=pitch, width=width)
        self._words((_LABEL_WIDTH + _LOST_WIDTH / 2, _HEAD / 2), "lost", look.MUTED)
        self._draw_text((0, 2), "Click to watch", look.MUTED)
        self._draw_text((0, height - _FOOT + 2), verdict.unit.capitalize(), look.MUTED)
        self._draw_limits({limit: x_of(limit.figure) for limit in verdict.limits}, size)
        for figure in {lowest, highest} if figures and not verdict.limits else ():
            self._words((x_of(figure), height - _FOOT / 2), _figure_words(figure), look.MUTED)
        self._dots = []
        for run in verdict.runs:
            # Dots are scattered by their seed, so that runs with the same figure do not hide each other.
            lane = run.bot_seed % _LANES - _LANES // 2
            y = _HEAD + (SKILLS.index(run.skill) + 0.5) * pitch + lane * min(_LANE_PITCH, pitch / (_LANES + 2))
            apart = _LABEL_WIDTH + 2 * DOT + (run.bot_seed * (2 * DOT + 1)) % (_LOST_WIDTH - 3 * DOT)
            self._draw_dot((apart if run.figure is None else x_of(run.figure), y), run, is_watched=run == watched)

    def _draw_row(self, verdict: Verdict, skill: str, *, top: float, height: float, width: int) -> None:
        runs = [run for run in verdict.runs if run.skill == skill]
        for left, right in ((_LABEL_WIDTH, _LABEL_WIDTH + _LOST_WIDTH), (_LABEL_WIDTH + _LOST_WIDTH + DOT, width)):
            corners = (left, top + 1), (right, top + height - 1)
            dpg.draw_rectangle(*corners, fill=look.INK, color=look.CLEAR, rounding=DOT, parent=self.drawlist)
        words = f"{skill.title()} {sum(run.won for run in runs)} of {len(runs)}"
        self._draw_text((0, top + (height - look.SMALL_TEXT_SIZE) / 2), words, look.TEXT)

    def _draw_limits(self, places: dict[Limit, float], size: tuple[int, int]) -> None:
        width, height = size
        limits = sorted(places, key=places.__getitem__)
        wanted = [places[limit] for limit in limits]
        for x in wanted:
            dpg.draw_line((x, _HEAD - 2), (x, height - _FOOT + 2), color=look.ACCENT, parent=self.drawlist)
        names = [limit.name for limit in limits]
        figures = [_figure_words(limit.figure) for limit in limits]
        for y, labels in ((_HEAD / 2, names), (height - _FOOT / 2, figures)):
            middles = _spread(wanted, [_small_width(label) for label in labels], _LABEL_WIDTH + _LOST_WIDTH, width)
            for x, label in zip(middles, labels, strict=True):
                self._words((x, y), label, look.ACCENT)

    def _draw_dot(self, at: Point, run: BotRun, *, is_watched: bool) -> None:
        self._dots.append((at, run))
        draw_dot(self.drawlist, at, won=run.won)
        if is_watched:
            dpg.draw_circle(at, 2 * DOT, color=look.TEXT, thickness=_RING_WIDTH, parent=self.drawlist)

    def _words(self, middle: Point, words: str, colour: look.Ink) -> None:
        x, y = middle
        self._draw_text((x - _small_width(words) / 2, y - look.SMALL_TEXT_SIZE / 2), words, colour)

    def _draw_text(self, corner: Point, words: str, colour: look.Ink) -> None:
        dpg.draw_text(corner, words, size=look.SMALL_TEXT_SIZE, color=colour, parent=self.drawlist)


def _spread(wanted: list[float], widths: list[float], left: float, right: float) -> list[float]:
    """Middles for labels in a row, each as near to where it is wanted as its neighbours and the ends allow."""
    middles = []
    for x, width in zip(wanted, widths, strict=True):
        middles.append(max(x, left + width / 2))
        left = middles[-1] + width / 2 + look.SPACING
    for place, width in reversed(list(enumerate(widths))):
        middles[place] = min(middles[place], right - width / 2)
        right = middles[place] - width / 2 - look.SPACING
    return middles


def _small_width(words: str) -> float:
    return look.text_width(words) * look.SMALL_TEXT_SIZE / look.TEXT_SIZE


def _figure_words(figure: float) -> str:
    return f"{round(figure, 1):,.10g}"
