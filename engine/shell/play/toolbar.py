"""The top of every game: the level's title, and its buttons."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.art.lettering import width_of
from engine.art.palette import ACCENT, TEXT
from engine.shell.app import App
from engine.shell.platform.controls import Action
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, text
from engine.shell.widgets.menu import Button, Menu

_ICONS: dict[Action, str] = {"hint": "@hint", "undo": "@undo", "redo": "@redo", "restart": "@retry", "pause": "@pause"}


def toolbar(
    app: App, actions: Sequence[Action], act: Callable[[Action], None], able: Mapping[str, Callable[[], bool]]
) -> Menu:
    """Buttons at the top right, each with its key as a tip."""
    menu = Menu(app.audio, focus=None)
    for place, action in enumerate(reversed(actions)):
        tip = f"{action.title()} ({app.controls.label(action)})"
        button = Button(Rect(WIDTH - 60 - 54 * place, 10, 48, 44), partial(act, action), icon=_ICONS[action], tip=tip)
        button.enabled = able.get(action, button.enabled)
        menu.buttons.append(button)
    return menu


def draw_title(painter: Painter, title: str, tag: str) -> None:
    """The title at the top left, with a word on how it is being played."""
    room = width_of(tag, "bold", 14) + 12 if tag else 0
    width = min(width_of(title, "title", 21) + 1, 340 - room)
    slab(painter, Rect(12, 10, width + room + 36, 44), radius=14)
    text(painter, title, 30, 31, 21, TEXT, "title", "left", width)
    text(painter, tag, 42 + width, 32, 14, ACCENT, "bold", "left")
