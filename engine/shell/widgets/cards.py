"""Cards: titled panels with buttons, which open over a screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.art.lettering import width_of
from engine.art.palette import ACCENT, INK, TEXT
from engine.core.words import tr
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import Action, Click
from engine.shell.render.easing import clamp, overshoot, smooth
from engine.shell.render.layout import HEIGHT, STAGE, WIDTH, Point, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, text
from engine.shell.widgets.menu import Button, Menu, width_for

_LULL_SECONDS = 0.4
_LONGEST_WAIT = 1.5
_DIMMING_SECONDS = 0.15
_GROWING_SECONDS = 0.2
_FADING_SECONDS = 0.08
_GROWTH = 40
"""How much smaller a card is, on each side, as it appears."""
_TITLE_DROP = 50
_TITLE_MARGIN = 25

_BUTTON_HEIGHT = 54
_ROW_RISE = 54
"""From a card's foot up to the middle of its row of buttons."""
_ROW_GAP = 14
_ROW_MARGIN = 20

_LIST_WIDTH = 380
_LIST_MARGIN = 40
_LIST_HEAD = 96
_LIST_FOOT = 20
_LIST_PITCH = 66
_ASIDE: Point = (214, HEIGHT / 2 + 82)
"""Where a list stands when the game stays in sight beside it."""

_AWAY_SIGN = Rect.around(WIDTH / 2, y=88, width=320, height=46)
_AWAY_SIZE = 21


class Option(NamedTuple):
    """One of a card's choices."""

    id: str
    label: str
    icon: str
    choose: Callable[[], object]

    def button(self, rect: Rect, *, primary: bool) -> Button:
        """The button that offers it."""
        return Button(self.id, rect, self.choose, label=self.label, icon=self.icon, primary=primary)


def centred(*, width: float, height: float) -> Rect:
    """A card's place in the middle of the stage."""
    return Rect.around(WIDTH / 2, HEIGHT / 2, width, height)


class Card(Menu):
    """A titled panel with buttons, over a dimmed game. Escape does `dismiss`."""

    dimming = 0.62
    wary = False
    """Whether it opens unasked, and so waits for a lull in input that was meant for something else."""

    def __init__(self, audio: Audio, title: str, rect: Rect, dismiss: Callable[[], object]) -> None:
        super().__init__(audio)
        self.title = title
        self.title_colour = TEXT
        self.rect = rect
        self.dismiss = dismiss
        self.age = 0.0
        self._last_input = 0.0

    def add_row(self, options: Sequence[Option], width: float = 168) -> None:
        """Puts buttons along its foot. The first is the main one. They widen for long labels, as far as it has room."""
        wanted = max((width_for(option.label, option.icon) for option in options), default=0)
        room = (self.rect.width - 2 * _ROW_MARGIN + _ROW_GAP) / max(1, len(options)) - _ROW_GAP
        width = max(width, round(min(wanted, room)))
        middles = spread(len(options), middle=self.rect.x, pitch=width + _ROW_GAP)
        for x, option in zip(middles, options, strict=True):
            rect = Rect.around(x, self.rect.bottom - _ROW_RISE, width, _BUTTON_HEIGHT)
            self.buttons.append(option.button(rect, primary=not self.buttons))

    def update(self, seconds: float) -> None:
        self.age += seconds
        super().update(seconds)

    def draw(self, painter: Painter) -> None:
        if self.dimming:
            painter.fill(STAGE, INK, alpha=self.dimming * smooth(self.age / _DIMMING_SECONDS))
        still_to_grow = _GROWTH * (1 - overshoot(self.age / _GROWING_SECONDS))
        slab(painter, self.rect.grown(-still_to_grow), radius=26, alpha=clamp(self.age / _FADING_SECONDS))
        if self.age > _FADING_SECONDS:
            y = self.rect.top + _TITLE_DROP
            room = self.rect.width - 2 * _TITLE_MARGIN
            text(painter, self.title, self.rect.x, y, size=36, colour=self.title_colour, face="title", width=room)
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
        if not self._listens():
            return
        if action == "pause":
            self.dismiss()
        else:
            super().act(action)

    @property
    def _waiting(self) -> bool:
        return self.wary and self.age < min(self._last_input + _LULL_SECONDS, _LONGEST_WAIT)

    def _listens(self) -> bool:
        self.wary = self._waiting
        self._last_input = self.age
        return not self.wary


class ListCard(Card):
    """A column of choices, such as the pause menu. Escape takes the first."""

    def __init__(self, audio: Audio, title: str, options: Sequence[Option], *, aside: bool = False) -> None:
        x, y = _ASIDE if aside else (STAGE.x, STAGE.y)
        height = _LIST_HEAD + _LIST_PITCH * len(options) + _LIST_FOOT
        super().__init__(audio, title, Rect.around(x, y, _LIST_WIDTH, height), dismiss=options[0].choose)
        for place, option in enumerate(options):
            rect = Rect(
                left=self.rect.left + _LIST_MARGIN,
                top=self.rect.top + _LIST_HEAD + _LIST_PITCH * place,
                width=_LIST_WIDTH - 2 * _LIST_MARGIN,
                height=_BUTTON_HEIGHT,
            )
            self.buttons.append(option.button(rect, primary=place == 0))


class AwayCard(Card):
    """A small sign that the game has paused while its window is not in use. Any click or key resumes."""

    def __init__(self, audio: Audio, dismiss: Callable[[], object]) -> None:
        title = tr("Paused: click to carry on")
        width = max(_AWAY_SIGN.width, width_of(title, "title", _AWAY_SIZE) + 2 * _TITLE_MARGIN)
        super().__init__(audio, title, Rect.around(_AWAY_SIGN.x, _AWAY_SIGN.y, width, _AWAY_SIGN.height), dismiss)

    def draw(self, painter: Painter) -> None:
        slab(painter, self.rect, ACCENT)
        text(painter, self.title, self.rect.x, self.rect.y - 1, size=_AWAY_SIZE, colour=INK, face="title")

    def release(self, at: Point, click: Click) -> None:
        self.dismiss()

    def act(self, action: Action) -> None:
        self.dismiss()
