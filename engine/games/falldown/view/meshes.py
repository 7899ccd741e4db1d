"""Falldown's shapes as triangles. A vertex is a position, a normal and a place in a texture.

In a position, x runs along the columns, y is up, and z runs down the rows.
A normal that is shorter than 1 shades its vertex by as much.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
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
UP = (0, 1, 0)

_FOOT_SHADE = 0.42
_SIDE_SHADE = 0.95
_SHADOW_LENGTH = 0.75
"""As a share of a wall's height."""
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


def ground(floor: Floor, sunken: Collection[Cell] = ()) -> Mesh:
    """The top of a floor, in cells, with a round hole cut in it and these cells cut out."""
    mesh: Mesh = []
    cut_out = {floor.hole, *sunken}
    rows = [list(_stretches((row, col) not in cut_out for col in range(floor.cols))) for row in range(floor.rows)]
    top = 0
    for stretches, alike in groupby(rows):
        bottom = top + len(list(alike))
        for left, right in stretches:
            mesh += _level(_Area(left=left, top=top, right=right, bottom=bottom))
        top = bottom
    for cell in sunken:
        mesh += _cut_edges(cell, sunken)
    return mesh + _holed_cell(floor.hole)


def whole_ground(floor: Floor) -> Mesh:
    """The top of a floor that has no hole."""
    return _level(_Area(left=0, top=0, right=floor.cols, bottom=floor.rows))


def wall_shadows(floor: Floor, thickness: float, height: float) -> Mesh:
    """A strip of floor to the right of each wall, and a narrower one before it. `u` runs away from the wall."""
    half = thickness / 2
    length = height * _SHADOW_LENGTH
    mesh: Mesh = []
    for line in _wall_lines(floor):
        left, top, right, bottom = line.grown(half)
        if line.right < floor.cols:
            beside = _Area(left=right, top=max(0, top), right=right + length, bottom=min(floor.rows, bottom))
            mesh += _quad(beside.corners(height=0), UP, skin=(0.05, 0.5, 0.95, 0.5))
        if line.bottom < floor.rows and line.top == line.bottom:
            first, *others = _Area(left=left, top=bottom, right=right, bottom=bottom + length / 2).corners(height=0)
            mesh += _quad([*others, first], UP, skin=(0.95, 0.5, 0.05, 0.5))
    return mesh


def walls(floor: Floor, thickness: float, height: float, *, only_the_rim: bool = False) -> Mesh:
    """The walls, joined into long ones, and the slab's own sides, in cells."""
    half = thickness / 2
    slab = _Area(left=0, top=0, right=floor.cols, bottom=floor.rows).grown(half)
    mesh = _sides(slab, low=-SLAB, high=0)
    for line in _rim_lines(floor) if only_the_rim else _wall_lines(floor):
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
        mesh += _quad(corners, UP, skin=_repeated(length))
        mesh += _sides(area, low=0, high=high)
    return mesh


@cache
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
    return _quad(_Area(left=-1, top=-1, right=1, bottom=1).corners(height=0), UP, skin=_repeated(1))


def shaft() -> Mesh:
    """The inside of a hole of radius 1 and depth 1."""
    mesh: Mesh = []
    for (x, z), (next_x, next_z) in pairwise(_CIRCLE):
        corners = ((x, 0, z), (x, -1, z), (next_x, -1, next_z), (next_x, 0, next_z))
        mesh += _quad(corners, UP, skin=_MIDDLE_OF_PICTURE)
    return mesh


def grating(*, frame: bool) -> Mesh:
    """A part of the panel, 2 across: its broad frame, or else its thin bars."""
    outside = 1 + _FRAME_HALF_WIDTH
    inside = 1 - _FRAME_HALF_WIDTH
    mesh: Mesh = []
    for index in (0, _GRATING_BARS) if frame else range(1, _GRATING_BARS):
        middle = 2 * index / _GRATING_BARS - 1
        half = _FRAME_HALF_WIDTH if frame else _BAR_HALF_WIDTH
        down = _Area(left=middle - half, top=-outside, right=middle + half, bottom=outside)
        across = _Area(left=-inside, top=middle - half, right=inside, bottom=middle + half)
        for bar in (down, across):
            mesh += _quad(bar.corners(height=0), UP, skin=_MIDDLE_OF_PICTURE)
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
        mesh += _upright((x, z), (next_x, next_z), normal, low=low, high=high)
    return mesh


def _upright(start: tuple[float, float], end: tuple[float, float], normal: Vector, *, low: float, high: float) -> Mesh:
    """A face that is darker at its foot."""
    x, z = start
    next_x, next_z = end
    out_x, _, out_z = normal
    length = abs(next_x - x) + abs(next_z - z)
    at_foot = (out_x * _FOOT_SHADE, 0, out_z * _FOOT_SHADE)
    at_top = (out_x * _SIDE_SHADE, 0, out_z * _SIDE_SHADE)
    a = (x, low, z, *at_foot, 0, 1)
    b = (next_x, low, next_z, *at_foot, length, 1)
    c = (next_x, high, next_z, *at_top, length, 0)
    d = (x, high, z, *at_top, 0, 0)
    return [*a, *b, *c, *a, *c, *d]


def _level(area: _Area) -> Mesh:
    """A piece of ground, with a picture to each cell."""
    return _quad(area.corners(height=0), UP, skin=(area.left, area.bottom, area.right, area.top))


def _cut_edges(cell: Cell, sunken: Collection[Cell]) -> Mesh:
    """The slab's thickness, where it shows round a cell that is cut out."""
    row, col = cell
    corners = ((col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1), (col, row))
    beyond = ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1))
    mesh: Mesh = []
    for (start, end), (other_row, other_col) in zip(pairwise(corners), beyond, strict=True):
        if (other_row, other_col) not in sunken:
            mesh += _upright(start, end, (col - other_col, 0, row - other_row), low=-SLAB, high=0)
    return mesh


def _rim_lines(floor: Floor) -> Iterator[_Area]:
    for z in (0, floor.rows):
        yield _Area(left=0, top=z, right=floor.cols, bottom=z)
    for x in (0, floor.cols):
        yield _Area(left=x, top=0, right=x, bottom=floor.rows)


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
            mesh += (x, 0, z, *UP, x, z)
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


def _stretches(line: Iterable[bool]) -> Iterator[tuple[int, int]]:
    """Where each unbroken stretch of wall, or of ground, starts and ends along a line."""
    start = 0
    for is_there, group in groupby(line):
        end = start + len(list(group))
        if is_there:
            yield start, end
        start = end


def _sphere_vertex(band: int, step: int) -> tuple[float, ...]:
    from_pole = pi * band / _SPHERE_BANDS
    longitude = pi * step / _SPHERE_BANDS
    point = (sin(from_pole) * sin(longitude), cos(from_pole), sin(from_pole) * cos(longitude))
    return (*point, *point, step / _SPHERE_BANDS / 2, band / _SPHERE_BANDS)
