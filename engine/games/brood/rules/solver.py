"""A shortest win, or a proof that there is none."""

from collections.abc import Generator
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from engine.core.jobs import Job, Work
from engine.core.parts import Solution as Solution
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.collector import collector_at_rest
from engine.games.brood.rules.lower_bounds import NEVER
from engine.games.brood.rules.packed_search import PackedSearch
from engine.games.brood.rules.positions import AnyPosition
from engine.games.brood.rules.quick_search import QuickSearch
from engine.games.brood.rules.ruled_solver import RuledSearch

T = TypeVar("T")

MEMORY = 300 * 2**20
"""The search gives up when it reckons to hold this many bytes, which keeps the process under 500 MB."""

_PLAIN_POSITIONS = 3000
"""The plain search has so many first, so that a small level's win is the one that scripts have always been given."""

_LARGE = 20_000
"""Beyond this many positions, freeing a search's tables at one go would hold a frame."""
_LARGE_BYTES = 8 * 2**20
"""Beyond this, so would the garbage collector's walking them."""
_FREED_BETWEEN_PAUSES = 2000

Search = Work[int, Solution]
"""Reports how many positions it has seen."""


def search(
    board: Board, position: AnyPosition, moves_left: int | None, most_positions: int = 10**9, *, memory: int = MEMORY
) -> Search:
    """Looks for a shortest win from a position, in at most `moves_left` moves, and in about `memory` bytes."""
    search_by = partial(_search_by, board=board, position=position, moves_left=moves_left, memory=memory)
    if board.book.active:
        return (yield from search_by(RuledSearch, most_positions=most_positions))
    answer = yield from search_by(PackedSearch, most_positions=min(most_positions, _PLAIN_POSITIONS))
    if answer.verdict == "timeout" and most_positions > _PLAIN_POSITIONS:
        answer = yield from search_by(QuickSearch, most_positions=most_positions)
    return answer


def plain_search(board: Board, position: AnyPosition, moves_left: int | None, most_positions: int) -> Search:
    """The same, for what must never change: a level's stars and a seed's puzzle depend on where it gives up."""
    method = RuledSearch if board.book.active else PackedSearch
    return _search_by(method, board, position, moves_left=moves_left, most_positions=most_positions, memory=MEMORY)


def _search_by(
    method: type[PackedSearch | RuledSearch],
    board: Board,
    position: AnyPosition,
    *,
    moves_left: int | None,
    most_positions: int,
    memory: int,
) -> Search:
    limit = NEVER - 1 if moves_left is None else moves_left
    with ExitStack() as until_the_end:
        is_large = False

        def may_hold(held: int) -> bool:
            nonlocal is_large
            if not is_large and held > _LARGE_BYTES:
                is_large = True
                until_the_end.enter_context(collector_at_rest())
            return held <= memory

        work = method(board, board.whole(position), limit=limit, most_positions=most_positions, may_hold=may_hold)
        answer = yield from work.find_answer()
        positions = len(work.seen)
        while len(work.seen) > _LARGE:
            work.free_some(_FREED_BETWEEN_PAUSES)
            yield positions
        del work  # Before the collector wakes.
    return answer


def solve(board: Board, seconds: float) -> Solution:
    """The answer for a level from its start."""
    job = Job(search(board, board.start, board.spec.max_moves))
    return job.result if job.run_for(seconds) else Solution("timeout")


def finish(work: Generator[object, None, T], seconds: float) -> T | None:
    """For scripts: runs some work for a time, and gives its result if it has ended. Another call carries it on."""
    job = Job(_Borrowed(work))
    return job.result if job.run_for(seconds) else None


class _Borrowed(Generator[object, None, T]):
    """Work that stays open when the Job that ran it is dropped."""

    def __init__(self, work: Generator[object, None, T]) -> None:
        self._work = work

    def send(self, value: None) -> object:
        return self._work.send(value)

    def throw(self, *error: Any) -> object:
        return self._work.throw(*error)

    def close(self) -> None:
        """Leaves that to its owner."""
