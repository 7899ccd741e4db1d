"""The card that shows how a run ended: stars, the figure, and a few facts."""

from collections.abc import Sequence

from engine.art.palette import ACCENT, DANGER, GOOD, MUTED
from engine.core.game import Outcome
from engine.core.words import number_text, translated
from engine.shell.platform.audio import Audio
from engine.shell.render.easing import overshoot, smooth
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, paragraph, text
from engine.shell.widgets.cards import Card, Option, centred
from engine.shell.widgets.score_text import unit_text
from schemas.campaign import STARS_A_LEVEL

_WIDTH = 600
_WIDTH_A_BUTTON = 176
_NARROWEST_BUTTON = 150
_BARE_HEIGHT = 400
_COUNTING_SECONDS = 0.7

_STAR_SIZE = 78
_STAR_PITCH = 86
_STAR_TILT = 0.16
_MIDDLE_STAR_RISE = 10
_STAR_GLOW = 150
_STAR_EVERY = 0.3
_STAR_GROWS_IN = 0.25
_SEMITONES_A_STAR = 3

_DETAIL_PITCH = 28
_DETAIL_WIDTH = 340
_WIDEST_VALUE = 220
_DETAIL_GAP = 10
_ADVICE_HEIGHT = 64
_ADVICE_MARGIN = 36
_ADVICE_LIFT = 8

# Down from the top of the card.
_STARS_DROP = 130
_FIGURE_DROP = 208
_UNIT_DROP = 244
_REMARK_DROP = 272
_DETAILS_DROP = 304


class ResultCard(Card):
    """Escape takes its last option."""

    def __init__(self, audio: Audio, *, outcome: Outcome, won: bool, remark: str, options: Sequence[Option]) -> None:
        rect = centred(
            width=max(_WIDTH, _WIDTH_A_BUTTON * len(options) + 40),
            height=_BARE_HEIGHT + _DETAIL_PITCH * len(outcome.details) + (_ADVICE_HEIGHT if outcome.advice else 0),
        )
        super().__init__(audio, translated(outcome.headline), rect, dismiss=options[-1].choose)
        if not won:
            self.title_colour = DANGER
        elif outcome.stars:
            self.title_colour = GOOD
        self.outcome = outcome
        self.remark = remark
        self.add_row(options, width=_NARROWEST_BUTTON)

    def update(self, seconds: float) -> None:
        shown = int(self.age / _STAR_EVERY)
        due = int((self.age + seconds) / _STAR_EVERY)
        if shown < due <= self.outcome.stars:
            self.audio.play("star", semitones=_SEMITONES_A_STAR * (due - 1))
        super().update(seconds)

    def draw_body(self, painter: Painter) -> None:
        self._draw_stars(painter)
        self._draw_figure(painter)
        self._draw_details(painter)
        if self.outcome.advice:
            self._draw_advice(painter)

    def _draw_advice(self, painter: Painter) -> None:
        top = self.rect.top + _DETAILS_DROP + _DETAIL_PITCH * len(self.outcome.details) - _ADVICE_LIFT
        box = Rect(self.rect.left + _ADVICE_MARGIN, top, self.rect.width - 2 * _ADVICE_MARGIN, _ADVICE_HEIGHT)
        paragraph(painter, translated(self.outcome.advice), box, size=17)

    def _draw_stars(self, painter: Painter) -> None:
        for number, x in enumerate(spread(STARS_A_LEVEL, middle=self.rect.x, pitch=_STAR_PITCH)):
            from_middle = number - STARS_A_LEVEL // 2
            y = self.rect.top + _STARS_DROP - (0 if from_middle else _MIDDLE_STAR_RISE)
            angle = _STAR_TILT * from_middle
            painter.put(painter.sprite("@star-empty", _STAR_SIZE), x, y, angle=angle)
            if number < self.outcome.stars:
                grown = overshoot((self.age - _STAR_EVERY * (number + 1)) / _STAR_GROWS_IN)
                painter.glow(x, y, size=_STAR_GLOW * grown, colour=ACCENT, strength=0.3)
                painter.put(painter.sprite("@star", _STAR_SIZE), x, y, scale=grown, angle=angle)

    def _draw_figure(self, painter: Painter) -> None:
        figure = self.outcome.figure
        x = self.rect.x
        top = self.rect.top
        counted = figure if self.age > _COUNTING_SECONDS else int(figure * smooth(self.age / _COUNTING_SECONDS))
        figures(painter, number_text(counted), x, top + _FIGURE_DROP, size=50)
        text(painter, unit_text(figure, self.outcome.unit), x, top + _UNIT_DROP, size=16, colour=MUTED, face="bold")
        text(painter, self.remark, x, top + _REMARK_DROP, size=18, colour=ACCENT, face="bold", width=_WIDTH - 40)

    def _draw_details(self, painter: Painter) -> None:
        left = self.rect.x - _DETAIL_WIDTH / 2
        right = left + _DETAIL_WIDTH
        for row, (label, value) in enumerate(self.outcome.details):
            y = self.rect.top + _DETAILS_DROP + _DETAIL_PITCH * row
            used = text(painter, translated(value), right, y, size=18, face="bold", align="right", width=_WIDEST_VALUE)
            text(
                painter,
                translated(label),
                left,
                y,
                size=18,
                colour=MUTED,
                align="left",
                width=_DETAIL_WIDTH - _DETAIL_GAP - used,
            )
