"""A shortest win in a level that uses the rule language: breadth first, through whole turns.

Rules can move, make and change anything, so no bound or shortcut is trusted. Two positions count as one only if
they differ in nothing but the birds that have gone and, where no rule reads it, the number of moves.
"""

import sys
from collections import deque
from collections.abc import Callable
from typing import Any

from engine.core.jobs import Work
from engine.core.parts import Solution
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.flights import legal, move_text
from engine.games.brood.rules.positions import NOWHERE, AnyPosition, RuledPosition
from engine.games.brood.rules.turn import Turn
from engine.rules import phases
from engine.rules.world import MOST_STEPS

Key = tuple[int, ...]
"""For each part of a position, its number among the parts of that sort."""

_POSITION_BYTES = 220
_PART_BYTES = 130
_TURN_EFFORT = 30
"""Effort is counted in the steps of rules. This is what a turn costs without any, and each piece adds one."""
_EFFORT_BETWEEN_PAUSES = 600
_EFFORT_FOR_A_POSITION = 100
"""A search that is allowed so many positions is allowed this much for each, however slow the level's rules are."""


class _Parts:
    """Each different value of one field of a position, kept once. Most positions share most of their parts."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.numbers: dict[Any, int] = {}
        self.bytes_held = 0

    def number_of(self, value: Any) -> int:
        number = self.numbers.get(value)
        if number is None:
            number = len(self.values)
            self.numbers[value] = number
            self.values.append(value)
            self.bytes_held += _PART_BYTES + _size_of(value)
        return number


def _size_of(value: object) -> int:
    """Too much rather than too little: what several values share is counted for each."""
    if isinstance(value, tuple):
        return sys.getsizeof(value) + sum(map(_size_of, value))
    return 0 if isinstance(value, str) else sys.getsizeof(value)


class RuledSearch:
    """`may_hold` is told how many bytes the search holds whenever it pauses, and says whether it may go on."""

    def __init__(
        self, board: Board, start: AnyPosition, *, limit: int, most_positions: int, may_hold: Callable[[int], bool]
    ) -> None:
        self.board = board
        self.start = start
        self.limit = limit
        self.most_positions = most_positions
        self.may_hold = may_hold
        self.turn = Turn(board)
        self.counts_moves = "moves" in board.book.reads
        self.parts = [_Parts() for _ in RuledPosition._fields]
        self.seen: dict[Key, Key | None] = {}
        """For each position, the one from which it was first reached."""
        self.waiting: deque[Key] = deque()
        self.effort = 0
        self.paused_at = 0

    def find_answer(self) -> Work[int, Solution]:
        """A win, or a proof that there is none, unless memory or the allowance runs out."""
        world = self.board.world(self.start)
        status, _ = phases.judge(world, at_start=world.rules.moves == 0)
        if status != "playing":
            return Solution("solved" if status == "won" else "unsolvable")
        self.reach(self.start, parent=None)
        made = 0
        while self.waiting and made < self.limit:
            made += 1
            for _ in range(len(self.waiting)):
                if answer := (yield from self.expand(self.waiting.popleft(), is_last=made == self.limit)):
                    return answer
        return Solution("unsolvable")

    def expand(self, key: Key, *, is_last: bool) -> Work[int, Solution | None]:
        """Tries a position's moves. Gives an answer if that ends the search."""
        turn = self.turn
        position = RuledPosition._make([part.values[number] for part, number in zip(self.parts, key, strict=True)])
        effort = _TURN_EFFORT + len(position.birds) + len(position.nests) + len(position.things) + len(position.cells)
        for flight in legal(self.board, position):
            turn.play(position, flight)
            status, _ = phases.judge(turn)
            if status == "won":
                return (yield from self.winning_line(key))
            if status == "playing" and not is_last:
                self.reach(turn.position(), parent=key)
            self.effort += effort + MOST_STEPS - turn.steps_left
            if self.effort - self.paused_at >= _EFFORT_BETWEEN_PAUSES and not (yield from self.pause()):
                return Solution("timeout")
        return None

    def reach(self, position: AnyPosition, *, parent: Key | None) -> None:
        key = self.key_of(position)
        if key not in self.seen:
            self.seen[key] = parent
            self.waiting.append(key)

    def key_of(self, position: AnyPosition) -> Key:
        assert isinstance(position, RuledPosition)
        _, *middle, tally = position
        present = tuple([bird for bird in position.birds if bird.cell != NOWHERE])
        if not self.counts_moves:
            tally = position.tally._replace(moves=0)
        return tuple(map(_Parts.number_of, self.parts, (present, *middle, tally)))

    def pause(self) -> Work[int, bool]:
        """Gives the caller a chance to stop. Says whether the search may go on."""
        self.paused_at = self.effort
        held = len(self.seen) * _POSITION_BYTES + sum(part.bytes_held for part in self.parts)
        is_spent = max(len(self.seen), self.effort // _EFFORT_FOR_A_POSITION) > self.most_positions
        if is_spent or not self.may_hold(held):
            return False
        yield len(self.seen)
        return True

    def free_some(self, count: int) -> None:
        """Lets go of some positions, and of as many parts of each sort."""
        for _ in range(min(count, len(self.waiting))):
            self.waiting.pop()
        for _ in range(min(count, len(self.seen))):
            self.seen.popitem()
        for part in self.parts:
            for _ in range(min(count, len(part.values))):
                part.values.pop()
                part.numbers.popitem()

    def winning_line(self, last: Key) -> Work[int, Solution]:
        """Plays the way to a position again, with every bird's true number, and then the move that wins from it."""
        keys: list[Key | None] = [None]
        while (parent := self.seen[last]) is not None:
            keys.append(last)
            last = parent
        position = self.start
        line = []
        for wanted in reversed(keys):
            for flight in legal(self.board, position):
                yield len(self.seen)
                self.turn.play(position, flight)
                if self.has_come_to(wanted):
                    line.append(move_text(self.board, position, flight))
                    position = self.turn.position()
                    break
            else:  # With the birds that have gone, this way makes more than a game may. Another way might not.
                return Solution("timeout")
        return Solution("solved", tuple(line))

    def has_come_to(self, wanted: Key | None) -> bool:
        """Whether the last turn has led to a key or, with none, to a win."""
        status, _ = phases.judge(self.turn)
        if wanted is None:
            return status == "won"
        return status == "playing" and self.key_of(self.turn.position()) == wanted
