"""A screen of the launcher that lists things, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from engine.art.palette import ACCENT, TEXT
from engine.shell.app import App
from engine.shell.platform.controls import Action
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.widgets.menu import Button, Menu

T = TypeVar("T")


def in_pages(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Items, so many to a page."""
    return [items[start : start + size] for start in range(0, len(items), size)]


class Page(Menu, Generic[T]):
    """A title, a way back, and a button for each item of the present page."""

    tint = "#8f7bff"
    title_colour = ACCENT
    back_label = "Back"

    def __init__(self, app: App, title: str, back: Callable[[], object] | None = None) -> None:
        super().__init__(app.audio)
        self.app, self.title, self.back = app, title, back or self.to_launcher
        self.pages: list[Sequence[T]] = [()]
        self.page = 0

    @property
    def items(self) -> Sequence[T]:
        """Those of the present page."""
        return self.pages[self.page]

    @property
    def chosen(self) -> T | None:
        """The item that has the focus."""
        return self.items[self.focus] if self.focus is not None and self.focus < len(self.items) else None

    def button(self, item: T, place: int) -> Button:
        """The button of an item, at a place on its page."""
        raise NotImplementedError

    def lay_out(self, pages: list[Sequence[T]]) -> None:
        """Takes new items, and keeps the page and the focus as far as they go."""
        self.pages = pages or [()]
        self.open_page(min(self.page, len(self.pages) - 1), self.focus or 0)

    def open_page(self, page: int, focus: int) -> None:
        """Shows a page."""
        self.page = page
        self.buttons = [self.button(item, place) for place, item in enumerate(self.items)]
        self.buttons.append(Button(Rect(28, 24, 132, 48), self.back, self.back_label, "@back"))
        for left, by, icon in ((WIDTH - 196, -1, "@back"), (WIDTH - 76, 1, "@next")) * (len(self.pages) > 1):
            there = partial(range(len(self.pages)).__contains__, page + by)
            self.buttons.append(Button(Rect(left, 24, 48, 48), partial(self.turn, by), icon=icon, enabled=there))
        self.focus = min(focus, len(self.buttons) - 1)

    def turn(self, by: int) -> None:
        """Goes to another page."""
        if 0 <= self.page + by < len(self.pages):
            self.open_page(self.page + by, 0)

    def scroll(self, steps: float) -> None:
        self.turn(-1 if steps > 0 else 1)

    def act(self, action: Action) -> None:
        if action == "pause":
            self.back()
        elif action in ("turn-left", "turn-right"):
            self.turn(1 if action == "turn-right" else -1)
        else:
            super().act(action)

    def draw(self, painter: Painter) -> None:
        self.draw_ground(painter)
        text(painter, self.title, WIDTH / 2, 48, 40, self.title_colour, "title", width=640, outline=4)
        if len(self.pages) > 1:
            text(painter, f"{self.page + 1}/{len(self.pages)}", WIDTH - 112, 48, 18, TEXT, "title", outline=3)
        super().draw(painter)

    def draw_ground(self, painter: Painter) -> None:
        """Draws what lies behind the buttons."""
        painter.scene(wallpaper(self.tint))

    def to_launcher(self, game: str = "") -> None:
        """Goes back, with the focus on a game."""
        from engine.shell.screens.launcher import Launcher

        self.app.show(Launcher(self.app, game))
