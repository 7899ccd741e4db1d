"""A skilled bot's plan for a still puzzle: the usual search, over only the shots that it notices."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from engine.core.parts import THINKING
from engine.games.linx.bot.aiming import lifts
from engine.games.linx.bot.puzzle_search import solve
from engine.games.linx.bot.shot_choice import throw_away
from engine.games.linx.bot.skilled.habits import Habits
from engine.games.linx.bot.skilled.imagining import as_seen, ideas_by_rules
from engine.games.linx.bot.skilled.sights import Line, Sights, mark_on_string
from engine.games.linx.bot.trials import LOOKAHEAD, Thought, Turn, try_turn
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import run_of_shot
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import Section, State

_SHOTS_A_TRIAL = 3
"""With time to think, it tries so many shots of each ball for each trial that it would make in a hurry."""
_MOST_TICKS = 4 * LOOKAHEAD
_SPLITTING_PROMISE = 0.5
_ASIDES = (0, -0.4, 0.4)
"""Where it aims for a slot, in balls' widths from the seam."""


class _Slot(NamedTuple):
    """Where a shot could go in, and how good that looks."""

    promise: float
    path: int
    section: Section
    number: int


def plan_for(game: Linx, state: State, habits: Habits, *, earlier: list[Turn]) -> Thought[list[Turn]]:
    """Turns to play, one after another. What is left of an earlier plan is kept if it still wins."""
    seen = as_seen(game, state)
    after = seen
    for turn in earlier:
        if not _can_play(after, turn):
            break
        after = yield from try_turn(game, after, lifts(after) + turn, most_ticks=_MOST_TICKS)
        if after.status == "won":
            return earlier
    skill = habits.skill
    known_balls = len(seen.held) + max(0, len(game.board.spec.ammo) - seen.dealt)
    plan = yield from solve(
        game,
        seen,
        most_positions=skill.positions,
        most_shots=min(skill.lookahead, known_balls),
        turns_from=partial(_noticed_turns, habits),
    )
    return [[move for move in turn if not move.startswith("lift")] for turn in plan]


def _can_play(state: State, turn: Turn) -> bool:
    balls_needed = 2 if "swap" in turn else 1
    return state.status == "playing" and len(state.held) >= balls_needed


def _noticed_turns(habits: Habits, board: Board, state: State) -> Thought[list[Turn]]:
    if not state.held:
        return []
    balls = habits.balls_in_mind(board, state)
    sights = Sights(board, state, habits)
    most = _SHOTS_A_TRIAL * habits.skill.trials
    turns = []
    for kind, loading in balls.items():
        slots = [slot for slot in _slots_for(board, state, kind) if habits.notices()]
        lines = yield from _lines_to(board, state, sights, slots, most=most)
        turns += [loading + line.turn for line in lines]
    ideas = yield from ideas_by_rules(board, state, habits, sights, balls=balls, most=most * _SHOTS_A_TRIAL)
    turns += [idea.turn for idea in ideas]
    turns += yield from _misses(board, state, balls)
    return [lifts(state) + turn for turn in turns]


def _misses(board: Board, state: State, balls: Mapping[str, list[str]]) -> Thought[list[Turn]]:
    miss = yield from throw_away(board, state)
    return [loading + miss for loading in balls.values() if miss]


def _slots_for(board: Board, state: State, kind: str) -> Iterator[_Slot]:
    """One slot of each run that the ball would join, and each that it would not, where splitting a run comes first."""
    for path, track in enumerate(state.tracks):
        for section in track.sections:
            balls = section.balls
            for number in range(section.entered + 1):
                size = run_of_shot(board, section, number, kind).size
                splits = 0 < number < section.entered and balls[number - 1].kind == balls[number].kind
                yield _Slot(size + (_SPLITTING_PROMISE if splits else 0), path, section, number)


def _lines_to(board: Board, state: State, sights: Sights, slots: list[_Slot], *, most: int) -> Thought[list[Line]]:
    """Lines to the most promising slots. Only those that add to a run are worth a bank shot."""
    lines: list[Line] = []
    for slot in sorted(slots, key=lambda slot: -slot.promise):
        only = range(slot.number, slot.number + 1)
        marks = [
            mark_on_string(board, state, slot.path, slot.section, only, index=slot.number - 0.5 + aside)
            for aside in _ASIDES
        ]
        line = next(filter(None, map(sights.straight, marks)), None)
        if line is None and slot.promise >= 1:
            line = sights.banked(marks[0])
        if line:
            lines.append(line)
        if len(lines) == most:
            break
        yield THINKING
    return lines
