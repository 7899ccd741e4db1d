"""Trying shots out on a copy of the game, with pauses so that a window stays alive."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from itertools import count, islice
from math import ceil
from typing import TypeVar

from engine.core.game import TICKS
from engine.core.parts import THINKING
from engine.games.linx.bot.aiming import first_strike
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import one_of_each_colour
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.shot_flight import Strike
from engine.games.linx.rules.state import Section, State, Track
from engine.games.linx.rules.ticking import is_at_rest
from schemas.linx import BALL, ChangeSpeed

R = TypeVar("R")
Thought = Generator[None, None, R]
"""Work that yields `THINKING` as it goes, and returns its result."""

Turn = list[str]
"""The moves of one shot: any swap and deflector, and then the shot itself."""

LOOKAHEAD = 3 * TICKS
"""How long a shot is tried for."""
WIN = 1000
"""What a tried shot that wins is worth. One that loses costs as much."""

_STEPS_A_PAUSE = 8
"""How many lines of fire are followed, or ticks are played, between two pauses."""
_CONTEXT = 2
"""Whether a ball stands alone depends on the next coloured one, so this many are kept beyond those that can enter."""


def strikes_of(board: Board, state: State, targets: Iterable[Point]) -> Thought[list[Strike | None]]:
    """What a shot at each target would touch."""
    strikes = []
    for target in targets:
        strikes.append(first_strike(board, state, target))
        if len(strikes) % _STEPS_A_PAUSE == 0:
            yield THINKING
    return strikes


def try_turn(game: Linx, state: State, turn: Turn, most_ticks: int | None = None) -> Thought[State]:
    """A copy of the game after a turn, once it has ended or settled, or the ticks have run out."""
    yield THINKING
    after = game.copy(state)
    for move in turn:
        game.apply(after, game.parse(move))
    for tick in islice(count(1), most_ticks):
        if after.status != "playing" or is_at_rest(game.board, after):
            break
        game.tick(after)
        if tick % _STEPS_A_PAUSE == 0:
            yield THINKING
    return after


def near_future(board: Board, state: State, ticks: int) -> State:
    """A state that plays the same for some ticks, without the balls that cannot enter by then.

    So a trial costs as much with thousands of balls still to come as with ten. It shares the rest with `state`.
    """
    furthest = _top_speed(board) * ticks / TICKS
    tracks = [_shortened(board, track, furthest + track.rush_left) for track in state.tracks]
    return replace(state, tracks=tracks)


def rolled_on(track: Track, by: float) -> Track:
    """A track whose section nearest home is its own, and so much further on. It shares all else with `track`."""
    homes = [Section(home.front + by, home.balls) for home in track.sections[-1:]]
    return Track(track.sections[:-1] + homes, track.rush_left, track.unseen)


def _top_speed(board: Board) -> float:
    """The fastest that any special can make the string roll."""
    effects = [effect for special in board.specials.values() for effect in special.on_clear + special.on_enter]
    factors = [effect.factor for effect in effects if isinstance(effect, ChangeSpeed)]
    return board.spec.speed * max([1, *factors])


def _shortened(board: Board, track: Track, furthest: float) -> Track:
    """Beyond what can enter, one ball stands for each colour, so that the same colours stay in play."""
    if not track.sections:
        return track
    *ahead, home = track.sections
    end = home.entered + ceil(furthest / BALL) + 1
    coloured = 0
    while end < len(home.balls) and coloured < _CONTEXT:
        if home.balls[end].kind in board.colours:
            coloured += 1
        end += 1
    balls = home.balls[:end]
    balls += one_of_each_colour(board, islice(home.balls, end, None)).values()
    left_out = len(home.balls) - len(balls)
    return replace(track, sections=[*ahead, Section(home.front, balls)], unseen=track.unseen - left_out)
