"""A screen of the launcher that lists things, a page at a time."""

from collections.abc import Callable
from functools import partial

from engine.art.palette import ACCENT, TEXT
from engine.shell.app import App
from engine.shell.controls import Action
from engine.shell.layout import WIDTH, Rect
from engine.shell.menu import Button, Menu
from engine.shell.painter import Painter
from engine.shell.shapes import text
from engine.shell.wallpaper import wallpaper


class Page(Menu):
    """A title, a way back, and a button for each item of the present page."""

    def __init__(self, app: App, title: str, back: Callable[[], object] | None = None) -> None:
        super().__init__(app.audio)
        self.app, self.title, self.back = app, title, back or self._to_launcher
        self._page = self._count = 0
        self._size = 1

    @property
    def chosen(self) -> int | None:
        """Which item has the focus."""
        index = self._page * self._size + (self.focus or 0)
        return index if (self.focus or 0) < self._size and index < self._count else None

    def item(self, index: int, place: int) -> Button:
        """The button of an item, at a place on its page."""
        raise NotImplementedError

    def lay_out(self, count: int, size: int) -> None:
        """Makes the buttons for `count` items, `size` to a page."""
        self._count, self._size, self._page = count, size, min(self._page, max(0, count - 1) // size)
        first = self._page * size
        self.buttons = [self.item(index, index - first) for index in range(first, min(count, first + size))]
        self.buttons.append(Button(Rect(28, 24, 132, 48), self.back, "Back", "@back"))
        for left, by, icon in ((WIDTH - 196, -1, "@back"), (WIDTH - 76, 1, "@next")) * (count > size):
            self.buttons.append(Button(Rect(left, 24, 48, 48), partial(self.scroll, -by), icon=icon))
        self.focus = min(self.focus or 0, len(self.buttons) - 1)

    def scroll(self, steps: float) -> None:
        self._page = max(0, self._page + (-1 if steps > 0 else 1))
        self.lay_out(self._count, self._size)

    def act(self, action: Action) -> None:
        if action == "pause":
            self.back()
        elif action in ("turn-left", "turn-right"):
            self.scroll(1 if action == "turn-left" else -1)
        else:
            super().act(action)

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper("#8f7bff"))
        text(painter, self.title, WIDTH / 2, 48, 40, ACCENT, "title", outline=4)
        if self._count > self._size:
            text(painter, f"{self._page + 1}/{-(-self._count // self._size)}", WIDTH - 112, 48, 18, TEXT, "title")
        super().draw(painter)

    def _to_launcher(self) -> None:
        from engine.shell.launcher import Launcher

        self.app.show(Launcher(self.app))
