"""Boards that are drawn as text, and the cells in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from itertools import islice
from statistics import mode
from textwrap import dedent
from typing import Annotated

from pydantic import Field

from schemas.base import Whole
from schemas.faults import MOST_ALIKE, Fault, Faulty

LARGEST_BOARD = 64

_TAB_WIDTH = 4
_NO_BREAK_SPACE = "\xa0"

Side = Annotated[Whole, Field(ge=1, le=LARGEST_BOARD)]
Index = Annotated[Whole, Field(ge=-1000, le=1000)]
Cell = tuple[Index, Index]


def rows_in(value: object) -> list[str]:
    """The rows of a drawing or of a list of rows. Indentation, blank lines and trailing spaces do not count."""
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise Faulty(Fault("this must be a drawing", 'write its rows between """ and """'))
    spaced = value.expandtabs(_TAB_WIDTH).replace(_NO_BREAK_SPACE, " ")
    rows = [row.rstrip() for row in dedent(spaced).splitlines() if row.strip()]
    if not rows:
        raise Faulty(Fault("this drawing is empty", "draw at least one row"))
    return rows


def shape_faults(widths: Sequence[int], largest: int = LARGEST_BOARD) -> Iterator[Fault]:
    """What is wrong with rows of these widths: they are too large, or ragged."""
    if max(len(widths), *widths) > largest:
        limit = f"{LARGEST_BOARD} × {LARGEST_BOARD}"
        yield Fault(f"this board is larger than the limit of {limit}")
        return
    usual = mode(widths)
    for row, width in enumerate(widths):
        if width != usual:
            message = f"the rows are ragged: row {row} is {width} wide, and row {widths.index(usual)} is {usual}"
            yield Fault(message, "make every row as wide as the others", cell=(row, min(width, usual)))


def cell_rows(value: object) -> list[str]:
    """The rows of a drawing with one character for each cell, whatever their shape."""
    return [row.strip().lower() for row in rows_in(value)]


def refuse_faulty_grid(
    rows: Sequence[Sized], cell_faults: Callable[[], Iterable[Fault]], largest: int = LARGEST_BOARD
) -> None:
    """Raises Faulty with the faults of a grid's shape and of its cells. Those of too large a grid are not read."""
    widths = [len(row) for row in rows]
    faults = list(shape_faults(widths, largest))
    if max(len(rows), *widths) <= largest:
        faults += islice(cell_faults(), MOST_ALIKE)
    if faults:
        raise Faulty(*faults)


def grid_rows(value: object, largest: int = LARGEST_BOARD) -> list[str]:
    """The rows of a rectangular drawing with one character for each cell."""
    rows = cell_rows(value)
    refuse_faulty_grid(rows, cell_faults=list, largest=largest)
    return rows
