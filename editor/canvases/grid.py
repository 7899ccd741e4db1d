"""Canvases of cells. A stroke paints again only the cells that it changes."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import dearpygui.dearpygui as dpg

from editor.canvases.canvas import Canvas
from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, LARGEST_SIDE, GridBoard, ResizableBoard
from editor.tools.tool import Changed
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import Flow
from engine.core.grids import SIDES, Cell, Step

G = TypeVar("G", bound=GridBoard)
R = TypeVar("R", bound=ResizableBoard)

_LEAST_DETAILED = 20
"""A cell of fewer pixels is a plain colour."""
_SIZE_BUTTONS_WIDTH = 58


class GridCanvas(Canvas[G]):
    """Each game says how one cell looks."""

    @property
    def detailed(self) -> bool:
        """Whether cells are large enough for pictures."""
        return self.viewing.zoom * CELL >= _LEAST_DETAILED

    @abstractmethod
    def paint_cell(self, cell: Cell) -> None:
        """Draws a cell, over whatever was there."""

    def extent(self) -> Point:
        return self.board.extent()

    def paint_part(self, changed: Changed) -> None:
        for cell in changed.cells:
            self.paint_cell(cell)

    def paint_cells(self) -> None:
        """Draws the cells that are in sight, and outlines those that have problems."""
        margin = CELL * self.viewing.zoom
        width, height = self.room
        for cell in self.board.cells():
            x, y = self.viewing.on_screen(self.board.middle(cell))
            if -margin < x < width + margin and -margin < y < height + margin:
                self.paint_cell(cell)
        for problem in self.problems:
            if faulty := self.board.cell_of(problem):
                self.pen.box(self.board.middle(faulty), (CELL, CELL), edge=look.DANGER)


class _SizeButtons:
    """A count of rows or columns, with buttons for fewer and more."""

    def __init__(self, flow: Flow, label: str, fewer: Callable[[], None], more: Callable[[], None]) -> None:
        self._label = label
        with flow.room(f"{label} 00", _SIZE_BUTTONS_WIDTH):
            self._count = dpg.add_text(label, color=look.MUTED)
            self._fewer = dpg.add_button(label="–", callback=on(fewer))
            look.explain(self._fewer, f"Fewer {label.lower()}")
            self._more = dpg.add_button(label="+", callback=on(more))
            look.explain(self._more, f"More {label.lower()}")

    def show(self, count: int) -> None:
        dpg.set_value(self._count, f"{self._label} {count}")
        dpg.configure_item(self._fewer, enabled=count > 1)
        dpg.configure_item(self._more, enabled=count < LARGEST_SIDE)


class ResizableCanvas(GridCanvas[R]):
    """It has buttons for more and fewer rows and columns."""

    def add_controls(self, flow: Flow) -> None:
        self._row_buttons = _SizeButtons(
            flow, "Rows", partial(self._resize, SIDES["north"]), partial(self._resize, SIDES["south"])
        )
        self._column_buttons = _SizeButtons(
            flow, "Columns", partial(self._resize, SIDES["west"]), partial(self._resize, SIDES["east"])
        )
        self.refresh_controls()

    def refresh_controls(self) -> None:
        rows, columns = self.board.size
        self._row_buttons.show(rows)
        self._column_buttons.show(columns)

    def _resize(self, step: Step) -> None:
        self.edit(partial(self._move_corner, step))

    def _move_corner(self, step: Step) -> None:
        rows, columns = self.board.size
        self.board.resize(max(1, rows + step.down), max(1, columns + step.across))
