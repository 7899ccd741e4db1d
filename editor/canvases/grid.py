"""Canvases of cells. A stroke paints again only the cells that it changes."""

from abc import abstractmethod
from functools import partial
from typing import TypeVar

import dearpygui.dearpygui as dpg

from editor.canvases.canvas import Canvas
from editor.model.boards.grid import CELL, LARGEST_SIDE, GridBoard, ResizableBoard
from editor.scale import px
from editor.tools.gestures import Changed
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import Flow
from engine.core.grids import SIDES, Cell, Step
from engine.core.jobs import Work

G = TypeVar("G", bound=GridBoard)
R = TypeVar("R", bound=ResizableBoard)

_LEAST_DETAILED = 16
"""A cell of fewer pixels is a plain colour."""
_SIZE_BUTTONS_WIDTH = px(58)


class GridCanvas(Canvas[G]):
    """Each game says how one cell looks."""

    @property
    def detailed(self) -> bool:
        """Whether cells are large enough for pictures."""
        return self.pen.view.zoom * CELL >= _LEAST_DETAILED

    @abstractmethod
    def paint_cell(self, cell: Cell) -> None:
        """Draws a cell, over whatever was there."""

    def paint_part(self, changed: Changed) -> None:
        for cell in changed.cells:
            self.paint_cell(cell)

    def paint_cells(self) -> Work[None, None]:
        """Draws the cells that are in sight, and outlines those that have problems."""
        view = self.pen.view
        margin = CELL * view.zoom
        width, height = self.room
        for cell in self.board.cells():
            x, y = view.on_screen(self.board.middle(cell))
            if -margin < x < width + margin and -margin < y < height + margin:
                self.paint_cell(cell)
                yield
        self.pen.strength = 1.0
        for problem in self.problems:
            if faulty := self.board.cell_of(problem):
                self.pen.box(self.board.middle(faulty), (CELL, CELL), edge=look.DANGER)


class ResizableCanvas(GridCanvas[R]):
    """It has buttons for more and fewer rows and columns."""

    def add_controls(self, flow: Flow) -> None:
        rows, columns = self.board.size
        self._add_size_buttons(flow, "Rows", rows, fewer=SIDES["north"], more=SIDES["south"])
        self._add_size_buttons(flow, "Columns", columns, fewer=SIDES["west"], more=SIDES["east"])

    def _add_size_buttons(self, flow: Flow, label: str, count: int, *, fewer: Step, more: Step) -> None:
        with flow.room(f"{label} 00", _SIZE_BUTTONS_WIDTH):
            dpg.add_text(f"{label} {count}", color=look.MUTED)
            for sign, words, step, enabled in (
                ("–", "Fewer", fewer, count > 1),
                ("+", "More", more, count < LARGEST_SIDE),
            ):
                name = f"{words} {label.lower()}"
                resize = on(self.edit, partial(self._move_corner, step))
                look.explain(dpg.add_button(label=sign, callback=resize, enabled=enabled, user_data=name), name)

    def _move_corner(self, step: Step) -> None:
        rows, columns = self.board.size
        self.board.resize(max(1, rows + step.down), max(1, columns + step.across))
