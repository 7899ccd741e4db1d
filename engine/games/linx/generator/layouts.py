"""Laying paths and a shooter on the field, and refusing those that would look or play badly."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.core.jobs import Work
from engine.core.streams import Stream
from engine.games.linx.generator.shapes import SHAPES
from engine.games.linx.generator.sketching import Sketch, few_points
from engine.games.linx.rules.curve import Curve, Point, curve_through, distance, distance_to_segment
from schemas.linx import BALL, HEIGHT, WIDTH
from schemas.linx_playtest import Shape

# The middle line of a path keeps within these, which leaves its groove and its pit clear of the HUD.
LEFT = 85
RIGHT = WIDTH - LEFT
TOP = 105
BOTTOM = HEIGHT - 100
_END_MARGIN = 14
"""Home and the pit are wider than the groove, so they keep this much further from the top and the bottom."""

_MOST_SKETCHES = 200
_SHORTEST_PATH = 1500
_SHOOTER_ROOM = 112
_SHOOTER_TO_END = 145
_END_ROOM = 92
_LANE_ROOM = 70
_NEIGHBOURHOOD = 4 * BALL
"""Places this near along one path belong to the same lane."""
_GENTLEST_CROSSING = 0.45
"""The sine of the least angle at which two lanes may meet."""
_SHARPEST_TURN = 0.87
"""The cosine of the most that a path may turn in half a ball's width."""
_LEAST_IN_SIGHT = 0.6
_LAST_STRETCH = 12
"""So many balls' widths before the pit are the player's last chance."""


class Layout(NamedTuple):
    """The points of each path, and where the shooter stands."""

    paths: list[tuple[Point, ...]]
    shooter: Point

    @property
    def curves(self) -> list[Curve]:
        """The paths, measured."""
        return [curve_through(points) for points in self.paths]


class Place(NamedTuple):
    """Where a ball could be."""

    path: int
    along: float
    at: Point
    heading: Point


def lay_out(shape: Shape, chance: Stream) -> Work[object, Layout | None]:
    """Sketches a shape until one is sound."""
    for _ in range(_MOST_SKETCHES):
        sketch = _on_the_field(SHAPES[shape](chance), chance)
        x, y = sketch.shooter
        layout = Layout([few_points(line) for line in sketch.lines], (round(x), round(y)))
        if not flaw_in(layout):
            return layout
        yield None
    return None


def flaw_in(layout: Layout) -> str:
    """What is wrong with a layout, or nothing. The quickest tests come first."""
    curves = layout.curves
    if any(curve.length < _SHORTEST_PATH for curve in curves):
        return "a path is short"
    places = places_on(curves)
    if any(distance(place.at, layout.shooter) < _SHOOTER_ROOM for place in places):
        return "a path is near the shooter"
    if not all(_has_room(end, places, layout.shooter) for end in _ends_of(curves)):
        return "an end is crowded"
    if not all(map(_is_smooth, curves)):
        return "a path has a kink"
    if any(_run_together(one, other) for one, other in combinations(places, 2)):
        return "two lanes run together"
    if not all(_is_in_reach(path, places, layout.shooter) for path in range(len(curves))):
        return "too much is out of reach"
    return ""


def places_on(curves: Sequence[Curve]) -> list[Place]:
    """Each path's places, a ball's width apart, from home."""
    return [
        _place(path, curve, number * BALL)
        for path, curve in enumerate(curves)
        for number in range(int(curve.length / BALL) + 1)
    ]


def _on_the_field(sketch: Sketch, chance: Stream) -> Sketch:
    """Stretches a sketch to fill the field, and may flip it either way."""
    points = [sketch.shooter, *(point for line in sketch.lines for point in line)]
    xs = [x for x, _ in points]
    ys = [y for _, y in points]
    least_x = min(xs)
    least_y = min(ys)
    from_x, to_x = chance.shuffled([LEFT, RIGHT])
    from_y, to_y = chance.shuffled([TOP, BOTTOM])
    stretch_x = (to_x - from_x) / (max(xs) - least_x)
    stretch_y = (to_y - from_y) / (max(ys) - least_y)

    def stretched(point: Point) -> Point:
        x, y = point
        return from_x + (x - least_x) * stretch_x, from_y + (y - least_y) * stretch_y

    return sketch.mapped(stretched)


def _place(path: int, curve: Curve, along: float) -> Place:
    x, y, heading_x, heading_y = curve.at(along)
    return Place(path, along, (x, y), (heading_x, heading_y))


def _ends_of(curves: Sequence[Curve]) -> Iterator[Place]:
    for path, curve in enumerate(curves):
        yield _place(path, curve, 0)
        yield _place(path, curve, curve.length)


def _are_one_lane(one: Place, other: Place) -> bool:
    return one.path == other.path and abs(one.along - other.along) <= _NEIGHBOURHOOD


def _has_room(end: Place, places: Sequence[Place], shooter: Point) -> bool:
    _, y = end.at
    if not TOP + _END_MARGIN <= y <= BOTTOM - _END_MARGIN or distance(end.at, shooter) < _SHOOTER_TO_END:
        return False
    return all(distance(end.at, place.at) >= _END_ROOM or _are_one_lane(end, place) for place in places)


def _is_smooth(curve: Curve) -> bool:
    for step in range(int(4 * curve.length / BALL)):
        _, _, heading_x, heading_y = curve.at(step * BALL / 4)
        _, _, next_x, next_y = curve.at(step * BALL / 4 + BALL / 2)
        if heading_x * next_x + heading_y * next_y < _SHARPEST_TURN:
            return False
    return True


def _run_together(one: Place, other: Place) -> bool:
    if distance(one.at, other.at) >= _LANE_ROOM or _are_one_lane(one, other):
        return False
    heading_x, heading_y = one.heading
    other_x, other_y = other.heading
    return abs(heading_x * other_y - heading_y * other_x) < _GENTLEST_CROSSING


def _is_in_reach(path: int, places: Sequence[Place], shooter: Point) -> bool:
    """Whether a lead ball can be hit past all that follow it, on most of its way and of its last stretch."""
    in_sight = [_is_in_sight(lead, places, shooter) for lead in places if lead.path == path]
    return all(part.count(True) >= _LEAST_IN_SIGHT * len(part) for part in (in_sight, in_sight[-_LAST_STRETCH:]))


def _is_in_sight(lead: Place, places: Sequence[Place], shooter: Point) -> bool:
    """A shot that strikes one of the two balls behind it will do."""
    followers = (place for place in places if place.along < lead.along - (2 * BALL if place.path == lead.path else 0))
    return all(distance_to_segment(place.at, shooter, lead.at) >= BALL for place in followers)
