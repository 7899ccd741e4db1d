"""The card that shows how to play, in pictures."""

from collections.abc import Callable

from engine.art.palette import ACCENT, INK
from engine.core.words import tr, translated
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import Controls
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import paragraph, rounded, text
from engine.shell.widgets.cards import Card, Option, centred
from schemas.common import Guide

_HEIGHT = 504
_NARROWEST = 520
_MARGIN = 22
_STEP_PITCH = 276
_TEXT_WIDTH = 256
_LONE_TEXT_WIDTH = 440
_TEXT_HEIGHT = 110
_PICTURE_SIZE = (240, 150)
_FRAME_SIZE = (260, 166)

# Down from the top of the card.
_PICTURE_DROP = 177
_HEADING_DROP = 286
_TEXT_DROP = 306


class GuideCard(Card):
    """A guide's steps, side by side, naming the player's own keys."""

    def __init__(self, audio: Audio, controls: Controls, guide: Guide, dismiss: Callable[[], object]) -> None:
        width = max(_NARROWEST, 2 * _MARGIN + _STEP_PITCH * len(guide.steps))
        super().__init__(audio, translated(guide.title), centred(width=width, height=_HEIGHT), dismiss)
        self.steps = [
            step.model_copy(update={"title": translated(step.title), "text": controls.spelt_out(translated(step.text))})
            for step in guide.steps
        ]
        self.add_row([Option("play", tr("Play"), "@play", dismiss)], width=200)

    def draw_body(self, painter: Painter) -> None:
        top = self.rect.top
        width = _TEXT_WIDTH if len(self.steps) > 1 else _LONE_TEXT_WIDTH
        middles = spread(len(self.steps), middle=self.rect.x, pitch=_STEP_PITCH)
        for x, step in zip(middles, self.steps, strict=True):
            frame = Rect.around(x, top + _PICTURE_DROP, *_FRAME_SIZE)
            rounded(painter, frame, INK, radius=16)
            if step.art:
                painter.put(painter.sprite(step.art, *_PICTURE_SIZE), frame.x, frame.y)
            text(painter, step.title, x, top + _HEADING_DROP, size=21, colour=ACCENT, face="title", width=width)
            paragraph(painter, step.text, Rect(x - width / 2, top + _TEXT_DROP, width, _TEXT_HEIGHT))
