"""The ball as it is seen: between two ticks, spinning as it rolls, and after the run has ended."""

from math import dist, hypot, inf
from typing import NamedTuple

from pyglet.math import Mat4, Vec3

from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.events import Moved
from engine.games.falldown.rules.outcomes import SQUASHED
from engine.games.falldown.rules.state import SPACING, State
from engine.games.falldown.rules.tiles import tile_in
from engine.games.falldown.view.figures import LEAP_HEIGHT, LEAP_SECONDS, STEP_SECONDS
from engine.games.falldown.view.meshes import Vector
from engine.games.falldown.view.tower import Tower
from engine.shell.render.easing import approach, clamp, fallen, lerp, smooth, there_and_back

_LAST_FALL_SECONDS = 0.55
_PLUNGE_SECONDS = 0.7
_PLUNGE = 2
"""In cells."""
_SQUASH = 0.75
_SQUASH_SECONDS = 0.25
_GROWING_RATE = 12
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
    is_falling: bool = False
    """Whether it has been lost down a cell that is cut out of the floor."""


class BallMotion:
    """Follows the ball from tick to tick."""

    def __init__(self, board: Board, tower: Tower, state: State) -> None:
        self._board = board
        self._tower = tower
        self._cells_radius = board.handling(state.rules).radius
        self._carried_at = -inf
        self._carried_by: Vector = (0, 0, 0)
        self._is_leaping = False
        self._last = self.middle(state)
        self._spin = Mat4()

    def middle(self, state: State) -> Vector:
        """Where the rules have the ball."""
        up = state.height * SPACING + self._radius(state)
        return self._tower.place(state.floors[0], state.depth, row=state.row, col=state.col, up=up)

    def before_tick(self, state: State) -> None:
        """Notes where the ball is."""
        self._last = self.middle(state)

    def grow(self, state: State, seconds: float) -> None:
        """Eases to the size that the rules give it."""
        radius = self._board.handling(state.rules).radius
        self._cells_radius = approach(self._cells_radius, radius, _GROWING_RATE, seconds)

    def carry(self, state: State, moved: Moved, now: float) -> None:
        """A rule has moved the ball. It is seen to glide there or, from further than a step, to leap."""
        [(start, end)] = moved.trips
        seen_x, _, seen_z = self._behind(self._last, state, now)
        self._last = self.middle(state)
        x, _, z = self._last
        self._carried_by = (x - seen_x, 0, z - seen_z)
        self._carried_at = now
        self._is_leaping = dist(start, end) > 1

    def spin(self, state: State) -> None:
        """Turns the ball by as much as it has rolled in this tick."""
        x, _, z = self.middle(state)
        last_x, _, last_z = self._last
        if rolled := hypot(x - last_x, z - last_z):
            axis = Vec3((z - last_z) / rolled, 0, (last_x - x) / rolled)
            angle = min(_MOST_SPIN, rolled / self._radius(state))
            self._spin = Mat4.from_rotation(angle, axis) @ self._spin

    def pose(self, state: State, *, now: float, between: float, since_end: float) -> BallPose:
        """The ball in this frame."""
        x, y, z = (lerp(last, next_, between) for last, next_ in zip(self._last, self.middle(state), strict=True))
        x, y, z = self._behind((x, y, z), state, now)
        if state.status == "won":  # The rules have stopped, with the ball still in the air.
            y -= state.height * SPACING * fallen(since_end / _LAST_FALL_SECONDS, cells=1)
        spin = tuple(self._spin[index] for index in _ROTATION_PART)
        pose = BallPose(x, y, z, radius=self._radius(state), squash=0.0, spin=spin)
        if state.status != "lost":
            return pose
        tile = tile_in(self._board, state.floors[0], state.cell)
        if tile and tile.sunken and state.rules.reason not in ("", SQUASHED):
            return self._plunging(pose, state, clamp(since_end / _PLUNGE_SECONDS))
        return pose._replace(squash=_SQUASH * smooth(since_end / _SQUASH_SECONDS))

    def _plunging(self, pose: BallPose, state: State, share: float) -> BallPose:
        """It rolls on to the middle of its cell, and dwindles as it falls."""
        floor = state.floors[0]
        row, col = state.cell
        x, _, z = self._tower.place(floor, state.depth, row=row + 0.5, col=col + 0.5)
        inwards = 1 - (1 - share) ** 4
        return pose._replace(
            x=lerp(pose.x, x, inwards),
            y=pose.y - _PLUNGE * self._tower.cell_height(floor) * share**2,
            z=lerp(pose.z, z, inwards),
            radius=pose.radius * (1 - share**3),
            is_falling=True,
        )

    def _behind(self, middle: Vector, state: State, now: float) -> Vector:
        """Where the ball is seen while it catches up with where a rule has put it."""
        journey = (now - self._carried_at) / (LEAP_SECONDS if self._is_leaping else STEP_SECONDS)
        if journey >= 1:
            return middle
        x, y, z = middle
        across, _, along = self._carried_by
        to_go = 1 - smooth(journey)
        if self._is_leaping:
            y += LEAP_HEIGHT * self._tower.cell_height(state.floors[0]) * there_and_back(journey)
        return x - across * to_go, y, z - along * to_go

    def _radius(self, state: State) -> float:
        return self._cells_radius * self._tower.cell_height(state.floors[0])
