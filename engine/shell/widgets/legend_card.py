"""The card that explains everything in a level, a page at a time."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from engine.art.palette import ACCENT, INK, MUTED
from engine.core.words import tr, translated
from engine.shell.platform.audio import Audio
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import paragraph, rounded, text
from engine.shell.widgets.cards import Card, Option, centred

_COLUMNS = 2
_MOST_ROWS = 4
_MARGIN = 30
_ENTRY_WIDTH = 540
_ENTRY_HEIGHT = 104
_HEAD = 140
_FOOT = 104
_IDEA_DROP = 80
_IDEA_HEIGHT = 50
_FRAME_SIDE = 84
_PICTURE_SIDE = 68
_SIGN_SIDE = 36
_GAP = 14
_TITLE_HEIGHT = 26


class LegendEntry(NamedTuple):
    """Something to explain, in English or in its pack's own words."""

    title: str
    about: str
    art: str = ""
    tint: str = ""


class LegendCard(Card):
    """The level's idea, and under it a picture and a few words for each entry."""

    def __init__(
        self,
        audio: Audio,
        entries: Sequence[LegendEntry],
        *,
        idea: str,
        dismiss: Callable[[], object],
        show_guide: Callable[[], object] | None,
    ) -> None:
        rows = min(_MOST_ROWS, ceil(len(entries) / _COLUMNS))
        rect = centred(width=2 * _MARGIN + _COLUMNS * _ENTRY_WIDTH, height=_HEAD + rows * _ENTRY_HEIGHT + _FOOT)
        super().__init__(audio, tr("In this level"), rect, dismiss)
        on_a_page = rows * _COLUMNS
        self.pages = [entries[first : first + on_a_page] for first in range(0, len(entries), on_a_page)]
        self.page = 0
        self._idea = idea
        options = [Option("play", tr("Play"), "@play", dismiss)]
        if len(self.pages) > 1:
            options.append(Option("more", tr("More"), "@next", self._turn_page))
        if show_guide:
            options.append(Option("guide", tr("How to play"), "@help", show_guide))
        self.add_row(options, width=200)

    def draw_body(self, painter: Painter) -> None:
        left = self.rect.left + _MARGIN
        idea_box = Rect(left, self.rect.top + _IDEA_DROP, self.rect.width - 2 * _MARGIN, _IDEA_HEIGHT)
        paragraph(painter, translated(self._idea), idea_box, colour=MUTED)
        for place, entry in enumerate(self.pages[self.page]):
            row, column = divmod(place, _COLUMNS)
            top = self.rect.top + _HEAD + row * _ENTRY_HEIGHT
            _draw_entry(painter, entry, Rect(left + column * _ENTRY_WIDTH, top, _ENTRY_WIDTH, _ENTRY_HEIGHT))
        if len(self.pages) > 1:
            count = f"{self.page + 1} / {len(self.pages)}"
            text(painter, count, self.rect.right - _MARGIN, self.buttons[0].rect.y, colour=MUTED, align="right")

    def _turn_page(self) -> None:
        self.page = (self.page + 1) % len(self.pages)


def _draw_entry(painter: Painter, entry: LegendEntry, room: Rect) -> None:
    frame = Rect(room.left, room.top, _FRAME_SIDE, _FRAME_SIDE)
    rounded(painter, frame, INK, radius=16)
    if entry.art:
        painter.put(painter.sprite(entry.art, _PICTURE_SIDE, tint=entry.tint), frame.x, frame.y)
    else:
        painter.put(painter.sprite("@help", _SIGN_SIDE), frame.x, frame.y, colour=MUTED)
    left = frame.right + _GAP
    width = room.right - _GAP - left
    y = room.top + _TITLE_HEIGHT / 2
    text(painter, translated(entry.title), left, y, size=20, colour=ACCENT, face="title", align="left", width=width)
    box = Rect(left, room.top + _TITLE_HEIGHT, width, room.height - _TITLE_HEIGHT - _GAP / 2)
    paragraph(painter, translated(entry.about), box, size=16, align="left")
