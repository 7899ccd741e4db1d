"""Where places are, seen from one another. A selector reads the same on squares, on hexes and along a string."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from engine.core.grids import OPPOSITE, SIDES, STEPS, Cell

Place = Any
"""Whatever a game marks a place by. It can be hashed. On a board, it is a `Cell`."""

Point = tuple[float, float]
"""Across and down, in widths of a piece."""

_ROUND_FROM_NORTH_WEST = ("north-west", "north", "north-east", "east", "south-east", "south", "south-west", "west")
_HEX_ROW_HEIGHT = math.sqrt(3) / 2
_HEX_STEPS = {
    "north-east": (-1, 0.5),
    "east": (0, 1),
    "south-east": (1, 0.5),
    "south-west": (1, -0.5),
    "west": (0, -1),
    "north-west": (-1, -0.5),
}


class Geometry(ABC):
    """The places of one game. A method that leads off them gives None."""

    sides: tuple[str, ...]
    """The directions that lead to a neighbour, clockwise."""

    @abstractmethod
    def places(self) -> Iterable[Place]:
        """All of them, in reading order."""

    @abstractmethod
    def step(self, place: Place, direction: str) -> Place | None:
        """The next place in a direction."""

    @abstractmethod
    def offset(self, place: Place, down: float, across: float) -> Place | None:
        """The place that is so far off."""

    @abstractmethod
    def row(self, place: Place) -> Iterable[Place]:
        """Those of its row, itself included."""

    @abstractmethod
    def column(self, place: Place) -> Iterable[Place]:
        """Those of its column, itself included."""

    @abstractmethod
    def steps_between(self, start: Place, end: Place) -> float:
        """How far it is from side to side."""

    @abstractmethod
    def point(self, place: Place) -> Point:
        """Where a place is drawn."""

    @abstractmethod
    def place_at(self, point: Point) -> Place | None:
        """The place at a point that `point` gave."""

    @abstractmethod
    def row_and_column(self, place: Place) -> tuple[float, float]:
        """The facts `row` and `col`."""

    def near(self, place: Place, reach: float) -> Iterable[Place]:
        """At least all the places within a reach, by steps or in a straight line, in reading order."""
        return self.places()

    def beside(self, place: Place) -> list[Place]:
        """Its neighbours, clockwise."""
        return self.steps_from(place, self.sides)

    def around(self, place: Place) -> list[Place]:
        """The places that touch it, clockwise."""
        return self.beside(place)

    def steps_from(self, place: Place, directions: Iterable[str]) -> list[Place]:
        """The next place in each of some directions, where there is one."""
        return [found for direction in directions if (found := self.step(place, direction)) is not None]

    def ray(self, place: Place, direction: str) -> Iterator[Place]:
        """The places ahead, the nearest first."""
        while (place := self.step(place, direction)) is not None:
            yield place

    def turned(self, direction: str, way: str) -> str:
        """What `forward`, `back`, `left` or `right` is, seen along a direction."""
        if way == "back":
            return OPPOSITE.get(direction, direction)
        if way == "forward" or direction not in self.sides:
            return direction
        clockwise = 1 if way == "right" else -1
        return self.sides[(self.sides.index(direction) + clockwise) % len(self.sides)]


class SquareGeometry(Geometry):
    """A board of rows and columns. A place is a `Cell`."""

    sides: tuple[str, ...] = tuple(SIDES)

    def __init__(self, rows: int, columns: int) -> None:
        self.rows = rows
        self.columns = columns

    def places(self) -> Iterable[Cell]:
        return ((row, column) for row in range(self.rows) for column in range(self.columns))

    def step(self, place: Cell, direction: str) -> Cell | None:
        return self.offset(place, *STEPS[direction]) if direction in STEPS else None

    def offset(self, place: Cell, down: float, across: float) -> Cell | None:
        row, column = place
        return self._cell(row + down, column + across)

    def row(self, place: Cell) -> Iterable[Cell]:
        row, _ = place
        return ((row, column) for column in range(self.columns))

    def column(self, place: Cell) -> Iterable[Cell]:
        _, column = place
        return ((row, column) for row in range(self.rows))

    def steps_between(self, start: Cell, end: Cell) -> float:
        return abs(start[0] - end[0]) + abs(start[1] - end[1])

    def point(self, place: Cell) -> Point:
        row, column = place
        return column, row

    def place_at(self, point: Point) -> Cell | None:
        across, down = point
        return self._cell(round(down), round(across))

    def row_and_column(self, place: Cell) -> tuple[float, float]:
        return place

    def near(self, place: Cell, reach: float) -> Iterable[Cell]:
        row, column = place
        cells = math.ceil(reach / _HEX_ROW_HEIGHT)  # It serves for hexes too, whose rows are closer.
        rows = range(max(0, row - cells), min(self.rows, row + cells + 1))
        columns = range(max(0, column - cells), min(self.columns, column + cells + 1))
        return ((row, column) for row in rows for column in columns)

    def around(self, place: Cell) -> list[Cell]:
        return self.steps_from(place, _ROUND_FROM_NORTH_WEST)

    def _cell(self, row: float, column: float) -> Cell | None:
        is_a_cell = row % 1 == 0 and column % 1 == 0 and 0 <= row < self.rows and 0 <= column < self.columns
        return (int(row), int(column)) if is_a_cell else None


class HexGeometry(SquareGeometry):
    """Pointy-top hexes, with the odd rows set half a tile to the right. North and south zigzag along a column."""

    sides = tuple(_HEX_STEPS)

    def step(self, place: Cell, direction: str) -> Cell | None:
        if direction in _HEX_STEPS:
            return self.offset(place, *_HEX_STEPS[direction])
        row, column = place
        return self._cell(row + STEPS[direction].down, column) if direction in STEPS else None

    def offset(self, place: Cell, down: float, across: float) -> Cell | None:
        row = place[0] + down
        return self._cell(row, _across(place) + across - _shift(row))

    def steps_between(self, start: Cell, end: Cell) -> float:
        rows = abs(start[0] - end[0])
        return rows + max(0, int(abs(_across(start) - _across(end)) - rows / 2))

    def point(self, place: Cell) -> Point:
        return _across(place), place[0] * _HEX_ROW_HEIGHT

    def place_at(self, point: Point) -> Cell | None:
        across, down = point
        row = round(down / _HEX_ROW_HEIGHT)
        return self._cell(row, round(across - _shift(row)))

    def around(self, place: Cell) -> list[Cell]:
        return self.beside(place)


def _shift(row: float) -> float:
    return row % 2 / 2


def _across(cell: Cell) -> float:
    row, column = cell
    return column + _shift(row)
