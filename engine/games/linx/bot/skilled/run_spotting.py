"""The runs that a skilled bot notices, what it expects of each, and how it would hit the best."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.core.parts import THINKING
from engine.games.linx.bot.skilled.habits import Habits
from engine.games.linx.bot.skilled.sights import Line, Mark, Sights, mark_on_string
from engine.games.linx.bot.trials import Thought, Turn
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import Run, run_at
from engine.games.linx.rules.state import Section, State
from schemas.linx import BALL

# What a shot promises.
_ADDING = 1.0
_CLEARING = 3.0
_EACH_BALL = 0.2
_CHAIN_STEP = 2.5
_PULL = 1.0
_SPECIAL = 1.0
_THROUGH_A_GAP = 0.4
_NEAR_THE_END = 1.5
_PATH_IN_PERIL = 3.0
_PLACING = 1.0
"""What placing a deflector must gain, to be worth its time."""

_BANKED_RUNS = 2
"""It looks for a bank shot to only so many of the best runs that are hidden."""
_LOOKS_A_PAUSE = 6


class Idea(NamedTuple):
    """A shot that has been lined up."""

    promise: float
    loading: list[str]
    line: Line

    @property
    def turn(self) -> Turn:
        """Its moves."""
        return self.loading + self.line.turn


class _Spotted(NamedTuple):
    promise: float
    path: int
    section: Section
    run: Run


def best_at_runs(
    board: Board, state: State, habits: Habits, sights: Sights, *, balls: Mapping[str, list[str]], most: int
) -> Thought[list[Idea]]:
    """The most promising shots that it can line up at runs of the balls that it has in mind, the best first."""
    spotted = sorted(_spot_runs(board, state, habits, balls), key=lambda one: -one.promise)
    ideas: list[Idea] = []
    hidden = []
    for looks, one in enumerate(spotted, 1):
        if len(ideas) >= most and one.promise + _THROUGH_A_GAP <= ideas[most - 1].promise:
            break
        if line := next(filter(None, map(sights.straight, _marks(board, state, one))), None):
            bonus = _THROUGH_A_GAP if line.through_gap else 0
            ideas.append(Idea(one.promise + bonus, balls[one.run.colour], line))
            ideas.sort(key=lambda idea: -idea.promise)
        else:
            hidden.append(one)
        if looks % _LOOKS_A_PAUSE == 0:
            yield THINKING
    for one in hidden[:_BANKED_RUNS]:
        promise = one.promise - (0 if board.fixed_bars else _PLACING)
        if ideas and promise <= ideas[0].promise:
            break
        if line := sights.banked(next(_marks(board, state, one))):
            ideas.insert(0, Idea(promise, balls[one.run.colour], line))
        yield THINKING
    return ideas[:most]


def _marks(board: Board, state: State, spotted: _Spotted) -> Iterator[Mark]:
    """The middle of a run, and then its ends."""
    run = spotted.run
    slots = range(run.first, run.last + 2)
    for index in dict.fromkeys([(run.first + run.last) / 2, run.first, run.last]):
        if not board.in_tunnel(spotted.path, spotted.section.place(index)):
            yield mark_on_string(board, state, spotted.path, spotted.section, slots, index=index)


def _spot_runs(board: Board, state: State, habits: Habits, balls: Mapping[str, list[str]]) -> Iterator[_Spotted]:
    wanted = board.colours.keys() & balls
    enough = board.number(state, "run") - 1
    foresight = habits.skill.foresight
    for path, track in enumerate(state.tracks):
        length = board.curves[path].length
        for section in track.sections:
            peril = track.sections[0].front / length
            urgency = _PATH_IN_PERIL * peril * peril
            for run in _runs_in(board, section, wanted):
                clears = run.size >= enough
                would_lose = not clears and section.front + 2 * BALL >= length
                middle = section.place((run.first + run.last) / 2)
                if would_lose or board.in_tunnel(path, middle) or not habits.notices():
                    continue
                gain = _gain(board, section, run, foresight=foresight, enough=enough) if clears else _ADDING
                yield _Spotted(gain + urgency + _NEAR_THE_END * middle / length, path, section, run)


def _runs_in(board: Board, section: Section, colours: set[str]) -> Iterator[Run]:
    passed = 0
    for index, ball in enumerate(section.balls[: section.entered]):
        if index >= passed and ball.kind in colours:
            run = run_at(board, section, index, ball.kind)
            passed = run.last + 1
            yield run


def _gain(board: Board, section: Section, run: Run, *, foresight: int, enough: float) -> float:
    """What clearing a run promises. With no foresight, it sees only the run's length."""
    gain = _CLEARING + _EACH_BALL * run.size
    if not foresight:
        return gain
    balls = section.balls
    for ball in balls[run.first : run.last + 1]:
        if special := board.specials.get(ball.kind):
            gain += _SPECIAL if special.good else -_SPECIAL
    first = run.first
    end = run.last + 1
    for _ in range(foresight):
        if first == 0 or end >= section.entered or balls[first - 1].kind != balls[end].kind:
            break
        ahead = run_at(board, section, first, balls[end].kind)
        behind = run_at(board, section, end, balls[end].kind)
        if ahead.size + behind.size <= enough:
            return gain + _PULL
        gain += _CHAIN_STEP
        first = ahead.first
        end = behind.last + 1
    return gain
