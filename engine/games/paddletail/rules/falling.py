"""Tiles falling down their columns, turning as they go, and new ones dropping in."""

from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.dealing import drop_in
from engine.games.paddletail.rules.events import Fell
from engine.games.paddletail.rules.state import State


class Columns:
    """A board's columns during one click. Fixed tiles never move, so the way past them is found only once."""

    def __init__(self, board: Board, state: State) -> None:
        self._board = board
        self._state = state
        self._upwards: dict[int, list[int]] = {}

    def fall(self, cleared: list[int]) -> Fell:
        """Closes these gaps, and fills the cells that this leaves empty."""
        width = self._board.tiling.columns
        gaps = set(cleared)
        came: dict[int, int] = {}
        empty: list[int] = []
        for column in sorted({cell % width for cell in gaps}):
            left_empty = self._close_gaps(self._loose_upwards(column), gaps, came)
            for height, cell in enumerate(left_empty, start=1):
                came[cell] = -height
            empty += left_empty
        drop_in(self._board, self._state, sorted(empty))
        return Fell(came, tuple(self._state.tiles))

    def _loose_upwards(self, column: int) -> list[int]:
        if column not in self._upwards:
            cells = self._board.cells[column :: self._board.tiling.columns]
            self._upwards[column] = self._board.loose(self._state.tiles, reversed(cells))
        return self._upwards[column]

    def _close_gaps(self, upwards: list[int], gaps: set[int], came: dict[int, int]) -> list[int]:
        """Lets one column's tiles fall, and notes the row that each came from. Gives the cells left empty."""
        tiles = self._state.tiles
        width = self._board.tiling.columns
        staying = [cell for cell in upwards if cell not in gaps]
        for source, target in zip(staying, upwards, strict=False):
            if source != target:
                tiles[target] = tiles[source].turned((target - source) // width)
                came[target] = source // width
        return upwards[len(staying) :]
