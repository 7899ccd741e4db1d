"""Where a path runs under a bridge."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.games.linx.rules.curve import Curve, Point, distance
from schemas import linx
from schemas.linx import BALL

Stretch = tuple[float, float]
"""From and to, in units along a path."""

_HALF_DECK = 34.0
"""A ball whose middle is this near to a bridge's middle line is under its deck."""
_PITCH = 4
"""How far apart the places are that are tested."""


def is_within(stretches: Sequence[Stretch], along: float) -> bool:
    """Whether a place lies in any of some stretches."""
    return any(start <= along <= end for start, end in stretches)


def bridges_with_ramps(path: linx.Path) -> list[Stretch]:
    """The stretches in which a ball overlaps a bridge of its own path."""
    return [(start - BALL, end + BALL) for start, end in path.bridges]


def underpasses(paths: Sequence[linx.Path], curves: Sequence[Curve]) -> list[list[Stretch]]:
    """For each path, the stretches that a bridge covers. A bridge is never under another, nor over its own ramps."""
    deck = [point for path, curve in zip(paths, curves, strict=True) for point in _deck_points(path, curve)]
    return [list(_covered(path, curve, deck)) if deck else [] for path, curve in zip(paths, curves, strict=True)]


def _deck_points(path: linx.Path, curve: Curve) -> Iterator[Point]:
    for start, end in path.bridges:
        last = int(min(end, curve.length))
        yield from map(curve.point, range(int(start), last + 1, 2 * _PITCH))


def _covered(path: linx.Path, curve: Curve, deck: Sequence[Point]) -> Iterator[Stretch]:
    with_ramps = bridges_with_ramps(path)
    steps = []
    along = 0
    while along <= curve.length:
        point = curve.point(along)
        spare = min(distance(point, plank) for plank in deck) - _HALF_DECK
        steps.append((along, spare <= 0 and not is_within(with_ramps, along)))
        along += _PITCH * max(1, int(spare / _PITCH))
    for is_covered, group in groupby(steps, key=lambda step: step[1]):
        if is_covered:
            places = [place for place, _ in group]
            yield places[0], places[-1]
