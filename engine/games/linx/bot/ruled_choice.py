"""The bot's choice of a shot in a level with rules of its own, where only a trial tells what a shot does."""

from dataclasses import replace
from typing import TypeVar

from engine.core.parts import THINKING
from engine.core.streams import Stream
from engine.games.linx.bot.aiming import (
    SIDESTEPS,
    aims_at_prop,
    all_round,
    choices_of_ball,
    first_touch,
    leading,
    shoot,
    stations,
)
from engine.games.linx.bot.shot_choice import Candidate, burden, run_ideas, saves_shots, throw_away
from engine.games.linx.bot.trials import LOOKAHEAD, WIN, Thought, Turn, try_turn
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import Ball, State
from engine.games.linx.rules.world import LinxWorld
from engine.rules.standing import promise
from schemas.linx_language import BALL_LAYER, PROP_LAYER

T = TypeVar("T")

_RUN_TRIALS = 4
_PROP_TRIALS = 4
_SPECIAL_TRIALS = 8
_DIRECTIONS = 90

# What a tried shot is worth, where clearing a run is worth 2 or 3.
_GOAL_WORTH = 40
_OWN_COUNTER_WORTH = 3
_POINT_WORTH = 0.002
_PROMISE_WORTH = 0.1


class _GoalsOnly(LinxWorld):
    """The string is judged by its burden. A count of its balls would frown on making a pair of a lone one."""

    def progress(self) -> float:
        return 0.0


def imagined(board: Board, state: State) -> State:
    """Makes a copy of a state hold only what a player can know: the rest is drawn afresh."""
    seed = state.fired
    chance = Stream.named(seed, "imagined string")
    state.ammo_stream = Stream.named(seed, "imagined ammo")
    state.special_stream = Stream.named(seed, "imagined specials")
    state.rules.hide_chance(seed)
    for track in state.tracks:
        for home in track.sections[-1:]:
            entered = home.entered
            home.balls[entered:] = chance.shuffled(sorted(home.balls[entered:], key=lambda ball: ball.kind))
    if state.blind_shots and state.held:
        state.held[0].kind = chance.choice(board.spec.colours)
    return state


def worth_by_rules(game: Linx, state: State) -> float:
    """How well a game stands by its goals. Wearing a prop's counters down is taken to be a step towards them."""
    book = game.book
    worth = _GOAL_WORTH * promise(_GoalsOnly(game.board, state)) + _POINT_WORTH * state.score
    if book.goals and "count" in book.judging_reads:
        own = (book.own_by_name((PROP_LAYER, prop.kind), prop.own) for prop in state.props)
        worth -= _OWN_COUNTER_WORTH * sum(sum(values.values()) for values in own)
    return worth


def best_ruled_turn(game: Linx, state: State) -> Thought[Turn]:
    """The shot that leaves the game best. If none helps, it throws the ball away, or waits if shots are scarce."""
    board = game.board
    state = imagined(board, game.copy(state))
    before = worth_by_rules(game, state) - burden(board, state)
    tried = []
    for idea in (yield from _candidates(board, state)):
        after = yield from try_turn(game, state, idea.turn, most_ticks=LOOKAHEAD)
        tried.append((worth_of_outcome(game, after) - before + _PROMISE_WORTH * idea.promise, idea.turn))
    best, turn = max(tried, default=(0.0, Turn()))
    if best > 0:
        return turn
    if saves_shots(board):
        return []
    return (yield from throw_away(board, state)) or turn


def worth_of_outcome(game: Linx, after: State) -> float:
    """How well a game stands, by its goals and by the work that is left."""
    if after.status != "playing":
        return WIN if after.status == "won" else -WIN
    return worth_by_rules(game, after) - burden(game.board, after)


def _candidates(board: Board, state: State) -> Thought[list[Candidate]]:
    """From each place that the shooter can take: shots at runs, at props, and of or at what has rules of its own."""
    at_runs: list[Candidate] = []
    at_props: dict[int, list[Candidate]] = {}
    with_rules: list[Candidate] = []
    for station, sliding in stations(board, state):
        there = replace(state, shooter=station)
        for kind, loading in choices_of_ball(state):
            if kind in board.colours:
                at_runs += yield from run_ideas(board, there, kind, sliding + loading)
            targets = yield from reachable(board, there, every_ball=has_rules_as_a_shot(board, kind))
            with_rules += [Candidate(0, [*sliding, *loading, shoot(target)]) for target in targets]
        for prop, target in (yield from _ways_to_props(board, there)):
            at_props.setdefault(prop, []).append(Candidate(0, [*sliding, shoot(target)]))
    at_runs.sort(key=lambda idea: -idea.promise)
    ways = _spread(list(at_props.values()), _PROP_TRIALS, start=state.fired)
    to_props = [idea for ideas in ways for idea in ideas[: len(SIDESTEPS)]]
    return [*at_runs[:_RUN_TRIALS], *to_props, *_spread(with_rules, _SPECIAL_TRIALS, start=state.fired)]


def has_rules_as_a_shot(board: Board, kind: str) -> bool:
    """Whether a shot of this kind does more than go in and match its colour."""
    of_kinds = board.book.of_kinds
    return kind in board.specials or any((BALL_LAYER, kind) in of_kinds.get(on, ()) for on in ("on_strike", "on_land"))


def reachable(board: Board, state: State, *, every_ball: bool) -> Thought[list[Point]]:
    """Where to aim at each ball in reach or, unless `every_ball`, at each whose kind does something when hit."""
    sensitive = board.book.of_kinds.get("on_hit", {})

    def is_wanted(ball: Ball) -> bool:
        return every_ball or (BALL_LAYER, ball.kind) in sensitive

    targets = []
    for path, track in enumerate(state.tracks):
        for ball, along in track.on_field():
            if not is_wanted(ball):
                continue
            yield THINKING
            if first_touch(board, state, board.point(path, along)).strike:
                rolls = along <= track.sections[-1].front
                targets.append(leading(board, state, path, along) if rolls else board.point(path, along))
    return targets


def _ways_to_props(board: Board, state: State) -> Thought[list[tuple[int, Point]]]:
    """The id of each prop that a shot can reach, with the targets to try for it."""
    ways = []
    for prop in state.props:
        yield THINKING
        middle = (prop.x, prop.y)
        if board.props[prop.kind].shots != "ignore" and first_touch(board, state, middle).prop:
            ways += [(prop.id, target) for target in aims_at_prop(board, prop, middle)]
    if state.props and (board.fixed_bars or state.bars):
        for target in all_round(board, state, _DIRECTIONS):
            yield THINKING
            if touched := first_touch(board, state, target).prop:
                ways.append((touched.id, target))
    return ways


def _spread(items: list[T], most: int, *, start: int) -> list[T]:
    """Some of them, evenly spaced. A later turn starts further on, so that all are tried in time."""
    if len(items) <= most:
        return items
    return [items[(start + number * len(items) // most) % len(items)] for number in range(most)]
