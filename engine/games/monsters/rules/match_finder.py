"""Finding the moves that make a match, for all cells at once, from the same patterns that make a move."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.core.grids import SIDES, Step
from engine.games.monsters.rules.bit_grid import AlikeMasks, BitGrid, picked_by
from engine.games.monsters.rules.move_patterns import Family, Move, Way


class LineUp(NamedTuple):
    """Cells that a way of moving brings into a line, and that were not in one already."""

    first: int
    """How far the first of them is from the move's anchor."""
    distances: tuple[int, ...]
    """How far the others are from the first."""
    places: int
    """A mask of where the first can be."""


class MatchFinder:
    """A move makes a match where the cells of one of its line-ups hold monsters of one kind."""

    def __init__(self, grid: BitGrid) -> None:
        self._grid = grid
        self._unstudied = deque(grid.all_families)
        self._anchors: dict[Way, defaultdict[tuple[int, ...], int]] = {way: defaultdict(int) for way in grid.families}
        """For cells that a way lines up, as distances from the anchor, a mask of the anchors where it does."""
        self._move_at: dict[Way, list[Move]] = {}
        """Each way's move from each cell. Picking from these is much faster than making moves."""

    def study(self) -> Iterator[None]:
        """Works out its tables, a small part at each step. Whatever is left is done at their first use."""
        grid = self._grid
        while self._unstudied:
            family = self._unstudied.popleft()
            self._study_lines(family, SIDES["east"])
            self._study_lines(family, SIDES["south"])
            if family.way not in self._move_at:
                self._move_at[family.way] = [Move(family.way, grid.place(index)) for index in range(grid.size)]
            yield

    @cached_property
    def line_ups(self) -> dict[Way, list[LineUp]]:
        """Those of each way of moving. Dealing draws from them, so released runs depend on their order."""
        for _ in self.study():
            pass
        found = {}
        for way, anchors_of in self._anchors.items():
            line_ups = (self._line_up(sources, anchors) for sources, anchors in anchors_of.items())
            found[way] = [line_up for line_up in line_ups if line_up.places]
        return found

    def matching(self, kinds: Sequence[int]) -> Iterator[Move]:
        """The moves that make a match. For a shift, the ring must hold the monster that comes in."""
        alike = AlikeMasks(kinds, self._grid.kind_bits)
        for way, line_ups in self.line_ups.items():
            anchors = 0
            for first, distances, places in line_ups:
                for distance in distances:
                    places &= alike[distance]
                if places:
                    anchors |= places >> first if first >= 0 else places << -first
            yield from picked_by(anchors, self._move_at[way])

    def _study_lines(self, family: Family, step: Step) -> None:
        """Notes where the monsters come from, for each line in this direction that a family's pattern touches."""
        grid = self._grid
        line = [(n * step.down, n * step.across) for n in range(grid.run)]
        height, width = line[-1]
        corners = {(row - down, column - across) for row, column in family.pattern for down, across in line}
        for top, left in sorted(corners):
            rows = _within(family.rows, -top, grid.rows - top - height)
            columns = _within(family.columns, -left, grid.columns - left - width)
            if rows and columns:
                cells = [(top + down, left + across) for down, across in line]
                sources = (family.pattern.get(cell, cell) for cell in cells)
                distances = sorted(row * grid.stride + column for row, column in sources)
                self._anchors[family.way][tuple(distances)] |= grid.mask(rows, columns)

    def _line_up(self, sources: tuple[int, ...], anchors: int) -> LineUp:
        first, *others = sources
        distances = tuple(source - first for source in others)
        places = anchors << first if first >= 0 else anchors >> -first
        for step, starts in self._grid.run_starts.items():
            in_a_line_already = distances == tuple(range(step, self._grid.run * step, step))
            if in_a_line_already:
                places &= ~starts
        return LineUp(first, distances, places)


finder_for = lru_cache(maxsize=48)(MatchFinder)
"""Levels that share a grid share its finder."""


def _within(span: range, low: int, end: int) -> range:
    """The part of a span from `low` up to `end`."""
    below_low = len(range(span.start, low, span.step))
    below_end = len(range(span.start, end, span.step))
    return span[below_low:below_end]
