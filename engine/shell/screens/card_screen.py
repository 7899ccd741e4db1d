"""A card that stands over a menu until it is answered."""

from engine.shell.platform.controls import Action, Click
from engine.shell.platform.screen import Screen
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from engine.shell.widgets.cards import Card


class CardScreen(Screen):
    """The card takes all input. Each of its choices must lead to another screen."""

    def __init__(self, card: Card, *, over: Screen) -> None:
        self.card = card
        self.typing = card.typing
        self._beneath = over

    def update(self, seconds: float) -> None:
        self.card.update(seconds)

    def draw(self, painter: Painter) -> None:
        self._beneath.draw(painter)
        self.card.draw(painter)

    def point(self, at: Point) -> None:
        self.card.point(at)

    def press(self, at: Point, click: Click) -> None:
        self.card.press(at, click)

    def release(self, at: Point, click: Click) -> None:
        self.card.release(at, click)

    def act(self, action: Action) -> None:
        self.card.act(action)

    def type(self, letters: str) -> None:
        self.card.type(letters)
