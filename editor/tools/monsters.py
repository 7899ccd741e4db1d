"""The tools of Monsters: a pencil for each kind that has a letter, for holes, and for each special and kind of cell."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.model.boards.monsters import CELLS, SPECIALS, MonstersBoard
from editor.model.subject import Subject
from editor.tools.pencil import Pencil
from editor.tools.tool import Tool
from engine.core.grids import Cell
from engine.core.level import bare
from schemas import monsters
from schemas.monsters_drawings import BLANK, HOLE


@dataclass(frozen=True, kw_only=True)
class MonsterPencil(Pencil[MonstersBoard]):
    """Paints one kind."""

    letter: str

    def draw(self, board: MonstersBoard, cell: Cell) -> None:
        board.paint(cell, self.letter)


@dataclass(frozen=True, kw_only=True)
class HolePencil(Pencil[MonstersBoard]):
    """Makes holes, and fills them with random monsters."""

    reaches_beyond = True

    def draw(self, board: MonstersBoard, cell: Cell) -> None:
        board.paint(cell, HOLE)

    def erase(self, board: MonstersBoard, cell: Cell) -> None:
        if board.kind_in(cell) == HOLE:
            board.paint(cell, BLANK)


@dataclass(frozen=True, kw_only=True)
class LayerPencil(Pencil[MonstersBoard]):
    """Lays one special, or one kind of cell."""

    layer: str
    name: str

    def draw(self, board: MonstersBoard, cell: Cell) -> None:
        board.lay(cell, self.layer, self.name)

    def erase(self, board: MonstersBoard, cell: Cell) -> None:
        board.lay(cell, self.layer, BLANK)


def monsters_tools(subject: Subject) -> Iterator[Tool[MonstersBoard]]:
    """The palette of a level."""
    for name in subject.names("kind"):
        kind = subject.lookup(monsters.Kind, name)
        if kind and len(letter := kind.letter or bare(name)) == 1:
            yield MonsterPencil(
                id=f"kind {letter}", help=f"Paint {kind.title}.", art=kind.art, tint=kind.tint, letter=letter
            )
    yield MonsterPencil(id="random", label="Any", help="Leave a cell to chance.", letter=BLANK)
    yield HolePencil(id="hole", label="Hole", help="Make a hole in the board. The right button fills it.")
    yield from _layer_pencils(subject, "special", monsters.Special, layer=SPECIALS)
    yield from _layer_pencils(subject, "cell", monsters.Cell, layer=CELLS)


def _layer_pencils(
    subject: Subject, type_name: str, model: type[monsters.Piece], *, layer: str
) -> Iterator[LayerPencil]:
    for name in subject.names(type_name):
        if piece := subject.lookup(model, name):
            has_its_letter = piece.letter and subject.lookup(model, piece.letter) == piece
            yield LayerPencil(
                id=f"{type_name} {name}",
                help=f"Lay {piece.title}. The right button takes it away.",
                art=getattr(piece, "cover", "") or piece.art,
                tint=piece.tint,
                layer=layer,
                name=piece.letter if has_its_letter else name,
            )
