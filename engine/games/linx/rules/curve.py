"""A path's curve: centripetal Catmull-Rom through its points, measured by arc length.

The rules use only +, -, *, / and sqrt, which give the same bits on every machine.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf, sqrt

Point = tuple[float, float]
Pose = tuple[float, float, float, float]
"""A point's x and y, and then those of a unit heading. It is a bare tuple, as every tick makes many."""

_SAMPLE_PITCH = 6.0
_FEWEST_SAMPLES = 4
_MOST_SAMPLES = 200
_SAME_POINT = 1e-6
_FINEST_PROBE = 2.0
_LEAST_STRIDE = 4.0


def distance(start: Point, end: Point) -> float:
    """How far apart two points are."""
    start_x, start_y = start
    end_x, end_y = end
    dx = end_x - start_x
    dy = end_y - start_y
    return sqrt(dx * dx + dy * dy)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    """How far a point is from the nearest point of a segment."""
    x, y = point
    start_x, start_y = start
    end_x, end_y = end
    dx = end_x - start_x
    dy = end_y - start_y
    length_squared = dx * dx + dy * dy
    share = ((x - start_x) * dx + (y - start_y) * dy) / (length_squared or 1.0)
    share = min(1.0, max(0.0, share))
    return distance(point, (start_x + dx * share, start_y + dy * share))


class Curve:
    """Places and headings by distance from home, in short straight pieces. Past either end it runs straight on."""

    def __init__(self, points: Sequence[Point], *, most_samples: int = _MOST_SAMPLES) -> None:
        """With fewer samples from one point to the next, it is only a sketch of the curve that the rules use."""
        self.marks: list[float] = []
        """How far from home each piece begins."""
        self.pieces: list[Pose] = []
        """Where each piece begins, and its heading."""
        self.length = 0.0
        for start, end in pairwise(_samples(points, most_samples)):
            if span := distance(start, end):
                x, y = start
                end_x, end_y = end
                self.marks.append(self.length)
                self.pieces.append((x, y, (end_x - x) / span, (end_y - y) / span))
                self.length += span

    def at(self, along: float) -> Pose:
        """The place and the unit heading, this far from home."""
        index = bisect_right(self.marks, along, 1) - 1
        x, y, dx, dy = self.pieces[index]
        along -= self.marks[index]
        return x + dx * along, y + dy * along, dx, dy

    def point(self, along: float) -> Point:
        """The place this far from home."""
        x, y, _, _ = self.at(along)
        return x, y

    def nearest(self, point: Point) -> float:
        """How far from home the place is that is nearest to a point."""
        point_x, point_y = point
        least = inf
        nearest = 0.0
        for (start, end), (x, y, dx, dy) in zip(pairwise([*self.marks, self.length]), self.pieces, strict=True):
            onward = min(end - start, max(0.0, (point_x - x) * dx + (point_y - y) * dy))
            away = distance((x + dx * onward, y + dy * onward), point)
            if away < least:
                least = away
                nearest = start + onward
        return nearest

    def in_line_with(self, point: Point, heading: Point) -> float:
        """How far from home the place is from which a line with this heading passes nearest to a point."""
        point_x, point_y = point
        heading_x, heading_y = heading
        misses = []
        for (start, end), (x, y, dx, dy) in zip(pairwise([*self.marks, self.length]), self.pieces, strict=True):
            aside = (point_x - x) * heading_y - (point_y - y) * heading_x
            closing = dx * heading_y - dy * heading_x
            onward = min(end - start, max(0.0, aside / closing)) if closing else 0.0
            misses.append((abs(aside - closing * onward), start + onward))
        _, along = min(misses)
        return along

    def keeps_away(self, point: Point, by: float) -> bool:
        """Whether the curve surely comes no nearer to a point than this. It may say no if it is a near thing."""
        along = 0.0
        while along < self.length:
            spare = distance(self.point(along), point) - by
            if spare < _LEAST_STRIDE:
                return False
            along += spare
        return True

    def clearance(self, start: Point, end: Point) -> float:
        """How near the curve comes to a segment, to within a unit or so."""
        nearest = inf
        along = 0.0
        while True:
            away = distance_to_segment(self.point(along), start, end)
            nearest = min(nearest, away)
            if along >= self.length:
                return nearest
            stride = max(_FINEST_PROBE, away - nearest)
            along = min(self.length, along + stride)


@lru_cache(maxsize=32)
def curve_through(points: tuple[Point, ...]) -> Curve:
    """The curve through some points, measured once."""
    return Curve(points)


def _samples(given: Sequence[Point], most: int) -> Iterator[Point]:
    """Points close together along the curve."""
    points = [given[0]]
    points += (point for previous, point in pairwise(given) if distance(previous, point) > _SAME_POINT)
    yield points[0]
    if len(points) < 3:
        yield points[-1]
        return
    padded = [_mirrored(points[1], centre=points[0]), *points, _mirrored(points[-2], centre=points[-1])]
    for index in range(len(points) - 1):
        yield from _span_samples(padded[index : index + 4], most)


def _span_samples(controls: Sequence[Point], most: int) -> Iterator[Point]:
    """Samples after the second of four points, up to the third."""
    _, start, end, _ = controls
    if most == 1:
        yield end
        return
    start_x, start_y = start
    knots = [sqrt(distance(one, other)) for one, other in pairwise(controls)]
    x3, x2, x1 = _cubic([x for x, _ in controls], knots)
    y3, y2, y1 = _cubic([y for _, y in controls], knots)
    steps = min(most, int(distance(start, end) / _SAMPLE_PITCH) + _FEWEST_SAMPLES)
    for step in range(1, steps):
        t = step / steps
        yield ((x3 * t + x2) * t + x1) * t + start_x, ((y3 * t + y2) * t + y1) * t + start_y
    yield end


def _mirrored(point: Point, centre: Point) -> Point:
    x, y = point
    centre_x, centre_y = centre
    return 2 * centre_x - x, 2 * centre_y - y


def _cubic(values: Sequence[float], knots: Sequence[float]) -> tuple[float, float, float]:
    """The coefficients of t³, t² and t that lead one coordinate from the second of four values to the third."""
    a, b, c, d = values
    before, span, after = knots
    leaving = span * ((b - a) / before - (c - a) / (before + span)) + c - b
    arriving = span * ((d - c) / after - (d - b) / (span + after)) + c - b
    return 2 * (b - c) + leaving + arriving, 3 * (c - b) - 2 * leaving - arriving, leaving
