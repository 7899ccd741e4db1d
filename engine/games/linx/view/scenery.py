"""What stands still in a level of Linx: the ground under the balls, and the bridges and roofs over them."""

from collections.abc import Iterator, Sequence
from math import atan2, sin
from typing import NamedTuple

from engine.art.palette import BLACK, DANGER, rgb
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.bridges import Stretch
from engine.games.linx.rules.curve import Curve
from engine.games.linx.view.groove import paint_grooves
from engine.shell.render.painter import Painter
from schemas import linx

DAIS_SIZE = 150

_END_SIZE = 130
_SLAB_LENGTH = 36
_SLAB_WIDTH = 72
_SLAB_PITCH = 26
_PLANK_LENGTH = 24
_PLANK_WIDTH = 76
_PLANK_PITCH = 20
_DECK_SHADOW_ACROSS = 7
_DECK_SHADOW_DOWN = 12
_DECK_SHADOW_ALPHA = 0.35
_RAIL_LENGTH = 32
_RAIL_WIDTH = 64
_RAIL_PITCH = 30

_HOME_SIZE = 120
_HOME_GLOW_SIZE = 130
_HOME_GLOW = 0.25
_HOME_FLICKER = 0.1
_HOME_FLICKER_RATE = 2.5

# The glow at a path's end, and what a throb adds to it.
_ALARM_SIZE = 200
_ALARM_SWELL = 70
_ALARM_GLOW = 0.4
_ALARM_FLARE = 0.5


class _Spot(NamedTuple):
    """A place on a path, and the way that it runs there."""

    x: float
    y: float
    angle: float


class Scenery:
    """Draws the layers of a level that never move."""

    def __init__(self, board: Board, theme: linx.Theme) -> None:
        self._board = board
        self._theme = theme
        self._homes = [_spot(curve, along=0) for curve in board.curves]
        self._ends = [curve.point(curve.length) for curve in board.curves]
        self._slabs: list[_Spot] = []
        self._planks: list[_Spot] = []
        for path, curve in zip(board.spec.paths, board.curves, strict=True):
            self._slabs += _spots_along(curve, path.tunnels, pitch=_SLAB_PITCH)
            self._planks += _spots_along(curve, path.bridges, pitch=_PLANK_PITCH)

    def draw_ground(self, painter: Painter) -> None:
        """The scene, the grooves, their ends and the shooter's dais or rail. They are painted once for a level."""
        painter.backdrop(self._board, lambda: self._paint_ground(painter))

    def draw_alarms(self, painter: Painter, perils: Sequence[float], throb: float) -> None:
        """A glow at the end of each path that is near to being lost."""
        size = _ALARM_SIZE + _ALARM_SWELL * throb
        strength = _ALARM_GLOW + _ALARM_FLARE * throb
        for end, peril in zip(self._ends, perils, strict=True):
            if peril:
                painter.glow(*end, size=size, colour=DANGER, strength=peril * strength)

    def draw_bridges(self, painter: Painter) -> None:
        """Their decks, and the shadows that these throw on whatever passes under."""
        plank = painter.sprite(self._theme.bridge, _PLANK_LENGTH, _PLANK_WIDTH)
        for x, y, angle in self._planks:
            shadow_at = (x + _DECK_SHADOW_ACROSS, y + _DECK_SHADOW_DOWN)
            painter.put(plank, *shadow_at, angle=angle, colour=BLACK, alpha=_DECK_SHADOW_ALPHA)
        for x, y, angle in self._planks:
            painter.put(plank, x, y, angle=angle)

    def draw_roofs(self, painter: Painter, now: float) -> None:
        """The tunnels, and each path's home."""
        theme = self._theme
        for slab in self._slabs:
            painter.put(painter.sprite(theme.tunnel, _SLAB_LENGTH, _SLAB_WIDTH), slab.x, slab.y, angle=slab.angle)
        strength = _HOME_GLOW + _HOME_FLICKER * sin(_HOME_FLICKER_RATE * now)
        for home in self._homes:
            painter.put(painter.sprite(theme.home, _HOME_SIZE), home.x, home.y, angle=home.angle)
            painter.glow(home.x, home.y, size=_HOME_GLOW_SIZE, colour=rgb(theme.glow), strength=strength)

    def _paint_ground(self, painter: Painter) -> None:
        theme = self._theme
        painter.scene(theme.scene)
        paint_grooves(painter, self._board.curves, theme)
        for end in self._ends:
            painter.put(painter.sprite(theme.end, _END_SIZE), *end)
        if rail := self._board.rail:
            for along in range(0, int(rail.length) + _RAIL_PITCH // 2, _RAIL_PITCH):
                piece = _spot(rail, along)
                painter.put(painter.sprite(theme.rail, _RAIL_LENGTH, _RAIL_WIDTH), piece.x, piece.y, angle=piece.angle)
        else:
            painter.put(painter.sprite(theme.dais, DAIS_SIZE), *self._board.spec.shooter)


def _spots_along(curve: Curve, stretches: Sequence[Stretch], *, pitch: int) -> Iterator[_Spot]:
    for start, end in stretches:
        last = int(min(end, curve.length)) + pitch // 2
        for along in range(int(start), last, pitch):
            yield _spot(curve, along)


def _spot(curve: Curve, along: float) -> _Spot:
    x, y, dx, dy = curve.at(along)
    return _Spot(x, y, angle=atan2(dy, dx))
