"""Drawing monsters, which sweat and then shake as their time runs out, and the bars of their lives."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, sin

from engine.art.palette import ACCENT, DANGER, GOOD, INK, WHITE
from engine.core.game import TICKS
from engine.games.monsters.rules.board import Board
from engine.games.monsters.view.layer_drawing import LayerDrawing, body_size
from engine.games.monsters.view.monster_motion import Placed
from engine.shell.render.atlas import Sprite
from engine.shell.render.easing import blinking, clamp
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures
from schemas import monsters
from schemas.monsters_language import MONSTER

# Lengths are in cells, and paces in radians a second.
_BODY = 0.96
_ALARM_ALPHA = 0.55
_ALARM_SWELL = 0.35
_ALARM_PACE = 10
_SHAKE = 0.035
_SHAKE_PACE = 45
_JUMP = 0.08
_JUMP_PACE = 7

_SWEAT_SIZE = 0.22
_SWEAT_ASIDE = 0.36
_SWEAT_START = -0.3
_SWEAT_RUN = 0.4
_DRIPS_A_SECOND = 1.2
_DRIP_STAGGER = 0.37

_BAR_WIDTH = 0.72
_BAR_HEIGHT = 0.07
_BAR_DROP = 0.43
_BAR_FROM_SCALE = 0.9
"""A monster that is smaller than this is coming or going, and has no bar."""
_COUNT_ASIDE = 0.3
_COUNT_LIFT = 0.28
_COUNT_SIZE = 0.36
_COUNT_SLACK = 0.01
"""The count of seconds drops this much early, so that a whole number reads as itself."""

# These are in units of the stage.
_THINNEST_BAR = 2
_BAR_RIM = 3
_SMALLEST_COUNT = 8


@dataclass(frozen=True, kw_only=True)
class Moment:
    """What all monsters share in one frame."""

    now: float
    gauge_seconds: float
    """What each has left, unless they have lives of their own."""
    longest_life: float
    cheering: bool
    calm: bool


def monster_sprite(painter: Painter, kind: monsters.Kind, size: float, pose: str = "") -> Sprite:
    """A kind's picture."""
    return painter.sprite(kind.art, size, pose=pose, tint=kind.tint)


class MonsterDrawing:
    """A board's monsters at one size."""

    def __init__(self, board: Board, theme: monsters.Theme, size: int) -> None:
        self._kinds = board.kinds
        self._theme = theme
        self._size = body_size(board, size)
        self._poses_by_counters = bool(board.book.first_own)
        self.layers = LayerDrawing(board, size)
        self._have_lives = board.rules.timer == "lifetimes"

    def rehearse(self, painter: Painter) -> Iterator[object]:
        """Every kind in every pose, and what lies over and under them."""
        for kind in self._kinds:
            yield from painter.in_each_pose(kind.art, self._size * _BODY, tint=kind.tint)
        yield from self.layers.rehearse(painter)

    def draw(self, painter: Painter, placed: list[Placed], moment: Moment) -> None:
        """The monsters, and then their bars over them."""
        bars = []
        for number, monster in enumerate(placed):
            if not self._kinds[monster.kind].can_match:
                seconds = inf
            elif not self._have_lives:
                seconds = moment.gauge_seconds
            elif monster.ticks_left is None:
                seconds = moment.longest_life
            else:
                seconds = monster.ticks_left / TICKS
                if monster.scale > _BAR_FROM_SCALE:
                    bars.append((monster.at, seconds))
            self._draw_monster(painter, monster, number, seconds, moment)
        self._draw_bars(painter, bars, longest_life=moment.longest_life)

    def _pose(self, number: int, seconds: float, moment: Moment) -> str:
        if moment.cheering:
            return "happy"
        if seconds < self._theme.panic:
            return "panic"
        if seconds < self._theme.worried:
            return "worried"
        return "blink" if blinking(moment.now, number) else ""

    def _draw_monster(self, painter: Painter, monster: Placed, number: int, seconds: float, moment: Moment) -> None:
        """Its number in the order of drawing keeps it out of step with the others."""
        size = self._size
        now = moment.now
        x, y = monster.at
        pose = monster.pose or self._pose(number, seconds, moment)
        if pose == "panic" and self._have_lives:
            alpha = _ALARM_ALPHA + _ALARM_SWELL * sin(_ALARM_PACE * now)
            painter.fill(Rect.around(x, y, size, size), DANGER, alpha=alpha)
        if pose == "panic" and not moment.calm:
            x += size * _SHAKE * sin(_SHAKE_PACE * now + number)
        if moment.cheering:
            y -= size * _JUMP * abs(sin(_JUMP_PACE * now + number))
        poses = pose
        if self._poses_by_counters:
            poses = f"{pose} {self.layers.marks(MONSTER, monster.kind, monster.own).pose}".strip()
        painter.put(monster_sprite(painter, self._kinds[monster.kind], size * _BODY, poses), x, y, monster.scale)
        if monster.special:
            self.layers.draw_special(painter, monster.special, (x, y), monster.scale)
        if pose in ("worried", "panic"):
            drip = (now * _DRIPS_A_SECOND + number * _DRIP_STAGGER) % 1
            sweat = painter.sprite(self._theme.sweat, size * _SWEAT_SIZE)
            drop = size * (_SWEAT_START + _SWEAT_RUN * drip)
            painter.put(sweat, x + size * _SWEAT_ASIDE, y + drop, alpha=1 - drip**3)

    def _draw_bars(self, painter: Painter, bars: list[tuple[Point, float]], *, longest_life: float) -> None:
        width = self._size * _BAR_WIDTH
        height = max(_THINNEST_BAR, self._size * _BAR_HEIGHT)
        drop = self._size * _BAR_DROP
        block = painter.block()
        for (x, y), seconds in bars:
            panics = seconds < self._theme.panic
            colour = ACCENT if seconds < self._theme.worried else GOOD
            share = clamp(seconds / longest_life)
            middle = x - width * (1 - share) / 2
            painter.put(block, x, y + drop, colour=INK, across=width + _BAR_RIM, down=height + _BAR_RIM)
            painter.put(block, middle, y + drop, colour=DANGER if panics else colour, across=width * share, down=height)
            if panics:
                self._draw_count(painter, x, y, seconds)

    def _draw_count(self, painter: Painter, x: float, y: float, seconds: float) -> None:
        count = str(int(seconds + 1 - _COUNT_SLACK))
        at = (x - self._size * _COUNT_ASIDE, y - self._size * _COUNT_LIFT)
        size = max(_SMALLEST_COUNT, round(self._size * _COUNT_SIZE))
        figures(painter, count, *at, size=size, colour=WHITE, outline=3)
