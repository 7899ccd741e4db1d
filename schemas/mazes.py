"""Falldown's mazes, as they are drawn in text. Cells stand at odd lines and columns, with walls between them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from schemas.faults import MOST_ALIKE, Fault, Faulty, quoted
from schemas.grids import LARGEST_BOARD, rows_in, shape_faults

START = "S"
HOLE = "O"
WALLS = "-|+#"

_SMALLEST_DRAWING = 3
_LARGEST_DRAWING = 2 * LARGEST_BOARD + 1
_MEANINGS = {START: "the start", HOLE: "the hole", ".": "an empty cell", **dict.fromkeys(WALLS, "a wall")}
"""The marks that no tile can have."""

# A line that matches is sound, and its marks need not be looked at one by one.
_OUTER_LINE = re.compile(f"[{WALLS}]+")
_LINE_OF_WALLS = re.compile(f"[{WALLS} ]+")
_LINE_OF_CELLS = re.compile(f"[{WALLS}](?:[^{WALLS}][{WALLS} ])*[^{WALLS}][{WALLS}]")


def _read_maze(value: object) -> list[str]:
    lines = [line.upper() for line in rows_in(value)]
    if faults := list(islice(_maze_faults(lines), MOST_ALIKE)):
        raise Faulty(*faults)
    return lines


def _maze_faults(lines: list[str]) -> Iterator[Fault]:
    if outline_faults := _outline_faults(lines):
        yield from outline_faults
    else:
        yield from _mark_faults(lines)
    if max(len(lines), *map(len, lines)) <= _LARGEST_DRAWING:
        yield from _start_and_hole_faults(lines)


def _outline_faults(lines: list[str]) -> list[Fault]:
    """What keeps the cells from being told from the walls."""
    top_width = len(lines[0])
    widths = []
    for number, line in enumerate(lines):
        # A line of cells that stops short is only missing its last wall, which is a fault of its own.
        lacks_last_wall = number % 2 == 1 and len(line) < top_width and line[-1] not in WALLS
        widths.append(top_width if lacks_last_wall else len(line))
    if ragged := list(shape_faults(widths, _LARGEST_DRAWING)):
        return ragged
    if any(side < _SMALLEST_DRAWING or side % 2 == 0 for side in (len(lines), top_width)):
        return [Fault("a maze has an odd number of lines and of characters, and at least 3", "put walls all round")]
    return []


def _mark_faults(lines: list[str]) -> Iterator[Fault]:
    width = len(lines[0])
    for row, line in enumerate(lines):
        is_outer_line = row in (0, len(lines) - 1)
        inner_line = _LINE_OF_CELLS if row % 2 == 1 else _LINE_OF_WALLS
        sound = _OUTER_LINE if is_outer_line else inner_line
        marks = line.ljust(width)
        if sound.fullmatch(marks):
            continue
        for column, mark in enumerate(marks):
            is_cell = row % 2 == 1 and column % 2 == 1
            is_corner = row % 2 == 0 and column % 2 == 0
            is_outer = is_outer_line or column in (0, width - 1)
            fits = mark not in WALLS if is_cell else mark == " " or mark in WALLS
            if not fits:
                hint = f"a cell holds a space, {START} or {HOLE}; between cells stands -, | or a space"
                yield Fault(f"{quoted(mark)} cannot stand here in a maze", hint, cell=(row, column))
            elif mark == " " and is_outer and not is_corner:
                yield Fault("the outer wall is open here", "close it with - or |", cell=(row, column))


def _start_and_hole_faults(lines: list[str]) -> Iterator[Fault]:
    for mark, name in ((START, "start"), (HOLE, "hole")):
        places = [(row, column) for row, line in enumerate(lines) for column in _columns_of(mark, line)]
        for place in places[1:]:
            yield Fault(f"this maze has a second {name}", cell=place)
    if not any(HOLE in line for line in lines):
        yield Fault("this maze has no hole", f"put an {HOLE} in one cell", cell=(0, 0))


def _columns_of(mark: str, line: str) -> list[int]:
    return [column for column, found in enumerate(line) if found == mark] if mark in line else []


def _check_tile_letter(letter: str) -> str:
    refusal = f'"letter" cannot be the text {quoted(letter)}'
    if len(letter) != 1 or letter.isspace():
        raise Faulty(Fault(refusal, "give exactly one character, and not a space"))
    if meaning := _MEANINGS.get(letter.upper()):
        raise Faulty(Fault(refusal, f"in a maze, {letter.upper()} marks {meaning}: choose another letter"))
    return letter


Maze = Annotated[tuple[str, ...], BeforeValidator(_read_maze), "drawing"]
TileLetter = Annotated[str, AfterValidator(_check_tile_letter)]
