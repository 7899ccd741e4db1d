"""Falldown's shapes as triangles. A vertex is a position, a normal and a place in a texture; y is up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import cos, pi, sin, tau

from engine.games.falldown.rules.mazes import EAST, SOUTH, Floor

Vector = tuple[float, float, float]

SLAB = 0.3
"""A floor's thickness, in cells."""
HOLE = 0.39
_ROUND = 24


def _quad(
    corners: Sequence[Vector], normal: Vector, u: float, v: float, first_u: float = 0, first_v: float = 0
) -> list[float]:
    """Anticlockwise from outside."""
    a, b = (*corners[0], *normal, first_u, first_v), (*corners[1], *normal, u, first_v)
    c, d = (*corners[2], *normal, u, v), (*corners[3], *normal, first_u, v)
    return [*a, *b, *c, *a, *c, *d]


def _sides(left: float, top: float, right: float, bottom: float, low: float, high: float) -> list[float]:
    ring = ((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))
    numbers: list[float] = []
    for (x, z), (to_x, to_z), normal in zip(
        ring, ring[1:], ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)), strict=False
    ):
        corners = ((x, low, z), (to_x, low, to_z), (to_x, high, to_z), (x, high, z))
        numbers += _quad(corners, normal, abs(to_x - x) + abs(to_z - z), 0, 0, 1)
    return numbers


def ground(floor: Floor) -> list[float]:
    """The top of a floor, with a round hole cut in it, in cells."""
    row, col = floor.hole
    numbers: list[float] = []
    pieces = (
        (0, 0, floor.cols, row),
        (0, row + 1, floor.cols, floor.rows),
        (0, row, col, row + 1),
        (col + 1, row, floor.cols, row + 1),
    )
    for left, top, right, bottom in pieces:
        corners = ((left, 0, bottom), (right, 0, bottom), (right, 0, top), (left, 0, top))
        numbers += _quad(corners, (0, 1, 0), right, top, left, bottom)
    for step in range(_ROUND):
        (x, z), (to_x, to_z) = ((cos(tau * n / _ROUND), sin(tau * n / _ROUND)) for n in (step, step + 1))
        out, to_out = 0.5 / max(abs(x), abs(z)), 0.5 / max(abs(to_x), abs(to_z))
        rim, to_rim = (x * HOLE, z * HOLE), (to_x * HOLE, to_z * HOLE)
        edge, to_edge = (x * out, z * out), (to_x * to_out, to_z * to_out)
        for across, down in (rim, to_rim, to_edge, rim, to_edge, edge):
            numbers += (col + 0.5 + across, 0, row + 0.5 + down, 0, 1, 0, col + 0.5 + across, row + 0.5 + down)
    return numbers


def walls(floor: Floor, thickness: float, height: float) -> list[float]:
    """The walls, joined into long ones, and the slab's own sides, in cells."""
    half = thickness / 2
    numbers = _sides(-half, -half, floor.cols + half, floor.rows + half, -SLAB, 0)
    for left, top, right, bottom in _stretches(floor):
        # Walls one way are a hair smaller, so that where two meet their faces do not flicker.
        level = top == bottom
        pad, high = (half, height) if level else (half * 0.98, height * 0.99)
        left, top, right, bottom = left - pad, top - pad, right + pad, bottom + pad
        corners = [(left, high, bottom), (right, high, bottom), (right, high, top), (left, high, top)]
        numbers += _quad(
            corners if level else corners[1:] + corners[:1], (0, 1, 0), max(right - left, bottom - top), 0, 0, 1
        )
        numbers += _sides(left, top, right, bottom, 0, high)
    return numbers


def _stretches(floor: Floor) -> Iterator[tuple[float, float, float, float]]:
    met: set[tuple[int, int]] = set()
    for level, lines, length in ((True, floor.rows, floor.cols), (False, floor.cols, floor.rows)):
        for line in range(lines + 1):
            cells = ((line - 1, n) if level else (n, line - 1) for n in range(length))
            shut = (line in (0, lines) or not floor.is_open(cell, SOUTH if level else EAST) for cell in cells)
            start = 0
            for is_wall, group in groupby(shut):
                end = start + len(list(group))
                if is_wall:
                    met.update((n, line) if level else (line, n) for n in range(start, end + 1))
                    yield (start, line, end, line) if level else (line, start, line, end)
                start = end
    posts = ((x, z) for x in range(floor.cols) for z in range(floor.rows) if (x, z) not in met)
    yield from ((x, z, x, z) for x, z in posts)


def sphere(bands: int = 12) -> list[float]:
    """A ball of radius 1."""

    def vertex(band: int, step: int) -> tuple[float, ...]:
        up, round_ = pi * band / bands, pi * step / bands
        point = sin(up) * sin(round_), cos(up), sin(up) * cos(round_)
        return (*point, *point, step / bands / 2, band / bands)

    corners = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    return [
        n for band in range(bands) for step in range(2 * bands) for a, b in corners for n in vertex(band + a, step + b)
    ]


def decal() -> list[float]:
    """A level square, 2 across."""
    return _quad(((-1, 0, 1), (1, 0, 1), (1, 0, -1), (-1, 0, -1)), (0, 1, 0), 1, 0, 0, 1)


def patches(cells: Iterable[tuple[int, int]]) -> list[float]:
    """A level square over each of these cells."""
    squares = (((c, 0, r + 1), (c + 1, 0, r + 1), (c + 1, 0, r), (c, 0, r)) for r, c in cells)
    return [number for corners in squares for number in _quad(corners, (0, 1, 0), 1, 0, 0, 1)]


def shaft() -> list[float]:
    """The inside of a hole of radius 1 and depth 1. Its texture runs from the middle of a glow to its edge."""
    numbers: list[float] = []
    for step in range(_ROUND):
        (x, z), (to_x, to_z) = ((cos(tau * n / _ROUND), sin(tau * n / _ROUND)) for n in (step, step + 1))
        corners = ((x, 0, z), (x, -1, z), (to_x, -1, to_z), (to_x, 0, to_z))
        numbers += _quad(corners, (0, 1, 0), 0.5, 0.5, 0.5, 0.5)
    return numbers


def grating(bars: int = 8) -> list[float]:
    """The panel, 2 across: a broad frame, and thin bars that hide nothing."""
    numbers: list[float] = []
    for index in range(bars + 1):
        middle, half = 2 * index / bars - 1, 0.03 if index in (0, bars) else 0.003
        for left, top, right, bottom in (
            (middle - half, -1.03, middle + half, 1.03),
            (-0.97, middle - half, 0.97, middle + half),
        ):
            corners = ((left, 0, bottom), (right, 0, bottom), (right, 0, top), (left, 0, top))
            numbers += _quad(corners, (0, 1, 0), 0.5, 0.5, 0.5, 0.5)
    return numbers
