"""A path's curve: centripetal Catmull-Rom through its points, measured by arc length.

The rules use only +, -, *, / and sqrt, which give the same bits on every machine.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import sqrt

Point = tuple[float, float]

_STEP = 6.0
_MOST_STEPS = 200


def distance(a: Point, b: Point) -> float:
    """How far apart two points are."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    """How far a point is from the nearest point of a segment."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1.0)
    along = min(1.0, max(0.0, along))
    return distance(point, (start[0] + dx * along, start[1] + dy * along))


class Curve:
    """Places and headings by distance from home. Past either end it runs straight on."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.marks: list[float] = []
        self.pieces: list[tuple[float, float, float, float]] = []
        """For each mark: where it is, and the unit heading from there."""
        self.length = 0.0
        for start, end in pairwise(_samples(points)):
            if span := distance(start, end):
                self.marks.append(self.length)
                self.pieces.append((*start, (end[0] - start[0]) / span, (end[1] - start[1]) / span))
                self.length += span

    def at(self, along: float) -> tuple[float, float, float, float]:
        """The place and the unit heading, this far from home."""
        index = bisect_right(self.marks, along, 1) - 1
        x, y, dx, dy = self.pieces[index]
        along -= self.marks[index]
        return x + dx * along, y + dy * along, dx, dy

    def clearance(self, start: Point, end: Point) -> float:
        """How near the curve comes to a segment, to within a unit or so."""
        nearest, along = float("inf"), 0.0
        while True:
            away = distance_to_segment(self.at(along)[:2], start, end)
            nearest = min(nearest, away)
            if along >= self.length:
                return nearest
            along = min(self.length, along + max(2.0, away - nearest))


@lru_cache(maxsize=32)
def curve_through(points: tuple[Point, ...]) -> Curve:
    """The curve through some points, measured once."""
    return Curve(points)


def _samples(given: Sequence[Point]) -> Iterator[Point]:
    points = [given[0], *(b for a, b in pairwise(given) if distance(a, b) > 1e-6)]
    yield points[0]
    if len(points) < 3:
        yield points[-1]
        return
    padded = [_mirrored(points[1], points[0]), *points, _mirrored(points[-2], points[-1])]
    for index in range(len(points) - 1):
        a, b, c, d = padded[index : index + 4]
        knots = sqrt(distance(a, b)), sqrt(distance(b, c)), sqrt(distance(c, d))
        x3, x2, x1 = _cubic(a[0], b[0], c[0], d[0], *knots)
        y3, y2, y1 = _cubic(a[1], b[1], c[1], d[1], *knots)
        steps = min(_MOST_STEPS, int(distance(b, c) / _STEP) + 4)
        for step in range(1, steps):
            t = step / steps
            yield ((x3 * t + x2) * t + x1) * t + b[0], ((y3 * t + y2) * t + y1) * t + b[1]
        yield c


def _mirrored(point: Point, centre: Point) -> Point:
    return 2 * centre[0] - point[0], 2 * centre[1] - point[1]


def _cubic(
    a: float, b: float, c: float, d: float, before: float, span: float, after: float
) -> tuple[float, float, float]:
    leaving = span * ((b - a) / before - (c - a) / (before + span)) + c - b
    arriving = span * ((d - c) / after - (d - b) / (span + after)) + c - b
    return 2 * (b - c) + leaving + arriving, 3 * (c - b) - 2 * leaving - arriving, leaving
