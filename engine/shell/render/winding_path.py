"""The geometry of a map's path: where its stops lie, and the stones between them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, cos, dist, pi, sin

from engine.shell.render.easing import lerp
from engine.shell.render.layout import Point, Rect, spread

_MOST_IN_A_ROW = 7
_WIDEST_PITCH = 220
_WAVE_RATE = 1.9
_WAVE_HEIGHTS = {1: 0.36, 2: 0.08, 3: 0.02}
"""By the number of rows, as a share of the room's height."""
_BEND_REACH = 86
_SAMPLES = 60


@lru_cache(maxsize=32)
def stops_along(count: int, room: Rect) -> tuple[Point, ...]:
    """They go to and fro in rows, from the top left."""
    rows = ceil(count / _MOST_IN_A_ROW)
    in_a_row = ceil(count / rows)
    xs = spread(in_a_row, middle=room.x, pitch=min(_WIDEST_PITCH, room.width / max(1, in_a_row - 1)))
    wave = room.height * _WAVE_HEIGHTS.get(rows, 0)
    ys = spread(rows, middle=room.y, pitch=(room.height - 2 * wave) / max(1, rows - 1))
    stops = []
    for number in range(count):
        row, place = divmod(number, in_a_row)
        column = in_a_row - 1 - place if row % 2 else place
        stops.append((xs[column], ys[row] + wave * sin(_WAVE_RATE * column + 1)))
    return tuple(stops)


def stepping_stones(stops: Sequence[Point], *, pitch: float) -> Iterator[tuple[int, Point]]:
    """Evenly spaced points, each with the number of the stop that it comes after."""
    middle_x = (min(x for x, _ in stops) + max(x for x, _ in stops)) / 2
    for number, (start, end) in enumerate(pairwise(stops)):
        last = start
        for sample in range(_SAMPLES):
            point = _between(start, end, sample / _SAMPLES, outwards=1 if start[0] > middle_x else -1)
            if dist(point, last) >= pitch:
                last = point
                yield number, point


def _between(start: Point, end: Point, share: float, *, outwards: int) -> Point:
    """Along a row it waves, and between two rows it bends outwards."""
    start_x, start_y = start
    end_x, end_y = end
    bend = outwards * _BEND_REACH * sin(pi * share) if start_x == end_x else 0.0
    eased = (1 - cos(pi * share)) / 2
    return lerp(start_x, end_x, share) + bend, lerp(start_y, end_y, eased)
