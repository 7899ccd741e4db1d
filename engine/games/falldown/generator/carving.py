"""A recipe's mazes, and writing one as a drawing."""

from collections.abc import Mapping
from itertools import product

from engine.core.grids import Cell
from engine.core.streams import Stream
from engine.games.falldown.rules.mazes import EAST, SOUTH, Floor, carve_loops, far_cells
from schemas.falldown_playtest import Recipe

_FAR = 0.8
"""The hole is at least this share of the longest way from where the ball lands."""
_HALL_SIDES = (2, 2, 3)
_INDENT = "  "


def carve_maze(floor: Floor, recipe: Recipe, stream: Stream, *, start: Cell) -> None:
    """Makes a maze of a floor that has every wall standing, with its hole far from the start."""
    _grow_tree(floor, stream, winding=recipe.winding)
    for _ in range(recipe.halls):
        _open_hall(floor, stream)
    carve_loops(floor, stream, share=recipe.loops)
    candidates = stream.shuffled(far_cells(floor, start=start, share=_FAR))
    floor.hole = min(candidates, key=floor.exits)  # In a dead end, it shuts nothing off.


def drawing_of(floor: Floor, marks: Mapping[Cell, str]) -> str:
    """A maze as a level writes it."""
    lines = ["+-" * floor.cols + "+"]
    for row in range(floor.rows):
        cells = [(row, col) for col in range(floor.cols)]
        with_east_sides = [marks.get(cell, " ") + (" " if floor.is_open(cell, EAST) else "|") for cell in cells]
        south_sides = [" +" if floor.is_open(cell, SOUTH) else "-+" for cell in cells]
        lines += ["|" + "".join(with_east_sides), "+" + "".join(south_sides)]
    return _INDENT + f"\n{_INDENT}".join([*lines, ""])


def _grow_tree(floor: Floor, stream: Stream, *, winding: float) -> None:
    """Going on from the newest cell makes corridors, and from any other a branch."""
    growing = [(stream.below(floor.rows), stream.below(floor.cols))]
    while growing:
        index = -1 if stream.fraction() < winding else stream.below(len(growing))
        cell = growing[index]
        unreached = [(side, other) for side, other in floor.neighbours(cell) if not floor.exits(other)]
        if unreached:
            side, other = stream.choice(unreached)
            floor.carve(cell, side)
            growing.append(other)
        else:
            del growing[index]


def _open_hall(floor: Floor, stream: Stream) -> None:
    height = stream.choice(_HALL_SIDES)
    width = stream.choice(_HALL_SIDES)
    top = stream.below(floor.rows - height + 1)
    left = stream.below(floor.cols - width + 1)
    hall = list(product(range(top, top + height), range(left, left + width)))
    for cell in hall:
        for side, other in floor.neighbours(cell):
            if other in hall:
                floor.carve(cell, side)
