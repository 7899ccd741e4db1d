"""Drawing Brood's turf, birds, eggs and things, at any cell size. Lengths are in cells, unless they say otherwise."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import pi, sin
from typing import NamedTuple

from engine.art.palette import ACCENT, INK, TEXT, WHITE, Colour
from engine.core.grids import STEPS
from engine.games.brood.rules.positions import EAST, FACINGS
from engine.rules.standing import Marks
from engine.shell.play.rule_display import draw_marks
from engine.shell.render.atlas import Sprite
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures
from schemas import brood

_TURF_HEIGHT = 152 / 128
_TURF_DROP = 12 / 128

_FEET = 0.2
"""How far below a cell's middle a bird stands."""
_BIRD_SIDE = 0.9
_FEET_TO_MIDDLE = 0.375
"""As a share of a bird's picture."""
_SEEN_FROM = ("", "north", "south")
"""A bird that faces east or west is seen from the side, which takes no pose."""
_DOINGS = ("", "fly", "blink")
_SHADOW_WIDTH = 0.7
_SHADOW_HEIGHT = 0.29

_ARROW_SIDE = 0.25
_ARROW_BESIDE = 0.46
_ARROW_BELOW = 0.47
_ARROW_ABOVE = 0.56

_THING_SIDE = 0.94
_THING_LIFT = 0.05
_MARKS_SIZE = 0.6
_MARKS_ASIDE = 0.12
_EGG_MARKS_SHIFT = 0.48
"""Up and to the left, away from the egg's count."""

_NEST_WIDTH = 0.84
_NEST_HEIGHT = 0.42
_NEST_DROP = 0.18

_EGG_WIDTH = 0.55
_EGG_HEIGHT = 0.66
_EGG_PITCH = 0.42
_EGG_FOOT = 0.16
_EGG_FOOT_TO_MIDDLE = 0.2
_SAT_ON_SCALE = 0.6
_SAT_ON_DROP = 0.22
_STACK_WIDTH = 0.78
_STACK_ROOM = 1.9
"""A stack's eggs shrink so that they, and `_STACK_MARGIN`, take up no more than this many eggs of full size."""
_STACK_MARGIN = 0.6
_WOBBLE_RADIANS = 0.3
_WOBBLES = 2

_BADGE_SIDE = 0.27
_BADGE_ACROSS = 0.17
_BADGE_DOWN = 0.23
_BADGE_RIM_SCALE = 1.14
_BADGE_LEAST_SCALE = 0.72
_BADGE_FIGURE = 0.62
"""As a share of the badge."""
_SMALLEST_CELL_WITH_BADGES = 24
"""In units of the stage."""


class _EggPlace(NamedTuple):
    x: float
    y: float
    scale: float


def _angle_of(facing: int) -> float:
    """How far to turn a picture that points east."""
    return (facing - EAST) * pi / 2


