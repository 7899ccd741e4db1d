"""A part of a solid as triangles. Every shape is an outline that is swept round an upright axis."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, pi, radians, sin, sqrt, tau
from typing import NamedTuple, assert_never

from engine.art.palette import Colour
from engine.games.falldown.view.meshes import Vector
from schemas.falldown_parts import Part

VERTEX_FORMAT = "3f 3f 3f 4f 3f 2f"
VERTEX_FIELDS = ("in_at", "in_normal", "in_skin", "in_tint", "in_motion", "in_slide")
Vertex = tuple[float, ...]

_BEVEL = 0.035
"""In cells."""
_SMALL = 0.3
"""A part that is narrower than this, in cells, has fewer sides."""
_FEW_SIDES = 8
_MANY_SIDES = 16
_GEM_SIDES = 6
_BOX_SIDES = 4
_TUBE_SIDES = 5


class _Point(NamedTuple):
    """A point of an outline, in a shape that is 1 wide and 1 high."""

    radius: float
    y: float
    slope: float
    """Radians above the level that the surface faces."""


class _Band(NamedTuple):
    """The surface between two points of an outline."""

    low: _Point
    high: _Point
    is_top: bool = False
    """Whether a picture would be painted on it."""


def triangles(part: Part, tint: Colour) -> Iterator[Vertex]:
    """The corners of a part's triangles, in threes, for each of its copies."""
    is_painted = part.painted or bool(part.art)
    down, across = part.slide
    the_rest = (*tint, float(part.glows), part.spin * tau, radians(part.sway), part.bob, across, down)
    corners = list(_corners(part))
    placed = {corner: _placed(part, corner) for corner in set(corners)}
    for copy in range(part.copies):
        angle = tau * copy / part.copies
        vertices = {}
        for corner, (at, normal) in placed.items():
            x, _, z = corner.at
            skin = (0.5 + x, 0.5 + z, float(is_painted and corner.is_top))
            vertices[corner] = (*_turned_left(at, angle), *_turned_left(normal, angle), *skin, *the_rest)
        yield from (vertices[corner] for corner in corners)


class _Corner(NamedTuple):
    at: Vector
    normal: Vector
    is_top: bool


def _corners(part: Part) -> Iterator[_Corner]:
    sides = _sides_of(part)
    is_faceted = part.shape in ("box", "gem")
    to_corner = sqrt(2) if part.shape == "box" else 1
    for band in _outline(part):
        for side in range(sides):
            for point, step in _triangles_of(band):
                angle = tau * (side + step - 0.5) / sides
                facing = tau * side / sides if is_faceted else angle
                radius = point.radius * to_corner
                level = cos(point.slope)
                yield _Corner(
                    at=(radius * cos(angle), point.y, -radius * sin(angle)),
                    normal=(level * cos(facing), sin(point.slope), -level * sin(facing)),
                    is_top=band.is_top,
                )


def _triangles_of(band: _Band) -> Iterator[tuple[_Point, int]]:
    """Those of one side. Where the band comes to a point, one is enough."""
    low, high, _ = band
    if low.radius:
        yield from ((low, 0), (low, 1), (high, 1))
    if high.radius:
        yield from ((low, 0), (high, 1), (high, 0))


def _sides_of(part: Part) -> int:
    width, _, depth = part.size
    round_sides = _FEW_SIDES if max(width, depth) < _SMALL else _MANY_SIDES
    return {"box": _BOX_SIDES, "gem": _GEM_SIDES}.get(part.shape, round_sides)


def _outline(part: Part) -> list[_Band]:
    width, height, depth = part.size
    foot = [_flat((0, -0.5), (0.5, -0.5), slope=-pi / 2)] if any(part.turn) else []
    match part.shape:
        case "box" | "cylinder":
            bevel = min(_BEVEL, min(part.size) / 3)
            shoulder = (0.5, 0.5 - bevel / height)
            rim = (0.5 - bevel / max(width, depth), 0.5)
            top = _flat(rim, (0, 0.5), slope=pi / 2)._replace(is_top=True)
            return [*foot, _flat((0.5, -0.5), shoulder, slope=0), _flat(shoulder, rim, slope=pi / 4), top]
        case "cone":
            return [*foot, _flat((0.5, -0.5), (0, 0.5), slope=0.45)._replace(is_top=True)]
        case "gem":
            girdle = (0.5, 0.15)
            table = (0.28, 0.5)
            crown = _flat(girdle, table, slope=0.6)
            return [_flat((0, -0.5), girdle, slope=-0.5), crown, _flat(table, (0, 0.5), slope=pi / 2)]
        case "sphere":
            bands = _sides_of(part) // 2
            slopes = [pi * (band / bands - 0.5) for band in range(bands + 1)]
            points = [_Point(round(cos(slope) / 2, 6), sin(slope) / 2, slope) for slope in slopes]
            return [_Band(low, high, is_top=low.y >= 0) for low, high in pairwise(points)]
        case "ring":
            tube = min(0.25, height / width / 2)
            slopes = [tau * step / _TUBE_SIDES - pi / 2 for step in range(_TUBE_SIDES + 1)]
            points = [_Point(0.5 - tube + tube * cos(slope), sin(slope) / 2, slope) for slope in slopes]
            return [_Band(low, high) for low, high in pairwise(points)]
        case _:
            assert_never(part.shape)


def _flat(low: tuple[float, float], high: tuple[float, float], *, slope: float) -> _Band:
    return _Band(_Point(*low, slope), _Point(*high, slope))


def _placed(part: Part, corner: _Corner) -> tuple[Vector, Vector]:
    """A corner's place and normal, once the part has been sized, turned and moved."""
    x, y, z = corner.at
    out_x, out_y, out_z = corner.normal
    width, height, depth = part.size
    if part.shape in ("sphere", "cone"):  # Stretching these tilts their surface.
        out_x /= width
        out_y /= height
        out_z /= depth
    x, y, z = _turned(part, (x * width, y * height, z * depth))
    right, up, down = part.at
    return (x + right, y + up, z + down), _turned(part, (out_x, out_y, out_z))


def _turned(part: Part, vector: Vector) -> Vector:
    to_player, to_left, about = map(radians, part.turn)
    x, y, z = vector
    y, z = _rotated(y, z, to_player)
    x, y = _rotated(x, y, to_left)
    return _turned_left((x, y, z), about)


def _turned_left(vector: Vector, angle: float) -> Vector:
    x, y, z = vector
    z, x = _rotated(z, x, angle)
    return x, y, z


def _rotated(first: float, second: float, angle: float) -> tuple[float, float]:
    return first * cos(angle) - second * sin(angle), first * sin(angle) + second * cos(angle)
