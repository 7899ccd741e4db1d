"""Each way of moving, as patterns: which cell takes which cell's monster, counted from the move's anchor."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from schemas.monsters import MoveKind

Cell = tuple[int, int]
Pattern = dict[Cell, Cell]

SIDES = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
_CLOCKWISE = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


class Way(NamedTuple):
    """A move but for its anchor: the picked monster, the centre, or where a shift turns or ends."""

    verb: str
    side: str
    """Where a swap's partner is, where a push or a shift comes in, or `cw` or `ccw`."""
    out: str = ""


class Move(NamedTuple):
    """A move, read."""

    way: Way
    anchor: Cell

    def __str__(self) -> str:
        (verb, side, out), (row, column) = self
        if verb == "swap":
            return f"swap {row},{column} {row + SIDES[side][0]},{column + SIDES[side][1]}"
        if verb == "shift":
            return f"shift {side} {column if SIDES[side][0] else row} {out} {column if SIDES[out][0] else row}"
        return f"{verb} {row},{column} {side}"


class Family(NamedTuple):
    """A way of moving whose pattern is the same from every anchor in a rectangle."""

    way: Way
    rows: range
    columns: range
    pattern: Pattern


def families(kind: MoveKind, rows: int, columns: int) -> Iterator[Family]:
    """Every move of a kind on a board. A pattern may reach past the board; those cells do not count."""
    all_rows, all_columns = range(rows), range(columns)

    def line(side: str, inset: int) -> tuple[range, range]:
        """The row or column this far from a side."""
        down, across = SIDES[side]
        place = inset if down + across < 0 else (rows if down else columns) - 1 - inset
        return (range(place, place + 1), all_columns) if down else (all_rows, range(place, place + 1))

    def depth(side: str) -> int:
        return rows if SIDES[side][0] else columns

    match kind:
        case "swap":
            yield Family(Way("swap", "east"), all_rows, range(columns - 1), {(0, 0): (0, 1), (0, 1): (0, 0)})
            yield Family(Way("swap", "south"), range(rows - 1), all_columns, {(0, 0): (1, 0), (1, 0): (0, 0)})
        case "rotate":
            for side, back in (("cw", 1), ("ccw", 7)):
                pattern = {cell: _CLOCKWISE[index - back] for index, cell in enumerate(_CLOCKWISE)}
                yield Family(Way("rotate", side), all_rows, all_columns, pattern)
        case "push-any" | "push-edge":
            for side, (down, across) in SIDES.items():
                for inset in range(1, depth(side)):
                    pattern = _arm(side, 0, inset, 1) | {(down * inset, across * inset): (0, 0)}
                    in_rows, in_columns = line(side, inset)
                    if kind == "push-edge" and inset < depth(side) - 1:
                        in_rows, in_columns = _ends(in_rows), _ends(in_columns)
                    yield Family(Way("push", side), in_rows, in_columns, pattern)
        case "shift-line" | "shift-bend":
            for side in SIDES:
                inwards = _arm(side, 0, depth(side), 1)
                yield Family(Way("shift", side, OPPOSITE[side]), *line(OPPOSITE[side], 0), inwards)
                for out in SIDES if kind == "shift-bend" else ():
                    if out not in (side, OPPOSITE[side]):
                        pattern = inwards | _arm(out, 1, depth(out), -1)
                        yield Family(Way("shift", side, out), all_rows, all_columns, pattern)
        case _:
            assert_never(kind)


def _arm(side: str, first: int, end: int, step: int) -> Pattern:
    down, across = SIDES[side]
    return {(down * n, across * n): (down * (n + step), across * (n + step)) for n in range(first, end)}


def _ends(span: range) -> range:
    return span[:: max(1, len(span) - 1)]
