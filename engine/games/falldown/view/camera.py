"""The camera: above the ball's floor in play, and circling the floors outside it."""

from math import cos, remainder, sin, tau
from typing import NamedTuple

from pyglet.math import Mat4, Vec3

from engine.games.falldown.rules.state import SPACING
from engine.shell.render.easing import approach, clamp, lerp, smooth
from engine.shell.render.layout import HEIGHT, WIDTH


class _Viewpoint(NamedTuple):
    distance: float
    tilt: float
    """Radians above the level."""
    drop: float
    """How far below the ball's floor it looks."""
    nearer: float
    """How far in front of the floor's middle it looks."""


_PLAYING = _Viewpoint(distance=1.98, tilt=1.02, drop=0, nearer=0.07)
_CIRCLING = _Viewpoint(distance=2.9, tilt=0.5, drop=0.45, nearer=0)
_LENS = Mat4.perspective_projection(WIDTH / HEIGHT, z_near=0.2, z_far=12, fov=34)
_UP = Vec3(0, 1, 0)

_FOLLOWING_RATE = 7
_SECONDS_OUT = 1.2
_SECONDS_BACK = 0.8
_SECONDS_ON_THE_END = 0.6
_TURN_RATE = 0.3
_DRIFT = 0.35
_DRIFT_RATE = 0.4


class Camera:
    """Where the scene is seen from."""

    def __init__(self, depth: int) -> None:
        self.depth = float(depth)
        """The floor that it is level with. It trails the ball's."""
        self.circling = 0.0
        """From 0 in the playing position to 1 when it is right out."""
        self._turn = 0.0

    def carry_on_from(self, old: "Camera") -> None:
        """Takes up another's place on the circle."""
        self.circling = old.circling
        self._turn = old._turn

    def follow(self, depth: int, seconds: float) -> None:
        """Sinks after the ball."""
        self.depth = approach(self.depth, depth, _FOLLOWING_RATE, seconds)

    def circle(self, seconds: float) -> None:
        """Swings out and round, while the game is paused."""
        self.circling = min(1.0, self.circling + seconds / _SECONDS_OUT)
        self._turn += _TURN_RATE * seconds

    def circle_after_the_end(self, since_end: float, seconds: float) -> None:
        """Stays a moment on the end of the run, and then swings out."""
        self.circling = clamp((since_end - _SECONDS_ON_THE_END) / _SECONDS_OUT)
        self._turn += _TURN_RATE * seconds

    def swing_back(self, seconds: float) -> None:
        """Returns to the playing position, the short way round."""
        self.circling = max(0.0, self.circling - seconds / _SECONDS_BACK)
        self._turn = remainder(self._turn, tau) if self.circling else 0.0

    def matrix(self, now: float, *, calm: bool) -> Mat4:
        """From the scene to the screen. A calm camera never leaves the playing position."""
        out = 0.0 if calm else smooth(self.circling)
        distance = lerp(_PLAYING.distance, _CIRCLING.distance + _DRIFT * sin(_DRIFT_RATE * now), out)
        tilt = lerp(_PLAYING.tilt, _CIRCLING.tilt, out)
        drop = lerp(_PLAYING.drop, _CIRCLING.drop, out)
        nearer = lerp(_PLAYING.nearer, _CIRCLING.nearer, out)
        turn = self._turn * out
        target = Vec3(0, -self.depth * SPACING - drop, nearer)
        eye = target + Vec3(sin(turn) * cos(tilt), sin(tilt), cos(turn) * cos(tilt)) * distance
        return _LENS @ Mat4.look_at(eye, target, _UP)
