"""Waves of matches, and refilling the gaps that they leave."""

from engine.core.game import TICKS, Event
from engine.games.monsters.rules.board import Cabinet
from engine.games.monsters.rules.dealing import EMPTY, deal, new_life, quiet_kind, take_next
from engine.games.monsters.rules.move_patterns import SIDES, Way
from engine.games.monsters.rules.state import Cleared, Dealt, Refilled, State, look
from schemas.monsters import AddTime, Blast

_LAST_WAVE = 100
"""No cascade goes on past this, whatever the content: the board is dealt again."""


def cascade(cabinet: Cabinet, state: State, runs: list[range], way: Way) -> list[Event]:
    """Clears a move's matches, and all that follow from them."""
    rules, events = cabinet.rules, list[Event]()
    side, wave, earned = _refill_side(rules.refill, way), 0, False
    while runs and wave < _LAST_WAVE:
        wave += 1
        earns = rules.no_match == "allowance" and not earned
        earns = earns and (wave >= rules.long_cascade or any(len(run) >= rules.long_run for run in runs))
        earned, state.allowance = earned or earns, state.allowance + earns
        gaps = {index for run in runs for index in run}
        for run in runs:
            for effect in cabinet.kinds[state.kinds[run[0]]].on_clear:
                _apply(cabinet, state, effect, run, gaps)
            state.by_kind[state.kinds[run[0]]] += 1
            state.score += rules.points * len(run) * wave
        state.clock -= cabinet.bonus * len(runs)
        if rules.timer == "gauge":
            state.clock = max(state.clock, state.deadline - round(TICKS * cabinet.spec.gauge[1]))
        events.append(Cleared(runs, gaps, wave, earns))
        events.append(_refill(cabinet, state, gaps, side, wave >= rules.calm_after))
        runs = cabinet.frame.runs(state.kinds)
    state.longest_cascade = max(state.longest_cascade, wave)
    if runs:
        deal(cabinet, state)
        events.append(Dealt(look(state)))
    return events


def _apply(cabinet: Cabinet, state: State, effect: Blast | AddTime, run: range, gaps: set[int]) -> None:
    frame = cabinet.frame
    if isinstance(effect, AddTime):
        state.clock -= round(effect.seconds * TICKS)
        return
    (top, left), (bottom, right) = frame.place(run[0]), frame.place(run[-1])
    for row in range(max(0, top - effect.rows), min(frame.rows, bottom + effect.rows + 1)):
        gaps.update(
            range(
                frame.index(row, max(0, left - effect.cols)),
                frame.index(row, min(frame.columns, right + effect.cols + 1)),
            )
        )


def _refill_side(refill: str, way: Way) -> str | None:
    if refill == "slide" and way.verb in ("push", "shift"):
        return way.side
    return refill if refill in SIDES else None if refill == "in-place" else "north"


def _refill(cabinet: Cabinet, state: State, gaps: set[int], side: str | None, calm: bool) -> Refilled:
    kinds, lives = state.kinds, state.lives
    came = dict.fromkeys(gaps, 0)
    empty = [] if side else list(gaps)
    for line in cabinet.frame.lines[side] if side else ():
        if not gaps.isdisjoint(line):
            count = 0
            for place in range(len(line) - 1, -1, -1):
                if line[place] in gaps:
                    count += 1
                elif count:
                    target = line[place + count]
                    kinds[target], lives[target], came[target] = kinds[line[place]], lives[line[place]], count
            empty += line[:count]
            came.update(dict.fromkeys(line[:count], count))
    for index in empty:
        kinds[index] = EMPTY
    for index in sorted(empty):
        free = calm and state.dropped >= len(cabinet.drops)
        kinds[index] = quiet_kind(cabinet, state, index) if free else take_next(cabinet, state)
        lives[index] = new_life(cabinet, state)
    return Refilled(side, came, look(state))
