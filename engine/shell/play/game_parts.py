"""The parts of a game's table that are seen in a window. Importing this loads no window library."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from engine.core.errors import UserError
from engine.core.game import Game, GameEntry
from engine.core.parts import Parts
from engine.core.parts_by_name import PartsByName

if TYPE_CHECKING:
    from engine.shell.app import App
    from engine.shell.platform.screen import Screen
    from engine.shell.play.game_view import GameView

G = TypeVar("G", bound=Game[Any, Any, Any])
S = TypeVar("S")

MenuMaker = Callable[["App", GameEntry, str], "Screen"]
"""Makes a game's level menu, open at the level of this id if one is given."""

ExtraStarter = Callable[["App"], None]
"""Opens a game's further way to play."""


class GameParts(Parts[G, S]):
    """A game's whole table: with its rules and its bot, its view, and any screens of its own."""

    @abstractmethod
    def view(self) -> "type[GameView[S, Any]]":
        """Its GameView."""

    def menu(self) -> MenuMaker | None:
        """Its level menu, if it has one of its own."""
        return None

    def extra(self) -> ExtraStarter | None:
        """Its further way to play, if it has one."""
        return None


class _ShownByName(PartsByName, GameParts[Any, Any]):
    def view(self) -> "type[GameView[Any, Any]]":
        view: type[GameView[Any, Any]] = self.module("view").VIEW
        return view

    def menu(self) -> MenuMaker | None:
        return self.module("menu").MENU if self.has_module("menu") else None

    def extra(self) -> ExtraStarter | None:
        return self.module("extra").start if self.has_module("extra") else None


def parts_of(entry: GameEntry) -> GameParts[Any, Any]:
    """A game's table, for showing it."""
    if entry.table is None:
        return _ShownByName(entry.name)
    if not isinstance(entry.table, GameParts):
        raise UserError(f"{entry.title} has no view, so it can be played only with `sim`")
    return entry.table
