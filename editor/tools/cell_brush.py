"""A brush that does one thing to each cell, and the strokes, lines, rectangles and fills that are made with it."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import ClassVar, TypeVar

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, GridBoard
from editor.model.boards.reorienting import Reorientation, plus
from editor.tools.brush import Brush
from editor.tools.gestures import (
    EVERYTHING,
    Changed,
    Deferred,
    Gesture,
    Outline,
    Press,
    Stretching,
    box_round,
    points_between,
)
from editor.tools.kit import Kit
from engine.core.grids import Cell
from engine.core.jobs import Work

G = TypeVar("G", bound=GridBoard)

_SPACING = 30
"""How far apart a stroke looks for cells, in the board's units."""
_OFF_THE_SEAM = (0.01, 0.02)
"""A line that runs exactly between two cells always takes the same side."""


class CellBrush(Brush[G]):
    """Each game says what drawing and erasing do to one cell."""

    one_cell: ClassVar[bool] = False
    """With the pencil, it draws in a stroke's first cell only."""
    is_unique: ClassVar[bool] = False
    """A board has only one of what it draws."""

    @abstractmethod
    def draw(self, board: G, cell: Cell) -> None:
        """What the left button does."""

    def erase(self, board: G, cell: Cell) -> None:
        """What the right button does."""
        board.set_content(cell, self.layer, None)

    def is_in(self, board: G, cell: Cell) -> bool:
        """Whether a cell holds what it draws."""
        return False

    def is_at(self, board: G, press: Press) -> bool:
        cell = board.cell_at(press.at)
        return cell is not None and self.is_in(board, cell)

    def stroke(self, board: G, press: Press, kit: Kit) -> Gesture:
        painting = self._painting(board, press, kit)
        return Stroke(painting, press.at, one_cell=self.one_cell and not press.erasing, moves_a_mark=self.is_unique)

    def line(self, board: G, press: Press, kit: Kit) -> Gesture:
        if self.is_unique:
            return self.stroke(board, press, kit)

        def outlines(start: Point, end: Point) -> list[Outline]:
            return [outline_of(board, [cell]) for cell in cells_in_line(board, start, end)]

        painting = self._painting(board, press, kit)
        return Stretching(press.at, outlines=outlines, finish=lambda *ends: painting.touch(cells_in_line(board, *ends)))

    def rectangle(self, board: G, press: Press, kit: Kit) -> Gesture:
        if self.is_unique:
            return self.stroke(board, press, kit)

        def finish(start: Point, end: Point) -> Work[None, None]:
            return self._painting(board, press, kit).covering(cells_in_box(board, start, end, hollow=press.shift))

        return Stretching(press.at, outlines=partial(box_outlines, board), finish=finish)

    def fill(self, board: G, press: Press, kit: Kit) -> Gesture:
        if self.is_unique:
            return self.stroke(board, press, kit)
        cell = board.cell_at(press.at)
        return Deferred(
            self._painting(board, press, kit).covering(region_round(board, cell, self.layer) if cell else ())
        )

    def _painting(self, board: G, press: Press, kit: Kit) -> "Painting":
        act = self.erase if press.erasing else self.draw
        return Painting(board, partial(act, board), twins=[] if self.is_unique else kit.twins())


class Painting:
    """Does one thing to cells, once each. A cell's twins then show what it has gained or lost, mirrored."""

    def __init__(self, board: GridBoard, act: Callable[[Cell], None], twins: list[tuple[Reorientation, ...]]) -> None:
        self.board = board
        self._act = act
        self._twins = twins
        self._touched: set[Cell] = set()

    def touch(self, cells: Iterable[Cell]) -> list[Cell]:
        """Gives the cells that it has touched for the first time."""
        touched = []
        for cell in cells:
            if cell not in self._touched:
                self._touched.add(cell)
                touched += self._act_with_twins(cell)
        return touched

    def covering(self, cells: Iterable[Cell]) -> Work[None, None]:
        """The same, as long work. All the cells are found before any is changed."""
        found = []
        for cell in cells:
            found.append(cell)
            yield
        for cell in found:
            self.touch([cell])
            yield

    def _act_with_twins(self, cell: Cell) -> list[Cell]:
        board = self.board
        before = {layer: board.content(cell, layer) for layer in board.layers} if self._twins else {}
        self._act(cell)
        changed = [layer for layer, old in before.items() if board.content(cell, layer) != old]
        touched = [cell]
        for mirrors in self._twins:
            twin = twin_of(board, cell, mirrors)
            if board.holds(twin) and twin not in self._touched:
                self._touched.add(twin)
                touched.append(twin)
                self._mirror(cell, twin, changed, mirrors)
        return touched

    def _mirror(self, cell: Cell, twin: Cell, changed: list[str], mirrors: tuple[Reorientation, ...]) -> None:
        if not changed:  # The cell had it already, which the twin may not.
            self._act(twin)
        for layer in changed:
            content = self.board.content(cell, layer)
            for how in mirrors:
                content = self.board.reoriented(content, layer, how)
            self.board.set_content(twin, layer, content)


