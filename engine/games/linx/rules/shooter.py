"""The shooter: firing, swapping, and how it is dealt its balls."""

from itertools import chain

from engine.core.errors import IllegalMove
from engine.core.words import phrase
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import one_of_each_colour
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.events import Fired, Slid, Swapped
from engine.games.linx.rules.shot_flight import aimed
from engine.games.linx.rules.state import TOUCH, Held, State

CAPACITY = 2
"""The loaded ball, and the next."""


def shoot(board: Board, state: State, target: Point) -> Fired:
    """Fires the loaded ball at a point."""
    _require_armed(state)
    if not state.held:
        raise IllegalMove(phrase("the shooter has no shots left"))
    if board.facing is None and distance(board.shooter_at(state), target) < TOUCH:
        raise IllegalMove(phrase("that is the shooter's own place, which gives no direction"))
    loaded = state.held.pop(0)
    shot = aimed(board, state, state.new_ball(loaded.kind), target)
    shot.ball.own = loaded.own
    if board.rail:
        state.shooter = (shot.x, shot.y)
    state.shots.append(shot)
    state.fired += 1
    state.blind_shots = max(0, state.blind_shots - 1)
    return Fired(heading=(shot.dx, shot.dy))


def slide(board: Board, state: State, point: Point) -> Slid:
    """Takes the shooter to the place on its rail that is nearest to a point."""
    if board.rail is None:
        raise IllegalMove(phrase("this level's shooter has no rail"))
    state.shooter = board.on_rail(point)
    return Slid()


def swap(state: State) -> Swapped:
    """Has the loaded ball and the next change places."""
    _require_armed(state)
    if len(state.held) < CAPACITY:
        raise IllegalMove(phrase("there is no next ball to swap with"))
    state.held.reverse()
    return Swapped()


def colours_in_play(board: Board, state: State) -> list[str]:
    """The colours on a path or still to enter."""
    found = one_of_each_colour(board, chain.from_iterable(track.balls() for track in state.tracks))
    return [colour for colour in board.colours if colour in found]


def restock(board: Board, state: State) -> None:
    """Drops lost colours, and fills the shooter. With no colour left, a plain level is won there and then."""
    colours = colours_in_play(board, state)
    if not colours and not board.book.active:
        state.status = "won"
        return
    colours = colours or list(board.spec.colours)
    if not state.armed:
        return
    for held in state.held:
        if not held.scripted and held.kind not in colours:
            held.kind = state.ammo_stream.choice(colours)
            held.own = ()
    while len(state.held) < CAPACITY and board.shots_to_deal(state) != 0:
        state.held.append(_next_ball(board, state, colours))
        state.dealt += 1


def _next_ball(board: Board, state: State, colours: list[str]) -> Held:
    if state.dealt < len(board.spec.ammo):
        return Held(board.spec.ammo[state.dealt], scripted=True)
    return Held(state.ammo_stream.choice(colours), scripted=False)


def _require_armed(state: State) -> None:
    if not state.armed:
        raise IllegalMove(phrase("the shooter is not armed until the opening rush is over"))
