"""Filling the gaps that a wave leaves."""

from engine.core.grids import SIDES
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.dealing import drops_left, fill_quietly, give_lives, take_drops
from engine.games.monsters.rules.events import Refilled, Snapshot
from engine.games.monsters.rules.move_patterns import Way
from engine.games.monsters.rules.state import EMPTY, State


def refill_side(board: Board, way: Way) -> str | None:
    """The side that new monsters come from after a move; or nothing, if they appear in place."""
    choice = board.rules.refill
    if choice == "in-place":
        return None
    if choice in SIDES:
        return choice
    if choice == "slide" and way.verb in ("push", "shift"):
        return way.side
    return "north"


def refill(board: Board, state: State, gaps: set[int], side: str | None, *, calm: bool) -> Refilled:
    """Monsters close the gaps, and new ones come in. In a calm wave, random ones avoid matches."""
    came = dict.fromkeys(gaps, 0)
    empty: list[int] = []
    if side is None:
        empty += gaps
    else:
        for line in board.grid.lines[side]:
            if gaps.isdisjoint(line):
                continue
            # After a blast, most lines have no monster left to move.
            count = len(line) if gaps.issuperset(line) else _close_gaps(state, line, gaps, came)
            for index in line[:count]:
                came[index] = count
            empty += line[:count]
    bring_in(board, state, sorted(empty), calm=calm)
    return Refilled(side, came, Snapshot.of(state))


def _close_gaps(state: State, line: list[int], gaps: set[int], came: dict[int, int]) -> int:
    """Moves a line's monsters away from its start, and notes how far each came. Gives the number of gaps."""
    passed = 0
    for place in reversed(range(len(line))):
        source = line[place]
        if source in gaps:
            passed += 1
        elif passed:
            target = line[place + passed]
            state.kinds[target] = state.kinds[source]
            state.lives[target] = state.lives[source]
            came[target] = passed
    return passed


def bring_in(board: Board, state: State, empty: list[int], *, calm: bool) -> None:
    """Puts a new monster in each cell, in order."""
    kinds = state.kinds
    drops = min(len(empty), drops_left(board, state)) if calm else len(empty)
    for index, kind in zip(empty, take_drops(board, state, drops), strict=False):
        kinds[index] = kind
    if calm:
        for index in empty[drops:]:
            kinds[index] = EMPTY
        fill_quietly(board, state, empty[drops:])
    give_lives(board, state, empty)
