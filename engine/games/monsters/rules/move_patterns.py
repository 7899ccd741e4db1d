"""Each way of moving, as patterns: which cell takes which cell's monster, counted from the move's anchor."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from engine.core.grids import OPPOSITE, SIDES, STEPS, Cell
from schemas.monsters import MoveKind

Pattern = dict[Cell, Cell]

_ANCHOR = (0, 0)
_CLOCKWISE = ("north-west", "north", "north-east", "east", "south-east", "south", "south-west", "west")


class Way(NamedTuple):
    """A move but for its anchor: the picked monster, the centre, or where a shift turns or ends."""

    verb: str
    side: str
    """Where a swap's partner is, where a push or a shift comes in, or `cw` or `ccw`."""
    out: str = ""
    """Where a shifted monster leaves."""


CLICK = Way("click", "")
"""In a level whose rules allow it, besides its own way of moving. The monster goes from its cell to its cell."""


class Move(NamedTuple):
    """A move, read. As a string, it is the move's text."""

    way: Way
    anchor: Cell

    def __str__(self) -> str:
        verb, side, out = self.way
        row, column = self.anchor
        if verb == "swap":
            other_row, other_column = beside(self.anchor, side)
            return f"swap {row},{column} {other_row},{other_column}"
        if self.way == CLICK:
            return f"click {row},{column}"
        if verb == "shift":
            return f"shift {side} {self._arrow_on(side)} {out} {self._arrow_on(out)}"
        return f"{verb} {row},{column} {side}"

    @property
    def picked(self) -> Cell:
        """The cell of the monster that the player took hold of."""
        return self.anchor

    def _arrow_on(self, side: str) -> int:
        row, column = self.anchor
        return column if ends_columns(side) else row


class SwapBack(Move):
    """A swap that was dragged north or west. It equals the other, and only rules can tell the two apart."""

    __slots__ = ()

    def __str__(self) -> str:
        return "swap {},{} {},{}".format(*self.picked, *self.anchor)

    @property
    def picked(self) -> Cell:
        return beside(self.anchor, self.way.side)


class Family(NamedTuple):
    """A way of moving whose pattern is the same from every anchor in a rectangle."""

    way: Way
    rows: range
    columns: range
    pattern: Pattern

    def moves(self) -> list[Move]:
        """Its moves, in reading order."""
        return [Move(self.way, (row, column)) for row in self.rows for column in self.columns]


class _Size(NamedTuple):
    rows: int
    columns: int

    def depth(self, side: str) -> int:
        """How many cells lie between a side and the one opposite."""
        return self.rows if ends_columns(side) else self.columns

    def line(self, side: str, inset: int) -> tuple[range, range]:
        """The rows and columns of the line that is this far from a side."""
        place = inset if side in ("north", "west") else self.depth(side) - 1 - inset
        only = range(place, place + 1)
        return (only, range(self.columns)) if ends_columns(side) else (range(self.rows), only)


def beside(cell: Cell, side: str) -> Cell:
    """The next cell towards a side, which may be off the board."""
    row, column = cell
    down, across = SIDES[side]
    return row + down, column + across


def ends_columns(side: str) -> bool:
    """Whether columns end at a side, and not rows."""
    return SIDES[side].down != 0


def families(kind: MoveKind, rows: int, columns: int) -> Iterator[Family]:
    """Every move of a kind on a board. A pattern may reach past the board; those cells do not count."""
    size = _Size(rows, columns)
    match kind:
        case "swap":
            return _swaps(size)
        case "rotate":
            return _rotations(size)
        case "push-any" | "push-edge":
            return _pushes(size, edge_only=kind == "push-edge")
        case "shift-line" | "shift-bend":
            return _shifts(size, bends=kind == "shift-bend")
        case _:
            assert_never(kind)


def _swaps(size: _Size) -> Iterator[Family]:
    for side in ("east", "south"):
        partner = SIDES[side]
        rows = range(size.rows - partner.down)
        columns = range(size.columns - partner.across)
        yield Family(Way("swap", side), rows, columns, {_ANCHOR: partner, partner: _ANCHOR})


def _rotations(size: _Size) -> Iterator[Family]:
    ring = [STEPS[name] for name in _CLOCKWISE]
    for side, turn in (("cw", 1), ("ccw", -1)):
        pattern: Pattern = {cell: ring[(place - turn) % len(ring)] for place, cell in enumerate(ring)}
        yield Family(Way("rotate", side), range(size.rows), range(size.columns), pattern)


def _pushes(size: _Size, *, edge_only: bool) -> Iterator[Family]:
    for side, step in SIDES.items():
        far_edge = size.depth(side) - 1
        for inset in range(1, far_edge + 1):
            pattern = _arm(side, range(inset), takes_from=1)
            pattern[step.down * inset, step.across * inset] = _ANCHOR
            rows, columns = size.line(side, inset)
            if edge_only and inset < far_edge:
                rows = _ends(rows)
                columns = _ends(columns)
            yield Family(Way("push", side), rows, columns, pattern)


def _shifts(size: _Size, *, bends: bool) -> Iterator[Family]:
    for side in SIDES:
        opposite = OPPOSITE[side]
        inwards = _arm(side, range(size.depth(side)), takes_from=1)
        rows, columns = size.line(opposite, 0)
        yield Family(Way("shift", side, opposite), rows, columns, inwards)
        for out in SIDES:
            if bends and out not in (side, opposite):
                outwards = _arm(out, range(1, size.depth(out)), takes_from=-1)
                yield Family(Way("shift", side, out), range(size.rows), range(size.columns), inwards | outwards)


def _arm(side: str, distances: range, *, takes_from: int) -> Pattern:
    """The cells at these distances towards a side. Each takes from one further on (1), or one nearer (-1)."""
    down, across = SIDES[side]
    return {(down * n, across * n): (down * (n + takes_from), across * (n + takes_from)) for n in distances}


def _ends(span: range) -> range:
    return span[:: max(1, len(span) - 1)]
