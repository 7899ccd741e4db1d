"""The clasps that show which tiles are joined."""

from collections.abc import Mapping
from math import atan2, dist

from engine.games.paddletail.rules.tiling import Tiling
from engine.games.paddletail.view.tile_motion import Placed
from engine.games.paddletail.view.tile_pictures import CLASP
from engine.shell.render.painter import Painter

_CLASP_SIZE = 0.42
"""In tile widths, as is the longest reach."""
_LONGEST_REACH = 1.2


def draw_clasps(painter: Painter, tiling: Tiling, joined: Mapping[int, Placed], size: float) -> None:
    """One lies across each side that two tiles of a block share."""
    sprite = painter.sprite(CLASP, size * _CLASP_SIZE)
    for cell, one in joined.items():
        for _, neighbour in tiling.neighbours(cell):
            other = joined.get(neighbour)
            if other and neighbour > cell and _are_clasped(one, other, size):
                x, y = one.at
                other_x, other_y = other.at
                angle = atan2(other_y - y, other_x - x)
                painter.put(sprite, (x + other_x) / 2, (y + other_y) / 2, scale=one.scale, angle=angle)


def _are_clasped(one: Placed, other: Placed, size: float) -> bool:
    is_one_block = one.tile is not None and other.tile is not None and one.tile.block == other.tile.block
    return is_one_block and dist(one.at, other.at) < size * _LONGEST_REACH
