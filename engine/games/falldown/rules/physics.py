"""The ball's motion in one tick.

A wall bars the ball at any height, and the ball changes cell along one axis at a time, through an opening.
So at no speed can it cross a wall, and only the walls of its own cell need testing.
A solid thing is a cell with its openings shut.

All of this runs in every tick, so it indexes a floor's openings itself, and compares where `min` and `max` would do.
"""

from math import sqrt

from engine.core.game import TICKS
from engine.games.falldown.rules.board import Handling
from engine.games.falldown.rules.events import FalldownEvent, Knocked, Met
from engine.games.falldown.rules.mazes import EAST, NORTH, SIDES, SOUTH, WEST
from engine.games.falldown.rules.state import State

GROUNDED = 0.1
"""Below this height, in floors, the ball feels tiles and the hole."""

_DT = 1 / TICKS
_DIAGONAL = sqrt(0.5)
_LONGEST_STEP = 0.1
_HOLE = 0.42
"""The ball sinks when its middle is this near the hole's, in cells."""
_QUIET = 0.8
"""Below this speed the ball leans on a wall rather than rebounding, so it never jitters."""
_SHORTEST_BOUNCE = 3
"""A bounce that would rise for fewer ticks than this is no bounce."""
_HAIR = 1e-6


def steer(ball: Handling, state: State, grip: float) -> None:
    """Keys accelerate the ball. Along an axis with no key, friction stops it, or an opening draws it in."""
    down, across = state.keys
    floor = state.floors[0]
    row = int(state.row)
    col = int(state.col)
    openings = (floor.ways or floor.openings)[row * floor.cols + col]
    friction = grip * ball.friction * _DT
    push = grip * ball.acceleration * _DT
    if push < 0:  # The keys work backwards.
        push = -push
        down = -down
        across = -across
    if down and across:
        push *= _DIAGONAL

    if down:
        state.row_speed += down * push
    else:
        heads_for_opening = across and openings & (EAST if across > 0 else WEST)
        wanted = ball.steering * (row + 0.5 - state.row) if heads_for_opening else 0.0
        state.row_speed = _towards(state.row_speed, wanted, friction + push if wanted else friction)
    if across:
        state.col_speed += across * push
    else:
        heads_for_opening = down and openings & (SOUTH if down > 0 else NORTH)
        wanted = ball.steering * (col + 0.5 - state.col) if heads_for_opening else 0.0
        state.col_speed = _towards(state.col_speed, wanted, friction + push if wanted else friction)

    speed = sqrt(state.row_speed * state.row_speed + state.col_speed * state.col_speed)
    limit = state.rush if state.rush > ball.top_speed else ball.top_speed
    if speed > limit:
        state.row_speed *= limit / speed
        state.col_speed *= limit / speed


def roll(ball: Handling, state: State, events: list[FalldownEvent]) -> None:
    """Moves the ball across its floor, in steps too short to pass a post."""
    sliding = state.reach < ball.full_reach
    state.reach = _towards(state.reach, ball.full_reach, ball.slide * _DT) if sliding else ball.full_reach
    if not (state.row_speed or state.col_speed or sliding or state.height):
        _look_for_hole(state)
        return
    steps = int((abs(state.row_speed) + abs(state.col_speed)) * _DT / _LONGEST_STEP) + 1
    hardest = 0.0
    for _ in range(steps):
        row = state.row + state.row_speed * _DT / steps
        col = state.col + state.col_speed * _DT / steps
        row, col = _round_the_post(state, row, col)
        knock = _move_between_walls(ball, state, row, col, events)
        if knock > hardest:
            hardest = knock
        _look_for_hole(state)
        if state.sinking:
            break
    if hardest > _QUIET:
        events.append(Knocked(wall=True, speed=hardest))


def sink(ball: Handling, state: State) -> None:
    """Draws the ball into the middle of the hole."""
    row, col = state.floors[0].hole
    state.row = _towards(state.row, row + 0.5, ball.slide * _DT)
    state.col = _towards(state.col, col + 0.5, ball.slide * _DT)


