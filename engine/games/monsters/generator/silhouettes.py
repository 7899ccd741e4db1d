"""The shape of a board: a rectangle, less some cuts that are mirrored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from engine.core.grids import SIDES, Cell
from engine.core.streams import Stream
from engine.games.monsters.rules.move_patterns import beside
from schemas.monsters_drawings import HOLE
from schemas.monsters_playtest import ROW_END, Recipe

_ATTEMPTS = 200
_SQUARE = ((0, 0), (0, 1), (1, 0), (1, 1))


@dataclass(frozen=True)
class Silhouette:
    """A board's size and holes."""

    rows: int
    columns: int
    holes: frozenset[Cell] = frozenset()

    @property
    def cells(self) -> list[Cell]:
        """Those that are no holes, in reading order."""
        return [cell for cell in product(range(self.rows), range(self.columns)) if cell not in self.holes]

    def mirrored(self, cell: Cell) -> Cell:
        """A cell's like on the other side."""
        row, column = cell
        return row, self.columns - 1 - column

    def flipped(self, cell: Cell) -> Cell:
        """A cell's like at the other end."""
        row, column = cell
        return self.rows - 1 - row, column


def carve(recipe: Recipe, stream: Stream, *, size: tuple[int, int], run: int) -> Silhouette:
    """A silhouette that plays well, or the whole rectangle if the recipe's cuts give none at this size."""
    whole = Silhouette(*size)
    is_upright = stream.fraction() < recipe.upright
    least, most = sorted(recipe.holes)
    for _ in range(_ATTEMPTS):
        silhouette = replace(whole, holes=_holes(recipe, stream, whole, is_upright=is_upright))
        share = len(silhouette.holes) / (whole.rows * whole.columns)
        if least <= share <= most and _plays_well(silhouette, run):
            return silhouette
    return whole


def neighbours(cell: Cell) -> list[Cell]:
    """The four places beside a cell."""
    return [beside(cell, side) for side in SIDES]


def _holes(recipe: Recipe, stream: Stream, whole: Silhouette, *, is_upright: bool) -> frozenset[Cell]:
    """Each place gets one cut at most. On an upright board, the top and the bottom are different places."""
    ends = (False, True) if is_upright else (False,)
    places = [(where, is_low) for where, cuts in recipe.cuts if cuts for is_low in ends]
    fewest, most = sorted(recipe.cut_count)
    count = (fewest + stream.below(most - fewest + 1)) + (1 if is_upright and most else 0)
    holes: set[Cell] = set()
    for where, is_low in stream.shuffled(places)[:count]:
        cut = _placed(stream.choice(getattr(recipe.cuts, where)), stream, whole, where=where)
        if is_low:
            cut = [whole.flipped(cell) for cell in cut]
        holes.update(cut)
        if not is_upright or where in ("side", "centre"):
            holes.update(map(whole.flipped, cut))
    return frozenset(holes | set(map(whole.mirrored, holes)))


def _placed(cut: str, stream: Stream, whole: Silhouette, *, where: str) -> list[Cell]:
    """A cut's holes, in the top left quarter of a board."""
    lines = cut.split(ROW_END)
    last_top = (whole.rows + 1) // 2 - len(lines)
    last_left = (whole.columns + 1) // 2 - max(map(len, lines))
    if last_top < 0 or last_left < 0:
        return []
    top = last_top if where in ("side", "centre") else 0
    left = last_left if where in ("top", "centre") else 0
    if where == "inside":
        top = min(last_top, 1 + stream.below(last_top))
        left = min(last_left, 1 + stream.below(last_left))
    return [
        (top + row, left + column) for row, line in enumerate(lines) for column, mark in enumerate(line) if mark == HOLE
    ]


def _plays_well(silhouette: Silhouette, run: int) -> bool:
    """It fills its frame, is nowhere just one cell thick, has room for a match everywhere, and is in one piece."""
    cells = set(silhouette.cells)
    rows = {row for row, _ in cells}
    columns = {column for _, column in cells}
    if (len(rows), len(columns)) != (silhouette.rows, silhouette.columns) or _covered(cells, _SQUARE) != cells:
        return False
    across = _covered(cells, [(0, n) for n in range(run)])
    down = _covered(cells, [(n, 0) for n in range(run)])
    return across | down == cells and _reached_from(min(cells), cells) == cells


def _covered(cells: set[Cell], shape: Sequence[Cell]) -> set[Cell]:
    """Those that a shape can be laid over, without its covering a hole."""
    found: set[Cell] = set()
    for row, column in cells:
        laid = [(row + down, column + across) for down, across in shape]
        if cells.issuperset(laid):
            found.update(laid)
    return found


def _reached_from(start: Cell, cells: Iterable[Cell]) -> set[Cell]:
    unreached = set(cells) - {start}
    reached = [start]
    for cell in reached:
        further = unreached.intersection(neighbours(cell))
        unreached -= further
        reached += further
    return set(reached)
