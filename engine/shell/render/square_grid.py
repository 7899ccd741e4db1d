"""Where the cells of a square board lie on the stage."""

from dataclasses import dataclass

from engine.core.grids import Cell
from engine.shell.render.layout import Point, Rect


@dataclass(frozen=True)
class Squares:
    """A board of rows and columns."""

    rows: int
    columns: int
    rect: Rect
    size: int

    @classmethod
    def fitted(cls, rows: int, columns: int, room: Rect, largest: int) -> "Squares":
        """As large as fits in the middle of `room`."""
        size = max(1, int(min(largest, room.width / columns, room.height / rows)))
        width = size * columns
        height = size * rows
        left = round(room.x - width / 2)
        top = round(room.y - height / 2)
        return cls(rows, columns, Rect(left, top, width, height), size)

    def middle(self, row: float, column: float) -> Point:
        """The middle of a cell, or of a place between cells."""
        x = self.rect.left + (column + 0.5) * self.size
        y = self.rect.top + (row + 0.5) * self.size
        return x, y

    def square(self, row: float, column: float) -> Rect:
        """A cell's rectangle."""
        return Rect.around(*self.middle(row, column), self.size, self.size)

    def nearest(self, at: Point) -> Cell:
        """The cell at a point, which may be beyond the board."""
        x, y = at
        row = int((y - self.rect.top) // self.size)
        column = int((x - self.rect.left) // self.size)
        return row, column

    def at(self, point: Point) -> Cell | None:
        """The cell of the board at a point."""
        return self.nearest(point) if self.rect.holds(point) else None

    def stepped(self, cell: Cell, across: int, down: int) -> Cell:
        """The cell one step on, or the same one at the edge."""
        row, column = cell
        row = min(self.rows - 1, max(0, row + down))
        column = min(self.columns - 1, max(0, column + across))
        return row, column
