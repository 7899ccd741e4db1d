"""Which cells of a board are land: an outline, stretched over the board and roughened."""

from collections.abc import Sequence
from math import floor

from engine.core.streams import Stream
from engine.games.paddletail.rules.tiling import Tiling
from schemas.paddletail_playtest import LAND, Recipe

Heights = Sequence[Sequence[float]]
"""Rows of heights, evenly spread over a square whose sides run from 0 to 1."""

_BUMPS_TO_A_SIDE = 4


def land_of(recipe: Recipe, tiling: Tiling, stream: Stream) -> list[int]:
    """In reading order. The rim is always sea, and the rest has the same share of land as the outline."""
    outline = _turned_about(stream.choice(recipe.outlines), stream)
    bumps = [[stream.between(-1, 1) for _ in range(_BUMPS_TO_A_SIDE)] for _ in range(_BUMPS_TO_A_SIDE)]
    width, height = tiling.extent
    heights = {}
    for cell in stream.shuffled(range(tiling.rows * tiling.columns)):
        if not tiling.on_edge(cell):
            x, y = tiling.middle(*tiling.place(cell))
            across = 0.5 + x / (width - 2)
            down = 0.5 + y / (height - 2)
            heights[cell] = _height_at(outline, across, down) + recipe.ragged * _height_at(bumps, across, down)
    marks = [mark for row in outline for mark in row]
    size = max(1, round(len(heights) * marks.count(1) / len(marks)))
    highest_first = sorted(heights, key=heights.__getitem__, reverse=True)
    return sorted(highest_first[:size])


def is_coastal(cell: int, land: Sequence[int], tiling: Tiling) -> bool:
    """Whether a cell touches the sea."""
    return any(other not in land for _, other in tiling.neighbours(cell))


def _turned_about(drawing: str, stream: Stream) -> Heights:
    """Land is 1 and sea 0, in any of the eight ways that a drawing can lie."""
    rows = [[1 if mark == LAND else 0 for mark in row] for row in drawing.splitlines()]
    if stream.below(2):
        rows = [list(column) for column in zip(*rows, strict=True)]
    if stream.below(2):
        rows = rows[::-1]
    if stream.below(2):
        rows = [row[::-1] for row in rows]
    return rows


def _height_at(heights: Heights, across: float, down: float) -> float:
    return _between([_between(row, across) for row in heights], down)


def _between(heights: Sequence[float], share: float) -> float:
    """The height part of the way along a row, where each stands in the middle of its own stretch."""
    last = len(heights) - 1
    place = min(last, max(0.0, share * len(heights) - 0.5))
    before = floor(place)
    after = min(last, before + 1)
    return heights[before] + (heights[after] - heights[before]) * (place - before)
