"""What the designer has in hand. It outlasts an edit, and all but the selection outlasts a change of level."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from editor.model.boards.reorienting import Reorientation


class Tool(NamedTuple):
    """A way to use the pointer on any board. Its id names its icon too."""

    id: str
    label: str
    key: str
    help: str


PENCIL = Tool("pencil", "Pencil", "B", "Draws with what is chosen in the palette. The right button erases.")
ERASER = Tool("eraser", "Eraser", "E", "Takes away whatever is on top.")
LINE = Tool("line", "Line", "L", "Drag to draw a straight line.")
RECTANGLE = Tool("rectangle", "Rectangle", "P", "Drag to fill a rectangle, or with Shift to draw its edge.")
FILL = Tool("fill", "Fill", "F", "Changes what is clicked, and all of the same that joins it.")
EYEDROPPER = Tool("eyedropper", "Eyedropper", "I", "Picks from the board. So does Alt, with any tool.")
SELECT = Tool("select", "Select", "R", "Drag round something, and then drag it. Arrows nudge, X and Y mirror, Z turns.")
TOOLS = (PENCIL, ERASER, LINE, RECTANGLE, FILL, EYEDROPPER, SELECT)


class Clip(ABC):
    """A part of a board, apart from where it was."""

    @abstractmethod
    def reoriented(self, how: Reorientation) -> Self:
        """The same, mirrored or turned."""


@dataclass
class Kit:
    """Tools read it, and change it."""

    tool: Tool = PENCIL
    brush_id: str = ""
    layer: str = ""
    """The one layer that is erased, picked and selected. With none, all are."""
    mirrors: set[Reorientation] = field(default_factory=set)
    """What is drawn is drawn in these mirrors too."""
    snaps: bool = False
    selected: frozenset[Any] = frozenset()
    """Cells, or whatever else its board is made of."""
    stamp: Clip | None = None
    """What has been pasted, and follows the pointer until a click puts it down."""

    def take_tool(self, tool: Tool) -> None:
        """Changes tool."""
        self.tool = tool
        self.stamp = None

    def take_brush(self, brush_id: str) -> None:
        """Changes brush, and to the pencil if the tool has no use for one."""
        self.brush_id = brush_id
        self.take_tool(PENCIL if self.tool in (ERASER, EYEDROPPER, SELECT) else self.tool)

    def twins(self) -> list[tuple[Reorientation, ...]]:
        """For each further copy of what is drawn, the mirrors that lead to it."""
        mirrors = [how for how in Reorientation if how in self.mirrors]
        singles = [(how,) for how in mirrors]
        return [*singles, tuple(mirrors)] if len(mirrors) > 1 else [*singles]

    def works_on(self, layer: str) -> bool:
        """Whether a layer is one of those that are worked on."""
        return self.layer in ("", layer)

    def let_go(self) -> None:
        """Drops the selection and the stamp."""
        self.selected = frozenset()
        self.stamp = None
