"""The cards that open over a game: pause, how to play, and the result."""

from collections.abc import Callable, Sequence

from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED, TEXT
from engine.core.game import Outcome
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import Action, Click, Controls
from engine.shell.render.easing import clamp, overshoot, smooth
from engine.shell.render.layout import HEIGHT, STAGE, WIDTH, Point, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, paragraph, rounded, slab, text
from engine.shell.widgets.menu import Button, Menu
from schemas.common import Guide

Option = tuple[str, str, Callable[[], object]]
"""A button's label, its icon, and what it does."""

_STAR_EVERY = 0.3
_LULL, _LONGEST_WAIT = 0.4, 1.5


def figure_text(figure: float) -> str:
    """A score as players read it."""
    return f"{figure:,.0f}" if figure == int(figure) else f"{figure:,.1f}"


def unit_text(figure: float, unit: str) -> str:
    """A unit as it follows a figure: `1 move`, `2 moves`."""
    first, space, rest = unit.partition(" ")
    return first.removesuffix("s") + space + rest if figure == 1 else unit


class Card(Menu):
    """A titled panel with buttons, over a dimmed game. Escape does `dismiss`."""

    dimming = 0.62
    wary = False
    """Whether it opens unasked, and so waits for a lull in input that was meant for something else."""

    def __init__(self, audio: Audio, title: str, rect: Rect, dismiss: Callable[[], object]) -> None:
        super().__init__(audio)
        self.title, self.rect, self.dismiss = title, rect, dismiss
        self.title_colour = TEXT
        self.age = self._jostled = 0.0

    def add_row(self, options: Sequence[Option], width: float = 168) -> None:
        """Puts buttons along its foot. The first is the main one."""
        middles = spread(len(options), self.rect.x, width + 14)
        for x, (label, icon, choose) in zip(middles, options, strict=True):
            rect = Rect.around(x, self.rect.bottom - 54, width, 54)
            self.buttons.append(Button(rect, choose, label, icon, primary=not self.buttons))

    def update(self, seconds: float) -> None:
        self.age += seconds
        super().update(seconds)

    def draw(self, painter: Painter) -> None:
        if self.dimming:
            painter.fill(STAGE, INK, self.dimming * smooth(self.age / 0.15))
        slab(painter, self.rect.grown(-40 * (1 - overshoot(self.age / 0.2))), radius=26, alpha=clamp(self.age / 0.08))
        if self.age > 0.08:
            x, y = self.rect.x, self.rect.top + 50
            text(painter, self.title, x, y, 36, self.title_colour, "title", width=self.rect.width - 50)
            self.draw_body(painter)
            super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        """Draws what is between the title and the buttons."""

    def point(self, at: Point) -> None:
        if not self._waiting:
            super().point(at)

    def press(self, at: Point, click: Click) -> None:
        if self._listens():
            super().press(at, click)

    def act(self, action: Action) -> None:
        if self._listens():
            self.dismiss() if action == "pause" else super().act(action)

    @property
    def _waiting(self) -> bool:
        return self.wary and self.age < min(self._jostled + _LULL, _LONGEST_WAIT)

    def _listens(self) -> bool:
        self.wary, self._jostled = self._waiting, self.age
        return not self.wary


class ListCard(Card):
    """A column of choices, such as the pause menu. Escape takes the first."""

    def __init__(self, audio: Audio, title: str, options: Sequence[Option], x: float = WIDTH / 2) -> None:
        super().__init__(
            audio,
            title,
            Rect.around(x, HEIGHT / 2 + 82 * (x != WIDTH / 2), 380, 116 + 66 * len(options)),
            options[0][2],
        )
        for index, (label, icon, choose) in enumerate(options):
            rect = Rect(self.rect.left + 40, self.rect.top + 96 + 66 * index, 300, 54)
            self.buttons.append(Button(rect, choose, label, icon, primary=not index))


