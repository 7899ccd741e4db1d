"""The bot's search for the shots that clear a still puzzle."""

from collections.abc import Callable
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, groupby
from typing import NamedTuple

from engine.core.game import TICKS
from engine.core.parts import THINKING
from engine.games.linx.bot.aiming import (
    all_round,
    bank_shots,
    choices_of_ball,
    first_strike,
    first_touch,
    lifts,
    placing,
    shoot,
    stations,
)
from engine.games.linx.bot.ruled_choice import has_rules_as_a_shot, reachable, worth_by_rules
from engine.games.linx.bot.trials import Thought, Turn, strikes_of, try_turn
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import run_of_shot
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.deflectors import objection
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.shot_flight import Strike
from engine.games.linx.rules.state import Ball, State

_MOST_POSITIONS = 120
_BRANCHES = 14
"""How many shots are tried from a position with each colour."""
_DIRECTIONS = 720
_MOST_RULED_TICKS = 10 * TICKS
"""Rules can keep a game from ever coming to rest."""
_MISS_PROMISE = 0.5
"""Throwing a ball away ranks below adding to a run, and above leaving it alone among other colours."""


class _Position(NamedTuple):
    """A position to search from. The cheapest comes first, and of equals the one that was found first."""

    cost: float
    number: int
    state: State
    turns: list[Turn]


class _Side(NamedTuple):
    """One side of a ball, at which a shot can go in."""

    ball: int
    ahead: bool


class _Way(NamedTuple):
    """Moves that send a shot somewhere."""

    strike: Strike | None
    moves: list[str]


_Ways = dict[_Side | None, _Way]
"""One way to each side that can be reached, and under None one that misses."""


def solve(
    game: Linx,
    start: State,
    *,
    most_positions: int = _MOST_POSITIONS,
    most_shots: int | None = None,
    turns_from: Callable[[Board, State], Thought[list[Turn]]] | None = None,
) -> Thought[list[Turn]]:
    """The turns of a win, each to be played once all is still; or else those that came nearest."""
    numbers = count()
    frontier = [_Position(cost=0, number=next(numbers), state=start, turns=[])]
    least_untidy = _untidiness(game, start)
    nearest: list[Turn] = []
    seen = set()
    most_ticks = _MOST_RULED_TICKS if game.book.active else None
    for _ in range(most_positions):
        if not frontier:
            break
        position = heappop(frontier)
        choices = yield from (turns_from or _turns)(game.board, position.state)
        for turn in choices:
            after = yield from try_turn(game, position.state, turn, most_ticks=most_ticks)
            turns = [*position.turns, turn]
            if after.status == "won":
                return turns
            fingerprint = _fingerprint(game, after)
            if after.status == "lost" or fingerprint in seen:
                continue
            seen.add(fingerprint)
            untidiness = _untidiness(game, after)
            if untidiness < least_untidy:
                least_untidy = untidiness
                nearest = turns
            if len(turns) != most_shots:
                cost = untidiness + len(position.turns)
                heappush(frontier, _Position(cost=cost, number=next(numbers), state=after, turns=turns))
    return nearest


def _fingerprint(game: Linx, state: State) -> tuple[str, str, int]:
    described = game.describe(state)
    return repr(described if game.book.active else described["balls"]), repr(state.held), state.fired


def _untidiness(game: Linx, state: State) -> float:
    """Roughly, the shots still needed: two for a lone ball, and one for a longer run."""
    board = game.board
    total = -worth_by_rules(game, state) if game.book.active else 0
    for track in state.tracks:
        colours = [ball.kind for ball, _ in track.on_field() if ball.kind in board.colours]
        total += sum(2 if len(list(run)) == 1 else 1 for _, run in groupby(colours))
    return total


def _turns(board: Board, state: State) -> Thought[list[Turn]]:
    """The most promising turns with each ball that could be fired."""
    ways = yield from _direct_ways(board, state)
    if board.spec.deflectors:
        yield from _add_bank_shots(board, state, ways)
    turns = []
    for colour, loading in choices_of_ball(state):
        ranked = sorted(ways.values(), key=lambda way: -_promise(board, way.strike, colour))
        turns += [loading + way.moves for way in ranked[:_BRANCHES]]
        turns += [loading + moves for moves in _shots_at_props(board, state)]
        if has_rules_as_a_shot(board, colour):  # It may matter just how it strikes, so it is also aimed squarely.
            targets = yield from reachable(board, state, every_ball=True)
            turns += [[*loading, shoot(target)] for target in targets[: 2 * _BRANCHES]]
    return turns


def _shots_at_props(board: Board, state: State) -> list[list[str]]:
    targets = [(prop.x, prop.y) for prop in state.props if board.props[prop.kind].shots != "ignore"]
    return [[shoot(target)] for target in targets[:_BRANCHES] if first_touch(board, state, target).prop]


def _direct_ways(board: Board, state: State) -> Thought[_Ways]:
    ways: _Ways = {}
    for station, sliding in stations(board, state):
        there = replace(state, shooter=station)
        targets = list(all_round(board, there, _DIRECTIONS))
        strikes = yield from strikes_of(board, there, targets)
        for target, strike in zip(targets, strikes, strict=True):
            side = _side_struck(strike)
            if side not in ways:
                ways[side] = _Way(strike, [*sliding, shoot(target)])
    return ways


def _add_bank_shots(board: Board, state: State, ways: _Ways) -> Thought[None]:
    """Looks for a way to each ball that has a colour in the shooter, and is out of direct reach."""
    wanted = {held.kind for held in state.held}
    for path, track in enumerate(state.tracks):
        for ball, along in track.on_field():
            if ball.kind in wanted and not _is_reached(ball, ways):
                yield from _bank_towards(board, state, ball, board.point(path, along), ways)


def _bank_towards(board: Board, state: State, ball: Ball, at: Point, ways: _Ways) -> Thought[None]:
    """Tries a single deflector in one place after another, and keeps every new way that turns up."""
    all_lifted = replace(state, bars=[])
    for bar, target in bank_shots(board, state, goal=at):
        yield THINKING
        if objection(board, all_lifted, bar):
            continue
        strike = first_strike(board, replace(state, bars=[bar]), target)
        side = _side_struck(strike)
        if side is not None and side not in ways:
            ways[side] = _Way(strike, [*lifts(state), placing(bar), shoot(target)])
        if _is_reached(ball, ways):
            return


def _is_reached(ball: Ball, ways: _Ways) -> bool:
    return _Side(ball.id, ahead=True) in ways or _Side(ball.id, ahead=False) in ways


def _side_struck(strike: Strike | None) -> _Side | None:
    if strike is None:
        return None
    return _Side(strike.section.balls[strike.number].id, strike.ahead)


def _promise(board: Board, strike: Strike | None, colour: str) -> float:
    if strike is None:
        return _MISS_PROMISE
    return run_of_shot(board, strike.section, strike.slot, colour).size
