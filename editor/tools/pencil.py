"""The pencil: a tool that does one thing to each cell that it is drawn over."""

from abc import abstractmethod
from typing import ClassVar, Generic, TypeVar

from editor.model.boards.board import Point
from editor.model.boards.grid import GridBoard
from editor.tools.tool import EVERYTHING, Changed, Gesture, Press, Tool, points_between
from engine.core.grids import Cell

G = TypeVar("G", bound=GridBoard)

_SPACING = 30
"""How far apart a stroke looks for cells, in the board's units."""


class Pencil(Tool[G]):
    """Each game says what drawing and erasing do to one cell."""

    one_cell: ClassVar[bool] = False
    """It draws in a stroke's first cell only."""
    reaches_beyond: ClassVar[bool] = False
    """It changes more of the picture than the cell that it touches."""

    @abstractmethod
    def draw(self, board: G, cell: Cell) -> None:
        """What the left button does."""

    def erase(self, board: G, cell: Cell) -> None:
        """What the right button does. Where a cell cannot be empty, that is the same."""
        self.draw(board, cell)

    def begin(self, board: G, press: Press) -> Gesture:
        return Stroke(self, board, press)


class Stroke(Gesture, Generic[G]):
    """It touches each cell once, however often it comes back to it."""

    def __init__(self, pencil: Pencil[G], board: G, press: Press) -> None:
        self._pencil = pencil
        self._board = board
        self._touch = pencil.erase if press.erasing else pencil.draw
        self._one_cell = pencil.one_cell and not press.erasing
        self._last = press.at
        self._touched: set[Cell] = set()

    def start(self) -> Changed:
        return self.drag(self._last)

    def drag(self, to: Point) -> Changed:
        cells = []
        for point in points_between(self._last, to, _SPACING):
            if self._one_cell and self._touched:
                break
            cell = self._board.cell_at(point)
            if cell and cell not in self._touched:
                self._touched.add(cell)
                self._touch(self._board, cell)
                cells.append(cell)
        self._last = to
        return EVERYTHING if cells and self._pencil.reaches_beyond else Changed(cells=cells)
