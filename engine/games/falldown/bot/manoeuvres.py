"""What the bot can do next, each tried out with the real physics on a copy of the game."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from engine.core.game import TICKS
from engine.games.falldown.rules.events import Met
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.keys import NO_KEYS, hold
from engine.games.falldown.rules.mazes import NO_SIDE, SIDES
from engine.games.falldown.rules.state import Keys, State
from engine.games.falldown.rules.tiles import grip_in

_REACTION_TICKS = 3
_LONGEST_ROLL = 30
_LONGEST_STAY = 8
"""These two are in reactions."""
_LONGEST_DROP = 600
_NEAR_THE_MIDDLE = 0.15
_LOOK_AHEAD_SECONDS = 0.1
_SLIPPERY_GRIP = 0.5
_SLOWEST_CREEP = 0.8
_FASTEST_CREEP = 1.6


class Manoeuvre(NamedTuple):
    """Heading for a side of the ball's cell, or with no side keeping to its middle."""

    side: int
    creeps: bool = False


STAY = Manoeuvre(NO_SIDE)


class Press(NamedTuple):
    """Keys that are held for a time."""

    keys: Keys
    ticks: int


def to_the_middle(place: float, speed: float = 0.0) -> int:
    """Which way to push along one axis, to come to the middle of the cell."""
    offset = int(place) + 0.5 - place - speed * _LOOK_AHEAD_SECONDS
    if abs(offset) <= _NEAR_THE_MIDDLE:
        return 0
    return 1 if offset > 0 else -1


def keys_to_the_middle(state: State) -> Keys:
    """The keys that bring the ball to rest in the middle of its cell."""
    return to_the_middle(state.row, state.row_speed), to_the_middle(state.col, state.col_speed)


def trial_copy(state: State) -> State:
    """A copy that can be played as far as the next floor. It shares the floors below that, and every wall."""
    trial = copy(state)
    trial.rules = state.rules.copy()
    own, beneath, *rest = state.floors
    trial.floors = [own.copy(), beneath.copy(), *rest]
    return trial


def imagined_copy(state: State, seed: int) -> State:
    """A trial copy in which all that is still to be drawn will be drawn otherwise."""
    imagined = trial_copy(state)
    imagined.rules.hide_chance(seed + state.ticks)
    imagined.seed = ~state.seed  # The floors that are still to be made will be others.
    return imagined


def moves_for(press: Press, state: State) -> Iterator[str]:
    """A press as the player's moves."""
    if press.keys != state.keys:
        yield hold(press.keys)
    yield f"wait {press.ticks / TICKS:.3f}"


def manoeuvres(game: Falldown, state: State) -> Iterator[Manoeuvre]:
    """Those that are worth trying. Rolling into a wall is, only if a rule hears of it."""
    walls_matter = game.book.listens("on_knock")
    floor = state.floors[0]
    cell = state.cell
    for side in SIDES:
        if walls_matter or floor.is_open(cell, side):
            yield Manoeuvre(side)
    for side, other in floor.neighbours(cell):
        if grip_in(game.board, floor, other) < _SLIPPERY_GRIP and floor.is_open(cell, side):
            yield Manoeuvre(side, creeps=True)
    yield STAY


def perform(game: Falldown, state: State, manoeuvre: Manoeuvre) -> list[Press]:
    """Plays until the ball is in another cell, has met something or has tried for long enough. Gives the keys."""
    cell = state.cell
    depth = state.depth
    presses = []
    for _ in range(_LONGEST_STAY if manoeuvre == STAY else _LONGEST_ROLL):
        state.keys = _keys_for(manoeuvre, state)
        began = state.ticks
        has_met = _play(game, state, ticks=_REACTION_TICKS, depth=depth, side=manoeuvre.side)
        if state.sinking:
            _play(game, state, ticks=_LONGEST_DROP, depth=depth, side=manoeuvre.side)
        presses.append(Press(state.keys, state.ticks - began))
        if has_met or state.cell != cell or state.depth != depth or state.status != "playing":
            break
    return presses


def _keys_for(manoeuvre: Manoeuvre, state: State) -> Keys:
    if manoeuvre == STAY:
        return keys_to_the_middle(state)
    down, across = SIDES[manoeuvre.side]
    speed = down * state.row_speed + across * state.col_speed
    if not manoeuvre.creeps or speed < _SLOWEST_CREEP:
        return down, across
    return (-down, -across) if speed > _FASTEST_CREEP else NO_KEYS


def _play(game: Falldown, state: State, *, ticks: int, depth: int, side: int) -> bool:
    """Lets time pass on one floor, and says whether the ball met anything on a side."""
    has_met = False
    for _ in range(ticks):
        if state.status != "playing" or state.depth != depth:
            break
        for event in game.tick(state):
            has_met = has_met or (isinstance(event, Met) and event.side == side)
    return has_met
