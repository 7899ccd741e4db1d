"""Drawing the props, which glide to wherever rules put them."""

from collections.abc import Iterator
from math import sin

from engine.art.palette import rgb
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.events import PropChanged, PropEvent, PropRemoved, PropStruck
from engine.games.linx.rules.state import Prop, State
from engine.games.linx.view.balls import Pop
from engine.rules.standing import marks_of
from engine.shell.play.rule_display import draw_marks
from engine.shell.render.easing import approach, blinking, overshoot, there_and_back
from engine.shell.render.painter import Painter
from engine.shell.render.particles import Particles
from schemas.linx import PROP_ART_SCALE
from schemas.linx_language import PROP_LAYER

_GLIDING_RATE = 12
_APPEARING_SECONDS = 0.3
_FLINCH_SECONDS = 0.25
_FLINCH = 0.16
_POPPING_SECONDS = 0.25
_POP_GROWTH = 0.5
_BREATH = 0.02
_BREATH_RATE = 3
_LARGEST_BADGED = 80
"""A larger prop's numbers are no larger than those of a prop of this size."""
_BADGE_OFFSET = 0.3
_LONG_AGO = -9.0


class Props:
    """A prop takes the pose `hit` just after a shot has struck it, and `blink` now and then."""

    def __init__(self, board: Board, *, calm: bool) -> None:
        self._board = board
        self._breath = 0.0 if calm else _BREATH
        self._shown_at: dict[int, Point] = {}
        self._appeared_at: dict[int, float] = {}
        self._struck_at: dict[int, float] = {}
        self._pops: list[Pop] = []

    def show(self, event: PropEvent, particles: Particles, now: float) -> None:
        """Starts the motion that shows an event."""
        match event:
            case PropStruck():
                self._struck_at[event.prop] = now
            case PropChanged():
                self._appeared_at[event.prop] = now
            case PropRemoved():
                kind = self._board.props[event.kind]
                self._pops.append(Pop(event.kind, event.at, began=now))
                if kind.art:
                    particles.burst(event.at, rgb(kind.tint), count=12)
                    particles.ring(event.at, rgb(kind.tint), size=2 * kind.size)

    def update(self, state: State, seconds: float, now: float) -> None:
        """Lets each prop glide towards its place, and forgets the motions that are over."""
        shown_at = {}
        for prop in state.props:
            x, y = self._shown_at.get(prop.id, (prop.x, prop.y))
            shown_at[prop.id] = approach(x, prop.x, _GLIDING_RATE, seconds), approach(y, prop.y, _GLIDING_RATE, seconds)
        self._shown_at = shown_at
        self._appeared_at = {prop: at for prop, at in self._appeared_at.items() if now - at < _APPEARING_SECONDS}
        self._struck_at = {prop: at for prop, at in self._struck_at.items() if now - at < _FLINCH_SECONDS}
        self._pops = [pop for pop in self._pops if now - pop.began < _POPPING_SECONDS]

    def rehearse(self, painter: Painter) -> Iterator[object]:
        """Each kind in each pose."""
        for kind in self._board.props.values():
            if kind.art:
                yield from painter.in_each_pose(kind.art, kind.size * PROP_ART_SCALE, tint=kind.tint)

    def draw(self, painter: Painter, state: State, now: float) -> None:
        """Those that stand, and those that have just gone."""
        for prop in state.props:
            if self._board.props[prop.kind].art:
                self._draw_prop(painter, prop, now)
        for pop in self._pops:
            kind = self._board.props[pop.kind]
            share = (now - pop.began) / _POPPING_SECONDS
            if kind.art and share < 1:
                sprite = painter.sprite(kind.art, kind.size * PROP_ART_SCALE, tint=kind.tint)
                painter.put(sprite, *pop.at, scale=1 + _POP_GROWTH * share, alpha=1 - share * share)

    def _draw_prop(self, painter: Painter, prop: Prop, now: float) -> None:
        kind = self._board.props[prop.kind]
        x, y = self._shown_at.get(prop.id, (prop.x, prop.y))
        marks = marks_of(self._board.book, (PROP_LAYER, prop.kind), prop.own)
        mood = "hit" if prop.id in self._struck_at else "blink" if blinking(now, prop.id) else ""
        growth = overshoot((now - self._appeared_at.get(prop.id, _LONG_AGO)) / _APPEARING_SECONDS)
        flinch = _FLINCH * there_and_back((now - self._struck_at.get(prop.id, _LONG_AGO)) / _FLINCH_SECONDS)
        breath = self._breath * sin(_BREATH_RATE * now + prop.id)
        pose = f"{marks.pose} {mood}".strip()
        sprite = painter.sprite(kind.art, kind.size * PROP_ART_SCALE, pose=pose, tint=kind.tint)
        painter.put(sprite, x, y, scale=growth * (1 + breath - flinch))
        badged = min(kind.size, _LARGEST_BADGED)
        outwards = _BADGE_OFFSET * (kind.size - badged)
        draw_marks(painter, marks, (x + outwards, y + outwards), size=badged)
