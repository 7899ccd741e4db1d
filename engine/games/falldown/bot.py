"""A bot that steers with the player's keys, and like a player must look at each new maze first."""

from collections.abc import Iterator

from engine.games.falldown.mazes import SIDES
from engine.games.falldown.rules import Falldown, hold
from engine.games.falldown.state import State

_GLANCE = "wait 0.9"
_REACTION = "wait 0.1"


def play(game: Falldown, state: State, seed: int) -> Iterator[str]:
    """Yields moves until the game ends."""
    while True:
        depth, floor = state.depth, state.floors[0]
        steps = floor.distances(floor.hole)
        yield from ("hold none", _GLANCE)
        while state.depth == depth:
            cell = int(state.row), int(state.col)
            ways = (
                side
                for side, to in floor.neighbours(cell)
                if floor.is_open(cell, side) and steps.get(to, 0) < steps.get(cell, 0)
            )
            down, across = cell[0] + 0.5 - state.row, cell[1] + 0.5 - state.col
            to_middle = (down > 0.15) - (down < -0.15), (across > 0.15) - (across < -0.15)
            keys = next((SIDES[side] for side in ways), to_middle)
            if keys != state.keys:
                yield hold(keys)
            yield _REACTION if game.spec.ball.top_speed < 8 else "wait 0.02"