def fall(ball: Handling, state: State, events: list[FalldownEvent]) -> None:
    """Gravity, and the bounce."""
    state.rise -= ball.gravity * _DT
    state.height += state.rise * _DT
    if state.height <= 0 and not state.sinking:
        events.append(Knocked(wall=False, speed=-state.rise))
        state.height = 0.0
        state.rise = -state.rise * ball.bounce
        if state.rise < _SHORTEST_BOUNCE * ball.gravity * _DT:
            state.rise = 0.0


def _round_the_post(state: State, row: float, col: float) -> tuple[float, float]:
    """A post stands at each corner of a cell. Gives the nearest place clear of it, and stops any motion into it."""
    post_row = round(row)
    post_col = round(col)
    away_row = row - post_row
    away_col = col - post_col
    away = sqrt(away_row * away_row + away_col * away_col)
    if not 0 < away < state.reach:
        return row, col
    away_row /= away
    away_col /= away
    outwards = state.row_speed * away_row + state.col_speed * away_col
    if outwards < 0:
        state.row_speed -= outwards * away_row
        state.col_speed -= outwards * away_col
    return post_row + away_row * state.reach, post_col + away_col * state.reach


def _move_between_walls(ball: Handling, state: State, row: float, col: float, events: list[FalldownEvent]) -> float:
    """Moves the ball as near to a place as the walls allow. Gives the speed at which it met one, or 0."""
    floor = state.floors[0]
    ways = floor.ways or floor.openings
    from_row = int(state.row)
    from_col = int(state.col)
    knock = 0.0

    openings = ways[from_row * floor.cols + from_col]
    state.col = _confined(col, from_col, openings & WEST, openings & EAST, state.reach)
    if (col - state.col) * state.col_speed > 0:
        knock = abs(state.col_speed)
        if floor.ways:
            _note_meeting(state, EAST if state.col_speed > 0 else WEST, knock, events)
        state.col_speed = _rebound(ball, state.col_speed)

    to_col = int(state.col)
    openings = ways[from_row * floor.cols + to_col]
    state.row = _confined(row, from_row, openings & NORTH, openings & SOUTH, state.reach)
    if (row - state.row) * state.row_speed > 0:
        knock = max(knock, abs(state.row_speed))
        if floor.ways:
            _note_meeting(state, SOUTH if state.row_speed > 0 else NORTH, abs(state.row_speed), events)
        state.row_speed = _rebound(ball, state.row_speed)

    to_row = int(state.row)
    if to_row != from_row:  # The new cell has walls of its own.
        openings = ways[to_row * floor.cols + to_col]
        state.col = _confined(state.col, to_col, openings & WEST, openings & EAST, state.reach)
    return knock


def _note_meeting(state: State, side: int, speed: float, events: list[FalldownEvent]) -> None:
    """What stops the ball at a side that has no wall is a solid thing."""
    row, col = state.cell
    if state.floors[0].is_open((row, col), side):
        down, across = SIDES[side]
        events.append(Met(side, speed, thing=(row + down, col + across)))
    elif speed > _QUIET:
        events.append(Met(side, speed, thing=None))


def _rebound(ball: Handling, speed: float) -> float:
    return -speed * ball.rebound if abs(speed) > _QUIET else 0.0


def _look_for_hole(state: State) -> None:
    row, col = state.floors[0].hole
    down = state.row - row - 0.5
    across = state.col - col - 0.5
    if down * down + across * across < _HOLE * _HOLE and state.height < GROUNDED and state.hole_open:
        state.sinking = True
        state.rise = min(0.0, state.rise)
        state.row_speed = 0.0
        state.col_speed = 0.0


def _confined(place: float, cell: int, open_before: int, open_after: int, reach: float) -> float:
    """Along one axis: no nearer to a cell's wall than `reach`, and no further through an opening than half a cell."""
    low = cell - 0.5 if open_before else cell + reach + _HAIR
    if place < low:
        return low
    high = cell + 1.5 if open_after else cell + 1 - reach - _HAIR
    return high if place > high else place


def _towards(value: float, goal: float, step: float) -> float:
    if value + step < goal:
        return value + step
    if value - step > goal:
        return value - step
    return goal
