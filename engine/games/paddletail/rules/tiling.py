"""The geometry of a board of hexes or squares, in tile widths."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import atan2, ceil, cos, floor, pi, sin, sqrt, tau

Point = tuple[float, float]


@dataclass(frozen=True)
class Tiling:
    """Cells are numbered in reading order. Odd rows of hexes are set half a tile to the right."""

    rows: int
    columns: int
    hexes: bool

    @property
    def pitch(self) -> float:
        """From one row to the next."""
        return sqrt(3) / 2 if self.hexes else 1.0

    @property
    def extent(self) -> Point:
        """The whole board's width and height."""
        tall = 2 / sqrt(3) if self.hexes else 1.0
        return self.columns + 0.5 * (self.hexes and self.rows > 1), (self.rows - 1) * self.pitch + tall

    def middle(self, row: int, column: int) -> Point:
        """A tile's middle, from the board's."""
        shift = 0.5 * (row % 2) - 0.25 * (self.rows > 1) if self.hexes else 0.0
        return column + shift - (self.columns - 1) / 2, (row - (self.rows - 1) / 2) * self.pitch

    def corners(self) -> list[Point]:
        """A tile's corners, from its middle."""
        count, radius, first = (6, 1 / sqrt(3), pi / 2) if self.hexes else (4, sqrt(0.5), pi / 4)
        return [(radius * cos(first + tau * n / count), radius * sin(first + tau * n / count)) for n in range(count)]

    def on_edge(self, cell: int) -> bool:
        """Whether a cell is on the board's rim."""
        row, column = divmod(cell, self.columns)
        return row in (0, self.rows - 1) or column in (0, self.columns - 1)

    def reached(self, cell: int, offsets: Iterable[tuple[int, float]]) -> tuple[int, ...]:
        """A cell, and those at these offsets from it."""
        row, column = divmod(cell, self.columns)
        cells = {cell: None}
        for down, across in offsets:
            place = column + across + (row % 2 - (row + down) % 2) / 2 if self.hexes else column + int(across)
            for other in (floor(place), ceil(place)):
                if 0 <= row + down < self.rows and 0 <= other < self.columns:
                    cells[(row + down) * self.columns + other] = None
        return tuple(cells)

    def wedge_at(self, point: Point, players: int) -> int:
        """Whose wedge a point is in. They go clockwise from straight up."""
        return int(round(atan2(point[0], -point[1]) / tau, 9) % 1 * players)

    def owners(self, cell: int, players: int) -> set[int]:
        """Every player whose wedge a tile reaches into."""
        x, y = self.middle(*divmod(cell, self.columns))
        corners = [(x + 0.97 * dx, y + 0.97 * dy) for dx, dy in self.corners()]
        sides = zip(corners, corners[1:] + corners[:1], strict=True)
        rim = [(a[0] + (b[0] - a[0]) * n / 6, a[1] + (b[1] - a[1]) * n / 6) for a, b in sides for n in range(6)]
        return {self.wedge_at(point, players) for point in rim}
