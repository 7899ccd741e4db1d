"""A move as a player foresees it."""

from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.shapes import Group
from engine.games.monsters.rules.state import State
from engine.games.monsters.rules.turn import Turn


class ImaginedTurn(Turn):
    """It counts on no luck: new monsters match nothing, and the board is never dealt again."""

    def __init__(self, board: Board, state: State, *, waves: int) -> None:
        super().__init__(board, state, events=None)
        self._waves_foreseen = waves

    def _groups(self) -> list[Group]:
        return super()._groups() if self._world.wave < self._waves_foreseen else []

    def _is_calm(self) -> bool:
        return True

    def _conclude(self, *, clock_counts: bool = False, at_start: bool = False) -> None:
        self.judge(clock_counts=clock_counts, at_start=at_start)
