"""An achievement's medal, and the banner that announces one."""

from collections import deque
from typing import TYPE_CHECKING

from engine.art.palette import ACCENT, INK, MUTED, PANEL, RAISED, WHITE, mix, rgb
from engine.core.words import tr, translated
from engine.shell.render.easing import clamp, overshoot
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, text

if TYPE_CHECKING:
    from schemas.achievements import BaseAchievement

_ART_SHARE = 0.56
_DISC_RISE = 0.06
"""The disc of `@medal` lies this far above its middle, as a share of its size."""
_UNEARNED_ART = mix(INK, WHITE, 0.45)

_BANNER = Rect(left=20, top=16, width=400, height=80)
_BANNER_SECONDS = 4.0
_SLIDE_SECONDS = 0.35
_MEDAL_SIZE = 72
_MEDAL_INSET = 46
_WORDS_INSET = 92
_WORDS_MARGIN = 14
_LINE_OFFSET = 15


def draw_medal(painter: Painter, achievement: "BaseAchievement", rect: Rect, *, earned: bool) -> None:
    """One that is still to be earned is dull."""
    size = rect.height
    painter.put(painter.sprite("@medal", size), rect.x, rect.y, colour=rgb(achievement.tint) if earned else RAISED)
    art = painter.sprite(achievement.art or "@star", size * _ART_SHARE)
    painter.put(art, rect.x, rect.y - size * _DISC_RISE, colour=WHITE if earned else _UNEARNED_ART)


class MedalBanner:
    """Shows newly earned achievements over any screen, one after another."""

    def __init__(self) -> None:
        self.waiting: deque[BaseAchievement] = deque()
        self._age = 0.0

    def update(self, seconds: float) -> None:
        """Lets time pass."""
        if self.waiting:
            self._age += seconds
            if self._age > _BANNER_SECONDS:
                self.waiting.popleft()
                self._age = 0.0

    def draw(self, painter: Painter) -> None:
        """It drops in from the top, and goes back there."""
        if not self.waiting:
            return
        achievement = self.waiting[0]
        shown = overshoot(self._age / _SLIDE_SECONDS) * clamp((_BANNER_SECONDS - self._age) / _SLIDE_SECONDS)
        rect = _BANNER.moved(across=0, down=-_BANNER.bottom * (1 - shown))
        slab(painter, rect, PANEL, radius=20)
        medal = Rect.around(rect.left + _MEDAL_INSET, rect.y, _MEDAL_SIZE, _MEDAL_SIZE)
        draw_medal(painter, achievement, medal, earned=True)
        left = rect.left + _WORDS_INSET
        room = rect.right - left - _WORDS_MARGIN
        heading = tr("Achievement earned")
        text(
            painter, heading, left, rect.y - _LINE_OFFSET, size=15, colour=MUTED, face="bold", align="left", width=room
        )
        title = translated(achievement.title)
        text(
            painter, title, left, rect.y + _LINE_OFFSET, size=24, colour=ACCENT, face="title", align="left", width=room
        )
