"""How few moves would have won a level, which is what a win is graded against."""

import math

from engine.core.jobs import Job
from engine.core.parts import Solution
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.packed_positions import Packer
from engine.games.brood.rules.positions import AnyPosition
from engine.games.brood.rules.solver import plain_search

_MOST_POSITIONS = 20_000
"""How much is spent on a level that does not give its fewest moves."""
_DEEPEST = 10_000


class Grader:
    """Searches once for each length of win. A view has it search ahead, a little in each frame."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._answers: dict[int, int | None] = {}
        self._under_way: dict[int, Job[int, Solution]] = {}
        self._last_position: AnyPosition | None = None
        self._last_is_near_a_win = False

    def fewest(self, moves: int) -> int | None:
        """The length of a shortest win, given that one took `moves`. None if it is too hard to find."""
        self.prepare(moves, seconds=math.inf)
        return self._board.spec.fewest or self._answers[self._depth(moves)]

    def may_be_needed_after(self, position: AnyPosition) -> bool:
        """Whether the next move might win a level that needs the search. It is asked in every frame."""
        if self._board.spec.fewest:
            return False
        if self._board.book.active:
            return True  # Rules can end a game at any move.
        if position is not self._last_position:
            _, setting, occupied = Packer(self._board).pack(position)
            self._last_position = position
            self._last_is_near_a_win = setting.bound(occupied).turns <= 1
        return self._last_is_near_a_win

    def prepare(self, moves: int, *, seconds: float) -> None:
        """Works for a time on what `fewest` will be asked."""
        board = self._board
        moves = self._depth(moves)
        if board.spec.fewest or moves in self._answers:
            return
        job = self._under_way.pop(moves, None) or Job(plain_search(board, board.start, moves, _MOST_POSITIONS))
        if job.run_for(seconds):
            self._answers[moves] = len(job.result.moves) or None
        else:
            self._under_way = {moves: job}

    def _depth(self, moves: int) -> int:
        """How deep to search. Breadth first, one search serves for a win of any length."""
        return (self._board.spec.max_moves or _DEEPEST) if self._board.book.active else moves
