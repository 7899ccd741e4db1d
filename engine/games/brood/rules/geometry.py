"""A board's places for the rule language, each by its cell's number."""

from collections.abc import Iterable

from engine.core.grids import STEPS, Cell
from engine.rules.geometry import Geometry, Point, SquareGeometry
from schemas.rules.language import NONE

_DIRECTIONS = {(step.down, step.across): name for name, step in STEPS.items()}


class NumberedSquares(Geometry):
    """Gaps are places too."""

    sides = SquareGeometry.sides

    def __init__(self, rows: int, columns: int) -> None:
        self._rows = rows
        self._columns = columns
        self._squares = SquareGeometry(rows, columns)

    def places(self) -> Iterable[int]:
        return range(self._rows * self._columns)

    def step(self, place: int, direction: str) -> int | None:
        if direction not in STEPS:
            return None
        down, across = STEPS[direction]
        row, column = divmod(place, self._columns)
        is_inside = 0 <= row + down < self._rows and 0 <= column + across < self._columns
        return place + down * self._columns + across if is_inside else None

    def offset(self, place: int, down: float, across: float) -> int | None:
        cell = self._squares.offset(self.row_and_column(place), down, across)
        return None if cell is None else self._number(cell)

    def row(self, place: int) -> Iterable[int]:
        first = place - place % self._columns
        return range(first, first + self._columns)

    def column(self, place: int) -> Iterable[int]:
        return range(place % self._columns, self._rows * self._columns, self._columns)

    def steps_between(self, start: int, end: int) -> float:
        down, across = self.between(start, end)
        return abs(down) + abs(across)

    def point(self, place: int) -> Point:
        row, column = divmod(place, self._columns)
        return column, row

    def place_at(self, point: Point) -> int | None:
        cell = self._squares.place_at(point)
        return None if cell is None else self._number(cell)

    def row_and_column(self, place: int) -> Cell:
        return divmod(place, self._columns)

    def near(self, place: int, reach: float) -> Iterable[int]:
        return map(self._number, self._squares.near(self.row_and_column(place), reach))

    def around(self, place: int) -> list[int]:
        return [self._number(cell) for cell in self._squares.around(self.row_and_column(place))]

    def between(self, start: int, end: int) -> tuple[int, int]:
        """How far down and across one cell is from another."""
        row, column = divmod(start, self._columns)
        to_row, to_column = divmod(end, self._columns)
        return to_row - row, to_column - column

    def way(self, start: int, end: int) -> tuple[str, int]:
        """The direction from one cell to another, which is `none` unless they are in line, and the length."""
        down, across = self.between(start, end)
        length = max(abs(down), abs(across))
        if not length or down % length or across % length:
            return NONE, length
        return _DIRECTIONS[down // length, across // length], length

    def _number(self, cell: Cell) -> int:
        row, column = cell
        return row * self._columns + column
