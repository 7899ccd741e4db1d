"""Floors: drawn mazes, random ones, and the ways through them."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from engine.core import grids
from engine.core.grids import Cell
from engine.core.streams import Stream
from schemas import falldown
from schemas.falldown import HOLE, START, WALLS

# A side of a cell is a bit, so that one number holds all of its openings.
NO_SIDE = 0
NORTH = 1
EAST = 2
SOUTH = 4
WEST = 8
BITS = {"north": NORTH, "east": EAST, "south": SOUTH, "west": WEST}
NAMES = {bit: name for name, bit in BITS.items()}
SIDES = {BITS[name]: step for name, step in grids.SIDES.items()}
OPPOSITE = {BITS[name]: BITS[grids.OPPOSITE[name]] for name in grids.SIDES}

_STEPS_THROUGH = [[step for side, step in SIDES.items() if side & openings] for openings in range(2 * WEST)]
"""For each number that a cell's openings can be, the steps that leave it."""
_NO_TILE = (" ", ".", START, HOLE)


@dataclass(slots=True)
class Floor:
    """A maze. Its cells are numbered in reading order."""

    rows: int
    cols: int
    openings: list[int]
    """For each cell by number, the sides that have no wall."""
    hole: Cell = (0, 0)
    tiles: dict[int, str] = field(default_factory=dict)
    """By number, the letter in each cell that has a tile, or the tile's `pack:name` if it was not drawn."""
    things: dict[int, str] = field(default_factory=dict)
    """By number, the `pack:name` of each thing."""
    solid: frozenset[int] = frozenset()
    """The cells whose things are walls to the ball."""
    ways: list[int] = field(default_factory=list)
    """The openings, without those into solid cells. Only a level with rules of its own has them."""
    tile_counters: dict[int, tuple[int, ...]] = field(default_factory=dict)
    thing_counters: dict[int, tuple[int, ...]] = field(default_factory=dict)
    hole_counters: tuple[int, ...] = ()

    @classmethod
    def walled(cls, rows: int, cols: int) -> "Floor":
        """A floor with every wall standing."""
        return cls(rows, cols, openings=[0] * (rows * cols))

    def copy(self) -> "Floor":
        """One that shares only what is never changed in place once a floor is made: its openings and its ways."""
        return Floor(
            self.rows,
            self.cols,
            self.openings,
            self.hole,
            tiles=self.tiles.copy(),
            things=self.things.copy(),
            solid=self.solid,
            ways=self.ways,
            tile_counters=self.tile_counters.copy(),
            thing_counters=self.thing_counters.copy(),
            hole_counters=self.hole_counters,
        )

    def number_of(self, cell: Cell) -> int:
        """A cell's number."""
        row, col = cell
        return row * self.cols + col

    def cell_of(self, number: int) -> Cell:
        """The cell with a number."""
        return divmod(number, self.cols)

    def neighbours(self, cell: Cell) -> Iterator[tuple[int, Cell]]:
        """Each side that a cell shares with another, wall or no wall, and that other."""
        row, col = cell
        for side, (down, across) in SIDES.items():
            if 0 <= row + down < self.rows and 0 <= col + across < self.cols:
                yield side, (row + down, col + across)

    def is_open(self, cell: Cell, side: int) -> bool:
        """Whether a cell has no wall on a side."""
        row, col = cell
        return bool(self.openings[row * self.cols + col] & side)

    def exits(self, cell: Cell) -> int:
        """How many sides of a cell have no wall."""
        return self.openings[self.number_of(cell)].bit_count()

    def wall_off(self, solid: frozenset[int]) -> None:
        """Makes these the cells that the ball cannot enter."""
        self.solid = solid
        self.ways = self.openings.copy()
        for number in solid:
            for side, other in self.neighbours(self.cell_of(number)):
                self.ways[self.number_of(other)] &= ~OPPOSITE[side]

    def carve(self, cell: Cell, side: int) -> None:
        """Takes a wall away."""
        row, col = cell
        down, across = SIDES[side]
        self.openings[row * self.cols + col] |= side
        self.openings[(row + down) * self.cols + col + across] |= OPPOSITE[side]

    def borders(self) -> Iterator[tuple[Cell, int, Cell]]:
        """Each place between two cells, once: a cell, its east or south side, and the cell beyond."""
        for cell in product(range(self.rows), range(self.cols)):
            for side, other in self.neighbours(cell):
                if side in (EAST, SOUTH):
                    yield cell, side, other

    def distances(self, start: Cell, *, stop_at: Cell | None = None, barred: Container[Cell] = ()) -> dict[Cell, int]:
        """How many steps it is to each cell that can be reached, without passing `stop_at` or entering the barred."""
        found = {start: 0}
        queue = [start]
        for cell in queue:
            if cell == stop_at:
                continue
            row, col = cell
            for down, across in _STEPS_THROUGH[self.openings[row * self.cols + col]]:
                other = (row + down, col + across)
                if other not in found and other not in barred:
                    found[other] = found[cell] + 1
                    queue.append(other)
        return found

    def way_from(self, start: Cell, steps: Mapping[Cell, int]) -> list[Cell]:
        """The cells of a shortest way to where some `distances` were measured from."""
        way = [start]
        while steps[cell := way[-1]]:
            onward = [other for side, other in self.neighbours(cell) if self.is_open(cell, side) and other in steps]
            way.append(min(onward, key=steps.__getitem__))
        return way

    def beneath(self, above: "Floor") -> tuple[float, float]:
        """The point under the hole of the floor above, in this floor's cells. All floors have one footprint."""
        row, col = above.hole
        return (row + 0.5) * self.rows / above.rows, (col + 0.5) * self.cols / above.cols


