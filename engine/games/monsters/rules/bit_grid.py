"""A board's geometry and its runs. A mask is a set of cells in the bits of an integer, so all are handled at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import TypeVar

from engine.core.grids import SIDES, Cell
from engine.games.monsters.rules.move_patterns import Family, Move, Way, families
from schemas.monsters import MoveKind

T = TypeVar("T")

Flow = tuple[int, int]
"""The cell that a monster leaves, and the cell that it goes to."""

KIND_BITS = 8
"""A kind's number fits in a byte."""

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_KINDS_TO_DIGITS = [bytes(ord("01"[kind >> bit & 1]) for kind in range(2**KIND_BITS)) for bit in range(KIND_BITS)]
"""For each bit of a kind's number, a table that turns a kind into that binary digit."""


class AlikeMasks(dict[int, int]):
    """For each distance, a mask of the cells whose monster is like the one that much further on."""

    def __init__(self, kinds: Sequence[int], kind_bits: int) -> None:
        last_first = bytes(kinds)[::-1]
        self._planes = [int(last_first.translate(table), 2) for table in _KINDS_TO_DIGITS[:kind_bits]]

    def __missing__(self, distance: int) -> int:
        differs = 0
        for plane in self._planes:
            differs |= plane ^ (plane >> distance)
        self[distance] = ~differs
        return ~differs


class BitGrid:
    """Cells are numbered in reading order over the board and a ring round it, whether or not that is used."""

    def __init__(self, move: MoveKind, *, rows: int, columns: int, run: int, kind_bits: int) -> None:
        self.rows = rows
        self.columns = columns
        self.run = run
        """How many in a line make a match."""
        self.kind_bits = kind_bits
        self.stride = columns + 2
        """From a cell's number to that of the cell below."""
        self.steps = {side: step.down * self.stride + step.across for side, step in SIDES.items()}
        """The same towards each side."""
        self.size = (rows + 2) * self.stride
        self.has_ring = move == "rotate"
        """Whether hidden monsters stand in the ring."""
        self.visible = [self.index(row, column) for row in range(rows) for column in range(columns)]
        self.shows = frozenset(self.visible)
        self.ring = [index for index in range(self.size) if index not in self.shows]
        self.lines = self._lines()
        """For each side, the lines that start there."""
        self.families: defaultdict[Way, list[Family]] = defaultdict(list)
        for family in families(move, rows, columns):
            self.families[family.way].append(family)
        self.all_families = [family for group in self.families.values() for family in group]
        self.run_starts = {
            1: self.mask(range(rows), range(columns - run + 1)),
            self.stride: self.mask(range(rows - run + 1), range(columns)),
        }
        """For the step across and the step down, a mask of the cells where a match has room to start."""
        self._with_room: dict[int, int] = {}

    def index(self, row: int, column: int) -> int:
        """A cell's number. The ring is at -1, and one past the last."""
        return (row + 1) * self.stride + column + 1

    def place(self, index: int) -> Cell:
        """A cell's row and column."""
        row, column = divmod(index, self.stride)
        return row - 1, column - 1

    def holds(self, cell: Cell) -> bool:
        """Whether a row and a column are on the board."""
        row, column = cell
        return 0 <= row < self.rows and 0 <= column < self.columns

    def mask(self, rows: range, columns: range) -> int:
        """The cells that are in one of these rows and one of these columns."""
        return _spaced_bits(columns, 1) * _spaced_bits(rows, self.stride)

    def moves(self) -> list[Move]:
        """Every move."""
        return [move for family in self.all_families for move in family.moves()]

    def flows(self, move: Move) -> list[Flow]:
        """From where and to where each monster goes; nothing, if there is no such move."""
        row, column = move.anchor
        for family in self.families.get(move.way, ()):
            if row in family.rows and column in family.columns:
                return [
                    (self.index(row + from_down, column + from_across), self.index(row + down, column + across))
                    for (down, across), (from_down, from_across) in family.pattern.items()
                    if self.has_ring or (0 <= row + down < self.rows and 0 <= column + across < self.columns)
                ]
        return []

    def runs(self, kinds: Sequence[int]) -> list[range]:
        """Each longest run that is a match: those across, and then those down."""
        alike = AlikeMasks(kinds, self.kind_bits)
        found = []
        for step, starts in self.run_starts.items():
            for further in range(self.run - 1):
                starts &= alike[step] >> (further * step)
            # A run that is longer than it need be has several starts in a row.
            firsts = starts & ~(starts << step)
            for first in cells_in(firsts):
                last = first
                while (starts >> (last + step)) & 1:
                    last += step
                found.append(range(first, last + self.run * step, step))
        return found

    def squares(self, kinds: Sequence[int]) -> list[tuple[int, ...]]:
        """Each 2 × 2 square of one kind."""
        alike = AlikeMasks(kinds, self.kind_bits)
        down = self.stride
        corners = alike[1] & alike[down] & (alike[1] >> down) & self.mask(range(self.rows - 1), range(self.columns - 1))
        return [(first, first + 1, first + down, first + down + 1) for first in cells_in(corners)]

    def grown(self, mask: int, *, rows: int, columns: int) -> int:
        """These cells, and the visible ones within so many rows and columns of any of them."""
        for leap in _leaps(min(columns, self.columns - 1)):
            with_room = self._with_room_for(leap)
            mask |= ((mask & with_room) << leap) | ((mask >> leap) & with_room)
        for leap in _leaps(min(rows, self.rows - 1)):
            mask |= (mask << (leap * self.stride)) | (mask >> (leap * self.stride))
        return mask & self._with_room_for(0)

    def _with_room_for(self, leap: int) -> int:
        """The visible cells that have at least so many more to the east."""
        if leap not in self._with_room:
            self._with_room[leap] = self.mask(range(self.rows), range(self.columns - leap))
        return self._with_room[leap]

    def _lines(self) -> dict[str, list[list[int]]]:
        by_row = [self.visible[first : first + self.columns] for first in range(0, len(self.visible), self.columns)]
        by_column = [self.visible[column :: self.columns] for column in range(self.columns)]
        return {
            "west": by_row,
            "north": by_column,
            "east": [line[::-1] for line in by_row],
            "south": [line[::-1] for line in by_column],
        }


grid_for = lru_cache(maxsize=48)(BitGrid)
"""Levels of one shape share a grid."""


def mask_of(cells: Iterable[int]) -> int:
    """The mask of these cells."""
    mask = 0
    for index in cells:
        mask |= 1 << index
    return mask


def cells_in(mask: int) -> Iterator[int]:
    """The cells of a mask, in order. It is the quick way for a mask that holds few."""
    digits = bin(mask)[:1:-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)


def picked_by(mask: int, by_cell: Iterable[T]) -> Iterator[T]:
    """Of a thing for each cell, those of a mask's cells. It is the quick way for a mask that holds many."""
    lowest_first = bin(mask)[:1:-1].encode()
    return compress(by_cell, lowest_first.translate(_DIGITS_TO_FLAGS))


@lru_cache(maxsize=1024)
def _spaced_bits(places: range, spacing: int) -> int:
    """A bit for each row or column, leaving room for the ring."""
    return mask_of((place + 1) * spacing for place in places)


def _leaps(distance: int) -> Iterator[int]:
    """Leaps that add up to a distance. They double, as each may be one longer than all before it and leave no hole."""
    covered = 0
    while covered < distance:
        leap = min(covered + 1, distance - covered)
        yield leap
        covered += leap
