"""The shapes of tiles and things, each 1 wide and 1 high and standing on the origin. Art is painted on one face."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import cos, pi, sin, sqrt, tau
from typing import NamedTuple

from engine.games.falldown.view import meshes
from engine.games.falldown.view.meshes import Mesh, Vector
from schemas.falldown import Look

_BARE = (-1.0, -1.0)
"""A place outside the art, where only the tint shows."""
_ROUND_STEPS = 20
_CORNER_STEPS = 3
_CORNER_RADIUS = 0.12
_BEVEL = 0.1
_COIN_THICKNESS = 0.16
_LEAN = 0.85
"""Radians above the level that a coin or a ball's face looks, which is nearly at the camera."""
_FACE_SHARE = 0.95


class Shape(NamedTuple):
    """One of the looks."""

    mesh: Callable[[], Mesh]
    width: float
    height: float
    """These are in cells, for a kind that does not give its own."""
    hover: float = 0.0
    """How far above the floor it floats, in cells. What floats also bobs and sways."""


class _Rim(NamedTuple):
    """A point of an outline that is seen from above, and the way that is outwards there."""

    x: float
    z: float
    out_x: float
    out_z: float


class _Ring(NamedTuple):
    """The outline at one height."""

    y: float
    scale: float
    slope: float
    """Radians above the level that the surface faces."""


_RINGS = (_Ring(0, 1, 0), _Ring(1 - 2 * _BEVEL, 1, 0), _Ring(1 - _BEVEL / 2, 1 - _BEVEL / 3, pi / 4))
_TOP = _Ring(1, 1 - _BEVEL, pi / 2)


def _circle() -> list[_Rim]:
    angles = [tau * step / _ROUND_STEPS for step in range(_ROUND_STEPS)]
    return [_Rim(cos(angle) / 2, -sin(angle) / 2, cos(angle), -sin(angle)) for angle in angles]


def _rounded_square() -> list[_Rim]:
    inset = 0.5 - _CORNER_RADIUS
    outline = []
    for quarter, (x, z) in enumerate(((inset, -inset), (-inset, -inset), (-inset, inset), (inset, inset))):
        for step in range(_CORNER_STEPS + 1):
            angle = (quarter + step / _CORNER_STEPS) * tau / 4
            out_x = cos(angle)
            out_z = -sin(angle)
            outline.append(_Rim(x + _CORNER_RADIUS * out_x, z + _CORNER_RADIUS * out_z, out_x, out_z))
    return outline


def _vertex(rim: _Rim, ring: _Ring, skin: tuple[float, float] = _BARE) -> tuple[float, ...]:
    level = cos(ring.slope)
    normal = (rim.out_x * level, sin(ring.slope), rim.out_z * level)
    return (rim.x * ring.scale, ring.y, rim.z * ring.scale, *normal, *skin)


def _prism(outline: Sequence[_Rim]) -> Mesh:
    """An outline, anticlockwise, raised to a rounded edge and a flat top."""
    mesh: Mesh = []
    for rim, onward in pairwise([*outline, outline[0]]):
        for low, high in pairwise([*_RINGS, _TOP]):
            for point, ring in ((rim, low), (onward, low), (onward, high), (rim, low), (onward, high), (rim, high)):
                mesh += _vertex(point, ring)
        for point in (_Rim(0, 0, 0, 0), rim, onward):
            mesh += _vertex(point, _TOP, skin=(0.5 + point.x, 0.5 + point.z))
    return mesh


def _leaning(vector: Vector) -> Vector:
    """Turns what faced up to face the camera."""
    x, y, z = vector
    return x, y * sin(_LEAN) - z * cos(_LEAN), y * cos(_LEAN) + z * sin(_LEAN)


def _flat() -> Mesh:
    mesh: Mesh = []
    for x, y, z, *rest in meshes.vertices(meshes.decal()):
        mesh += (x / 2, y, z / 2, *rest)
    return mesh


def _coin() -> Mesh:
    mesh: Mesh = []
    for x, y, z, out_x, out_y, out_z, u, v in meshes.vertices(_prism(_circle())):
        x, y, z = _leaning((x, (y - 0.5) * _COIN_THICKNESS, z))
        mesh += (x, y + 0.5, z, *_leaning((out_x, out_y, out_z)), u, v)
    return mesh


def _ball() -> Mesh:
    mesh: Mesh = []
    for x, y, z, *_ in meshes.vertices(meshes.sphere()):
        # Behind the face, the art is pushed out of reach, so that it shows only once.
        spread = _FACE_SHARE * (1 if y > 0 else max(sqrt(x * x + z * z), 1e-6) / 2)
        normal = _leaning((x, y, z))
        out_x, out_y, out_z = normal
        mesh += (out_x / 2, out_y / 2 + 0.5, out_z / 2, *normal, 0.5 + x / spread / 2, 0.5 + z / spread / 2)
    return mesh


SHAPES: dict[Look, Shape] = {
    "flat": Shape(_flat, width=1, height=1),
    "block": Shape(lambda: _prism(_rounded_square()), width=0.84, height=0.42),
    "post": Shape(lambda: _prism(_circle()), width=0.82, height=0.36),
    "coin": Shape(_coin, width=0.54, height=0.54, hover=0.06),
    "ball": Shape(_ball, width=0.62, height=0.62),
}