def place_in_drawing(cell: Cell) -> Cell:
    """The line and column at which a drawing shows a cell. Those between are for walls."""
    row, col = cell
    return 2 * row + 1, 2 * col + 1


def marked(drawing: Sequence[str], mark: str) -> Cell:
    """The cell of a drawing that holds a mark, or else the first."""
    for number, line in enumerate(drawing):
        if mark in line:
            return number // 2, line.index(mark) // 2
    return 0, 0


def drawn(drawing: Sequence[str]) -> Floor:
    """The floor that a valid drawing shows."""
    floor = Floor.walled(rows=len(drawing) // 2, cols=len(drawing[0]) // 2)
    floor.hole = marked(drawing, HOLE)
    for row in range(floor.rows):
        line, _ = place_in_drawing((row, 0))
        inner_walls_east = drawing[line][2:-1:2]
        inner_walls_south = drawing[line + 1][1::2] if row + 1 < floor.rows else ""
        for side, marks_between in ((EAST, inner_walls_east), (SOUTH, inner_walls_south)):
            for col, mark in enumerate(marks_between):
                if mark not in WALLS:
                    floor.carve((row, col), side)
    marks = [mark for line in drawing[1::2] for mark in line[1::2]]
    floor.tiles = {number: mark for number, mark in enumerate(marks) if mark not in _NO_TILE}
    return floor


def first_cell(spec: falldown.Level) -> Cell:
    """Where the ball starts."""
    return marked(spec.mazes[0], START) if spec.mazes else (0, 0)


def arrival_cell(spec: falldown.Level, floor: Floor, above: Floor | None) -> Cell:
    """Where the ball lands on a floor, or starts on the first."""
    if above is None:
        return first_cell(spec)
    row, col = floor.beneath(above)
    return int(row), int(col)


def floor_number(spec: falldown.Level, seed: int, number: int, above: Floor | None) -> Floor:
    """A level's floor: a drawn one, or else a random one."""
    if number < len(spec.mazes):
        return drawn(spec.mazes[number])
    stream = Stream.named(seed, f"floor {number}")
    floor = Floor.walled(rows=_grown(spec, spec.rows, number), cols=_grown(spec, spec.cols, number))
    _carve_spanning_tree(floor, stream)
    if spec.loops:
        carve_loops(floor, stream, share=spec.loops)
    floor.hole = stream.choice(far_cells(floor, start=arrival_cell(spec, floor, above), share=spec.far))
    return floor


def _grown(spec: falldown.Level, side: int, number: int) -> int:
    """How long a side is on a floor. One that starts longer than the largest stays as it is."""
    growth = number // spec.grow_every if spec.grow_every else 0
    return max(side, min(side + growth, spec.largest))


def _carve_spanning_tree(floor: Floor, stream: Stream) -> None:
    """Prim's algorithm."""
    root = (stream.below(floor.rows), stream.below(floor.cols))
    inside = {root}
    frontier = [(root, side, other) for side, other in floor.neighbours(root)]
    while frontier:
        index = stream.below(len(frontier))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        cell, side, other = frontier.pop()
        if other not in inside:
            inside.add(other)
            floor.carve(cell, side)
            frontier += [(other, onward, beyond) for onward, beyond in floor.neighbours(other) if beyond not in inside]


def carve_loops(floor: Floor, stream: Stream, share: float) -> None:
    """Opens a share of the inner walls."""
    walls = [(cell, side) for cell, side, _ in floor.borders() if not floor.is_open(cell, side)]
    count = round(share * len(walls))
    for cell, side in stream.shuffled(walls)[:count]:
        floor.carve(cell, side)


def far_cells(floor: Floor, *, start: Cell, share: float) -> list[Cell]:
    """The cells that are at least this share of the longest way from the start."""
    steps = floor.distances(start)
    least = max(1, share * max(steps.values()))
    return [cell for cell, count in steps.items() if count >= least]