class Stroke(Gesture):
    """It touches each cell that the pointer passes over."""

    def __init__(self, painting: Painting, at: Point, *, one_cell: bool = False, moves_a_mark: bool = False) -> None:
        self._painting = painting
        self._last = at
        self._one_cell = one_cell
        self._moves_a_mark = moves_a_mark
        self._is_spent = False

    def start(self) -> Changed:
        return self.drag(self._last)

    def drag(self, to: Point) -> Changed:
        touched = []
        for point in points_between(self._last, to, _SPACING):
            if (cell := self._painting.board.cell_at(point)) and not self._is_spent:
                touched += self._painting.touch([cell])
                self._is_spent = self._one_cell
        self._last = to
        return EVERYTHING if touched and self._moves_a_mark else Changed(cells=touched)


def twin_of(board: GridBoard, cell: Cell, mirrors: Iterable[Reorientation]) -> Cell:
    """Where some mirrors take a cell."""
    for how in mirrors:
        cell = board.mirror_of(cell, how)
    return cell


def cell_held(board: GridBoard, at: Point) -> Cell:
    """The cell at a point, or else the nearest at the board's edge."""
    row, column = board.nearest_cell(at)
    rows, columns = board.size
    return min(rows - 1, max(0, row)), min(columns - 1, max(0, column))


def outline_of(board: GridBoard, cells: Iterable[Cell]) -> Outline:
    """The box round some cells."""
    return box_round(map(board.middle, cells), margin=CELL / 2)


def box_outlines(board: GridBoard, start: Point, end: Point) -> list[Outline]:
    """What shows a box of cells while it is drawn out."""
    return [outline_of(board, [cell_held(board, start), cell_held(board, end)])]


def cells_in_line(board: GridBoard, start: Point, end: Point) -> list[Cell]:
    """The cells of a line that is one cell thick."""
    first = cell_held(board, start)
    last = cell_held(board, end)
    first_x, first_y = plus(board.middle(first), _OFF_THE_SEAM)
    last_x, last_y = plus(board.middle(last), _OFF_THE_SEAM)
    steps = board.steps_between(first, last)
    shares = (step / (steps or 1) for step in range(steps + 1))
    points = ((first_x + (last_x - first_x) * share, first_y + (last_y - first_y) * share) for share in shares)
    return list(dict.fromkeys(filter(board.holds, map(board.nearest_cell, points))))


def cells_in_box(board: GridBoard, start: Point, end: Point, *, hollow: bool = False) -> list[Cell]:
    """The cells of a rectangle, or only those of its edge."""
    first_row, first_column = cell_held(board, start)
    last_row, last_column = cell_held(board, end)
    rows = range(min(first_row, last_row), max(first_row, last_row) + 1)
    columns = range(min(first_column, last_column), max(first_column, last_column) + 1)
    return [
        (row, column)
        for row, column in product(rows, columns)
        if not hollow or row in (first_row, last_row) or column in (first_column, last_column)
    ]


def region_round(board: GridBoard, start: Cell, layer: str) -> Iterator[Cell]:
    """A cell, and all that are joined to it by cells which hold the same in one layer."""
    alike = board.content(start, layer)
    region = [start]
    seen = {start}
    for cell in region:
        yield cell
        for other in board.neighbours(cell):
            if other not in seen:
                seen.add(other)
                if board.holds(other) and board.has_room(other, layer) and board.content(other, layer) == alike:
                    region.append(other)
