"""The cards of high scores: the table, and putting a name to a run."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.art.palette import ACCENT, INK, MUTED, RAISED, TEXT
from engine.core.game import TICKS, clock_text
from engine.core.scores import KEPT, Score
from engine.core.words import tr
from engine.shell.platform.audio import Audio
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, text
from engine.shell.widgets.cards import Card, Option, centred
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_text import score_text

_ROW_PITCH = 54
_TABLE = centred(width=1000, height=200 + _ROW_PITCH * KEPT)
_FIRST_ROW = Rect(left=_TABLE.left + 30, top=_TABLE.top + 92, width=940, height=46)
_RANK_X = _FIRST_ROW.left + 26
_NAME_LEFT = _FIRST_ROW.left + 54
_ASSISTED_X = _FIRST_ROW.left + 350
_SCORE_RIGHT = _FIRST_ROW.left + 655
_TIME_RIGHT = _FIRST_ROW.left + 740
_NOTE_WIDTH = _FIRST_ROW.width - 110
_DATE_RIGHT = _FIRST_ROW.right - 58
_WATCH_X = _FIRST_ROW.right - 28

_NAME_CARD = centred(width=480, height=300)
_FIELD = Rect.around(_NAME_CARD.x, _NAME_CARD.top + 154, width=380, height=54)
_PROMPT_Y = _FIELD.top - 22
_CARET_GAP = 4
_CARET_SHOWS = 0.6
"""Of each second."""
_LONGEST_NAME = 16
_BACKSPACE = "\b"


class ScoresCard(Card):
    """A level's best runs. Choosing one watches it."""

    def __init__(
        self, audio: Audio, scores: Sequence[Score], *, watch: Callable[[Score], None], dismiss: Callable[[], object]
    ) -> None:
        super().__init__(audio, tr("High scores"), _TABLE, dismiss)
        self._filled = min(len(scores), KEPT)
        self.add_row([Option("back", tr("Back"), "@back", dismiss)])
        for place, score in enumerate(scores[:KEPT]):
            face = partial(_draw_score, place, score)
            self.buttons.append(Button(score.replay, _row(place), partial(watch, score), face=face))
        self.focus_on(scores[0].replay if scores else "back")

    def draw_body(self, painter: Painter) -> None:
        for place in range(self._filled, KEPT):
            rect = _row(place)
            rounded(painter, rect, INK, radius=14, alpha=0.45)
            text(painter, str(place + 1), _RANK_X, rect.y, size=21, colour=RAISED, face="title")
            if place == 0:
                words = tr("Your best runs are kept here, and can be watched")
                text(painter, words, rect.x, rect.y, size=18, colour=MUTED, width=_NOTE_WIDTH)


def _row(place: int) -> Rect:
    return _FIRST_ROW.moved(across=0, down=_ROW_PITCH * place)


def _draw_score(place: int, score: Score, painter: Painter, rect: Rect) -> None:
    y = rect.y - 1
    result = score_text(score.figure, score.unit)
    slab(painter, rect, RAISED, radius=14)
    text(painter, str(place + 1), _RANK_X, y, size=21, colour=ACCENT, face="title")
    text(painter, score.name, _NAME_LEFT, y, size=20, face="title", align="left", width=215)
    if score.assisted:
        text(painter, tr("Assisted"), _ASSISTED_X, y, size=16, colour=ACCENT, face="bold", width=150)
    text(painter, result, _SCORE_RIGHT, y, size=18, face="bold", align="right", width=225)
    time_is_the_score = abs(score.figure - score.seconds) <= 0.1
    if score.seconds and not time_is_the_score:
        text(painter, clock_text(score.seconds * TICKS), _TIME_RIGHT, y, size=18, colour=MUTED, align="right")
    text(painter, score.date, _DATE_RIGHT, y, size=18, colour=MUTED, align="right", width=132)
    painter.put(painter.sprite("@play", 22), _WATCH_X, y, colour=ACCENT)


class NameCard(Card):
    """Asks for a name. The last one given is offered, and typing replaces it."""

    typing = True
    wary = True

    def __init__(self, audio: Audio, *, title: str, name: str, done: Callable[[str], None]) -> None:
        super().__init__(audio, title, _NAME_CARD, dismiss=lambda: done(self.name.strip() or name))
        self.name = name
        self._untouched = True
        self.add_row([Option("keep", tr("Keep"), "@check", self.dismiss)])

    def type(self, letters: str) -> None:
        if not letters.isprintable() and letters != _BACKSPACE:
            return
        if self._untouched:
            self.name = ""
            self._untouched = False
        if letters == _BACKSPACE:
            self.name = self.name[:-1]
        else:
            self.name = (self.name + letters)[:_LONGEST_NAME]

    def draw_body(self, painter: Painter) -> None:
        text(painter, tr("Type your name"), _FIELD.x, _PROMPT_Y, size=17, colour=MUTED, width=_FIELD.width)
        rounded(painter, _FIELD, INK, radius=12)
        colour = ACCENT if self._untouched else TEXT
        width = text(painter, self.name, _FIELD.x, _FIELD.y, size=26, colour=colour, face="title", width=350)
        if self.age % 1 < _CARET_SHOWS:
            painter.fill(Rect.around(_FIELD.x + width / 2 + _CARET_GAP, _FIELD.y, width=2, height=28), TEXT)
