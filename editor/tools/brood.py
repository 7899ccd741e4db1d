"""Brood's palette: moving pieces, turf and gaps, and a brush for each kind of bird, egg, thing and cell."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.model.boards.board import Point
from editor.model.boards.brood import CELLS, PIECES, BroodBoard, Piece, PieceType
from editor.model.subject import Subject
from editor.tools.brush import Brush
from editor.tools.cell_brush import CellBrush
from editor.tools.gestures import NOTHING, Changed, Gesture, Press
from editor.tools.kit import Kit
from engine.core.grids import Cell
from schemas import brood
from schemas.base import fold

_MODELS: dict[PieceType, type[brood.Bird | brood.Egg | brood.Thing]] = {
    "bird": brood.Bird,
    "egg": brood.Egg,
    "thing": brood.Thing,
}


class BroodBrush(CellBrush[BroodBoard]):
    """The right button takes a piece away or, where there is none, makes the cell plain turf."""

    def erase(self, board: BroodBoard, cell: Cell) -> None:
        if board.pieces.get(cell):
            board.remove_last(cell)
        elif self.layer == CELLS:
            board.lay_turf(cell)


class TurfBrush(BroodBrush):
    """Paints active cells."""

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.lay_turf(cell)

    def is_in(self, board: BroodBoard, cell: Cell) -> bool:
        return board.content(cell, CELLS) is None


class GapBrush(BroodBrush):
    """Paints gaps."""

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.dig_gap(cell)

    def is_in(self, board: BroodBoard, cell: Cell) -> bool:
        return not board.is_turf(cell)


@dataclass(frozen=True, kw_only=True)
class KindOfCellBrush(BroodBrush):
    """Paints cells of one kind."""

    kind: str

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.lay_kind(cell, self.kind)

    def is_in(self, board: BroodBoard, cell: Cell) -> bool:
        laid = board.laid_in(cell)
        return laid is not None and fold(str(laid.get("kind"))) == self.kind


class CellTurner(BroodBrush):
    """Turns one cell."""

    one_cell = True

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.turn_cell(cell)


@dataclass(frozen=True, kw_only=True)
class PieceBrush(BroodBrush):
    """Puts down a bird, an egg or a thing."""

    one_cell = True
    piece_type: PieceType
    kind: str

    def draw(self, board: BroodBoard, cell: Cell) -> None:
        board.place(self.piece_type, self.kind, cell)

    def is_at(self, board: BroodBoard, press: Press) -> bool:
        piece = board.piece_at(press.at)
        return piece is not None and (piece.type, fold(str(piece.kind))) == (self.piece_type, self.kind)


_TURNER = CellTurner(id="turn", layer=PIECES, help="Turn a cell.")


class Mover(Brush[BroodBoard]):
    """Picks a piece up."""

    def stroke(self, board: BroodBoard, press: Press, kit: Kit) -> Gesture:
        piece = None if press.erasing or not kit.works_on(PIECES) else board.piece_at(press.at)
        return Carrying(board, piece) if piece else _TURNER.stroke(board, press, kit)


class Carrying(Gesture):
    """A piece that never leaves its cell was clicked."""

    def __init__(self, board: BroodBoard, piece: Piece) -> None:
        self._board = board
        self._piece = piece
        self._moved = False

    def start(self) -> Changed:
        return NOTHING

    def drag(self, to: Point) -> Changed:
        left = self._piece.cell
        cell = self._board.cell_at(to)
        if cell is None or cell == left:
            return NOTHING
        self._board.move(self._piece, cell)
        self._moved = True
        return Changed(cells=[left, cell])

    def finish(self) -> None:
        if not self._moved:
            self._board.cycle(self._piece)


def brood_brushes(subject: Subject) -> Iterator[Brush[BroodBoard]]:
    """The palette of a level."""
    yield Mover(
        id="move",
        layer=PIECES,
        label="Move",
        help="Drag a piece to move it. Click a bird, a thing or a cell to turn it, or an egg to raise its count. "
        "Right-click removes.",
    )
    yield TurfBrush(id="turf", layer=CELLS, label="Turf", help="Paint plain turf.")
    yield GapBrush(id="gap", layer=CELLS, label="Gap", help="Paint gaps.")
    for piece_type, model in _MODELS.items():
        for name in subject.names(piece_type):
            if kind := subject.lookup(model, name):
                yield PieceBrush(
                    id=f"{piece_type} {name}",
                    layer=PIECES,
                    heading=f"{piece_type.title()}s",
                    label=kind.title,
                    help=f"{kind.title} ({piece_type}): {kind.about}",
                    art=kind.art,
                    tint=kind.tint,
                    piece_type=piece_type,
                    kind=name,
                )
    for name in subject.names("cell"):
        cell = subject.lookup(brood.CellKind, name)
        if cell and (cell.art or cell.about):
            yield KindOfCellBrush(
                id=f"cell {name}",
                layer=CELLS,
                heading="Cells",
                label=cell.title,
                help=f"{cell.title} (cell): {cell.about}",
                art=cell.art,
                tint=cell.tint,
                kind=name,
            )
