"""Counting and listing a level's shortest wins."""

from contextlib import suppress

from engine.core.jobs import Work
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.flights import legal, move_text
from engine.games.brood.rules.positions import AnyPosition, Flight
from engine.games.brood.rules.quick_search import SharpPacker
from engine.games.brood.rules.turn import Turn
from engine.rules import phases

MOST_COUNTED = 1000
_LONGEST = 200
"""No longer win is counted, since the count goes as deep as the win."""
_TURNS_BETWEEN_PAUSES = 100


class _TooMuchWork(Exception):
    """The count has used up its turns."""


def count_shortest_wins(board: Board, fewest: int, *, most: int = MOST_COUNTED, turns: int) -> Work[int, int | None]:
    """How many lists of `fewest` moves win, up to `most`. None if that takes playing more than so many turns."""
    if fewest > _LONGEST:
        return None
    try:
        return (yield from _Count(board, most=most, turns=turns).wins_from(board.start, fewest))
    except _TooMuchWork:
        return None


def list_shortest_wins(board: Board, fewest: int, *, most: int, turns: int) -> Work[int, list[tuple[str, ...]]]:
    """The first so many lists of `fewest` moves that win, or those that are found within so many turns."""
    wins: list[tuple[str, ...]] = []
    if 0 < fewest <= _LONGEST:
        with suppress(_TooMuchWork):
            yield from _Count(board, most=most, turns=turns).list_wins(board.start, fewest, made=(), wins=wins)
    return wins


class _Count:
    """Depth first. A position that was reached sooner by another way lies on no shortest win this way."""

    def __init__(self, board: Board, *, most: int, turns: int) -> None:
        self._board = board
        self._most = most
        self._turns_left = turns
        self._turn = Turn(board)
        self._packer = None if board.book.active else SharpPacker(board)
        self._known: dict[AnyPosition, tuple[int, int]] = {}
        """For each position: the most moves that were left on reaching it, and its wins in just so many."""

    def wins_from(self, position: AnyPosition, moves_left: int) -> Work[int, int]:
        key = self._board.without_idle_count(position)
        left_before, wins = self._known.get(key, (0, 0))
        if left_before >= moves_left:
            return wins if left_before == moves_left else 0
        self._known[key] = (moves_left, 0)
        wins = 0
        for flight in self._hopeful_flights(position, moves_left):
            yield from self._spend_a_turn()
            self._turn.play(position, flight)
            status, _ = phases.judge(self._turn)
            if status == "won":
                wins += 1
            elif status == "playing" and moves_left > 1:
                wins += yield from self.wins_from(self._turn.position(), moves_left - 1)
            if wins >= self._most:
                wins = self._most
                break
        self._known[key] = (moves_left, wins)
        return wins

    def list_wins(
        self, position: AnyPosition, moves_left: int, *, made: tuple[str, ...], wins: list[tuple[str, ...]]
    ) -> Work[int, None]:
        """Adds to `wins`. It goes only where the count finds that there are some."""
        for flight in self._hopeful_flights(position, moves_left):
            if len(wins) >= self._most:
                return
            moves = (*made, move_text(self._board, position, flight))
            self._turn.play(position, flight)
            status, _ = phases.judge(self._turn)
            after = self._turn.position()
            if status == "won":
                wins.append(moves)
            elif status == "playing" and moves_left > 1 and (yield from self.wins_from(after, moves_left - 1)):
                yield from self.list_wins(after, moves_left - 1, made=moves, wins=wins)

    def _hopeful_flights(self, position: AnyPosition, moves_left: int) -> list[Flight]:
        if self._packer is None:
            return legal(self._board, position)
        _, setting, occupied = self._packer.pack(position)
        bound = setting.bound(occupied)
        if bound.turns > moves_left:
            return []
        may_idle = bound.if_idle <= moves_left
        return [flight for flight in legal(self._board, position) if may_idle or flight[1] in setting.nested]

    def _spend_a_turn(self) -> Work[int, None]:
        self._turns_left -= 1
        if self._turns_left < 0:
            raise _TooMuchWork
        if self._turns_left % _TURNS_BETWEEN_PAUSES == 0:
            yield len(self._known)
