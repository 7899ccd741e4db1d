"""The board that is open to the tools, and what has been copied from one."""

from dataclasses import dataclass, field
from typing import Any

from editor.model.boards.board import Point
from editor.tools.kit import Clip, Kit
from editor.tools.toolbox import Toolbox


@dataclass
class Drawing:
    """The canvas keeps it true, so that keys and menus can act on the board."""

    kit: Kit = field(default_factory=Kit)
    toolbox: Toolbox[Any] | None = None
    pointer: Point | None = None
    """Where the pointer is on the board, if it is over the canvas."""
    pixel: float = 1.0
    """The size of a pixel, in the board's units."""
    clip: Clip | None = None
    """What was copied last, unless that was a definition."""

    @property
    def has_selection(self) -> bool:
        """Whether a part of the open board is selected."""
        return self.toolbox is not None and bool(self.kit.selected)
