"""The panel under a map that tells of one level: its picture, its goals and what earns its stars."""

from collections.abc import Callable

from engine.art.palette import INK, MUTED, rgb
from engine.core.game import GameEntry
from engine.core.level import Level
from engine.core.profile import Record
from engine.core.words import tr, translated
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import paragraph, rounded, slab, text
from engine.shell.widgets.score_text import score_text
from engine.shell.widgets.star_targets import draw_targets

PANEL = Rect(left=28, top=570, width=1224, height=138)
_PICTURE = Rect(left=PANEL.left + 10, top=PANEL.top + 10, width=206, height=116)
_WORDS = Rect(left=_PICTURE.right + 20, top=PANEL.top + 46, width=520, height=58)
_TITLE_Y = PANEL.top + 28
_FOOT_Y = PANEL.bottom - 22
_TARGETS = Rect(left=_WORDS.right + 24, top=PANEL.top + 10, width=434, height=116)


class LevelPanel:
    """`sketch` is that of the level's view."""

    def __init__(
        self,
        level: Level,
        entry: GameEntry,
        *,
        sketch: Callable[[Painter, Level, Rect], None],
        number: int,
        record: Record,
    ) -> None:
        self._level = level
        self._entry = entry
        self._sketch = sketch
        self._number = number
        self._record = record
        self._targets = entry.parts.star_targets(entry.rules(level))

    def draw(self, painter: Painter) -> None:
        """Draws it at `PANEL`."""
        spec = self._level.spec
        record = self._record
        slab(painter, PANEL)
        rounded(painter, _PICTURE, INK, radius=10)
        self._sketch(painter, self._level, _PICTURE)

        title = tr("{number}. {title}", number=self._number, title=translated(spec.title))
        text(painter, title, _WORDS.left, _TITLE_Y, size=25, face="title", align="left", width=_WORDS.width)
        paragraph(painter, translated(spec.about), _WORDS, size=16, align="left")
        game = translated(self._entry.title)
        tint = rgb(self._entry.tint)
        text(painter, game, _WORDS.left, _FOOT_Y, size=15, colour=tint, face="bold", align="left", width=200)
        if record.best is not None:
            best = tr("Best: {score}", score=score_text(record.best, record.unit))
            text(painter, best, _WORDS.right, _FOOT_Y, size=15, colour=MUTED, face="bold", align="right", width=300)
        if self._targets:
            rounded(painter, _TARGETS, INK, radius=12, alpha=0.6)
            draw_targets(painter, self._targets, _TARGETS, earned=record.stars)
