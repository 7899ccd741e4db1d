"""Stretching a sprite over a rectangle in nine slices, so that its corners keep their shape."""

from functools import lru_cache
from typing import NamedTuple

from engine.art.palette import Colour
from engine.shell.render.atlas import Sprite
from engine.shell.render.layout import Rect


class _Slice(NamedTuple):
    """A stretch along one side: where it is on the stage, and its two ends in the atlas."""

    middle: float
    length: float
    first: float
    last: float


@lru_cache(maxsize=256)
def nine_slices(sprite: Sprite, rect: Rect, corner: float, alpha: float, colour: Colour) -> list[float]:
    """The slices' numbers for a batch, in the order of `shaders.SPRITE_FIELDS`."""
    across = _Slice(rect.x, rect.width, sprite.left, sprite.right)
    down = _Slice(rect.y, rect.height, sprite.top, sprite.bottom)
    columns = _cut(across, start=rect.left, natural_length=sprite.width, corner=corner)
    rows = _cut(down, start=rect.top, natural_length=sprite.height, corner=corner)
    red, green, blue = colour
    paint = (red * alpha, green * alpha, blue * alpha, alpha)
    unturned = (0.0, 0.0)
    numbers: list[float] = []
    for y, height, top, bottom in rows:
        for x, width, left, right in columns:
            numbers += (x, y, width, height, *unturned, left, top, right, bottom, *paint)
    return numbers


def _cut(side: _Slice, start: float, natural_length: float, corner: float) -> list[_Slice]:
    """A side as two corners and the stretch between them, or whole if there is nothing to stretch."""
    middle, length, first, last = side
    if length <= 2 * corner or natural_length <= 2 * corner or length == natural_length:
        return [side]
    corner_in_atlas = (last - first) * corner / natural_length
    return [
        _Slice(start + corner / 2, corner, first, first + corner_in_atlas),
        _Slice(middle, length - 2 * corner, first + corner_in_atlas, last - corner_in_atlas),
        _Slice(start + length - corner / 2, corner, last - corner_in_atlas, last),
    ]
