"""Where the cells of a square board lie on the stage."""

from dataclasses import dataclass

from engine.shell.render.layout import Point, Rect

Cell = tuple[int, int]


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
        left, top = round(room.x - size * columns / 2), round(room.y - size * rows / 2)
        return cls(rows, columns, Rect(left, top, size * columns, size * rows), size)

    def middle(self, row: float, column: float) -> Point:
        """The middle of a cell, or of a place between cells."""
        return self.rect.left + (column + 0.5) * self.size, self.rect.top + (row + 0.5) * self.size

    def square(self, row: float, column: float) -> Rect:
        """A cell's rectangle."""
        return Rect.around(*self.middle(row, column), self.size, self.size)

    def nearest(self, at: Point) -> Cell:
        """The cell at a point, which may be beyond the board."""
        return int((at[1] - self.rect.top) // self.size), int((at[0] - self.rect.left) // self.size)

    def at(self, point: Point) -> Cell | None:
        """The cell of the board at a point."""
        return self.nearest(point) if self.rect.holds(point) else None

    def stepped(self, cell: Cell, across: int, down: int) -> Cell:
        """The cell one step on, or the same one at the edge."""
        return min(self.rows - 1, max(0, cell[0] + down)), min(self.columns - 1, max(0, cell[1] + across))
