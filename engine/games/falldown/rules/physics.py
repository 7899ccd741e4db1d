"""The ball's motion in one tick.

A wall bars the ball at any height, and the ball changes cell along one axis at a time, through an opening.
So at no speed can it cross a wall, and only the walls of its own cell need testing.
"""

from math import sqrt

from engine.core.game import TICKS, Event
from engine.games.falldown.rules.mazes import EAST, NORTH, SOUTH, WEST
from engine.games.falldown.rules.state import Knocked, State
from schemas import falldown

_DT = 1 / TICKS
_LONGEST_STEP = 0.1
_HOLE = 0.42
"""The ball sinks when its middle is this near the hole's, in cells."""
_QUIET = 0.8
"""Below this speed the ball leans on a wall rather than rebounding, so it never jitters."""
_HAIR = 1e-6


def steer(ball: falldown.Ball, state: State, grip: float) -> None:
    """Keys accelerate the ball. Along an axis with no key, friction stops it, or an opening draws it in."""
    down, across = state.keys
    floor, row, col = state.floors[0], int(state.row), int(state.col)
    openings = floor.openings[row * floor.cols + col]
    push = grip * ball.acceleration * _DT * (sqrt(0.5) if down and across else 1)
    leaves_by_row = down and openings & (SOUTH if down > 0 else NORTH)
    leaves_by_col = across and openings & (EAST if across > 0 else WEST)
    if down:
        state.row_speed += down * push
    else:
        wanted = ball.steering * (row + 0.5 - state.row) if leaves_by_col else 0.0
        state.row_speed = _towards(state.row_speed, wanted, grip * ball.friction * _DT + push * bool(wanted))
    if across:
        state.col_speed += across * push
    else:
        wanted = ball.steering * (col + 0.5 - state.col) if leaves_by_row else 0.0
        state.col_speed = _towards(state.col_speed, wanted, grip * ball.friction * _DT + push * bool(wanted))
    speed = sqrt(state.row_speed * state.row_speed + state.col_speed * state.col_speed)
    if speed > ball.top_speed:
        state.row_speed *= ball.top_speed / speed
        state.col_speed *= ball.top_speed / speed


def roll(spec: falldown.Level, state: State, events: list[Event]) -> None:
    """Moves the ball across its floor, in steps too short to pass a post."""
    ball, floor, full = spec.ball, state.floors[0], spec.ball.radius + spec.wall / 2
    sliding = state.reach < full
    state.reach = reach = min(full, state.reach + ball.slide * _DT) if sliding else full
    if not (state.row_speed or state.col_speed or sliding or state.height):
        return _look_for_hole(state)
    steps = int((abs(state.row_speed) + abs(state.col_speed)) * _DT / _LONGEST_STEP) + 1
    hardest = 0.0
    for _ in range(steps):
        row, col = state.row + state.row_speed * _DT / steps, state.col + state.col_speed * _DT / steps
        post_row, post_col = round(row), round(col)
        away_row, away_col = row - post_row, col - post_col
        if 0 < (away := sqrt(away_row * away_row + away_col * away_col)) < reach:
            away_row, away_col = away_row / away, away_col / away
            row, col = post_row + away_row * reach, post_col + away_col * reach
            if (inwards := state.row_speed * away_row + state.col_speed * away_col) < 0:
                state.row_speed -= inwards * away_row
                state.col_speed -= inwards * away_col
        top, left = int(state.row), int(state.col)
        openings = floor.openings[top * floor.cols + left]
        state.col = _confined(col, left, openings & WEST, openings & EAST, reach)
        if (col - state.col) * state.col_speed > 0:
            hardest = max(hardest, abs(state.col_speed))
            state.col_speed *= -ball.rebound * (abs(state.col_speed) > _QUIET)
        openings = floor.openings[top * floor.cols + int(state.col)]
        state.row = _confined(row, top, openings & NORTH, openings & SOUTH, reach)
        if (row - state.row) * state.row_speed > 0:
            hardest = max(hardest, abs(state.row_speed))
            state.row_speed *= -ball.rebound * (abs(state.row_speed) > _QUIET)
        if int(state.row) != top:
            openings = floor.openings[int(state.row) * floor.cols + int(state.col)]
            state.col = _confined(state.col, int(state.col), openings & WEST, openings & EAST, reach)
        _look_for_hole(state)
        if state.sinking:
            break
    if hardest > _QUIET:
        events.append(Knocked(True, hardest))
    return None


def sink(ball: falldown.Ball, state: State) -> None:
    """Draws the ball into the middle of the hole."""
    row, col = state.floors[0].hole
    state.row = _towards(state.row, row + 0.5, ball.slide * _DT)
    state.col = _towards(state.col, col + 0.5, ball.slide * _DT)


def fall(ball: falldown.Ball, state: State, events: list[Event]) -> None:
    """Gravity, and the bounce."""
    state.rise -= ball.gravity * _DT
    state.height += state.rise * _DT
    if state.height <= 0 and not state.sinking:
        events.append(Knocked(False, -state.rise))
        state.height, state.rise = 0.0, -state.rise * ball.bounce
        if state.rise < 3 * ball.gravity * _DT:
            state.rise = 0.0


def _look_for_hole(state: State) -> None:
    row, col = state.floors[0].hole
    down, across = state.row - row - 0.5, state.col - col - 0.5
    if down * down + across * across < _HOLE * _HOLE and state.height < 0.1:
        state.sinking, state.rise = True, min(0.0, state.rise)
        state.row_speed = state.col_speed = 0.0


def _confined(place: float, cell: int, open_before: int, open_after: int, reach: float) -> float:
    low = cell - 0.5 if open_before else cell + reach + _HAIR
    high = cell + 1.5 if open_after else cell + 1 - reach - _HAIR
    return low if place < low else high if place > high else place


def _towards(value: float, goal: float, step: float) -> float:
    return min(goal, value + step) if value < goal else max(goal, value - step)
