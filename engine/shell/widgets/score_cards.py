"""The cards of high scores: the table, and putting a name to a run."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.art.palette import ACCENT, INK, MUTED, RAISED, TEXT
from engine.core.game import TICKS, clock_text
from engine.core.scores import KEPT, Score
from engine.shell.platform.audio import Audio
from engine.shell.render.layout import HEIGHT, WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, text
from engine.shell.widgets.cards import Card, figure_text, unit_text
from engine.shell.widgets.menu import Button

_LONGEST_NAME = 16


class ScoresCard(Card):
    """A level's best runs. Choosing one watches it."""

    def __init__(
        self, audio: Audio, scores: Sequence[Score], watch: Callable[[Score], None], dismiss: Callable[[], object]
    ) -> None:
        super().__init__(audio, "High scores", Rect.around(WIDTH / 2, HEIGHT / 2, 800, 200 + 54 * KEPT), dismiss)
        self.add_row([("Back", "@back", dismiss)])
        for place, score in enumerate(scores[:KEPT]):
            self.buttons.append(
                Button(self._place(place), partial(watch, score), face=partial(self._row, place, score))
            )
        self.focus = min(1, len(scores))

    def draw_body(self, painter: Painter) -> None:
        for place in range(len(self.buttons) - 1, KEPT):
            rounded(painter, rect := self._place(place), INK, 14, 0.45)
            text(painter, str(place + 1), rect.left + 26, rect.y, 21, RAISED, "title")
            words = "Your best runs are kept here, and can be watched" * (not place)
            text(painter, words, rect.x, rect.y, 18, MUTED)

    def _place(self, place: int) -> Rect:
        return Rect(self.rect.left + 30, self.rect.top + 92 + 54 * place, 740, 46)

    def _row(self, place: int, score: Score, painter: Painter, rect: Rect) -> None:
        slab(painter, rect, RAISED, 14)
        y, took = (
            rect.y - 1,
            clock_text(score.seconds * TICKS) if score.seconds and abs(score.figure - score.seconds) > 0.1 else "",
        )
        text(painter, str(place + 1), rect.left + 26, y, 21, ACCENT, "title")
        text(painter, score.name, rect.left + 54, y, 20, TEXT, "title", "left", 210)
        text(
            painter,
            f"{figure_text(score.figure)} {unit_text(score.figure, score.unit)}",
            rect.left + 460,
            y,
            18,
            TEXT,
            "bold",
            "right",
            190,
        )
        text(painter, took, rect.left + 545, y, 18, MUTED, align="right")
        text(painter, score.date, rect.right - 58, y, 18, MUTED, align="right", width=120)
        painter.put(painter.sprite("@play", 22), rect.right - 28, y, colour=ACCENT)


class NameCard(Card):
    """Asks for a name. The last one given is offered, and typing replaces it."""

    typing = wary = True

    def __init__(self, audio: Audio, title: str, name: str, done: Callable[[str], None]) -> None:
        super().__init__(
            audio, title, Rect.around(WIDTH / 2, HEIGHT / 2, 480, 300), lambda: done(self.name.strip() or name)
        )
        self.name, self._untouched = name, True
        self.add_row([("Keep", "@check", self.dismiss)])

    def type(self, letters: str) -> None:
        if letters.isprintable() or letters == "\b":
            name = "" if self._untouched else self.name
            self.name, self._untouched = (name[:-1] if letters == "\b" else name + letters)[:_LONGEST_NAME], False

    def draw_body(self, painter: Painter) -> None:
        field = Rect.around(self.rect.x, self.rect.top + 154, 380, 54)
        text(painter, "Type your name", field.x, field.top - 22, 17, MUTED)
        rounded(painter, field, INK, 12)
        width = text(painter, self.name, field.x, field.y, 26, ACCENT if self._untouched else TEXT, "title", width=350)
        painter.fill(Rect.around(field.x + width / 2 + 4, field.y, 2, 28), TEXT, float(self.age % 1 < 0.6))
