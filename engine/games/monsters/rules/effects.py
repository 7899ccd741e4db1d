"""What a kind's `on_clear` does."""

from collections.abc import Iterable
from itertools import chain
from typing import assert_never

from engine.core.game import TICKS
from engine.games.monsters.rules.bit_grid import mask_of, picked_by
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.events import Match
from engine.games.monsters.rules.state import State
from schemas.monsters import AddTime, Blast


def act_on_clear(board: Board, state: State, matches: list[Match]) -> Iterable[int]:
    """Lets a wave's effects act, and gives the cells that they clear.

    An effect acts once, for all the matches of its kind. On a large board, hundreds of blasts cover the same cells.
    """
    blasted = 0
    for kind, runs in _runs_with_effects(board, matches).items():
        matched = mask_of(chain.from_iterable(runs))
        for effect in board.kinds[kind].on_clear:
            match effect:
                case Blast():
                    blasted |= board.grid.grown(matched, rows=effect.rows, columns=effect.cols)
                case AddTime():
                    state.clock -= round(effect.seconds * TICKS) * len(runs)
                case _:
                    assert_never(effect)
    return picked_by(blasted, range(board.grid.size)) if blasted else ()


def _runs_with_effects(board: Board, matches: list[Match]) -> dict[int, list[range]]:
    by_kind: dict[int, list[range]] = {}
    for match in matches:
        if board.kinds[match.kind].on_clear:
            by_kind.setdefault(match.kind, []).append(match.cells)
    return by_kind
