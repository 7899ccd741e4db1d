"""Drawing lines to make paths of. Trigonometry is rounded, so that every system draws the same."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.games.linx.rules.curve import Curve, Point, distance

Line = list[Point]
"""Points close together, from home to the end."""

_DIGITS = 9
_PITCH = 8
"""About how far apart a line's points are."""
_TRACING_STEPS = 400
_POINTS_TO_A_KNOT = 10
_FURTHEST_APART = 110
_NEAREST_TOGETHER = 30
_SHARPEST_BEND = 0.92
"""A path is given another point once the cosine of its turn since the last one falls to this."""


class Pulley(NamedTuple):
    """A circle that a belt goes round: clockwise, or the other way if its radius is below 0."""

    x: float
    y: float
    radius: float = 0.0


class Sketch(NamedTuple):
    """Lines, and a place for the shooter."""

    lines: list[Line]
    shooter: Point

    def mapped(self, move: Callable[[Point], Point]) -> "Sketch":
        """The same with every point moved."""
        return Sketch([list(map(move, line)) for line in self.lines], move(self.shooter))


def round_by(turns: float) -> Point:
    """The point so many turns clockwise from the right of a circle with a radius of 1."""
    angle = math.tau * turns
    return round(math.cos(angle), _DIGITS), round(math.sin(angle), _DIGITS)


def traced(point_at: Callable[[float], Point], *, start: float, end: float) -> Line:
    """The line that a function draws between two values."""
    return [point_at(start + (end - start) * step / _TRACING_STEPS) for step in range(_TRACING_STEPS + 1)]


def belt(pulleys: Sequence[Pulley]) -> Line:
    """A line that runs straight from each pulley to the next, and round all but the first and the last."""
    headings = [_heading_between(one, other) for one, other in pairwise(pulleys)]
    line = [_on_rim(pulleys[0], headings[0])]
    for pulley, arriving, leaving in zip(pulleys[1:], headings, [*headings[1:], headings[-1]], strict=True):
        line += _straight(line[-1], _on_rim(pulley, arriving))
        sweep = (leaving - arriving) % 1 if pulley.radius > 0 else -((arriving - leaving) % 1)
        steps = int(math.tau * abs(sweep * pulley.radius) / _PITCH)
        line += [_on_rim(pulley, arriving + sweep * step / steps) for step in range(1, steps + 1)]
    return line


def rippled(line: Line, leftwards: Callable[[float], float]) -> Line:
    """A line pushed to its left by a function of the share of its length."""
    curve = Curve(line[::_POINTS_TO_A_KNOT])

    def point_at(share: float) -> Point:
        x, y, heading_x, heading_y = curve.at(share * curve.length)
        aside = leftwards(share)
        return x + heading_y * aside, y - heading_x * aside

    return traced(point_at, start=0, end=1)


def few_points(line: Line) -> tuple[Point, ...]:
    """Whole points for a path that follows a line: close on its bends, and far apart on its straights."""
    kept = [line[0]]
    last_heading = None
    for previous, point in pairwise(line):
        span = distance(previous, point)
        if not span:
            continue
        heading = ((point[0] - previous[0]) / span, (point[1] - previous[1]) / span)
        last_heading = last_heading or heading
        has_turned = heading[0] * last_heading[0] + heading[1] * last_heading[1] < _SHARPEST_BEND
        is_due = distance(kept[-1], point) >= (_NEAREST_TOGETHER if has_turned else _FURTHEST_APART)
        if is_due and distance(point, line[-1]) >= _NEAREST_TOGETHER:
            kept.append(point)
            last_heading = heading
    return tuple((round(x), round(y)) for x, y in [*kept, line[-1]])


def _heading_between(one: Pulley, other: Pulley) -> float:
    """In turns. Pulleys that overlap get a kink, for which the path is then refused."""
    span = max(1.0, distance((one.x, one.y), (other.x, other.y)))
    slant = max(-1.0, min(1.0, (one.radius - other.radius) / span))
    return round((math.atan2(other.y - one.y, other.x - one.x) + math.asin(slant)) / math.tau, _DIGITS)


def _on_rim(pulley: Pulley, heading: float) -> Point:
    across, down = round_by(heading)
    return pulley.x + pulley.radius * down, pulley.y - pulley.radius * across


def _straight(start: Point, end: Point) -> Iterator[Point]:
    start_x, start_y = start
    end_x, end_y = end
    steps = int(distance(start, end) / _PITCH) + 1
    for step in range(1, steps + 1):
        yield start_x + (end_x - start_x) * step / steps, start_y + (end_y - start_y) * step / steps
