"""The geometry of a board of hexes or squares, in tile widths."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import atan2, ceil, cos, floor, pi, sin, sqrt, tau

from engine.core.grids import Cell
from engine.rules.geometry import HexGeometry, Point, SquareGeometry

_HEX_PITCH = sqrt(3) / 2
_HEX_HEIGHT = 2 / sqrt(3)
_ODD_ROW_SHIFT = 0.5
_RIM_SCALE = 0.97
"""A tile that only touches a cut does not reach across it."""
_POINTS_TO_A_SIDE = 6
_ANGLE_DIGITS = 9
"""Trigonometry differs between systems beyond this."""


@dataclass(frozen=True)
class Tiling:
    """Cells are numbered in reading order. Odd rows of hexes are set half a tile to the right."""

    rows: int
    columns: int
    hexes: bool

    @property
    def pitch(self) -> float:
        """From one row to the next."""
        return _HEX_PITCH if self.hexes else 1.0

    @property
    def extent(self) -> Point:
        """The whole board's width and height."""
        tile_height = _HEX_HEIGHT if self.hexes else 1.0
        return self.columns + self._overhang, (self.rows - 1) * self.pitch + tile_height

    @cached_property
    def geometry(self) -> SquareGeometry:
        """The board as rules find their way about it, by row and column."""
        return (HexGeometry if self.hexes else SquareGeometry)(self.rows, self.columns)

    def holds(self, row: int, column: int) -> bool:
        """Whether a row and a column are on the board."""
        return 0 <= row < self.rows and 0 <= column < self.columns

    def cell_at(self, row: int, column: int) -> int:
        """A cell's number."""
        return row * self.columns + column

    def place(self, cell: int) -> Cell:
        """A cell's row and column."""
        return divmod(cell, self.columns)

    def row_of(self, cell: int) -> range:
        """All the cells of a cell's row."""
        first = cell - cell % self.columns
        return range(first, first + self.columns)

    def neighbours(self, cell: int) -> list[tuple[str, int]]:
        """The cells that share a side with one, each with the way to it."""
        known = self._neighbours
        if cell not in known:
            geometry = self.geometry
            steps = ((side, geometry.step(self.place(cell), side)) for side in geometry.sides)
            known[cell] = [(side, self.cell_at(*place)) for side, place in steps if place is not None]
        return known[cell]

    def middle(self, row: int, column: int) -> Point:
        """A tile's middle, from the board's."""
        shift = _ODD_ROW_SHIFT if self.hexes and row % 2 else 0.0
        x = column + shift - (self.columns - 1 + self._overhang) / 2
        y = (row - (self.rows - 1) / 2) * self.pitch
        return x, y

    def corners(self) -> list[Point]:
        """A tile's corners, from its middle."""
        if self.hexes:
            return _polygon(sides=6, radius=1 / sqrt(3), first_angle=pi / 2)
        return _polygon(sides=4, radius=sqrt(0.5), first_angle=pi / 4)

    def on_edge(self, cell: int) -> bool:
        """Whether a cell is on the board's rim."""
        row, column = self.place(cell)
        return row in (0, self.rows - 1) or column in (0, self.columns - 1)

    def reached(self, cell: int, offsets: Iterable[tuple[int, float]]) -> tuple[int, ...]:
        """A cell, and those at these offsets from it. An offset that falls between two hexes reaches both."""
        row, column = self.place(cell)
        cells = [cell]
        for down, across in offsets:
            other_row = row + down
            if self.hexes:
                between = column + across + (row % 2 - other_row % 2) * _ODD_ROW_SHIFT
            else:
                between = column + int(across)
            for other_column in (floor(between), ceil(between)):
                if 0 <= other_row < self.rows and 0 <= other_column < self.columns:
                    cells.append(other_row * self.columns + other_column)
        return tuple(dict.fromkeys(cells))

    def wedge_at(self, point: Point, players: int) -> int:
        """Whose wedge a point is in. They go clockwise from straight up."""
        x, y = point
        turns = round(atan2(x, -y) / tau, _ANGLE_DIGITS) % 1
        return int(turns * players)

    def owners(self, cell: int, players: int) -> set[int]:
        """Every player whose wedge a tile reaches into."""
        x, y = self.middle(*self.place(cell))
        corners = [(x + across, y + down) for across, down in self._rim_corners]
        owners = {self.wedge_at(corner, players) for corner in corners}
        if len(owners) > 1:  # The tip of another wedge may lie between two corners.
            for start, end in pairwise([*corners, corners[0]]):
                owners.update(self.wedge_at(point, players) for point in _points_along(start, end))
        return owners

    @property
    def _overhang(self) -> float:
        """How far odd rows stick out."""
        return _ODD_ROW_SHIFT if self.hexes and self.rows > 1 else 0.0

    @cached_property
    def _neighbours(self) -> dict[int, list[tuple[str, int]]]:
        return {}

    @cached_property
    def _rim_corners(self) -> list[Point]:
        return [(_RIM_SCALE * x, _RIM_SCALE * y) for x, y in self.corners()]


def _polygon(*, sides: int, radius: float, first_angle: float) -> list[Point]:
    angles = (first_angle + tau * corner / sides for corner in range(sides))
    return [(radius * cos(angle), radius * sin(angle)) for angle in angles]


def _points_along(start: Point, end: Point) -> list[Point]:
    x, y = start
    end_x, end_y = end
    count = _POINTS_TO_A_SIDE
    return [(x + (end_x - x) * step / count, y + (end_y - y) * step / count) for step in range(count)]
