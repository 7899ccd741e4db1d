"""A new piece or mechanic explains itself at first sight, on a small card that does not stop the game."""

from collections import deque
from typing import NamedTuple

from engine.art.lettering import fitted_lines
from engine.art.palette import ACCENT, PANEL
from engine.core.words import translated
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import clamp, overshoot
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import paragraph, readable, rounded, slab, text

_SECONDS_TO_NOTICE = 3.5
_SECONDS_A_LETTER = 0.05
_SLIDE_SECONDS = 0.25
_SLIDE_DISTANCE = 24
_PADDING = 14
_PICTURE_SIZE = 44
_HEAD_HEIGHT = 60
_TEXT_SIZE = 16
_TALLEST_TEXT = 147
"""Seven lines."""


class Introduction(NamedTuple):
    """Something to explain, in its pack's own words."""

    id: str
    title: str
    about: str
    art: str = ""
    tint: str = ""


class Introductions:
    """Shows them one after another. Each counts as seen once it has been shown."""

    def __init__(self, app: ViewServices) -> None:
        self._app = app
        self._offered: set[str] = set()
        self._waiting: deque[Introduction] = deque()
        self._age = 0.0

    def is_new(self, thing_id: str) -> bool:
        """Whether a thing has been neither offered nor, in an earlier run, seen."""
        return thing_id not in self._offered and thing_id not in self._app.profile.progress.seen

    def offer(self, introduction: Introduction) -> None:
        """Lines something up, unless it is known or has nothing to say."""
        if introduction.about and self.is_new(introduction.id):
            self._offered.add(introduction.id)
            self._waiting.append(introduction)

    def update(self, seconds: float) -> None:
        """Lets time pass."""
        if not self._waiting:
            return
        shown = self._waiting[0]
        if self._age == 0:
            self._app.log(f"explain {shown.title}")
        self._age += seconds
        if self._age > _lasts(shown):
            self._app.profile.first_sight(shown.id)
            self._waiting.popleft()
            self._age = 0.0

    def draw(self, painter: Painter, room: Rect) -> None:
        """Draws the present one at the foot of its room."""
        if not self._waiting or self._age == 0:
            return
        shown = self._waiting[0]
        width = room.width - 2 * _PADDING
        about = translated(shown.about)
        fitted = fitted_lines(about, "text", readable(painter, _TEXT_SIZE), width, _TALLEST_TEXT)
        height = _HEAD_HEIGHT + fitted.height + _PADDING
        slide = _SLIDE_DISTANCE * (1 - overshoot(self._age / _SLIDE_SECONDS))
        alpha = clamp((_lasts(shown) - self._age) / _SLIDE_SECONDS)
        card = Rect(room.left, room.bottom - height + slide, room.width, height)
        slab(painter, card, PANEL, alpha=alpha)
        rounded(painter, card, ACCENT, radius=16, alpha=alpha, line=2)

        left = card.left + _PADDING
        y = card.top + _HEAD_HEIGHT / 2 + 2
        title_left = left + _PICTURE_SIZE + _PADDING / 2 if shown.art else left
        if shown.art:
            picture = painter.sprite(shown.art, _PICTURE_SIZE, tint=shown.tint)
            painter.put(picture, left + _PICTURE_SIZE / 2, y, alpha=alpha)
        room_left = card.right - _PADDING - title_left
        text(
            painter,
            translated(shown.title),
            title_left,
            y,
            size=21,
            colour=ACCENT,
            face="title",
            align="left",
            width=room_left,
            alpha=alpha,
        )
        box = Rect(left, card.top + _HEAD_HEIGHT, width, _TALLEST_TEXT)
        paragraph(painter, about, box, size=_TEXT_SIZE, align="left", alpha=alpha)


def _lasts(introduction: Introduction) -> float:
    return _SECONDS_TO_NOTICE + _SECONDS_A_LETTER * len(translated(introduction.about))
