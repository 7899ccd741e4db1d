"""Below a campaign: how many of its levels can be won, and how hard each is."""

from itertools import groupby
from statistics import mean

import dearpygui.dearpygui as dpg

from editor.model.campaign_edits import Chapters, Stop
from editor.model.judging import Verdict
from editor.model.operations import title_of
from editor.panels.result_dots import DOT, LINE_WIDTH, draw_dot
from editor.scale import px
from editor.state.context import Context
from editor.widgets import look
from editor.widgets.pointer import pointer_in
from engine.packs.names import Key
from schemas.faults import counted

_PADDING = px(18)
_HEADLINE_HEIGHT = px(38)
_AXIS_WIDTH = px(30)
_FOOT = px(18)
_HEAD = px(8)
_HARDEST = 100


def headline_for(*, levels: int, judged: int, won: int) -> tuple[str, look.Ink]:
    """Until every level has been judged, a count of those that can be won would read as a verdict on the rest."""
    of_all = f"of {counted(levels, 'level')}"
    failed = judged - won
    if judged < levels and failed:
        return f"{judged} {of_all} judged, {failed} not won", look.DANGER
    if judged < levels:
        return f"{judged} {of_all} judged", look.MUTED
    if failed:
        return f"{won} {of_all} can be won", look.DANGER
    return f"{won} {of_all} can be won", look.GOOD if levels else look.MUTED


class CurvePanel:
    """A point for each level, and a line across each chapter at its mean. A click on a level's column opens it."""

    def __init__(self, context: Context) -> None:
        self._context = context
        with dpg.child_window(no_scrollbar=True, show=False) as self.panel:
            with dpg.group(horizontal=True):
                self._headline = dpg.add_text("")
                self._note = dpg.add_text("", color=look.MUTED)
            self._drawlist = dpg.add_drawlist(_AXIS_WIDTH, _FOOT)
        dpg.bind_item_font(self._headline, "title")
        self._chapters: Chapters | None = None
        self._stops: list[tuple[Stop, Key]] = []
        self._size = (0, 0)
        self._shown_changes: int | None = None
        self._progress = ""

    def show(self, chapters: Chapters | None, width: int, height: int) -> None:
        """Turns to a campaign, or hides."""
        self._chapters = chapters
        self._stops = [(stop, key) for stop, key in chapters.stops().items() if key] if chapters else []
        self._size = width - _PADDING, max(2 * _FOOT, height - _PADDING - _HEADLINE_HEIGHT)
        self._shown_changes = None
        dpg.configure_item(self.panel, show=chapters is not None, width=width)

    def carry_on(self) -> None:
        """Draws the verdicts that have come."""
        ratings = self._context.ratings
        if self._chapters and self._shown_changes != ratings.changes:
            self._shown_changes = ratings.changes
            verdicts = [ratings.verdicts.get(key.ref) for _, key in self._stops]
            self._sum_up(verdicts)
            self._draw(self._chapters, verdicts)

    def follow_mouse(self) -> None:
        """Names the level under the pointer, and opens it at a click."""
        key = self._level_under_pointer()
        dpg.set_value(self._note, title_of(self._context.work, key) if key else self._progress)
        if key and dpg.is_mouse_button_clicked(dpg.mvMouseButton_Left):
            self._context.selection.choose(key)

    @property
    def _pitch(self) -> float:
        width, _ = self._size
        return (width - _AXIS_WIDTH) / max(1, len(self._stops))

    def _level_under_pointer(self) -> Key | None:
        if not self._stops or not dpg.is_item_hovered(self._drawlist):
            return None
        x, _ = pointer_in(self._drawlist)
        place = int((x - _AXIS_WIDTH) // self._pitch)
        key = self._stops[place][1] if 0 <= place < len(self._stops) else None
        return key if key and self._context.work.table(key) else None

    def _sum_up(self, verdicts: list[Verdict | None]) -> None:
        known = [verdict for verdict in verdicts if verdict]
        won = sum(bool(verdict.good) for verdict in known)
        headline, colour = headline_for(levels=len(verdicts), judged=len(known), won=won)
        dpg.configure_item(self._headline, default_value=headline, color=colour)
        rated = sum(verdict.is_whole for verdict in known)
        self._progress = "Difficulty, level by level" if rated == len(verdicts) else f"Rating: {rated} done…"
        self._context.status.log(f"campaign {headline}, {rated} rated")

    def _draw(self, chapters: Chapters, verdicts: list[Verdict | None]) -> None:
        width, height = self._size
        parent = self._drawlist
        dpg.delete_item(parent, children_only=True)
        dpg.configure_item(parent, width=width, height=height)
        has_room = self._y_of(0) - self._y_of(_HARDEST) >= 2 * look.SMALL_TEXT_SIZE
        for difficulty in (0, _HARDEST // 2, _HARDEST) if has_room else ():
            corner = 0, self._y_of(difficulty) - look.SMALL_TEXT_SIZE / 2
            dpg.draw_text(corner, str(difficulty), size=look.SMALL_TEXT_SIZE, color=look.MUTED, parent=parent)
        for chapter, group in groupby(range(len(self._stops)), key=lambda place: self._stops[place][0].chapter):
            places = list(group)
            self._draw_chapter(chapters.title(chapter), places, [verdicts[place] for place in places])
        dots = [
            (self._point_of(place, verdict), verdict)
            for place, verdict in enumerate(verdicts)
            if verdict and (verdict.difficulty is not None or not verdict.good)
        ]
        dpg.draw_polyline([point for point, _ in dots], color=look.GOOD, thickness=LINE_WIDTH, parent=parent)
        for point, verdict in dots:
            draw_dot(parent, point, won=bool(verdict.good))

    def _draw_chapter(self, title: str, places: list[int], verdicts: list[Verdict | None]) -> None:
        parent = self._drawlist
        left = self._x_of(places[0]) + 1
        right = self._x_of(places[-1] + 1) - 1
        dpg.draw_rectangle(
            (left, 0), (right, self._y_of(0)), fill=look.INK, color=look.CLEAR, rounding=DOT, parent=parent
        )
        label = look.cut_short(title, round(right - left))
        dpg.draw_text((left, self._y_of(0) + 2), label, size=look.SMALL_TEXT_SIZE, color=look.MUTED, parent=parent)
        if difficulties := [verdict.difficulty for verdict in verdicts if verdict and verdict.difficulty is not None]:
            y = self._y_of(mean(difficulties))
            dpg.draw_line((left, y), (right, y), color=look.ACCENT, parent=parent)

    def _point_of(self, place: int, verdict: Verdict) -> tuple[float, float]:
        """In the middle of its column. A level that has no difficulty, as it cannot be won, is at the top."""
        difficulty = _HARDEST if verdict.difficulty is None else verdict.difficulty
        return self._x_of(place + 0.5), self._y_of(difficulty)

    def _x_of(self, place: float) -> float:
        return _AXIS_WIDTH + place * self._pitch

    def _y_of(self, difficulty: float) -> float:
        _, height = self._size
        return _HEAD + (height - _HEAD - _FOOT) * (1 - difficulty / _HARDEST)
