"""Drawing the balls: those that roll in the string, and single ones."""

from bisect import bisect_right
from math import atan2, sin

from engine.art.palette import ACCENT, DANGER, Colour, rgb
from engine.games.linx.rules.board import Course
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.events import Inserted
from engine.games.linx.rules.state import State
from engine.shell.render.atlas import Sprite
from engine.shell.render.easing import overshoot, smooth
from engine.shell.render.painter import Painter
from schemas import linx
from schemas.linx import BALL

_SETTLES = 0.13
_APPEARS = 0.3
_SPECIAL = 48
_Placed = tuple[str, float, float, float, float, float]
"""A ball's kind, x, y, size, heading and place."""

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


class Balls:
    """Draws the string between two ticks, and eases what the rules do at once."""

    def __init__(self, course: Course, theme: linx.Theme) -> None:
        self.course, self.theme = course, theme
        self.drain = 0.0
        """How far the string has poured into the end, after a loss."""
        self._headings = [[atan2(dy, dx) for _, _, dx, dy in curve.pieces] for curve in course.curves]
        self._fronts: dict[int, float] = {}
        self._pushes: list[tuple[float, Inserted]] = []
        self._born: dict[int, float] = {}

    def tint(self, kind: str) -> Colour:
        """The colour of a ball's sparks."""
        if colour := self.course.colours.get(kind):
            return rgb(colour.tint)
        return ACCENT if self.course.specials[kind].good else DANGER

    def body(self, painter: Painter, kind: str) -> Sprite:
        """A ball's picture."""
        if colour := self.course.colours.get(kind):
            return painter.sprite(colour.art, BALL, tint=colour.tint)
        special = self.course.specials[kind]
        plain = self.theme.power_up if special.good else self.theme.power_down
        return painter.sprite(special.art or plain, _SPECIAL)

    def draw_one(self, painter: Painter, kind: str, at: Point, scale: float = 1.0, alpha: float = 1.0) -> None:
        """A ball that is not rolling."""
        painter.put(self.body(painter, kind), *at, scale, alpha=alpha)
        if colour := self.course.colours.get(kind):
            painter.put(painter.sprite(colour.symbol, BALL, tint=colour.tint), *at, scale, alpha=alpha)

    def before_tick(self, state: State) -> None:
        """Notes where each section is."""
        self._fronts = {s.balls[0].id: s.front for track in state.tracks for s in track.sections}

    def inserted(self, event: Inserted, now: float) -> None:
        """Starts a shot's slide into the string."""
        self._pushes.append((now, event))
        self._fronts.clear()

    def appeared(self, ball: int, now: float) -> None:
        """Starts a ball's growing."""
        self._born[ball] = now

    def draw(self, painter: Painter, state: State, now: float, between: float) -> None:
        """Draws the string."""
        course = self.course
        self._pushes = [push for push in self._pushes if now - push[0] < _SETTLES]
        self._born = {ball: born for ball, born in self._born.items() if now - born < _APPEARS}
        pairs = {
            kind: painter.pair(painter.sprite(colour.symbol, BALL, tint=colour.tint), self.body(painter, kind))
            for kind, colour in course.colours.items()
        }
        # In a still puzzle every symbol should face the player.
        roll = 0.0 if course.spec.speed == 0 else 2 / BALL
        rolling: list[float] = []
        specials = []
        for kind, x, y, size, heading, along in self._placed(state, now, between):
            if kind in pairs:
                rolling += (x, y, size, size, heading, along * roll)
                rolling += pairs[kind]
            else:
                specials.append((kind, x, y, size / BALL, along))
        painter.put_styled(_ROLLING, rolling)
        for kind, x, y, scale, along in specials:
            painter.glow(x, y, 84, self.tint(kind), 0.4 + 0.2 * sin(6 * now))
            painter.put(self.body(painter, kind), x, y, scale, 0.2 * sin(along / 14))

    def _placed(self, state: State, now: float, between: float) -> list[_Placed]:
        lags: dict[int, float] = {}
        arrivals = {}
        for began, event in self._pushes:
            left = 1 - smooth((now - began) / _SETTLES)
            arrivals[event.ball] = (event.struck_at, left)
            for ball_id, moved in event.pushed.items():
                lags[ball_id] = lags.get(ball_id, 0.0) + moved * left
        unusual = arrivals.keys() | self._born.keys()
        placed = []
        for track, curve, headings in zip(state.tracks, self.course.curves, self._headings, strict=True):
            marks, pieces, brink = curve.marks, curve.pieces, curve.length - BALL / 2
            for section in track.sections:
                before = self._fronts.get(section.balls[0].id, section.front)
                place = before + (section.front - before) * between + self.drain
                for ball in section.balls[: int(place // BALL) + 1]:
                    along, size = place - lags.get(ball.id, 0.0) if lags else place, BALL
                    place -= BALL
                    if along > brink:
                        along, size = min(along, curve.length), BALL - (along - brink)
                    # This is Curve.at, written out: it runs for every ball in every frame.
                    index = bisect_right(marks, along, 1) - 1
                    x, y, dx, dy = pieces[index]
                    x, y = x + dx * (along - marks[index]), y + dy * (along - marks[index])
                    if unusual and ball.id in arrivals:
                        (from_x, from_y), left = arrivals[ball.id]
                        x, y, size = x + (from_x - x) * left, y + (from_y - y) * left, size * (1 - 0.2 * left)
                    elif unusual and ball.id in unusual:
                        size *= overshoot((now - self._born[ball.id]) / _APPEARS)
                    if size > 0:
                        placed.append((ball.kind, x, y, size, headings[index], along))
        return placed
