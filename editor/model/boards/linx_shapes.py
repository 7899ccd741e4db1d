"""Shapes that a path of Linx can start from, each with a place for the shooter."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

from editor.model.boards.board import Point
from schemas.linx import HEIGHT, WIDTH

_MIDDLE = (WIDTH / 2, HEIGHT / 2 + 20)


class PathShape(NamedTuple):
    """A layout that can be played as it is."""

    places: list[Point]
    shooter: Point


def _traced(offset: Callable[[float], Point], points: int) -> list[Point]:
    """Places round the field's middle, by how far along the path they are, from 0 to 1."""
    middle_x, middle_y = _MIDDLE
    offsets = (offset(step / (points - 1)) for step in range(points))
    return [(middle_x + across, middle_y + down) for across, down in offsets]


def _spiral(share: float) -> Point:
    angle = pi + 3.5 * pi * share
    return (560 - 270 * share) * cos(angle), (300 - 160 * share) * sin(angle)


def _horseshoe(share: float) -> Point:
    angle = 0.7 * pi + 1.6 * pi * share
    return 540 * cos(angle), 270 * sin(angle)


def _wave(share: float) -> Point:
    return 1120 * share - 560, 160 * cos(5 * pi * share) - 90


def _loops(share: float) -> Point:
    angle = 4 * pi * share
    return 1100 * share - 550 + 210 * sin(angle), 150 * cos(angle) - 100


_SWITCHBACKS: list[Point] = [
    *((90, 120), (640, 120), (1080, 120), (1170, 190), (1080, 260)),
    *((640, 260), (200, 260), (110, 330), (200, 400), (640, 400), (1150, 400)),
]
_BELOW = (WIDTH / 2, 630)

SHAPES = {
    "Spiral": PathShape(_traced(_spiral, 15), shooter=_MIDDLE),
    "Horseshoe": PathShape(_traced(_horseshoe, 9), shooter=_MIDDLE),
    "Switchbacks": PathShape(_SWITCHBACKS, shooter=_BELOW),
    "Wave": PathShape(_traced(_wave, 16), shooter=_BELOW),
    "Loops": PathShape(_traced(_loops, 17), shooter=_BELOW),
}
