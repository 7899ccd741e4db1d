"""A maze of Falldown as the characters of its drawing, and the borders between its cells."""

from typing import NamedTuple

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL
from engine.core.grids import SIDES, Cell
from engine.games.falldown.rules.mazes import Floor, place_in_drawing
from schemas.falldown import HOLE

Marks = list[list[str]]
"""A maze's characters. Cells are at odd places of odd lines, with the walls between them."""

EMPTY = " "
_CORNER = "+"
_LEVEL_WALL = "-"
_UPRIGHT_WALL = "|"


class Border(NamedTuple):
    """Where a wall may stand, as a line of the drawing and a place in it."""

    line: int
    place: int

    @classmethod
    def beside(cls, cell: Cell, side: str) -> "Border":
        """The one at a side of a cell."""
        line, place = place_in_drawing(cell)
        step = SIDES[side]
        return cls(line + step.down, place + step.across)

    @property
    def upright(self) -> bool:
        """Whether it lies between two cells of a row."""
        return self.line % 2 == 1

    @property
    def wall(self) -> str:
        """The character of a wall here."""
        return _UPRIGHT_WALL if self.upright else _LEVEL_WALL

    @property
    def middle(self) -> Point:
        """Where it is on the board."""
        return self.place * CELL / 2, self.line * CELL / 2


def walled(rows: int, columns: int, *, inside: bool) -> Marks:
    """A maze with walls all round, and with all or none of those inside."""
    closed = (_CORNER + _LEVEL_WALL) * columns + _CORNER
    between_rows = closed if inside else (_CORNER + EMPTY) * columns + _CORNER
    cells = _UPRIGHT_WALL + (_UPRIGHT_WALL if inside else EMPTY).join([EMPTY] * columns) + _UPRIGHT_WALL
    lines = [closed, *[cells, between_rows] * (rows - 1), cells, closed]
    return [list(line) for line in lines]


def marks_of(floor: Floor) -> Marks:
    """A floor's walls and its hole."""
    marks = walled(floor.rows, floor.cols, inside=True)
    for (row, column), side, (next_row, next_column) in floor.borders():
        if floor.is_open((row, column), side):
            marks[row + next_row + 1][column + next_column + 1] = EMPTY
    line, place = place_in_drawing(floor.hole)
    marks[line][place] = HOLE
    return marks
