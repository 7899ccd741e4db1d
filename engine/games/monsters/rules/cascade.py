"""Waves of matches in a level with no rules of its own: what each scores, earns and clears."""

from collections.abc import Iterable, Sequence
from itertools import chain

from engine.core.game import TICKS
from engine.games.monsters.rules.bit_grid import mask_of, picked_by
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.dealing import deal
from engine.games.monsters.rules.effects import MATCHED_CELLS, MATCHES_AT_ONCE
from engine.games.monsters.rules.events import Cleared, Dealt, Event, Match, Snapshot, Tally
from engine.games.monsters.rules.move_patterns import Way
from engine.games.monsters.rules.refilling import refill, refill_side
from engine.games.monsters.rules.state import State
from engine.rules.world import Frame
from schemas.monsters_language import MONSTER

LAST_WAVE = 100
"""No cascade goes on past this, whatever the content: the board is dealt again."""


def cascade(board: Board, state: State, runs: list[range], way: Way) -> list[Event]:
    """Clears a move's matches, and all that follow from them."""
    side = refill_side(board, way)
    events: list[Event] = []
    wave = 0
    has_earned = False
    while runs and wave < LAST_WAVE:
        wave += 1
        earns = not has_earned and deserves_a_false_move(board, state, runs, wave)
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


def deserves_a_false_move(board: Board, state: State, runs: Sequence[range], wave: int) -> bool:
    """Whether a wave is late enough, or one of its runs long enough."""
    if board.rules.no_match != "allowance":
        return False
    longest = max(map(len, runs), default=0)
    return wave >= board.tuned(state, "long_cascade") or longest >= board.tuned(state, "long_run")


def _clear(board: Board, state: State, runs: list[range], wave: int, *, earns_false_move: bool) -> Cleared:
    """One wave. Its monsters stay where they are until the refill."""
    matches = [_match(board, state, run, wave) for run in runs]
    gaps = set(chain.from_iterable(runs))
    if board.book.of_kinds:
        gaps.update(_act_on_clear(board, state, matches))
    add_bonus_time(board, state, len(matches))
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


def add_bonus_time(board: Board, state: State, matches: int) -> None:
    """Adds the time that matches earn, as far as a gauge holds it."""
    state.clock -= round(board.tuned(state, "bonus") * TICKS) * matches
    if board.rules.timer == "gauge":
        state.clock = max(state.clock, state.deadline - round(TICKS * board.tuned(state, "full_gauge")))


def _act_on_clear(board: Board, state: State, matches: list[Match]) -> Iterable[int]:
    """Runs each kind's `on_clear`, and gives the cells that it blasts.

    Here no effect has an `if`, so each acts once for all its kind's runs. Hundreds of them may cover the same cells.
    """
    from engine.games.monsters.rules.world import MonstersWorld  # Few plain levels have effects.

    runs_by_kind: dict[int, list[Sequence[int]]] = {}
    for match in matches:
        if board.kinds[match.kind].on_clear:
            runs_by_kind.setdefault(match.kind, []).append(match.cells)
    world = MonstersWorld(board, state, events=None)
    for kind, runs in runs_by_kind.items():
        facts = {MATCHED_CELLS: mask_of(chain.from_iterable(runs)), MATCHES_AT_ONCE: len(runs)}
        world.run(board.book.of_kinds["on_clear"][MONSTER, board.refs[kind]], Frame(world, facts=facts))
    return picked_by(world.blasted, range(board.grid.size)) if world.blasted else ()
