"""Floors: drawn mazes, random ones, and the ways through them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.core.streams import Stream
from schemas import falldown
from schemas.falldown import HOLE, START, WALLS

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
SIDES = {NORTH: (-1, 0), EAST: (0, 1), SOUTH: (1, 0), WEST: (0, -1)}
BACK = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST}
Cell = tuple[int, int]


@dataclass(slots=True)
class Floor:
    """A maze."""

    rows: int
    cols: int
    openings: list[int]
    """For each cell in reading order, the sides that have no wall."""
    hole: Cell = (0, 0)
    tiles: dict[int, str] = field(default_factory=dict)
    """The letter in each cell that has one."""

    def neighbours(self, cell: Cell) -> Iterator[tuple[int, Cell]]:
        """Each cell that shares a side with this one, wall or no wall."""
        for side, (down, across) in SIDES.items():
            if 0 <= cell[0] + down < self.rows and 0 <= cell[1] + across < self.cols:
                yield side, (cell[0] + down, cell[1] + across)

    def is_open(self, cell: Cell, side: int) -> bool:
        """Whether a cell has no wall on a side."""
        return bool(self.openings[cell[0] * self.cols + cell[1]] & side)

    def carve(self, cell: Cell, side: int) -> None:
        """Takes a wall away."""
        down, across = SIDES[side]
        self.openings[cell[0] * self.cols + cell[1]] |= side
        self.openings[(cell[0] + down) * self.cols + cell[1] + across] |= BACK[side]

    def borders(self) -> Iterator[tuple[Cell, int, Cell]]:
        """Each place between two cells, once."""
        for row in range(self.rows):
            for column in range(self.cols):
                yield from (
                    ((row, column), side, to) for side, to in self.neighbours((row, column)) if side & (EAST | SOUTH)
                )

    def distances(self, start: Cell) -> dict[Cell, int]:
        """How many steps it is to each cell that can be reached."""
        found, queue = {start: 0}, [start]
        for cell in queue:
            for side, other in self.neighbours(cell):
                if other not in found and self.is_open(cell, side):
                    found[other] = found[cell] + 1
                    queue.append(other)
        return found

    def beneath(self, above: "Floor") -> Cell:
        """The cell under the hole of the floor above. All floors have one footprint."""
        return int((above.hole[0] + 0.5) * self.rows / above.rows), int((above.hole[1] + 0.5) * self.cols / above.cols)


def marked(drawing: Sequence[str], mark: str) -> Cell:
    """The cell of a drawing that holds a mark, or else the first."""
    return next(((r // 2, row.index(mark) // 2) for r, row in enumerate(drawing) if mark in row), (0, 0))


def drawn(drawing: Sequence[str]) -> Floor:
    """The floor that a valid drawing shows."""
    rows, cols = len(drawing) // 2, len(drawing[0]) // 2
    floor = Floor(rows, cols, [0] * (rows * cols), marked(drawing, HOLE))
    for cell, side, other in floor.borders():
        if drawing[cell[0] + other[0] + 1][cell[1] + other[1] + 1] not in WALLS:
            floor.carve(cell, side)
    marks = enumerate(mark for row in drawing[1::2] for mark in row[1::2])
    floor.tiles = {cell: mark for cell, mark in marks if mark not in (" ", ".", START, HOLE)}
    return floor


def first_cell(spec: falldown.Level) -> Cell:
    """Where the ball starts."""
    return marked(spec.mazes[0], START) if spec.mazes else (0, 0)


def floor_number(spec: falldown.Level, seed: int, number: int, above: Floor | None) -> Floor:
    """A level's floor: a drawn one, or a spanning tree by Prim's algorithm."""
    if number < len(spec.mazes):
        return drawn(spec.mazes[number])
    stream, growth = Stream.named(seed, f"floor {number}"), number // spec.grow_every if spec.grow_every else 0
    rows, cols = (max(side, min(side + growth, spec.largest)) for side in (spec.rows, spec.cols))
    floor = Floor(rows, cols, [0] * (rows * cols))
    root = stream.below(rows), stream.below(cols)
    inside, frontier = {root}, [(root, side, other) for side, other in floor.neighbours(root)]
    while frontier:
        index = stream.below(len(frontier))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        cell, side, other = frontier.pop()
        if other not in inside:
            inside.add(other)
            floor.carve(cell, side)
            frontier += [(other, onward, to) for onward, to in floor.neighbours(other) if to not in inside]
    if spec.loops:
        walls = [(cell, side) for cell, side, _ in floor.borders() if not floor.is_open(cell, side)]
        for cell, side in stream.shuffled(walls)[: round(spec.loops * len(walls))]:
            floor.carve(cell, side)
    steps = floor.distances(floor.beneath(above) if above else first_cell(spec))
    least = max(1, spec.far * max(steps.values()))
    floor.hole = stream.choice([cell for cell, count in steps.items() if count >= least])
    return floor
