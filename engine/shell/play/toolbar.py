"""The top of every game: the level's title, and its buttons."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.art.lettering import width_of
from engine.art.palette import ACCENT
from engine.core.words import phrase, tr
from engine.shell.app import App
from engine.shell.platform.controls import Action
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, text
from engine.shell.widgets.menu import Button, Menu

_ICONS: dict[Action, str] = {"hint": "@hint", "undo": "@undo", "redo": "@redo", "restart": "@retry", "pause": "@pause"}
_TIPS: dict[Action, str] = {
    "hint": phrase("Hint"),
    "undo": phrase("Undo"),
    "redo": phrase("Redo"),
    "restart": phrase("Restart"),
    "pause": phrase("Pause"),
}
_LAST_BUTTON = Rect(left=WIDTH - 60, top=10, width=48, height=44)
_BUTTON_PITCH = 54

_PLATE = Rect(left=12, top=10, width=376, height=44)
"""What the title stands on, at its widest."""
_PADDING = 18
_TITLE_SIZE = 21
_TAG_SIZE = 14
_TAG_GAP = 12
_STRIP_GAP = 8


def toolbar(
    app: App, *, actions: Sequence[Action], act: Callable[[Action], None], enabled: Mapping[str, Callable[[], bool]]
) -> Menu:
    """Buttons at the top right, each with its key as a tip."""
    menu = Menu(app.audio, focus=None)
    for place, action in enumerate(reversed(actions)):
        rect = _LAST_BUTTON.moved(across=-_BUTTON_PITCH * place, down=0)
        tip = tr("{action} ({key})", action=_TIPS[action], key=app.controls.label(action))
        button = Button(action, rect, partial(act, action), icon=_ICONS[action], tip=tip)
        button.enabled = enabled.get(action, button.enabled)
        menu.buttons.append(button)
    return menu


def draw_title(painter: Painter, title: str, *, tag: str) -> None:
    """The title at the top left, with a word on how it is being played."""
    plate = _plate_of(title, tag)
    width = plate.width - 2 * _PADDING - _room_of(tag)
    left = _PLATE.left + _PADDING
    slab(painter, plate, radius=14)
    text(painter, title, left, _PLATE.y - 1, size=_TITLE_SIZE, face="title", align="left", width=width)
    text(painter, tag, left + width + _TAG_GAP, _PLATE.y, size=_TAG_SIZE, colour=ACCENT, face="bold", align="left")


def strip_beside(title: str, *, tag: str, until: float) -> Rect:
    """What is free of the top of the stage, from the title to a point on its right."""
    left = _plate_of(title, tag).right + _STRIP_GAP
    return _PLATE._replace(left=left, width=until - _STRIP_GAP - left)


def _plate_of(title: str, tag: str) -> Rect:
    wanted = width_of(title, "title", _TITLE_SIZE) + 1 + _room_of(tag) + 2 * _PADDING
    return _PLATE._replace(width=min(wanted, _PLATE.width))


def _room_of(tag: str) -> float:
    return width_of(tag, "bold", _TAG_SIZE) + _TAG_GAP if tag else 0
