"""Drawing the balls: those that roll in the string, and single ones."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from math import atan2, sin
from typing import NamedTuple

from engine.art.palette import ACCENT, DANGER, Colour, rgb
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.bridges import bridges_with_ramps, is_within
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.events import Shifted
from engine.games.linx.rules.state import Ball, Section, State
from engine.rules.standing import marks_of
from engine.shell.play.rule_display import draw_marks
from engine.shell.render.atlas import Sprite
from engine.shell.render.easing import overshoot, smooth
from engine.shell.render.painter import Painter
from schemas import linx
from schemas.linx import BALL
from schemas.linx_language import BALL_LAYER

_SETTLING_SECONDS = 0.13
_RULED_SHIFT_SECONDS = 0.25
_ARRIVAL_SHRINK = 0.2
_APPEARING_SECONDS = 0.3
_POPPING_SECONDS = 0.14
_POP_GROWTH = 0.4
_DRAIN_ACCELERATION = 2400

_SPECIAL_SIZE = 48
_HALO_SIZE = 84
_HALO_STRENGTH = 0.4
_HALO_FLICKER = 0.2
_HALO_RATE = 6
_WOBBLE_ANGLE = 0.2
_WOBBLE_STRIDE = 14

_Placed = tuple[Ball, float, float, float, float, float]
"""A ball, and its x, y, size, heading and place. It is a bare tuple, as every frame makes one for every ball."""

# Wraps a symbol round a sphere four times, so that one always faces the player.
_ROLLING = """#version 330
uniform sampler2D atlas;
in vec2 local; in vec2 upright; flat in vec4 region; flat in float phase; flat in vec4 colour;
out vec4 pixel;
void main() {
    float flatness = max(1.0 - dot(local, local), 0.0);
    vec2 arc = local * (1.28 - 0.28 * flatness);
    arc.x = mod(arc.x - phase + 0.7854, 1.5708) - 0.7854;
    vec4 symbol = textureLod(atlas, mix(region.xy, region.zw, clamp(arc * 0.47 + 0.5, 0.0, 1.0)), 0.0);
    vec4 body = textureLod(atlas, mix(colour.xy, colour.zw, clamp(upright * 0.5 + 0.5, 0.0, 1.0)), 0.0);
    symbol *= smoothstep(0.06, 0.3, flatness);
    pixel = symbol + body * (1.0 - symbol.a);
}
"""


class _Shift(NamedTuple):
    event: Shifted
    began: float
    seconds: float


class Pop(NamedTuple):
    """Something that has just gone, and swells as it fades."""

    kind: str
    at: Point
    began: float


class _Easing(NamedTuple):
    """How the balls of one frame differ from where the rules have them, by id."""

    lags: dict[int, float]
    """How far a pushed ball still has to go."""
    arrivals: dict[int, tuple[Point, float]]
    """Where a shot struck or a ball leapt from, and the share of its slide that is left."""
    growths: dict[int, float]
    """The scale of a ball that is appearing."""


class Balls:
    """Draws the string between two ticks, and eases what the rules do at once."""

    def __init__(self, board: Board, theme: linx.Theme) -> None:
        self._board = board
        self._theme = theme
        self._headings = [[atan2(dy, dx) for _, _, dx, dy in curve.pieces] for curve in board.curves]
        self._decks = [bridges_with_ramps(path) for path in board.spec.paths]
        """For each path, where a ball overlaps a bridge of its own, and so is drawn over it."""
        self._drained = 0.0
        self._drain_speed = 0.0
        self._last_fronts: dict[int, float] = {}
        """Where each section was a tick ago, by the id of its lead ball."""
        self._shifts: list[_Shift] = []
        self._marked = {kind for layer, kind in board.book.first_own if layer == BALL_LAYER}
        """The kinds that show counters of their own."""
        self._appeared_at: dict[int, float] = {}
        self._pops: list[Pop] = []

    def tint(self, kind: str) -> Colour:
        """The colour of a ball's sparks."""
        if colour := self._board.colours.get(kind):
            return rgb(colour.tint)
        return ACCENT if self._board.specials[kind].good else DANGER

    def before_tick(self, state: State) -> None:
        """Notes where each section is."""
        self._last_fronts = {section.balls[0].id: section.front for track in state.tracks for section in track.sections}

    def shifted(self, event: Shifted, now: float, *, by_a_rule: bool = False) -> None:
        """Starts the slide of a shot into the string, or of balls that a rule has moved."""
        self._shifts.append(_Shift(event, began=now, seconds=_RULED_SHIFT_SECONDS if by_a_rule else _SETTLING_SECONDS))
        self._last_fronts.clear()

    def appeared(self, balls: Iterable[int], now: float) -> None:
        """Starts these balls' growing."""
        for ball in balls:
            self._appeared_at[ball] = now

    def popped(self, kind: str, at: Point, now: float) -> None:
        """Starts a removed ball's swelling and fading."""
        self._pops.append(Pop(kind, at, began=now))

    def drain(self, seconds: float) -> None:
        """Pours the string into the end, after a loss."""
        self._drain_speed += _DRAIN_ACCELERATION * seconds
        self._drained += self._drain_speed * seconds

    def draw_one(
        self, painter: Painter, kind: str, at: Point, *, scale: float = 1.0, alpha: float = 1.0, pose: str = ""
    ) -> None:
        """A ball that is not rolling."""
        painter.put(self._body(painter, kind, pose), *at, scale=scale, alpha=alpha)
        if colour := self._board.colours.get(kind):
            painter.put(_symbol(painter, colour), *at, scale=scale, alpha=alpha)

    def draw_marked(self, painter: Painter, kind: str, own: tuple[int, ...], at: Point, *, scale: float = 1.0) -> None:
        """A ball that is not rolling, with any counters of its own."""
        marks = marks_of(self._board.book, (BALL_LAYER, kind), own)
        self.draw_one(painter, kind, at, scale=scale, pose=marks.pose)
        draw_marks(painter, marks, at, size=BALL * min(1.0, scale))

    def has_more_to_show(self, kind: str) -> bool:
        """Whether a ball needs more than its colour to be known."""
        return kind in self._board.specials or kind in self._marked

    def draw_pops(self, painter: Painter, now: float) -> None:
        """The balls that have just been removed."""
        self._pops = [pop for pop in self._pops if now - pop.began < _POPPING_SECONDS]
        for pop in self._pops:
            share = (now - pop.began) / _POPPING_SECONDS
            self.draw_one(painter, pop.kind, pop.at, scale=1 + _POP_GROWTH * share, alpha=1 - share * share)

    def draw_string(
        self, painter: Painter, state: State, now: float, between: float, *, draw_bridges: Callable[[Painter], None]
    ) -> None:
        """The balls on the ground, then any bridges, and then the balls on those."""
        easing = self._easing(now)
        low: list[_Placed] = []
        raised: list[_Placed] = []
        for path, track in enumerate(state.tracks):
            placed = [ball for section in track.sections for ball in self._placed(path, section, easing, between)]
            if decks := self._decks[path]:
                for ball in placed:
                    *_, along = ball
                    (raised if is_within(decks, along) else low).append(ball)
            else:
                low += placed
        self._draw_placed(painter, low, now)
        if any(self._decks):
            draw_bridges(painter)
            self._draw_placed(painter, raised, now)

    def _draw_placed(self, painter: Painter, placed: list[_Placed], now: float) -> None:
        """The coloured balls in one batch, and then the specials over them."""
        if not placed:
            return
        pairs = {
            kind: painter.pair(_symbol(painter, colour), self._body(painter, kind))
            for kind, colour in self._board.colours.items()
            if kind not in self._marked
        }
        # In a still puzzle every symbol should face the player.
        radians_a_unit = 0.0 if self._board.is_still else 2 / BALL
        rolling: list[float] = []
        specials = []
        for ball, x, y, size, heading, along in placed:
            if ball.kind in pairs:
                rolling += (x, y, size, size, heading, along * radians_a_unit)
                rolling += pairs[ball.kind]
            else:
                specials.append((ball, x, y, size, along))
        painter.put_styled(_ROLLING, rolling)

        halo = _HALO_STRENGTH + _HALO_FLICKER * sin(_HALO_RATE * now)
        for ball, x, y, size, along in specials:
            kind = ball.kind
            if kind in self._board.companions:
                painter.glow(x, y, size=_HALO_SIZE, colour=self.tint(kind), strength=halo)
            if kind in self._marked:
                self.draw_marked(painter, kind, ball.own, (x, y), scale=size / BALL)
                continue
            wobble = _WOBBLE_ANGLE * sin(along / _WOBBLE_STRIDE)
            painter.put(self._body(painter, kind), x, y, scale=size / BALL, angle=wobble)

    def _body(self, painter: Painter, kind: str, pose: str = "") -> Sprite:
        if colour := self._board.colours.get(kind):
            return painter.sprite(colour.art, BALL, pose=pose, tint=colour.tint)
        special = self._board.specials[kind]
        plain = self._theme.power_up if special.good else self._theme.power_down
        return painter.sprite(special.art or plain, _SPECIAL_SIZE, pose=pose)

    def _easing(self, now: float) -> _Easing:
        """Forgets the motions that are over, and says how far the others have come."""
        self._shifts = [shift for shift in self._shifts if now - shift.began < shift.seconds]
        self._appeared_at = {ball: at for ball, at in self._appeared_at.items() if now - at < _APPEARING_SECONDS}
        growths = {ball: overshoot((now - at) / _APPEARING_SECONDS) for ball, at in self._appeared_at.items()}
        easing = _Easing(lags={}, arrivals={}, growths=growths)
        for event, began, seconds in self._shifts:
            left = 1 - smooth((now - began) / seconds)
            for ball, start in event.leapt.items():
                easing.arrivals[ball] = (start, left)
            for ball, pushed in event.pushed.items():
                easing.lags[ball] = easing.lags.get(ball, 0.0) + pushed * left
        return easing

    def _placed(self, path: int, section: Section, easing: _Easing, between: float) -> list[_Placed]:
        """Where a section's balls are in this frame. The loop runs for every ball, so it writes Curve.at out."""
        curve = self._board.curves[path]
        marks = curve.marks
        pieces = curve.pieces
        headings = self._headings[path]
        brink = curve.length - BALL / 2
        lags, arrivals, growths = easing

        last_front = self._last_fronts.get(section.balls[0].id, section.front)
        place = last_front + (section.front - last_front) * between + self._drained
        placed = []
        for ball in section.balls[: max(0, int(place // BALL) + 1)]:
            along = place - lags.get(ball.id, 0.0) if lags else place
            place -= BALL
            size = BALL
            if along > brink:  # It shrinks into the end.
                size -= along - brink
                along = min(along, curve.length)
            index = bisect_right(marks, along, 1) - 1
            x, y, dx, dy = pieces[index]
            beyond = along - marks[index]
            x += dx * beyond
            y += dy * beyond
            if arrivals and ball.id in arrivals:
                (struck_x, struck_y), left = arrivals[ball.id]
                x += (struck_x - x) * left
                y += (struck_y - y) * left
                size *= 1 - _ARRIVAL_SHRINK * left
            elif growths and ball.id in growths:
                size *= growths[ball.id]
            if size > 0:
                placed.append((ball, x, y, size, headings[index], along))
        return placed


def _symbol(painter: Painter, colour: linx.Colour) -> Sprite:
    return painter.sprite(colour.symbol, BALL, tint=colour.tint)
