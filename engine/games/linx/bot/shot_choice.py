"""The bot's choice of one shot: it lists ideas, and tries the most promising."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.core.parts import THINKING
from engine.games.linx.bot.aiming import all_round, choices_of_ball, first_strike, leading, shoot
from engine.games.linx.bot.trials import LOOKAHEAD, WIN, Thought, Turn, near_future, strikes_of, try_turn
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import Run, run_at
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.shot_flight import Strike
from engine.games.linx.rules.state import Section, State

_TRIALS = 4
_TARGETS_A_RUN = 3
_BANK_DIRECTIONS = 180
_MISS_DIRECTIONS = 24

# What makes an idea promising.
_LONGEST_COUNTED = 3
_CHAIN_PROMISE = 2
_PERIL_PROMISE = 2
_PROMISE_TO_A_WORTH = 10

# What a tried shot is worth.
_LONE_BALL_WORK = 3.0
_RUN_WORK = 2.0
_SAFE_SHARE = 0.6
"""A lead ball within this share of its path is no burden."""
_PERIL_WORK = 20


class _Aim(NamedTuple):
    """Where a ball is now, and where to shoot so as to meet it."""

    now: Point
    target: Point


class Candidate(NamedTuple):
    """A turn that may be worth a trial, and how good it looks before one."""

    promise: float
    turn: Turn


def best_turn(game: Linx, state: State) -> Thought[Turn]:
    """The shot that leaves the game best. If none helps, it throws the ball away, or waits if shots are scarce."""
    board = game.board
    state = near_future(board, state, ticks=LOOKAHEAD)
    ideas = []
    for colour, loading in choices_of_ball(state):
        ideas += yield from run_ideas(board, state, colour, loading)
    ideas.sort(key=lambda idea: -idea.promise)

    tried = []
    burden_before = burden(board, state)
    for idea in ideas[:_TRIALS]:
        after = yield from try_turn(game, state, idea.turn, most_ticks=LOOKAHEAD)
        tried.append((_worth(board, after, burden_before) + idea.promise / _PROMISE_TO_A_WORTH, idea.turn))
    worth, turn = max(tried, default=(0.0, Turn()))
    if worth > 0:
        return turn
    if saves_shots(board):
        return []
    return (yield from throw_away(board, state))


def saves_shots(board: Board) -> bool:
    """Whether to wait rather than throw a ball away: shots are scarce, and the string will roll to a better place."""
    return bool(board.spec.shots) and not board.is_still


def throw_away(board: Board, state: State) -> Thought[Turn]:
    """A shot that misses the string, or no move if every one would strike it."""
    for target in all_round(board, state, _MISS_DIRECTIONS):
        if first_strike(board, state, target) is None:
            return [shoot(target)]
        yield THINKING
    return []


def run_ideas(board: Board, state: State, colour: str, loading: list[str]) -> Thought[list[Candidate]]:
    """A shot for each run of the colour that can be reached."""
    aims = list(_aims(board, state, colour))
    strikes = yield from strikes_of(board, state, (aim.now for aim in aims))
    by_first_ball: dict[int, Candidate] = {}
    for aim, strike in zip(aims, strikes, strict=True):
        if strike is None:
            continue
        run = run_at(board, strike.section, strike.slot, colour)
        if not run.size:
            continue
        first_ball = strike.section.balls[run.first].id
        if first_ball not in by_first_ball:
            by_first_ball[first_ball] = Candidate(_promise(board, strike, run), [*loading, shoot(aim.target)])
    return list(by_first_ball.values())


def _aims(board: Board, state: State, colour: str) -> Iterator[_Aim]:
    """At balls of the colour and, where fixed deflectors may turn a shot, all round."""
    for path, track in enumerate(state.tracks):
        for section in track.sections:
            rolls = section is track.sections[-1]
            for index in _middles_of_runs(section, colour):
                along = section.place(index)
                now = board.point(path, along)
                yield _Aim(now, target=leading(board, state, path, along) if rolls else now)
    if board.fixed_bars:
        for target in all_round(board, state, _BANK_DIRECTIONS):
            yield _Aim(now=target, target=target)


def _middles_of_runs(section: Section, colour: str) -> Iterator[int]:
    """The indices of the few balls nearest to the middle of each stretch of a colour."""
    for matches, group in groupby(range(section.entered), key=lambda index: section.balls[index].kind == colour):
        if matches:
            indices = list(group)
            middle = (indices[0] + indices[-1]) / 2
            yield from sorted(indices, key=lambda index: abs(index - middle))[:_TARGETS_A_RUN]


def _promise(board: Board, strike: Strike, run: Run) -> float:
    """How good a shot looks: best at a long run, near the end, between two balls that would then be pulled."""
    section = strike.section
    promise = min(run.size, _LONGEST_COUNTED)
    with_neighbours = section.balls[max(0, run.first - 1) : run.last + 2]
    if run.size > 1 and with_neighbours[0].kind == with_neighbours[-1].kind != run.colour:
        promise += _CHAIN_PROMISE
    peril = section.place(run.first) / board.curves[strike.path].length
    return promise + _PERIL_PROMISE * peril


def _worth(board: Board, after: State, burden_before: float) -> float:
    match after.status:
        case "won":
            return WIN
        case "lost":
            return -WIN
        case "playing":
            return burden_before - burden(board, after)


def burden(board: Board, state: State) -> float:
    """The work left, where a lone ball is the most work, and a lead ball near the end adds to it."""
    total = 0.0
    for track, curve in zip(state.tracks, board.curves, strict=True):
        colours = [ball.kind for ball in track.balls() if ball.kind in board.colours]
        total += sum(_LONE_BALL_WORK if len(list(run)) == 1 else _RUN_WORK for _, run in groupby(colours))
        if track.sections:
            peril = max(0.0, track.sections[0].front / curve.length - _SAFE_SHARE)
            total += _PERIL_WORK * peril * peril
    return total
