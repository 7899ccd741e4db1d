"""Which of the layers over a run gets the pointer: an open card, else the toolbar, else the game's view."""

from abc import ABC, abstractmethod
from typing import Any

from engine.shell.platform.controls import Click
from engine.shell.platform.screen import Screen
from engine.shell.play.game_view import GameView
from engine.shell.render.layout import Point
from engine.shell.widgets.cards import Card
from engine.shell.widgets.menu import Menu


class InputLayers(Screen, ABC):
    """A view that is not interactive, as a bot plays it, gets nothing."""

    card: Card | None = None
    toolbar: Menu
    pointer: Point | None = None

    @property
    @abstractmethod
    def view(self) -> GameView[Any]:
        """The lowest layer."""

    def point(self, at: Point) -> None:
        self.pointer = at
        if self.card:
            self.card.point(at)
            return
        self.toolbar.point(at)
        if self.view.interactive:
            self.view.point(at)

    def press(self, at: Point, click: Click) -> None:
        self.point(at)
        if self.card:
            self.card.press(at, click)
        elif self.toolbar.at(at):
            self.toolbar.press(at, click)
        elif self.view.interactive:
            self.view.press(at, click)

    def release(self, at: Point, click: Click) -> None:
        if self.card:
            self.card.release(at, click)
            return
        if self.view.interactive:
            self.view.release(at, click)
        self.toolbar.release(at, click)

    def scroll(self, steps: float) -> None:
        if self.view.interactive:
            self.view.scroll(steps)

    def glide(self, amount: float) -> bool:
        return self.view.interactive and self.view.glide(amount)

    def type(self, letters: str) -> None:
        if self.card:
            self.card.type(letters)
