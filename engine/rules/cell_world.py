"""A World for a board whose layers each hold at most one piece in a cell. It keeps the handles true."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.core.grids import Cell
from engine.rules.state import RuleState
from engine.rules.world import Book, Piece, World


@dataclass(slots=True, eq=False)
class CellPiece:
    """A handle on what is in a cell. Once that has gone, it remembers its own counters."""

    layer: str
    kind: str
    place: Cell
    gone: bool = False
    last_own: tuple[int, ...] = ()


class CellWorld(World):
    """A game says what its cells hold, and calls `note_…` whenever it changes that while rules may hold handles."""

    def __init__(self, book: Book, rules: RuleState, events: list[Any] | None) -> None:
        super().__init__(book, rules, events)
        self._handles: dict[tuple[str, Cell], CellPiece] = {}

    @abstractmethod
    def kind_at(self, cell: Cell, layer: str) -> str | None:
        """The `pack:name` of what a layer holds in a cell, if anything."""

    @abstractmethod
    def own_at(self, cell: Cell, layer: str) -> tuple[int, ...]:
        """The own counters that are stored for it."""

    @abstractmethod
    def set_own_at(self, cell: Cell, layer: str, values: tuple[int, ...]) -> None:
        """Stores them."""

    def piece_at(self, cell: Cell, layer: str) -> CellPiece | None:
        """The one handle on what is in a cell."""
        if handle := self._handles.get((layer, cell)):
            return handle
        if (kind := self.kind_at(cell, layer)) is None:
            return None
        handle = CellPiece(layer, kind, cell)
        self._handles[layer, cell] = handle
        return handle

    def pieces_at(self, place: Cell, layer: str) -> Sequence[CellPiece]:
        piece = self.piece_at(place, layer)
        return (piece,) if piece else ()

    def pieces(self, layer: str) -> Sequence[CellPiece]:
        return [piece for cell in self.geometry.places() if (piece := self.piece_at(cell, layer))]

    def own(self, piece: Piece) -> tuple[int, ...]:
        assert isinstance(piece, CellPiece)
        return piece.last_own if piece.gone else self.own_at(piece.place, piece.layer)

    def set_own(self, piece: Piece, values: tuple[int, ...]) -> None:
        assert isinstance(piece, CellPiece)
        if piece.gone:
            piece.last_own = values
        else:
            self.set_own_at(piece.place, piece.layer, values)

    def note_going(self, cell: Cell, layer: str) -> None:
        """What is in a cell is about to be taken away."""
        if handle := self._handles.pop((layer, cell), None):
            handle.last_own = self.own_at(cell, layer)
            handle.gone = True

    def note_new_kind(self, cell: Cell, layer: str, kind: str) -> None:
        """What is in a cell has become another kind."""
        if handle := self._handles.get((layer, cell)):
            handle.kind = kind

    def note_moves(self, moves: Sequence[tuple[Cell, Cell]], layer: str) -> None:
        """Pieces have gone from cell to cell, all at once."""
        moved = [(self._handles.pop((layer, start), None), end) for start, end in moves]
        for handle, end in moved:
            if handle:
                handle.place = end
                self._handles[layer, end] = handle
