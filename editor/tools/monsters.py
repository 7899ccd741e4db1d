"""The palette of Monsters: a brush for each kind, for holes, and for each special and kind of cell."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.model.boards.monsters import CELLS, MONSTERS, SPECIALS, MonstersBoard
from editor.model.subject import Subject
from editor.tools.brush import Brush
from editor.tools.cell_brush import CellBrush
from engine.core.grids import Cell
from engine.core.level import bare
from schemas import monsters
from schemas.base import fold
from schemas.monsters_drawings import BLANK, HOLE


@dataclass(frozen=True, kw_only=True)
class LayerBrush(CellBrush[MonstersBoard]):
    """Paints one monster, special or kind of cell."""

    name: str
    """Its letter, or its name if it has none."""

    def draw(self, board: MonstersBoard, cell: Cell) -> None:
        board.set_content(cell, self.layer, self.name)

    def is_in(self, board: MonstersBoard, cell: Cell) -> bool:
        return fold(board.content(cell, self.layer) or "") == self.name


class ChanceBrush(LayerBrush):
    """Leaves cells to chance, or makes holes. Either way, a random board stays random."""

    def draw(self, board: MonstersBoard, cell: Cell) -> None:
        board.paint(cell, self.name)

    def erase(self, board: MonstersBoard, cell: Cell) -> None:
        if board.kind_in(cell) == HOLE:
            board.paint(cell, BLANK)

    def is_in(self, board: MonstersBoard, cell: Cell) -> bool:
        return board.kind_in(cell) == self.name


def monsters_brushes(subject: Subject) -> Iterator[Brush[MonstersBoard]]:
    """The palette of a level."""
    for name in subject.names("kind"):
        kind = subject.lookup(monsters.Kind, name)
        if kind and len(letter := kind.letter or bare(name)) == 1:
            yield LayerBrush(
                id=f"kind {letter}",
                layer=MONSTERS,
                heading="Monsters",
                label=kind.title,
                help=f"{kind.title}. {kind.about} Right-click leaves a cell to chance.",
                art=kind.art,
                tint=kind.tint,
                name=letter,
            )
    yield ChanceBrush(id="random", layer=MONSTERS, label="Any", help="Leave a cell to chance.", name=BLANK)
    words = "Make a hole in the board. The right button fills it."
    yield ChanceBrush(id="hole", layer=MONSTERS, label="Hole", help=words, name=HOLE)
    yield from _layer_brushes(subject, "special", monsters.Special, layer=SPECIALS)
    yield from _layer_brushes(subject, "cell", monsters.Cell, layer=CELLS)


def _layer_brushes(
    subject: Subject, type_name: str, model: type[monsters.Piece], *, layer: str
) -> Iterator[LayerBrush]:
    for name in subject.names(type_name):
        if piece := subject.lookup(model, name):
            has_its_letter = piece.letter and subject.lookup(model, piece.letter) == piece
            yield LayerBrush(
                id=f"{type_name} {name}",
                layer=layer,
                heading=MonstersBoard.layers[layer],
                label=piece.title,
                help=f"{piece.title}. {piece.about}",
                art=getattr(piece, "cover", "") or piece.art,
                tint=piece.tint,
                name=piece.letter if has_its_letter else name,
            )