class AwayCard(Card):
    """A small sign that the game has paused while its window is not in use. Any click or key resumes."""

    def __init__(self, audio: Audio, dismiss: Callable[[], object]) -> None:
        super().__init__(audio, "Paused: click to carry on", Rect.around(WIDTH / 2, 88, 320, 46), dismiss)

    def draw(self, painter: Painter) -> None:
        slab(painter, self.rect, ACCENT)
        text(painter, self.title, self.rect.x, self.rect.y - 1, 21, INK, "title")

    def release(self, at: Point, click: Click) -> None:
        self.dismiss()

    def act(self, action: Action) -> None:
        self.dismiss()


class GuideCard(Card):
    """How to play, in pictures."""

    def __init__(self, audio: Audio, controls: Controls, guide: Guide, dismiss: Callable[[], object]) -> None:
        rect = Rect.around(WIDTH / 2, HEIGHT / 2, max(520, 44 + 276 * len(guide.steps)), 486)
        super().__init__(audio, guide.title, rect, dismiss)
        self.steps = [step.model_copy(update={"text": controls.spelt_out(step.text)}) for step in guide.steps]
        self.add_row([("Play", "@play", dismiss)], 200)

    def draw_body(self, painter: Painter) -> None:
        top = self.rect.top + 94
        width = 256 if len(self.steps) > 1 else 440
        for x, step in zip(spread(len(self.steps), self.rect.x, 276), self.steps, strict=True):
            rounded(painter, Rect(x - 130, top, 260, 166), INK, 16)
            if step.art:
                painter.put(painter.sprite(step.art, 240, 150), x, top + 83)
            text(painter, step.title, x, top + 192, 21, ACCENT, "title", width=width)
            paragraph(painter, step.text, Rect(x - width / 2, top + 212, width, 110))


class ResultCard(Card):
    """How a run ended: stars, the figure, and a few facts."""

    def __init__(self, audio: Audio, won: bool, outcome: Outcome, remark: str, options: Sequence[Option]) -> None:
        rect = Rect.around(WIDTH / 2, HEIGHT / 2, 600, 400 + 28 * len(outcome.details))
        super().__init__(audio, outcome.headline, rect, options[-1][2])
        self.title_colour = DANGER if not won else GOOD if outcome.stars else TEXT
        self.outcome, self.remark = outcome, remark
        self.add_row(options)

    def update(self, seconds: float) -> None:
        star = int((self.age + seconds) / _STAR_EVERY)
        if int(self.age / _STAR_EVERY) < star <= self.outcome.stars:
            self.audio.play("star", 3 * star - 3)
        super().update(seconds)

    def draw_body(self, painter: Painter) -> None:
        outcome, x, top = self.outcome, self.rect.x, self.rect.top
        for number, middle in enumerate(spread(3, x, 86)):
            y, angle = top + 130 - 10 * (number == 1), 0.16 * (number - 1)
            painter.put(painter.sprite("@star-empty", 78), middle, y, 1, angle)
            if number < outcome.stars:
                grown = overshoot((self.age - _STAR_EVERY * (number + 1)) / 0.25)
                painter.glow(middle, y, 150 * grown, ACCENT, 0.3)
                painter.put(painter.sprite("@star", 78), middle, y, grown, angle)
        counted = outcome.figure if self.age > 0.7 else int(outcome.figure * smooth(self.age / 0.7))
        figures(painter, figure_text(counted), x, top + 208, 50)
        text(painter, unit_text(outcome.figure, outcome.unit), x, top + 244, 16, MUTED, "bold")
        text(painter, self.remark, x, top + 272, 18, ACCENT, "bold", width=self.rect.width - 40)
        for row, (label, value) in enumerate(outcome.details):
            used = text(painter, value, x + 170, top + 304 + 28 * row, 18, TEXT, "bold", "right", 220)
            text(painter, label, x - 170, top + 304 + 28 * row, 18, MUTED, align="left", width=330 - used)
