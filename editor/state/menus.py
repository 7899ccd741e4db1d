"""What a menu item is. Menus, the toolbar and the keyboard all offer the same ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Shortcut:
    """A key, by Dear PyGui's name for it, and what is held with it. Cmd counts as Ctrl."""

    key: str
    ctrl: bool = False
    shift: bool = False

    def __str__(self) -> str:
        return ("Ctrl+" if self.ctrl else "") + ("Shift+" if self.shift else "") + self.key


@dataclass(frozen=True)
class MenuItem:
    """Something that the designer can ask for."""

    id: str
    label: str
    run: Callable[[], object]
    shortcuts: Sequence[Shortcut] = ()
    help: str = ""
    while_typing: bool = False
    """Its keys work even while a box is typed in."""
    can_run: Callable[[], bool] = lambda: True
    is_listed: bool = True
    """Otherwise it has only keys, or a place in a menu that pops up."""

    @property
    def keys(self) -> str:
        """Its first shortcut, as it is shown."""
        return str(self.shortcuts[0]) if self.shortcuts else ""


@dataclass(frozen=True)
class Menu:
    """A list in the menu bar."""

    id: str
    label: str
    items: Sequence[MenuItem]
