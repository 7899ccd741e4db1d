"""Boards of cells: where each cell is, and which one a point or a problem is in."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from editor.model.boards.board import Board, Point
from editor.model.boards.reading import WHOLE, TooFaulty
from editor.model.boards.reorienting import QUARTER_TURN, Reorientation
from editor.model.subject import Subject
from editor.model.toml_edits import dig
from engine.core.grids import SIDES, Cell
from engine.packs.diagnostics import Diagnostic
from schemas.faults import KeyPath
from schemas.grids import LARGEST_BOARD

CELL = 100
"""A cell's side, in the board's own units."""
LARGEST_SIDE = LARGEST_BOARD + 2
"""The largest board, with a ring round it."""
_LARGEST_SHOWN = 2 * LARGEST_BOARD
"""A board that is somewhat too large is still shown, so that it can be cut down."""


def around(cell: Cell) -> Iterator[Cell]:
    """A cell and its eight neighbours, in reading order."""
    row, column = cell
    return product((row - 1, row, row + 1), (column - 1, column, column + 1))


def drawing_text(marks: Sequence[Sequence[str]]) -> str:
    """Rows of characters, as a drawing is written."""
    return "".join("".join(row) + "\n" for row in marks)


def check_size(rows: int, columns: int, what: str) -> None:
    """Refuses a board that has no cells, or far too many."""
    if min(rows, columns) < 1:
        raise TooFaulty(f"{what} must have at least one cell")
    if max(rows, columns) > _LARGEST_SHOWN:
        raise TooFaulty(f"{what} is larger than the limit of {LARGEST_BOARD} × {LARGEST_BOARD}")


class GridBoard(Board):
    """Cells are kept apart from the draft while they are painted, so that a stroke costs only what it touches."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.painted = False
        """Whether the cells hold something that the draft does not."""

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """Rows and columns."""

    @abstractmethod
    def store_cells(self) -> None:
        """Writes the cells into the draft."""

    @abstractmethod
    def content(self, cell: Cell, layer: str) -> Any:
        """What one layer of a cell holds, or None. It does not depend on where the cell is."""

    @abstractmethod
    def set_content(self, cell: Cell, layer: str, content: Any) -> None:
        """Replaces that with what `content` gave, for this board or for another of its game."""

    def reoriented(self, content: Any, layer: str, how: Reorientation) -> Any:
        """What some content is once it has been mirrored or turned."""
        return content

    def has_room(self, cell: Cell, layer: str) -> bool:
        """Whether a fill may spread into a cell."""
        return True

    @property
    def turn_degrees(self) -> float:
        """The least turn that takes cells onto cells."""
        return QUARTER_TURN

    def holds(self, cell: Cell) -> bool:
        """Whether a cell is on the board."""
        row, column = cell
        rows, columns = self.size
        return 0 <= row < rows and 0 <= column < columns

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that a fill can spread to. Some may be off the board."""
        row, column = cell
        return [(row + step.down, column + step.across) for step in SIDES.values()]

    def steps_between(self, first: Cell, last: Cell) -> int:
        """How many steps a straight line takes. They may be diagonal."""
        return max(abs(end - start) for start, end in zip(first, last, strict=True))

    def mirror_of(self, cell: Cell, how: Reorientation) -> Cell:
        """The cell at the same place in the other half of the board."""
        row, column = cell
        rows, columns = self.size
        return (row, columns - 1 - column) if how is Reorientation.MIRROR_ACROSS else (rows - 1 - row, column)

    def changes(self) -> dict[KeyPath, Any]:
        if self.painted:
            self.store_cells()
        return super().changes()

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        rows, columns = self.size
        return product(range(rows), range(columns))

    def extent(self) -> Point:
        rows, columns = self.size
        return columns * CELL, rows * CELL

    def middle(self, cell: Cell) -> Point:
        """Where a cell is."""
        row, column = cell
        return (column + 0.5) * CELL, (row + 0.5) * CELL

    def nearest_cell(self, at: Point) -> Cell:
        """The cell that a point would be in, if the board had no edge."""
        x, y = at
        return int(y // CELL), int(x // CELL)

    def cell_at(self, at: Point) -> Cell | None:
        """The cell that a point is in."""
        cell = self.nearest_cell(at)
        return cell if self.holds(cell) else None

    def cell_of(self, problem: Diagnostic) -> Cell | None:
        """The cell that has a problem: one of a drawing, a piece's `at`, or a place in a list of rows."""
        path = problem.path[len(self.subject.table.path) :]
        place = dig(self.subject.data, path) if path[-1:] == ("at",) else problem.cell or path[1:]
        match place:
            case [int() | float() as row, int() | float() as column] if row % 1 == column % 1 == 0:
                return int(row), int(column)
        return None


class ResizableBoard(GridBoard):
    """A board whose rows and columns the designer chooses."""

    @abstractmethod
    def resize(self, rows: int, columns: int) -> None:
        """Cuts it down or fills it out, at the bottom and the right."""

    def random_size(self) -> tuple[int, int]:
        """The rows and columns that the level asks of a random board, as far as a board may have them."""
        rows = WHOLE.read(self.draft.get("rows"), "rows")
        columns = WHOLE.read(self.draft.get("cols"), "cols")
        size = min(rows, LARGEST_BOARD), min(columns, LARGEST_BOARD)
        check_size(*size, "a random board")
        return size
