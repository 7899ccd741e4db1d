"""What the screens that list things share: a title, a way back, and a page of buttons at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from engine.art.palette import ACCENT
from engine.core.words import phrase, tr, translated
from engine.shell.app import App
from engine.shell.platform.controls import Action
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.widgets.menu import Button, Menu

T = TypeVar("T")

SHELL_TINT = "#8f7bff"
_BACK = Rect(left=28, top=24, width=132, height=48)
_PREVIOUS = Rect(left=WIDTH - 196, top=24, width=48, height=48)
_NEXT = Rect(left=WIDTH - 76, top=24, width=48, height=48)
_TITLE_WIDTH = 640


def in_pages(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Items, so many to a page."""
    return [items[start : start + size] for start in range(0, len(items), size)]


class PagedScreen(Menu, ABC, Generic[T]):
    """Its first buttons are those of the present page's items, in their order."""

    tint = SHELL_TINT
    title_colour = ACCENT
    back_label = phrase("Back")

    def __init__(self, app: App, title: str, back: Callable[[], object] | None = None) -> None:
        super().__init__(app.audio)
        self.app = app
        self.title = title
        self.back = back or app.go.to_launcher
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

    @abstractmethod
    def button(self, item: T, place: int) -> Button:
        """The button of an item, at a place on its page."""

    def lay_out(self, pages: list[Sequence[T]]) -> None:
        """Takes new items, and keeps the page and the focus as far as they go."""
        self.pages = pages or [()]
        self.open_page(min(self.page, len(self.pages) - 1), focus=self.focus or 0)

    def open_page(self, page: int, focus: int) -> None:
        """Shows a page."""
        self.page = page
        self.buttons = [self.button(item, place) for place, item in enumerate(self.items)]
        self.buttons.append(Button("back", _BACK, self.back, label=tr(self.back_label), icon="@back"))
        if len(self.pages) > 1:
            self.buttons.append(self._turning_button("previous-page", _PREVIOUS, icon="@back", by=-1))
            self.buttons.append(self._turning_button("next-page", _NEXT, icon="@next", by=1))
        self.focus = min(focus, len(self.buttons) - 1)

    def turn(self, by: int) -> None:
        """Goes to another page, if it is there."""
        if self._can_turn(by):
            self.open_page(self.page + by, focus=0)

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
        y = _BACK.y
        colour = self.title_colour
        text(
            painter,
            translated(self.title),
            WIDTH / 2,
            y,
            size=40,
            colour=colour,
            face="title",
            width=_TITLE_WIDTH,
            outline=4,
        )
        if len(self.pages) > 1:
            between_arrows = (_PREVIOUS.x + _NEXT.x) / 2
            text(painter, f"{self.page + 1}/{len(self.pages)}", between_arrows, y, size=18, face="title", outline=3)
        super().draw(painter)

    def draw_ground(self, painter: Painter) -> None:
        """Draws what lies behind the buttons."""
        painter.scene(wallpaper(self.tint))

    def _can_turn(self, by: int) -> bool:
        return 0 <= self.page + by < len(self.pages)

    def _turning_button(self, button_id: str, rect: Rect, *, icon: str, by: int) -> Button:
        return Button(button_id, rect, partial(self.turn, by), icon=icon, enabled=partial(self._can_turn, by))
