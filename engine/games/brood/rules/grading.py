"""How few moves would have won a level, which is what a win is graded against."""

import math

from engine.core.jobs import Job
from engine.core.parts import Solution
from engine.games.brood.rules.board import Board, Position
from engine.games.brood.rules.packed_positions import Packer
from engine.games.brood.rules.solver import search

_MOST_POSITIONS = 20_000
"""How much is spent on a level that does not give its fewest moves."""


class Grader:
    """Searches once for each length of win. A view has it search ahead, a little in each frame."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._answers: dict[int, int | None] = {}
        self._under_way: dict[int, Job[int, Solution]] = {}
        self._last_position: Position | None = None
        self._last_is_near_a_win = False

    def fewest(self, moves: int) -> int | None:
        """The length of a shortest win, given that one took `moves`. None if it is too hard to find."""
        self.prepare(moves, seconds=math.inf)
        return self._board.spec.fewest or self._answers[moves]

    def may_be_needed_after(self, position: Position) -> bool:
        """Whether the next move might win a level that needs the search. It is asked in every frame."""
        if self._board.spec.fewest:
            return False
        if position is not self._last_position:
            _, setting, occupied = Packer(self._board).pack(position)
            self._last_position = position
            self._last_is_near_a_win = setting.bound(occupied).turns <= 1
        return self._last_is_near_a_win

    def prepare(self, moves: int, *, seconds: float) -> None:
        """Works for a time on what `fewest` will be asked."""
        board = self._board
        if board.spec.fewest or moves in self._answers:
            return
        job = self._under_way.pop(moves, None) or Job(search(board, board.start, moves, _MOST_POSITIONS))
        if job.run_for(seconds):
            self._answers[moves] = len(job.result.moves) or None
        else:
            self._under_way = {moves: job}
