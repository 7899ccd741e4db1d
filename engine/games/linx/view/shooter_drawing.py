"""Drawing the shooter, the balls that it holds, and its shots."""

from math import cos, sin

from engine.core.game import TICKS
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.state import State
from engine.games.linx.view.balls import Balls
from engine.games.linx.view.scenery import DAIS_SIZE
from engine.shell.render.atlas import Sprite
from engine.shell.render.easing import approach, blinking, overshoot, there_and_back
from engine.shell.render.painter import Painter
from engine.shell.render.particles import Particles
from schemas import linx
from schemas.linx import BALL

_SIZE = 140
_GLIDING_RATE = 30
_MUZZLE = 42
"""How far ahead of the shooter's middle the loaded ball is."""
_SOCKET = -24
"""The same, for the next ball."""
_NEXT_BALL_SCALE = 0.62
_RELOAD_SECONDS = 0.2
_RECOIL = 11
_RECOIL_SECONDS = 0.2
_RECOIL_SNAP = 0.6
"""A power of the time. Below 1, the kick is quicker than the return."""
_BREATH = 0.012
_BREATH_RATE = 2.4
_WORRYING_PERIL = 0.3
_LONG_AGO = -1.0

_SHADOW_SIZE = 56
_SHADOW_ACROSS = 7
_SHADOW_DOWN = 10
_TRAIL_SIZE = 46
_TRAIL_SECONDS = 0.2


class Shooter:
    """It recoils when it fires, and a newly loaded ball springs into place."""

    def __init__(self, board: Board, theme: linx.Theme, balls: Balls, *, at: Point) -> None:
        self._at = at
        self._board = board
        self._theme = theme
        self._balls = balls
        self._fired_at = _LONG_AGO
        self._reloaded_at = _LONG_AGO

    def fired(self, now: float) -> None:
        """Starts the recoil, and the reloading."""
        self._fired_at = now
        self.reloaded(now)

    def reloaded(self, now: float) -> None:
        """Starts the held balls' springing into place."""
        self._reloaded_at = now

    def glide(self, to: Point, seconds: float) -> None:
        """Follows its place on a rail."""
        x, y = self._at
        goal_x, goal_y = to
        self._at = approach(x, goal_x, _GLIDING_RATE, seconds), approach(y, goal_y, _GLIDING_RATE, seconds)

    def leave_trails(self, particles: Particles, state: State) -> None:
        """Puts a puff behind each shot that has left the muzzle."""
        for shot in state.shots:
            if shot.flown > _MUZZLE:
                tint = self._balls.tint(shot.ball.kind)
                particles.puff((shot.x, shot.y), tint, size=_TRAIL_SIZE, seconds=_TRAIL_SECONDS)

    def draw_shots(self, painter: Painter, state: State, between: float) -> None:
        """The balls in flight, between two ticks."""
        behind = (1 - between) * self._board.number(state, "shot_speed") / TICKS
        for shot in state.shots:
            if shot.flown - behind > _MUZZLE / 2:
                x = shot.x - shot.dx * behind
                y = shot.y - shot.dy * behind
                painter.put(painter.sprite(self._theme.shadow, _SHADOW_SIZE), x + _SHADOW_ACROSS, y + _SHADOW_DOWN)
                self._balls.draw_marked(painter, shot.ball.kind, shot.ball.own, (x, y))

    def draw(self, painter: Painter, state: State, *, angle: float, peril: float, now: float) -> None:
        """The loaded ball, the shooter over it, and the next ball on top. A loaded special is not half hidden."""
        recoil = _RECOIL * there_and_back(((now - self._fired_at) / _RECOIL_SECONDS) ** _RECOIL_SNAP)
        loaded = overshoot((now - self._reloaded_at) / _RELOAD_SECONDS)

        def on_barrel(ahead: float) -> Point:
            x, y = self._at
            return x + cos(angle) * (ahead - recoil), y + sin(angle) * (ahead - recoil)

        shows_whole = state.held and not state.blind_shots and self._balls.has_more_to_show(state.held[0].kind)
        if self._board.rail:
            painter.put(painter.sprite(self._theme.dais, DAIS_SIZE), *self._at)
        if state.held and state.blind_shots:
            painter.put(painter.sprite(self._theme.hidden, BALL), *on_barrel(_MUZZLE * loaded))
        elif state.held and not shows_whole:
            self._balls.draw_one(painter, state.held[0].kind, on_barrel(_MUZZLE * loaded))
        breath = 1 + _BREATH * sin(_BREATH_RATE * now)
        painter.put(self._face(painter, peril, now), *on_barrel(0), scale=breath, angle=angle)
        if shows_whole:
            self._balls.draw_marked(painter, state.held[0].kind, state.held[0].own, on_barrel(_MUZZLE * loaded))
        if len(state.held) > 1:
            self._balls.draw_one(painter, state.held[1].kind, on_barrel(_SOCKET), scale=_NEXT_BALL_SCALE * loaded)

    def _face(self, painter: Painter, peril: float, now: float) -> Sprite:
        # All three are asked for, so that none has to be made in the middle of play.
        calm = painter.sprite(self._theme.shooter, _SIZE)
        eyes_shut = painter.sprite(self._theme.shooter_blink, _SIZE)
        worried = painter.sprite(self._theme.shooter_worried, _SIZE)
        if peril > _WORRYING_PERIL:
            return worried
        return eyes_shut if blinking(now) else calm
