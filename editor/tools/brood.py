"""Brood's tools: moving pieces, turf and gaps, and a pencil for each kind of bird, egg, thing and cell."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.model.boards.board import Point
from editor.model.boards.brood import BroodBoard, Piece, PieceType
from editor.model.subject import Subject
from editor.tools.pencil import Pencil
from editor.tools.tool import EVERYTHING, NOTHING, Changed, Gesture, Press, Tool
from engine.core.grids import Cell
from schemas import brood

_MODELS: dict[PieceType, type[brood.Bird | brood.Egg | brood.Thing]] = {
    "bird": brood.Bird,
    "egg": brood.Egg,
    "thing": brood.Thing,
}


class BroodPencil(Pencil[BroodBoard]):
    """With any of Brood's tools, the right button takes a piece away."""

    def erase(self, board: BroodBoard, cell: Cell) -> None:
        board.remove_last(cell)


class TurfPencil(BroodPencil):
    """Paints active cells."""

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.lay_turf(cell)


class GapPencil(BroodPencil):
    """Paints gaps."""

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.dig_gap(cell)


@dataclass(frozen=True, kw_only=True)
class CellPencil(BroodPencil):
    """Paints cells of one kind."""

    kind: str

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.lay_kind(cell, self.kind)


class CellTurner(BroodPencil):
    """Turns one cell."""

    one_cell = True

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.turn_cell(cell)


@dataclass(frozen=True, kw_only=True)
class PiecePencil(BroodPencil):
    """Puts down one bird, egg or thing."""

    one_cell = True
    piece_type: PieceType
    kind: str

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.place(self.piece_type, self.kind, cell)


_TURF = TurfPencil(id="turf", label="Turf", help="Paint active cells.")
_TURNER = CellTurner(id="turn", help="Turn a cell.")


class Mover(Tool[BroodBoard]):
    """Picks a piece up."""

    def begin(self, board: BroodBoard, press: Press) -> Gesture:
        if press.erasing:
            return _TURF.begin(board, press)
        piece = board.piece_at(press.at)
        return Carrying(board, piece) if piece else _TURNER.begin(board, press)


class Carrying(Gesture):
    """A piece that never leaves its cell was clicked."""

    def __init__(self, board: BroodBoard, piece: Piece) -> None:
        self._board = board
        self._piece = piece
        self._moved = False

    def start(self) -> Changed:
        return NOTHING

    def drag(self, to: Point) -> Changed:
        cell = self._board.cell_at(to)
        if cell is None or cell == self._piece.cell:
            return NOTHING
        self._board.move(self._piece, cell)
        self._moved = True
        return EVERYTHING

    def finish(self) -> None:
        if not self._moved:
            self._board.cycle(self._piece)


def brood_tools(subject: Subject) -> Iterator[Tool[BroodBoard]]:
    """The palette of a level."""
    yield Mover(
        id="move",
        label="Move",
        help="Drag a piece to move it. Click a bird, a thing or a cell to turn it, or an egg to raise its count. "
        "Right-click removes.",
    )
    yield _TURF
    yield GapPencil(id="gap", label="Gap", help="Paint gaps.")
    for piece_type, model in _MODELS.items():
        for name in subject.names(piece_type):
            if kind := subject.lookup(model, name):
                yield PiecePencil(
                    id=f"{piece_type} {name}",
                    help=f"{kind.title} {piece_type}: {kind.about}",
                    art=kind.art,
                    tint=kind.tint,
                    piece_type=piece_type,
                    kind=name,
                )
    for name in subject.names("cell"):
        cell = subject.lookup(brood.CellKind, name)
        if cell and (cell.art or cell.about):
            yield CellPencil(
                id=f"cell {name}",
                label="" if cell.art else cell.title,
                help=f"{cell.title} cell: {cell.about}",
                art=cell.art,
                tint=cell.tint,
                kind=name,
            )
