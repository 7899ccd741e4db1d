"""Steering by mouse: the keys that would roll the ball to a point. So a replay still holds only keys."""

from engine.games.falldown.rules.board import Handling
from engine.games.falldown.rules.mazes import EAST, NORTH, SOUTH, WEST
from engine.games.falldown.rules.state import Keys, State

_NEAR_ENOUGH = 0.25
_ONE_LANE = 0.55
"""On the way to a point that is less far to one side than this, the ball keeps to its corridor. Both are in cells."""
_LEAST_FRICTION = 1.0


def keys_towards(state: State, ball: Handling, *, row: float, col: float) -> Keys:
    """It lets go in time to stop there, and does not lean on a wall while it can get nearer along it."""
    rows_off = row - state.row
    cols_off = col - state.col
    down = _push(rows_off, state.row_speed, ball)
    across = _push(cols_off, state.col_speed, ball)
    if not (down and across):
        return down, across
    floor = state.floors[0]
    can_go_down = floor.is_open(state.cell, SOUTH if down > 0 else NORTH)
    can_go_across = floor.is_open(state.cell, EAST if across > 0 else WEST)
    if min(abs(rows_off), abs(cols_off)) < _ONE_LANE or can_go_down == can_go_across:
        # One key at a time lets an opening draw the ball in. Two would run it into a post.
        return (down, 0) if abs(rows_off) > abs(cols_off) else (0, across)
    return (down, 0) if can_go_down else (0, across)


def _push(offset: float, speed: float, ball: Handling) -> int:
    way = 1 if offset > 0 else -1
    coasting = speed * speed / (2 * max(_LEAST_FRICTION, ball.friction)) if speed * way > 0 else 0.0
    return way if abs(offset) > _NEAR_ENOUGH + min(1.0, coasting) else 0
