"""What keeps a bot from going round in circles: a tile that is clicked again and again to no end loses its appeal."""

from engine.core.streams import Stream
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.state import State

_OF_A_CLICK = (3, 6)
"""The least and the most that a click adds, in points, once the weariness of its tile has been doubled."""
_ENOUGH_TO_PASS = 8
_MOST = 1e300
"""Only so that it never overflows."""


class Weariness:
    """It ends whenever something is gathered."""

    def __init__(self, game: Paddletail, stream: Stream) -> None:
        self._game = game
        self._stream = stream
        self._pieces = 0
        self._fruitless_moves = 0
        self._of_cells: dict[int, float] = {}

    def of_cells(self, state: State) -> dict[int, float]:
        """What each cell's appeal loses, in points. It is asked once before each move."""
        if len(state.basket) != self._pieces:
            self._pieces = len(state.basket)
            self._fruitless_moves = 0
            self._of_cells = {}
        self._fruitless_moves += 1
        return self._of_cells

    def move_for(self, best: int | None) -> str:
        """A click on the best cell; or a pass, if there is none or another player might do better."""
        board = self._game.board
        if best is None or (board.spec.players > 1 and self._of_cells.get(best, 0.0) > _ENOUGH_TO_PASS):
            # The longer nothing is gathered, the more its next turn is left to chance.
            self._of_cells = {cell: self._stream.between(-self._fruitless_moves, 0) for cell in board.cells}
            return "pass"
        doubled = min(_MOST, 2 * max(0.0, self._of_cells.get(best, 0.0)))
        self._of_cells[best] = doubled + self._stream.between(*_OF_A_CLICK)
        return self._game.click_text(best)
