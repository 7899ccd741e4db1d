"""Drawing Brood's turf, birds and eggs, at any cell size."""

from collections.abc import Sequence
from math import pi, sin

from engine.art.palette import ACCENT, INK, TEXT, WHITE, Colour
from engine.games.brood.rules.board import FACINGS, STEPS
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures
from schemas import brood

_FEET = 0.2
"""How far below a cell's middle a bird stands, in cells."""
_SMALLEST_DETAIL = 24


class Figures:
    """Each picture is placed by the middle of its cell."""

    def __init__(self, theme: brood.Theme, size: float) -> None:
        self.theme, self.size = theme, size

    def turf(self, painter: Painter, at: Point, dark: bool) -> None:
        """A block of turf. Rows must be drawn from the top."""
        sprite = painter.sprite(self.theme.turf[dark], self.size, self.size * 152 / 128)
        painter.put(sprite, at[0], at[1] + self.size * 12 / 128)

    def shadow(self, painter: Painter, at: Point, scale: float = 1.0) -> None:
        """A bird's shadow."""
        sprite = painter.sprite(self.theme.shadow, self.size * 0.7, self.size * 0.29)
        painter.put(sprite, at[0], at[1] + self.size * _FEET, scale)

    def bird(
        self,
        painter: Painter,
        kind: brood.Bird,
        at: Point,
        facing: int,
        pose: str = "",
        lift: float = 0.0,
        squash: float = 0.0,
        scale: float = 1.0,
        alpha: float = 1.0,
    ) -> None:
        """A bird, `lift` cells above the turf. Squashing keeps its feet in place."""
        side = self.size * 0.9
        view = FACINGS[facing] if FACINGS[facing] in ("north", "south") else ""
        sprite = painter.sprite(kind.art, side, pose=f"{view} {pose}", tint=kind.tint)
        y = at[1] + self.size * (_FEET - lift) - side * 0.375 * (1 - squash) * scale
        mirror = -1 if FACINGS[facing] == "west" else 1
        painter.put(sprite, at[0], y, scale, 0, alpha, WHITE, mirror * (1 + squash), 1 - squash)

    def facing(self, painter: Painter, at: Point, facing: int, colour: Colour = WHITE) -> None:
        """The arrow at the edge of a bird's cell."""
        down, across = STEPS[FACINGS[facing]]
        x, y = at[0] + across * self.size * 0.46, at[1] + down * self.size * (0.47 if down > 0 else 0.56)
        painter.put(painter.sprite(self.theme.facing, self.size * 0.25), x, y, 1, (facing - 1) * pi / 2, 1, colour)

    def egg_places(self, at: Point, count: int, sat_on: bool) -> list[tuple[float, float, float]]:
        """Where each egg of a stack lies, and its scale. Under a bird they peep out in front."""
        scale = min(0.6 if sat_on else 1.0, 1.9 / (count + 0.6))
        pitch = min(self.size * 0.42 * scale, self.size * 0.78 / count)
        y = at[1] + self.size * (0.22 if sat_on else 0.16 - 0.2 * scale)
        return [(at[0] + (index - (count - 1) / 2) * pitch, y, scale) for index in range(count)]

    def nest(self, painter: Painter, at: Point) -> None:
        """The straw under eggs."""
        painter.put(
            painter.sprite(self.theme.nest, self.size * 0.84, self.size * 0.42), at[0], at[1] + self.size * 0.18
        )

    def eggs(
        self, painter: Painter, stack: Sequence[tuple[brood.Egg, int]], at: Point, sat_on: bool, wobble: float = 0.0
    ) -> None:
        """A stack from left to right, first egg first, each with its count."""
        places = self.egg_places(at, len(stack), sat_on)
        for (kind, turns), (x, y, scale) in zip(stack, places, strict=True):
            pose = "cracked" if turns == 0 or abs(wobble) > 0 else ""
            sprite = painter.sprite(kind.art, self.size * 0.55, self.size * 0.66, pose, kind.tint)
            painter.put(sprite, x, y, scale, 0.3 * sin(wobble * 4 * pi))
        for (kind, turns), (x, y, scale) in zip(stack, places, strict=True):
            if kind.hatches and self.size >= _SMALLEST_DETAIL:
                side, shrink = self.size * 0.27, max(0.72, scale)
                x, y = x + self.size * 0.17 * scale, y + self.size * 0.23 * scale
                painter.put(painter.sprite("@dot", side), x, y, 1.14 * shrink, colour=TEXT)
                painter.put(painter.sprite("@dot", side), x, y, shrink, colour=INK)
                figures(painter, str(turns), x, y, round(side * 0.62), TEXT if turns else ACCENT, scale=shrink)
