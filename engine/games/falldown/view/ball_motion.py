"""The ball as it is seen: between two ticks, spinning as it rolls, and after the run has ended."""

from math import hypot
from typing import NamedTuple

from pyglet.math import Mat4, Vec3

from engine.games.falldown.rules.state import SPACING, State
from engine.games.falldown.view.meshes import Vector
from engine.games.falldown.view.tower import Tower
from engine.shell.render.easing import fallen, lerp, smooth

_LAST_FALL_SECONDS = 0.55
_SQUASH = 0.75
_SQUASH_SECONDS = 0.25
_MOST_SPIN = 1
"""Radians in a tick. Any more would flicker."""
_ROTATION_PART = (0, 1, 2, 4, 5, 6, 8, 9, 10)
"""Where a 4 × 4 matrix holds its 3 × 3 rotation."""


class BallPose(NamedTuple):
    """The ball in one frame."""

    x: float
    y: float
    z: float
    radius: float
    squash: float
    """The share of its height that the panel has taken."""
    spin: tuple[float, ...]


class BallMotion:
    """Follows the ball from tick to tick."""

    def __init__(self, tower: Tower, state: State) -> None:
        self._tower = tower
        self._last = self.middle(state)
        self._spin = Mat4()

    def middle(self, state: State) -> Vector:
        """Where the rules have the ball."""
        up = state.height * SPACING + self._radius(state)
        return self._tower.place(state.floors[0], state.depth, row=state.row, col=state.col, up=up)

    def before_tick(self, state: State) -> None:
        """Notes where the ball is."""
        self._last = self.middle(state)

    def spin(self, state: State) -> None:
        """Turns the ball by as much as it has rolled since then."""
        x, _, z = self.middle(state)
        last_x, _, last_z = self._last
        if rolled := hypot(x - last_x, z - last_z):
            axis = Vec3((z - last_z) / rolled, 0, (last_x - x) / rolled)
            angle = min(_MOST_SPIN, rolled / self._radius(state))
            self._spin = Mat4.from_rotation(angle, axis) @ self._spin

    def pose(self, state: State, *, between: float, since_end: float) -> BallPose:
        """The ball in this frame."""
        x, y, z = (lerp(last, now, between) for last, now in zip(self._last, self.middle(state), strict=True))
        if state.status == "won":  # The rules have stopped, with the ball still in the air.
            y -= state.height * SPACING * fallen(since_end / _LAST_FALL_SECONDS, cells=1)
        squash = _SQUASH * smooth(since_end / _SQUASH_SECONDS) if state.status == "lost" else 0.0
        spin = tuple(self._spin[index] for index in _ROTATION_PART)
        return BallPose(x, y, z, radius=self._radius(state), squash=squash, spin=spin)

    def _radius(self, state: State) -> float:
        return self._tower.spec.ball.radius * self._tower.cell_height(state.floors[0])
