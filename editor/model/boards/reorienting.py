"""Mirroring and turning: what each does to a place, to a direction and to an angle."""

from collections.abc import Iterable
from enum import Enum
from math import cos, radians, sin

from editor.model.boards.board import Point
from engine.core.grids import STEPS, Step

QUARTER_TURN = 90
_SIDE_OF_STEP = {step: name for name, step in STEPS.items()}


class Reorientation(Enum):
    """One way to rearrange a part of a board."""

    MIRROR_ACROSS = "across"
    MIRROR_DOWN = "down"
    TURN = "turn"

    def of_point(self, point: Point, *, degrees: float = QUARTER_TURN) -> Point:
        """Where a point goes, about the origin. A turn is clockwise."""
        x, y = point
        if self is Reorientation.MIRROR_ACROSS:
            return -x, y
        if self is Reorientation.MIRROR_DOWN:
            return x, -y
        angle = radians(degrees)
        return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)

    def of_side(self, side: str) -> str:
        """What `north` and the like become. Any other word stays."""
        if (step := STEPS.get(side)) is None:
            return side
        across, down = self.of_point((step.across, step.down))
        return _SIDE_OF_STEP[Step(round(down), round(across))]

    def of_heading(self, degrees: float) -> float:
        """What an angle becomes, that is measured clockwise from the right."""
        if self is Reorientation.MIRROR_ACROSS:
            return (180 - degrees) % 360
        if self is Reorientation.MIRROR_DOWN:
            return -degrees % 360
        return (degrees + QUARTER_TURN) % 360


def bounds_of(points: Iterable[Point]) -> tuple[Point, Point]:
    """The top left and the bottom right of the box that holds some points."""
    across, down = zip(*points, strict=True)
    return (min(across), min(down)), (max(across), max(down))


def centre_of(points: Iterable[Point]) -> Point:
    """The middle of that box."""
    (left, top), (right, bottom) = bounds_of(points)
    return (left + right) / 2, (top + bottom) / 2


def plus(point: Point, offset: Point) -> Point:
    """A point, moved."""
    x, y = point
    across, down = offset
    return x + across, y + down


def minus(point: Point, origin: Point) -> Point:
    """A point, as it is seen from another."""
    x, y = origin
    return plus(point, (-x, -y))


def shift_to_fit(points: Iterable[Point], room: tuple[Point, Point]) -> Point:
    """The least move that brings some points within a box. If they are too far apart, its top left comes first."""
    (left, top), (right, bottom) = bounds_of(points)
    (room_left, room_top), (room_right, room_bottom) = room
    return max(room_left - left, min(0, room_right - right)), max(room_top - top, min(0, room_bottom - bottom))
