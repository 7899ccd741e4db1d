"""Drawing the balls: those that roll in the string, and single ones."""

from collections.abc import Iterator
from math import atan2, sin

from engine.art.palette import ACCENT, DANGER, Colour, rgb
from engine.games.linx.course import Course
from engine.games.linx.curve import Point
from engine.games.linx.events import Inserted
from engine.games.linx.state import State
from engine.shell.atlas import Sprite
from engine.shell.easing import overshoot, smooth
from engine.shell.painter import Painter
from schemas import linx
from schemas.linx import BALL, HEIGHT, WIDTH

_SETTLES = 0.13
_APPEARS = 0.3
_SPECIAL = 48

# Wraps a symbol round a sphere four times, so that one always faces the player.
_ROLLING = """#version 330
uniform sampler2D atlas;
in vec2 local; flat in vec4 region; flat in float phase; flat in vec4 colour;
out vec4 pixel;
void main() {
    float height = sqrt(max(1.0 - dot(local, local), 0.0));
    vec2 arc = local * 3.0 / (2.0 + height);
    arc.x = mod(arc.x - phase + 0.7854, 1.5708) - 0.7854;
    vec2 on = clamp(arc * 0.47 + 0.5, 0.0, 1.0);
    pixel = texture(atlas, mix(region.xy, region.zw, on)) * colour * smoothstep(0.25, 0.55, height);
}
"""


class Balls:
    """Draws the string between two ticks, and eases what the rules do at once."""

    def __init__(self, course: Course, theme: linx.Theme) -> None:
        self.course, self.theme = course, theme
        self.drain = 0.0
        """How far the string has poured into the end, after a loss."""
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
        course, put = self.course, painter.put
        bodies = {kind: self.body(painter, kind) for kind in (*course.colours, *course.specials)}
        symbols = {kind: painter.sprite(c.symbol, BALL, tint=c.tint) for kind, c in course.colours.items()}
        shadow = painter.sprite(self.theme.shadow, 56)
        balls = list(self._placed(state, now, between))
        for _, x, y, scale, _, _ in balls:
            put(shadow, x + 3, y + 4, scale)
        for kind, x, y, scale, _, _ in balls:
            if kind in symbols:
                put(bodies[kind], x, y, scale)
        # In a still puzzle every symbol should face the player.
        roll = 0.0 if course.spec.speed == 0 else 2 / BALL
        with painter.styled(_ROLLING):
            for kind, x, y, scale, heading, along in balls:
                if kind in symbols:
                    put(symbols[kind], x, y, scale, heading, phase=along * roll)
        for kind, x, y, scale, _, along in balls:
            if kind not in symbols:
                painter.glow(x, y, 84, self.tint(kind), 0.4 + 0.2 * sin(6 * now))
                put(bodies[kind], x, y, scale, 0.2 * sin(along / 14))

    def _placed(
        self, state: State, now: float, between: float
    ) -> Iterator[tuple[str, float, float, float, float, float]]:
        self._pushes = [push for push in self._pushes if now - push[0] < _SETTLES]
        self._born = {ball: born for ball, born in self._born.items() if now - born < _APPEARS}
        lags: dict[int, float] = {}
        arrivals = {}
        for began, event in self._pushes:
            left = 1 - smooth((now - began) / _SETTLES)
            arrivals[event.ball] = (event.struck_at, left)
            for ball_id, moved in event.pushed.items():
                lags[ball_id] = lags.get(ball_id, 0.0) + moved * left
        easing = bool(arrivals or self._born)
        for track, curve in zip(state.tracks, self.course.curves, strict=True):
            at, end = curve.at, curve.length
            for section in track.sections:
                before = self._fronts.get(section.balls[0].id, section.front)
                place = before + (section.front - before) * between + self.drain + BALL
                for ball in section.balls:
                    place -= BALL
                    if place < 0:
                        break
                    along = place - lags.get(ball.id, 0.0) if easing else place
                    x, y, dx, dy = at(along if along < end else end)
                    scale = 1.0 if along < end - 20 else (end + 20 - along) / 40
                    if easing and ball.id in arrivals:
                        (from_x, from_y), left = arrivals[ball.id]
                        x, y, scale = x + (from_x - x) * left, y + (from_y - y) * left, 1 - 0.2 * left
                    elif easing and ball.id in self._born:
                        scale = overshoot((now - self._born[ball.id]) / _APPEARS)
                    if scale > 0 and -BALL < x < WIDTH + BALL and -BALL < y < HEIGHT + BALL:
                        yield ball.kind, x, y, scale, atan2(dy, dx), along