class Figures:
    """Each picture is placed by the middle of its cell."""

    def __init__(self, theme: brood.Theme, size: float) -> None:
        self.theme = theme
        self.size = size

    def rehearse(
        self, painter: Painter, birds: Iterable[brood.Bird], eggs: Iterable[brood.Egg], things: Iterable[brood.Thing]
    ) -> Iterator[Sprite]:
        """The pictures of these kinds, as they turn, fly, blink and crack."""
        for doing, seen_from, bird in product(_DOINGS, _SEEN_FROM, birds):
            yield painter.sprite(bird.art, self.size * _BIRD_SIDE, pose=f"{seen_from} {doing}", tint=bird.tint)
        for egg in eggs:
            yield from painter.in_each_pose(egg.art, self.size * _EGG_WIDTH, self.size * _EGG_HEIGHT, tint=egg.tint)
        for thing in things:
            yield from painter.in_each_pose(thing.art, self.size * _THING_SIDE, tint=thing.tint)

    def turf(self, painter: Painter, at: Point, *, dark: bool, scale: float = 1.0) -> None:
        """A block of turf. Rows must be drawn from the top."""
        x, y = at
        light_block, dark_block = self.theme.turf
        sprite = painter.sprite(dark_block if dark else light_block, self.size, self.size * _TURF_HEIGHT)
        painter.put(sprite, x, y + self.size * _TURF_DROP * scale, scale=scale)

    def cell(
        self, painter: Painter, kind: brood.CellKind, at: Point, facing: int, *, marks: Marks, scale: float
    ) -> None:
        """What a kind of cell lays over its turf."""
        if kind.art:
            sprite = painter.sprite(kind.art, self.size, pose=marks.pose, tint=kind.tint)
            painter.put(sprite, *at, scale=scale, angle=_angle_of(facing))
        self.marks(painter, marks, at, scale=scale)

    def thing(
        self, painter: Painter, kind: brood.Thing, at: Point, facing: int, *, marks: Marks, scale: float, blinks: bool
    ) -> None:
        """A thing. It is mirrored when it faces west."""
        x, y = at
        direction = FACINGS[facing]
        pose = f"{direction} {marks.pose} {'blink' if blinks else ''}"
        sprite = painter.sprite(kind.art, self.size * _THING_SIDE, pose=pose, tint=kind.tint)
        painter.put(sprite, x, y - self.size * _THING_LIFT, scale=scale, across=-1 if direction == "west" else 1)
        self.marks(painter, marks, at, scale=scale)

    def marks(self, painter: Painter, marks: Marks, at: Point, *, scale: float = 1.0) -> None:
        """The numbers that a piece shows of its own counters."""
        if marks.numbers and self.size >= _SMALLEST_CELL_WITH_BADGES:
            x, y = at
            aside = self.size * _MARKS_ASIDE
            draw_marks(painter, marks, (x + aside, y + aside), size=self.size * _MARKS_SIZE, alpha=min(1.0, scale))

    def shadow(self, painter: Painter, at: Point, scale: float = 1.0) -> None:
        """A bird's shadow."""
        x, y = at
        sprite = painter.sprite(self.theme.shadow, self.size * _SHADOW_WIDTH, self.size * _SHADOW_HEIGHT)
        painter.put(sprite, x, y + self.size * _FEET, scale=scale)

    def bird(
        self,
        painter: Painter,
        kind: brood.Bird,
        at: Point,
        facing: int,
        *,
        pose: str = "",
        lift: float = 0.0,
        squash: float = 0.0,
        scale: float = 1.0,
        alpha: float = 1.0,
        width: float = 1.0,
    ) -> None:
        """A bird, `lift` cells above the turf. Squashing keeps its feet in place, and turning takes from its width."""
        x, y = at
        side = self.size * _BIRD_SIDE
        direction = FACINGS[facing]
        seen_from = direction if direction in _SEEN_FROM else ""
        sprite = painter.sprite(kind.art, side, pose=f"{seen_from} {pose}", tint=kind.tint)
        feet = y + self.size * (_FEET - lift)
        middle = feet - side * _FEET_TO_MIDDLE * (1 - squash) * scale
        across = (-width if direction == "west" else width) * (1 + squash)
        painter.put(sprite, x, middle, scale=scale, alpha=alpha, across=across, down=1 - squash)

    def facing(self, painter: Painter, at: Point, facing: int, colour: Colour = WHITE) -> None:
        """The arrow at the edge of a bird's cell."""
        x, y = at
        step = STEPS[FACINGS[facing]]
        x += step.across * self.size * _ARROW_BESIDE
        y += step.down * self.size * (_ARROW_BELOW if step.down > 0 else _ARROW_ABOVE)
        arrow = painter.sprite(self.theme.facing, self.size * _ARROW_SIDE)
        painter.put(arrow, x, y, angle=_angle_of(facing), colour=colour)

    def nest(self, painter: Painter, at: Point) -> None:
        """The straw under eggs."""
        x, y = at
        straw = painter.sprite(self.theme.nest, self.size * _NEST_WIDTH, self.size * _NEST_HEIGHT)
        painter.put(straw, x, y + self.size * _NEST_DROP)

    def eggs(
        self,
        painter: Painter,
        stack: Sequence[tuple[brood.Egg, int]],
        at: Point,
        *,
        sat_on: bool,
        wobble: float = 0.0,
        marks: Sequence[Marks] = (),
    ) -> None:
        """A stack from left to right, first egg first, each with its count. `wobble` runs from 0 to 1."""
        places = self._egg_places(at, len(stack), sat_on=sat_on)
        angle = _WOBBLE_RADIANS * sin(wobble * _WOBBLES * 2 * pi)
        for index, ((kind, turns), place) in enumerate(zip(stack, places, strict=True)):
            pose = "cracked" if turns == 0 or wobble else ""
            if marks:
                pose = f"{pose} {marks[index].pose}"
            egg = painter.sprite(kind.art, self.size * _EGG_WIDTH, self.size * _EGG_HEIGHT, pose=pose, tint=kind.tint)
            painter.put(egg, place.x, place.y, scale=place.scale, angle=angle)
        for (kind, turns), place in zip(stack, places, strict=True):
            if kind.hatches and self.size >= _SMALLEST_CELL_WITH_BADGES:
                self._count_badge(painter, turns, place)
        for shown, place in zip(marks, places, strict=False):
            shift = self.size * _EGG_MARKS_SHIFT
            self.marks(painter, shown, (place.x - shift, place.y - shift))

    def _egg_places(self, at: Point, count: int, *, sat_on: bool) -> list[_EggPlace]:
        """Where each egg of a stack lies. Under a bird they peep out in front."""
        x, y = at
        scale = min(_SAT_ON_SCALE if sat_on else 1.0, _STACK_ROOM / (count + _STACK_MARGIN))
        pitch = min(self.size * _EGG_PITCH * scale, self.size * _STACK_WIDTH / count)
        drop = _SAT_ON_DROP if sat_on else _EGG_FOOT - _EGG_FOOT_TO_MIDDLE * scale
        return [_EggPlace(x + (index - (count - 1) / 2) * pitch, y + self.size * drop, scale) for index in range(count)]

    def _count_badge(self, painter: Painter, turns: int, egg: _EggPlace) -> None:
        side = self.size * _BADGE_SIDE
        scale = max(_BADGE_LEAST_SCALE, egg.scale)
        x = egg.x + self.size * _BADGE_ACROSS * egg.scale
        y = egg.y + self.size * _BADGE_DOWN * egg.scale
        dot = painter.sprite("@dot", side)
        painter.put(dot, x, y, scale=_BADGE_RIM_SCALE * scale, colour=TEXT)
        painter.put(dot, x, y, scale=scale, colour=INK)
        colour = TEXT if turns else ACCENT
        figures(painter, str(turns), x, y, size=round(side * _BADGE_FIGURE), colour=colour, scale=scale)
