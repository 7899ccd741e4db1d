"""The part of the HUD that shows a level's goals, the fails that are near, its counters and its timed changes."""

from collections.abc import Callable, Iterator
from functools import partial
from math import sin

from engine.art.lettering import Fitted, fitted_lines, width_of
from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, PANEL, TEXT, Colour, mix, rgb
from engine.core.words import number_text, tr, translated
from engine.rules.standing import ChangeStanding, CounterStanding, CriterionStanding, Standing
from engine.shell.render.easing import clamp, there_and_back
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import caption, figures, gauge, slab, text

_GAP = 6
_PADDING = 14
_ICON_SIZE = 26
_ICON_GAP = 8
_TEXT_SIZE = 16
_LINE_PITCH = 19
_TALLEST_TEXT = 48
"""Two lines, or three small ones."""
_COUNTER_HEIGHT = 44
_COUNTER_SIZE = 24
_COUNTER_TITLE_HEIGHT = 36
_GAUGE_HEIGHT = 8
_GAUGED_HEIGHT = 33
"""Of a row with a gauge, without its lines of text."""
_SWELL = 0.35
_SWELL_SECONDS = 0.3
_REDNESS = 0.25
_PULSE_DEPTH = 0.1
_PULSE_RATE = 6
_MORE_HEIGHT = 26

_Row = tuple[float, Callable[[Painter, Rect], None]]
"""A row's height, and what draws it."""


class RulePanel:
    """A column of rows. The most urgent come first, in case not all of them fit."""

    def __init__(self, standing: Standing) -> None:
        self._standing = standing
        self._now = 0.0
        self._changed_at: dict[str, float] = {}

    def update(self, now: float, standing: Standing | None) -> None:
        """Lets time pass, and takes the game's standing if it is to be shown yet."""
        self._now = now
        if standing is not None:
            for old, new in zip(self._standing.counters, standing.counters, strict=True):
                if old.value != new.value:
                    self._changed_at[new.ref] = now
            self._standing = standing

    def draw(self, painter: Painter, room: Rect) -> None:
        """Draws from the top of its room."""
        rows = list(self._rows(room.width))
        top = room.top
        for number, (height, draw_row) in enumerate(rows):
            left_out = len(rows) - number
            needed = height + _MORE_HEIGHT if left_out > 1 else height
            if number > 0 and top + needed > room.bottom:
                more = tr("and {count} more", count=left_out)
                text(painter, more, room.x, top + _MORE_HEIGHT / 2, size=_TEXT_SIZE, face="bold", outline=2)
                return
            draw_row(painter, Rect(room.left, top, room.width, height))
            top += height + _GAP

    def _rows(self, width: float) -> Iterator[_Row]:
        standing = self._standing
        for goal in standing.goals:
            icon, colour = ("@check", GOOD) if goal.holds else ("", ACCENT)
            yield _criterion_row(goal, width, icon=icon, colour=colour, ground=PANEL)
        redness = _REDNESS + _PULSE_DEPTH * sin(_PULSE_RATE * self._now)
        warning = mix(PANEL, DANGER, round(redness, 1))  # Each shade of a slab is a picture of its own.
        for fail in standing.near_fails:
            yield _criterion_row(fail, width, icon="@warning", colour=DANGER, ground=warning)
        for counter in standing.counters:
            yield _COUNTER_HEIGHT, partial(self._draw_counter, counter)
        for change in standing.changes:
            yield _GAUGED_HEIGHT + _LINE_PITCH, partial(_draw_change, change)

    def _draw_counter(self, shown: CounterStanding, painter: Painter, rect: Rect) -> None:
        counter = shown.counter
        digits = number_text(shown.value)
        left = rect.left + _PADDING
        right = rect.right - _PADDING
        y = rect.y - 1
        slab(painter, rect, radius=14)
        if counter.art:
            painter.put(painter.sprite(counter.art, _ICON_SIZE, tint=counter.tint), left + _ICON_SIZE / 2, y)
            left += _ICON_SIZE + _ICON_GAP
        room = right - left - width_of(digits, "title", _COUNTER_SIZE) - _ICON_GAP
        box = Rect(left, y - _COUNTER_TITLE_HEIGHT / 2, room, _COUNTER_TITLE_HEIGHT)
        caption(painter, translated(counter.title), box, size=_TEXT_SIZE, colour=MUTED, face="bold", align="left")
        since = self._now - self._changed_at.get(shown.ref, -_SWELL_SECONDS)
        scale = 1 + _SWELL * there_and_back(clamp(since / _SWELL_SECONDS))
        figures(painter, digits, right, y, size=_COUNTER_SIZE, colour=rgb(counter.tint), align="right", scale=scale)


def _criterion_row(criterion: CriterionStanding, width: float, *, icon: str, colour: Colour, ground: Colour) -> _Row:
    """An icon takes the place of its tally."""
    tally = translated(criterion.tally)
    note_width = _ICON_SIZE if icon else width_of(tally, "title", _TEXT_SIZE)
    room = width - 2 * _PADDING - note_width - (_ICON_GAP if note_width else 0)
    lines = fitted_lines(translated(criterion.text), "bold", _TEXT_SIZE, room, _TALLEST_TEXT)

    def draw(painter: Painter, rect: Rect) -> None:
        _draw_gauged(painter, rect, lines=lines, share=criterion.share, colour=colour, ground=ground)
        right = rect.right - _PADDING
        y = _first_line(rect)
        if icon:
            painter.put(painter.sprite(icon, 20), right - _ICON_SIZE / 2, y, colour=colour)
        else:
            figures(painter, tally, right, y, size=_TEXT_SIZE, colour=colour, align="right")

    return _GAUGED_HEIGHT + _pitch_of(lines) * len(lines.lines), draw


def _draw_change(change: ChangeStanding, painter: Painter, rect: Rect) -> None:
    time_left = translated(change.time_left)
    room = rect.width - 2 * _PADDING - width_of(time_left, "title", _TEXT_SIZE) - _ICON_GAP
    lines = fitted_lines(translated(change.title), "bold", _TEXT_SIZE, room, _LINE_PITCH)
    _draw_gauged(painter, rect, lines=lines, share=change.share_left, colour=TEXT, ground=PANEL)
    figures(painter, time_left, rect.right - _PADDING, _first_line(rect), size=_TEXT_SIZE, align="right")


def _draw_gauged(painter: Painter, rect: Rect, *, lines: Fitted, share: float, colour: Colour, ground: Colour) -> None:
    left = rect.left + _PADDING
    slab(painter, rect, ground, radius=14)
    for number, line in enumerate(lines.lines):
        y = _first_line(rect) + _pitch_of(lines) * number
        text(painter, line, left, y, size=lines.size, face="bold", align="left")
    bar = Rect(left, rect.bottom - _PADDING - _GAUGE_HEIGHT + 2, rect.width - 2 * _PADDING, _GAUGE_HEIGHT)
    gauge(painter, bar, share=share, colour=colour)


def _pitch_of(lines: Fitted) -> float:
    return round(_LINE_PITCH * lines.size / _TEXT_SIZE)


def _first_line(rect: Rect) -> float:
    return rect.top + _PADDING + 4
