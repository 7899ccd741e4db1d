"""Falldown's shapes as triangles. A vertex is a position, a normal and a place in a texture.

In a position, x runs along the columns, y is up, and z runs down the rows.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product
from math import cos, pi, sin, tau
from typing import NamedTuple

from engine.core.grids import Cell
from engine.games.falldown.rules.mazes import EAST, SOUTH, Floor

Vector = tuple[float, float, float]
Mesh = list[float]

SLAB = 0.3
"""A floor's thickness, in cells."""
HOLE_RADIUS = 0.39

_VERTEX_LENGTH = 8
_UP = (0, 1, 0)
_SIDE_NORMALS = ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))
_CIRCLE_STEPS = 24
_CIRCLE = [(cos(tau * step / _CIRCLE_STEPS), sin(tau * step / _CIRCLE_STEPS)) for step in range(_CIRCLE_STEPS + 1)]
_SPHERE_BANDS = 12
_GRATING_BARS = 8
_FRAME_HALF_WIDTH = 0.03
_BAR_HALF_WIDTH = 0.003

# Walls down the rows are a hair smaller, so that where two walls meet their faces do not flicker.
_THINNER = 0.98
_LOWER = 0.99


class _Area(NamedTuple):
    """A rectangle, seen from above."""

    left: float
    top: float
    right: float
    bottom: float

    def grown(self, by: float) -> "_Area":
        return _Area(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def corners(self, height: float) -> list[Vector]:
        """Anticlockwise, from the near left."""
        left, top, right, bottom = self
        return [(left, height, bottom), (right, height, bottom), (right, height, top), (left, height, top)]


_Skin = tuple[float, float, float, float]
"""The part of a texture on a face: u and v at its first corner, and then at its third."""
_MIDDLE_OF_PICTURE: _Skin = (0.5, 0.5, 0.5, 0.5)


def vertices(mesh: Mesh) -> Iterator[Mesh]:
    """The numbers of each vertex in turn."""
    return (mesh[start : start + _VERTEX_LENGTH] for start in range(0, len(mesh), _VERTEX_LENGTH))


def ground(floor: Floor) -> Mesh:
    """The top of a floor, with a round hole cut in it, in cells."""
    row, col = floor.hole
    round_the_hole = (
        _Area(left=0, top=0, right=floor.cols, bottom=row),
        _Area(left=0, top=row + 1, right=floor.cols, bottom=floor.rows),
        _Area(left=0, top=row, right=col, bottom=row + 1),
        _Area(left=col + 1, top=row, right=floor.cols, bottom=row + 1),
    )
    mesh: Mesh = []
    for area in round_the_hole:
        mesh += _quad(area.corners(height=0), _UP, skin=(area.left, area.bottom, area.right, area.top))
    return mesh + _holed_cell(floor.hole)


def walls(floor: Floor, thickness: float, height: float) -> Mesh:
    """The walls, joined into long ones, and the slab's own sides, in cells."""
    half = thickness / 2
    slab = _Area(left=0, top=0, right=floor.cols, bottom=floor.rows).grown(half)
    mesh = _sides(slab, low=-SLAB, high=0)
    for line in _wall_lines(floor):
        if line.top == line.bottom:
            area = line.grown(half)
            high = height
            corners = area.corners(high)
        else:
            area = line.grown(half * _THINNER)
            high = height * _LOWER
            first, *others = area.corners(high)
            corners = [*others, first]  # This turns the texture to run along the wall.
        length = max(area.right - area.left, area.bottom - area.top)
        mesh += _quad(corners, _UP, skin=_repeated(length))
        mesh += _sides(area, low=0, high=high)
    return mesh


def sphere() -> Mesh:
    """A ball of radius 1."""
    two_triangles = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    mesh: Mesh = []
    for band, step in product(range(_SPHERE_BANDS), range(2 * _SPHERE_BANDS)):
        for down, onward in two_triangles:
            mesh += _sphere_vertex(band + down, step + onward)
    return mesh


def decal() -> Mesh:
    """A level square, 2 across."""
    return _quad(_Area(left=-1, top=-1, right=1, bottom=1).corners(height=0), _UP, skin=_repeated(1))


def patches(cells: Iterable[Cell]) -> Mesh:
    """A level square over each of these cells."""
    mesh: Mesh = []
    for row, col in cells:
        area = _Area(left=col, top=row, right=col + 1, bottom=row + 1)
        mesh += _quad(area.corners(height=0), _UP, skin=_repeated(1))
    return mesh


def shaft() -> Mesh:
    """The inside of a hole of radius 1 and depth 1."""
    mesh: Mesh = []
    for (x, z), (next_x, next_z) in pairwise(_CIRCLE):
        corners = ((x, 0, z), (x, -1, z), (next_x, -1, next_z), (next_x, 0, next_z))
        mesh += _quad(corners, _UP, skin=_MIDDLE_OF_PICTURE)
    return mesh


def grating() -> Mesh:
    """The panel, 2 across: a broad frame, and thin bars that hide nothing."""
    outside = 1 + _FRAME_HALF_WIDTH
    inside = 1 - _FRAME_HALF_WIDTH
    mesh: Mesh = []
    for index in range(_GRATING_BARS + 1):
        middle = 2 * index / _GRATING_BARS - 1
        half = _FRAME_HALF_WIDTH if index in (0, _GRATING_BARS) else _BAR_HALF_WIDTH
        down = _Area(left=middle - half, top=-outside, right=middle + half, bottom=outside)
        across = _Area(left=-inside, top=middle - half, right=inside, bottom=middle + half)
        for bar in (down, across):
            mesh += _quad(bar.corners(height=0), _UP, skin=_MIDDLE_OF_PICTURE)
    return mesh


def _repeated(times: float) -> _Skin:
    """A whole picture, upright, so many times side by side."""
    return 0, 1, times, 0


def _quad(corners: Sequence[Vector], normal: Vector, skin: _Skin) -> Mesh:
    """Two triangles. The corners go anticlockwise, seen from outside."""
    first_u, first_v, last_u, last_v = skin
    a = (*corners[0], *normal, first_u, first_v)
    b = (*corners[1], *normal, last_u, first_v)
    c = (*corners[2], *normal, last_u, last_v)
    d = (*corners[3], *normal, first_u, last_v)
    return [*a, *b, *c, *a, *c, *d]


def _sides(area: _Area, low: float, high: float) -> Mesh:
    """The four upright faces of a box."""
    feet = area.corners(low)
    mesh: Mesh = []
    for (foot, next_foot), normal in zip(pairwise([*feet, feet[0]]), _SIDE_NORMALS, strict=True):
        x, _, z = foot
        next_x, _, next_z = next_foot
        corners = (foot, next_foot, (next_x, high, next_z), (x, high, z))
        mesh += _quad(corners, normal, skin=_repeated(abs(next_x - x) + abs(next_z - z)))
    return mesh


def _holed_cell(cell: Cell) -> Mesh:
    """The ground between the rim of the hole and the edge of its cell."""
    row, col = cell
    spokes = []
    for x, z in _CIRCLE:
        to_edge = 0.5 / max(abs(x), abs(z))
        spokes.append(((x * HOLE_RADIUS, z * HOLE_RADIUS), (x * to_edge, z * to_edge)))
    mesh: Mesh = []
    for (rim, edge), (next_rim, next_edge) in pairwise(spokes):
        for across, down in (rim, next_rim, next_edge, rim, next_edge, edge):
            x = col + 0.5 + across
            z = row + 0.5 + down
            mesh += (x, 0, z, *_UP, x, z)
    return mesh


def _wall_lines(floor: Floor) -> Iterator[_Area]:
    """The middle line of each straight wall, and a point for each post that stands alone."""
    in_a_wall: set[tuple[int, int]] = set()
    for z in range(floor.rows + 1):
        shut = [z in (0, floor.rows) or not floor.is_open((z - 1, col), SOUTH) for col in range(floor.cols)]
        for start, end in _stretches(shut):
            in_a_wall.update((x, z) for x in range(start, end + 1))
            yield _Area(left=start, top=z, right=end, bottom=z)
    for x in range(floor.cols + 1):
        shut = [x in (0, floor.cols) or not floor.is_open((row, x - 1), EAST) for row in range(floor.rows)]
        for start, end in _stretches(shut):
            in_a_wall.update((x, z) for z in range(start, end + 1))
            yield _Area(left=x, top=start, right=x, bottom=end)
    for x, z in product(range(floor.cols), range(floor.rows)):
        if (x, z) not in in_a_wall:
            yield _Area(left=x, top=z, right=x, bottom=z)


def _stretches(shut: Iterable[bool]) -> Iterator[tuple[int, int]]:
    """Where each unbroken stretch of wall starts and ends along a line."""
    start = 0
    for is_wall, group in groupby(shut):
        end = start + len(list(group))
        if is_wall:
            yield start, end
        start = end


def _sphere_vertex(band: int, step: int) -> tuple[float, ...]:
    from_pole = pi * band / _SPHERE_BANDS
    longitude = pi * step / _SPHERE_BANDS
    point = (sin(from_pole) * sin(longitude), cos(from_pole), sin(from_pole) * cos(longitude))
    return (*point, *point, step / _SPHERE_BANDS / 2, band / _SPHERE_BANDS)
