"""The parts of a tick that every level has: the ball moves, and drops to the next floor."""

from engine.games.falldown.rules.board import Board, Handling
from engine.games.falldown.rules.events import Dropped, FalldownEvent
from engine.games.falldown.rules.furnishing import furnished_floor
from engine.games.falldown.rules.physics import fall, roll, sink, steer
from engine.games.falldown.rules.state import State
from engine.games.falldown.rules.tiles import PLAIN_GRIP, touch_tile

FLOORS_AT_ONCE = 4

_LEAST_DROP = 0.01
"""The ball comes to a floor from at least this high, so that it always lands."""


def move_ball(board: Board, ball: Handling, state: State, events: list[FalldownEvent]) -> bool:
    """Moves the ball by one tick, and says whether it is now below its floor."""
    if state.sinking:
        sink(ball, state)
    else:
        grip = touch_tile(board, state, events) if state.floors[0].tiles else PLAIN_GRIP
        steer(ball, state, grip)
        roll(ball, state, events)
    if state.height or state.rise or state.sinking:
        fall(ball, state, events)
        return state.height < -ball.ball_height(state.floors[0])
    return False


def drop_to_next_floor(board: Board, state: State) -> Dropped:
    """Recycles the floor that the ball has left, and measures the ball from the one below."""
    left = state.floors.pop(0)
    state.depth += 1
    state.floors.append(furnished_floor(board, state.seed, state.depth + FLOORS_AT_ONCE - 1, above=state.floors[-1]))
    state.row, state.col = state.floors[0].beneath(left)
    state.shrink_reach()  # The ball may come down on a wall.
    state.height = max(_LEAST_DROP, state.height + 1)
    state.sinking = False
    return Dropped(left)


def panel_gap(ball: Handling, state: State) -> float:
    """From the panel to the top of the ball, in floors."""
    return state.depth - state.height - ball.ball_height(state.floors[0]) - state.panel
