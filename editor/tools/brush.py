"""What is in a palette, and what each tool does with it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from editor.model.boards.board import Board
from editor.tools.gestures import Gesture, Press
from editor.tools.kit import Kit
from engine.core.errors import UserError

B = TypeVar("B", bound=Board)


@dataclass(frozen=True, kw_only=True)
class Brush(ABC, Generic[B]):
    """It is shown as its picture if it has one, and else as its label. Most tools that it lacks act as a pencil."""

    id: str
    help: str
    layer: str
    heading: str = ""
    label: str = ""
    art: str = ""
    tint: str = ""

    @abstractmethod
    def stroke(self, board: B, press: Press, kit: Kit) -> Gesture:
        """With the pencil."""

    def line(self, board: B, press: Press, kit: Kit) -> Gesture:
        """With the line."""
        return self.stroke(board, press, kit)

    def rectangle(self, board: B, press: Press, kit: Kit) -> Gesture:
        """With the rectangle."""
        return self.stroke(board, press, kit)

    def fill(self, board: B, press: Press, kit: Kit) -> Gesture:
        """With the fill."""
        raise UserError("this brush cannot fill; take the pencil, or another brush")

    def is_at(self, board: B, press: Press) -> bool:
        """Whether it drew what is under the pointer."""
        return False
