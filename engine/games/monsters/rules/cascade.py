"""Waves of matches: what each scores, earns and clears."""

from itertools import chain

from engine.core.game import TICKS
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.dealing import deal
from engine.games.monsters.rules.effects import act_on_clear
from engine.games.monsters.rules.events import Cleared, Dealt, Event, Match, Snapshot, Tally
from engine.games.monsters.rules.move_patterns import Way
from engine.games.monsters.rules.refilling import refill, refill_side
from engine.games.monsters.rules.state import State

_LAST_WAVE = 100
"""No cascade goes on past this, whatever the content: the board is dealt again."""


def cascade(board: Board, state: State, runs: list[range], way: Way) -> list[Event]:
    """Clears a move's matches, and all that follow from them."""
    side = refill_side(board, way)
    events: list[Event] = []
    wave = 0
    has_earned = False
    while runs and wave < _LAST_WAVE:
        wave += 1
        earns = not has_earned and _deserves_a_false_move(board, runs, wave)
        has_earned = has_earned or earns
        cleared = _clear(board, state, runs, wave, earns_false_move=earns)
        events.append(cleared)
        events.append(refill(board, state, cleared.cells, side, calm=wave >= board.rules.calm_after))
        runs = board.grid.runs(state.kinds)
    state.longest_cascade = max(state.longest_cascade, wave)
    if runs:
        deal(board, state)
        events.append(Dealt(Snapshot.of(state)))
    return events


def _deserves_a_false_move(board: Board, runs: list[range], wave: int) -> bool:
    rules = board.rules
    if rules.no_match != "allowance":
        return False
    return wave >= rules.long_cascade or max(map(len, runs)) >= rules.long_run


def _clear(board: Board, state: State, runs: list[range], wave: int, *, earns_false_move: bool) -> Cleared:
    """One wave. Its monsters stay where they are until the refill."""
    matches = [_match(board, state, run, wave) for run in runs]
    gaps = set(chain.from_iterable(runs))
    gaps.update(act_on_clear(board, state, matches))
    _add_bonus_time(board, state, len(matches))
    if earns_false_move:
        state.allowance += 1
    return Cleared(matches, gaps, wave, earned=earns_false_move, tally=Tally.of(state))


def _match(board: Board, state: State, run: range, wave: int) -> Match:
    """Counts and scores one run."""
    kind = state.kinds[run[0]]
    points = board.rules.points * len(run) * wave
    state.by_kind[kind] += 1
    state.score += points
    return Match(kind, run, points)


def _add_bonus_time(board: Board, state: State, matches: int) -> None:
    state.clock -= board.bonus * matches
    if board.rules.timer == "gauge":
        _, full_seconds = board.spec.gauge
        state.clock = max(state.clock, state.deadline - round(TICKS * full_seconds))
