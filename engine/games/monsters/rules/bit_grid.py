"""A board's geometry, and finding its runs and its matching moves, for all cells at once in the bits of integers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress

from engine.games.monsters.rules.move_patterns import Cell, Family, Move, Way, families
from schemas.monsters import MoveKind

_FLAGS = bytes.maketrans(b"01", b"\0\1")
_PLANES = [bytes(ord("01"[value >> bit & 1]) for value in range(256)) for bit in range(8)]


class _Alike(dict[int, int]):
    """For each distance, a mask of the cells whose monster is like the one that much further on."""

    def __init__(self, kinds: Sequence[int], bits: int) -> None:
        backwards = bytes(kinds)[::-1]
        self.planes = [int(backwards.translate(table), 2) for table in _PLANES[:bits]]

    def __missing__(self, distance: int) -> int:
        differs = 0
        for plane in self.planes:
            differs |= plane ^ plane >> distance
        self[distance] = ~differs
        return ~differs


class Frame:
    """Cells are numbered in reading order over the board and a ring round it, whether or not that is used."""

    def __init__(self, move: MoveKind, rows: int, columns: int, run: int, bits: int) -> None:
        self.rows, self.columns, self.run, self.bits = rows, columns, run, bits
        self.stride = columns + 2
        self.size = (rows + 2) * self.stride
        self.has_ring = move == "rotate"
        self.visible = [self.index(row, column) for row in range(rows) for column in range(columns)]
        self.shows = frozenset(self.visible)
        self.ring = [index for index in range(self.size) if index not in self.shows]
        self.families: defaultdict[Way, list[Family]] = defaultdict(list)
        for family in families(move, rows, columns):
            self.families[family.way].append(family)
        across, down = (
            self._mask(range(rows), range(columns - run + 1)),
            self._mask(range(rows - run + 1), range(columns)),
        )
        self._starts = ((1, across), (self.stride, down))
        by_row = [self.visible[row * columns : (row + 1) * columns] for row in range(rows)]
        by_column = [self.visible[column::columns] for column in range(columns)]
        self.lines = {"west": by_row, "north": by_column}
        """For each side, the lines that start there."""
        self.lines |= {"east": [line[::-1] for line in by_row], "south": [line[::-1] for line in by_column]}

    def index(self, row: int, column: int) -> int:
        """A cell's number. The ring is at -1, and one past the last."""
        return (row + 1) * self.stride + column + 1

    def place(self, index: int) -> Cell:
        """A cell's row and column."""
        return index // self.stride - 1, index % self.stride - 1

    def moves(self) -> list[Move]:
        """Every move."""
        found = (family for group in self.families.values() for family in group)
        return [Move(family.way, (row, column)) for family in found for row in family.rows for column in family.columns]

    def flows(self, move: Move) -> list[tuple[int, int]]:
        """From where and to where each monster goes; nothing, if there is no such move."""
        row, column = move.anchor
        for _, rows, columns, pattern in self.families.get(move.way, ()):
            if row in rows and column in columns:
                return [
                    (self.index(row + source[0], column + source[1]), self.index(row + down, column + across))
                    for (down, across), source in pattern.items()
                    if self.has_ring or (0 <= row + down < self.rows and 0 <= column + across < self.columns)
                ]
        return []

    def runs(self, kinds: Sequence[int]) -> list[range]:
        """Each longest run that is a match."""
        alike, found = _Alike(kinds, self.bits), []
        for step, starts in self._starts:
            for further in range(self.run - 1):
                starts &= alike[step] >> further * step
            for first in _ones(starts & ~(starts << step)):
                last = first
                while starts >> last + step & 1:
                    last += step
                found.append(range(first, last + self.run * step, step))
        return found

    def matching(self, kinds: Sequence[int]) -> Iterator[Move]:
        """The moves that make a match. For a shift, the ring must hold the monster that comes in."""
        alike = _Alike(kinds, self.bits)
        for way, terms in self.terms.items():
            anchors = 0
            for first, distances, mask in terms:
                for distance in distances:
                    mask &= alike[distance]
                if mask:
                    anchors |= mask >> first if first >= 0 else mask << -first
            yield from compress(self._anchored[way], bin(anchors)[:1:-1].encode().translate(_FLAGS))

    @cached_property
    def _anchored(self) -> dict[Way, list[Move]]:
        return {way: [Move(way, self.place(index)) for index in range(self.size)] for way in self.families}

    @cached_property
    def terms(self) -> dict[Way, list[tuple[int, tuple[int, ...], int]]]:
        """Each set of cells that a way of moving brings into a line, unless they were in one already.

        A term is its first cell from the anchor, the others from the first, and a mask of where the first can be.
        """
        terms = {}
        for way, group in self.families.items():
            masks: defaultdict[tuple[int, ...], int] = defaultdict(int)
            for _, rows, columns, pattern in group:
                for down, across in ((0, 1), (1, 0)):
                    tails = range(self.run)
                    for top, left in sorted({(r - n * down, c - n * across) for r, c in pattern for n in tails}):
                        cells = [(top + n * down, left + n * across) for n in tails]
                        sources = sorted(r * self.stride + c for r, c in (pattern.get(cell, cell) for cell in cells))
                        in_rows = [r for r in rows if r + top >= 0 and r + cells[-1][0] < self.rows]
                        in_columns = [c for c in columns if c + left >= 0 and c + cells[-1][1] < self.columns]
                        if in_rows and in_columns:
                            masks[tuple(sources)] |= self._mask(in_rows, in_columns)
            terms[way] = [term for sources, anchors in masks.items() if (term := self._term(sources, anchors))[2]]
        return terms

    def _term(self, sources: tuple[int, ...], anchors: int) -> tuple[int, tuple[int, ...], int]:
        first, distances = sources[0], tuple(source - sources[0] for source in sources[1:])
        mask = anchors << first if first >= 0 else anchors >> -first
        for step, starts in self._starts:
            if distances == tuple(range(step, self.run * step, step)):
                mask &= ~starts
        return first, distances, mask

    def _mask(self, rows: Sequence[int], columns: Sequence[int]) -> int:
        return sum(1 << column + 1 for column in columns) * sum(1 << (row + 1) * self.stride for row in rows)


frame_for = lru_cache(maxsize=48)(Frame)


def _ones(mask: int) -> Iterator[int]:
    digits = bin(mask)[:1:-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)
