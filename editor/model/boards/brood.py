"""A level of Brood: turf, gaps and kinds of cell, and the birds, things and stacks of eggs on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from editor.model.boards.board import Point, copy_of
from editor.model.boards.brood_legend import FIRST_FACING, Legend, facing_in, turned
from editor.model.boards.grid import CELL, ResizableBoard, check_size, drawing_text
from editor.model.boards.reading import WHOLE, Reader, read_drawing, read_tables
from editor.model.boards.reorienting import Reorientation
from editor.model.subject import Subject
from engine.core.grids import Cell
from schemas import brood, grids

PieceType = Literal["bird", "thing", "egg"]

CELLS = "cells"
PIECES = "pieces"

PIECE_KEYS: dict[PieceType, str] = {"bird": "birds", "thing": "things", "egg": "eggs"}
_FIRST_TURNS = 1
_MOST_TURNS = 5
"""Clicks raise an egg's count to this, and then start again."""
_CELL = Reader[Cell](grids.Cell, "a row and a column, such as [0, 2]")


@dataclass(eq=False)
class Piece:
    """A bird, a thing or an egg. Its table is the draft's own, so the keys that a gesture leaves stay as written."""

    type: PieceType
    cell: Cell
    table: dict[str, Any]

    @property
    def kind(self) -> object:
        """The name of its kind."""
        return self.table.get("kind")

    @property
    def facing(self) -> str:
        """The facing of a bird or a thing, which may be no direction."""
        return facing_in(self.table)

    @property
    def count(self) -> str:
        """An egg's turns, as they are shown."""
        return str(self.table.get("turns", _FIRST_TURNS)).removesuffix(".0")


def by_cell(pieces: Iterable[Piece]) -> dict[Cell, list[Piece]]:
    """The pieces of each cell that has any."""
    found: dict[Cell, list[Piece]] = {}
    for piece in pieces:
        found.setdefault(piece.cell, []).append(piece)
    return found


def _rank_in_cell(piece: Piece) -> int:
    return list(PIECE_KEYS).index(piece.type)


def _with_facing(table: dict[str, Any], how: Reorientation) -> dict[str, Any]:
    facing = how.of_side(facing_in(table))
    return table if facing == facing_in(table) else {**table, "facing": facing}


def read_pieces(data: dict[str, Any]) -> list[Piece]:
    """The pieces of a level's keys, or of a state's."""
    return [
        Piece(piece_type, _CELL.read(table.get("at"), f"the cell of {piece_type} {number + 1}"), table)
        for piece_type, key in PIECE_KEYS.items()
        for number, table in enumerate(read_tables(data.get(key, []), key))
    ]


class BroodBoard(ResizableBoard):
    """In a cell, birds come first, then things, and then eggs in the order of their stack."""

    layers: ClassVar = {CELLS: "Cells", PIECES: "Pieces"}

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._rows_written = [row.strip() for row in read_drawing(self.draft.get("grid", brood.ACTIVE), "the grid")]
        width = max(map(len, self._rows_written))
        check_size(len(self._rows_written), width, "the grid")
        self._marks = [list(row.ljust(width, brood.GAP)) for row in self._rows_written]
        self._legend = Legend(self.draft)
        self._listed = dict.fromkeys(read_pieces(self.draft))
        """Every piece, in the order in which they are written."""
        self.pieces = by_cell(self._listed)

    @property
    def size(self) -> tuple[int, int]:
        return len(self._marks), len(self._marks[0])

    def store_cells(self) -> None:
        for piece_type, key in PIECE_KEYS.items():
            tables = [piece.table for piece in self._listed if piece.type == piece_type]
            if tables or key in self.draft:
                self.draft[key] = tables
        if ["".join(row) for row in self._marks] != self._rows_written:
            self.draft["grid"] = drawing_text(self._marks)
            self._legend.forget(set("".join(self._rows_written).lower()) - set(self.draft["grid"].lower()))

    def resize(self, rows: int, columns: int) -> None:
        kept = (self._marks + [[]] * rows)[:rows]
        self._marks = [(row + [brood.ACTIVE] * columns)[:columns] for row in kept]
        self.painted = True
        for row, column in list(self.pieces):
            if row >= rows or column >= columns:
                self._remove(self.pieces[row, column])

    def content(self, cell: Cell, layer: str) -> Any:
        if layer == CELLS:
            return self.laid_in(cell) if self.is_turf(cell) else brood.GAP
        return [(piece.type, {**piece.table, "at": None}) for piece in self.pieces.get(cell, [])] or None

    def set_content(self, cell: Cell, layer: str, content: Any) -> None:
        if layer == PIECES:
            self._remove(self.pieces.get(cell, []))
            for piece_type, table in content or ():
                self._add(Piece(piece_type, cell, {**copy_of(table), "at": list(cell)}))
        elif content == brood.GAP:
            self.dig_gap(cell)
        else:
            self._mark(cell, self._legend.mark_for(copy_of(content)) if content else brood.ACTIVE)

    def reoriented(self, content: Any, layer: str, how: Reorientation) -> Any:
        """A thing that is not said to face any way, such as a crate, stays as it is."""
        if layer == CELLS:
            return _with_facing(content, how) if isinstance(content, dict) else content
        pieces = [
            (piece_type, _with_facing(table, how) if piece_type == "bird" or "facing" in table else table)
            for piece_type, table in content or ()
        ]
        return pieces or None

    def has_room(self, cell: Cell, layer: str) -> bool:
        return layer == CELLS or self.is_turf(cell)

    def is_turf(self, cell: Cell) -> bool:
        """Whether a cell is active."""
        row, column = cell
        return self._marks[row][column] != brood.GAP

    def laid_in(self, cell: Cell) -> dict[str, Any] | None:
        """The table of a cell's kind, if it has one."""
        row, column = cell
        return self._legend.table_of(self._marks[row][column])

    def lay_kind(self, cell: Cell, kind: str) -> None:
        """Gives a cell a kind."""
        self._mark(cell, self._legend.mark_for({"kind": kind}))

    def turn_cell(self, cell: Cell) -> None:
        """Turns a cell clockwise, if it has a kind."""
        if table := self.laid_in(cell):
            self._mark(cell, self._legend.mark_for({**table, "facing": turned(table, "cell")}))

    def lay_turf(self, cell: Cell) -> None:
        """Makes a cell active, and takes its kind away."""
        self._mark(cell, brood.ACTIVE)

    def dig_gap(self, cell: Cell) -> None:
        """Makes a cell a gap, and takes its pieces away."""
        self._remove(self.pieces.get(cell, []))
        self._mark(cell, brood.GAP)

    def place(self, piece_type: PieceType, kind: str, cell: Cell) -> None:
        """Puts a piece down on turf. A bird or a thing takes another's place, and an egg joins the stack."""
        table: dict[str, Any] = {"kind": kind, "at": list(cell)}
        if piece_type == "egg":
            table["turns"] = _FIRST_TURNS
        else:
            self._remove(self._of_type(piece_type, cell))
        if piece_type == "bird":
            table["facing"] = FIRST_FACING
        self._add(Piece(piece_type, cell, table))

    def remove_last(self, cell: Cell) -> None:
        """Takes away a cell's last egg, or else its thing, or else its bird."""
        self._remove(self.pieces.get(cell, [])[-1:])

    def piece_at(self, at: Point) -> Piece | None:
        """A bird or a thing is taken by its upper part, and an egg of a stack by its place in the row."""
        if (cell := self.cell_at(at)) is None:
            return None
        x, y = at
        _, middle_y = self.middle(cell)
        standing = self._of_type("bird", cell) + self._of_type("thing", cell)
        eggs = self._of_type("egg", cell)
        if standing and (not eggs or y < middle_y):
            return standing[0]
        return eggs[int(x % CELL / CELL * len(eggs))] if eggs else None

    def move(self, piece: Piece, cell: Cell) -> None:
        """Puts a piece in another cell."""
        piece.cell = cell
        piece.table["at"] = list(cell)
        self.pieces = by_cell(sorted(self._listed, key=_rank_in_cell))

    def cycle(self, piece: Piece) -> None:
        """Turns a bird or a thing clockwise, or raises an egg's count."""
        if piece.type != "egg":
            piece.table["facing"] = turned(piece.table, piece.type)
        else:
            turns = WHOLE.read(piece.table.get("turns", _FIRST_TURNS), "this egg's turns")
            piece.table["turns"] = turns % _MOST_TURNS + 1

    def _of_type(self, piece_type: PieceType, cell: Cell) -> list[Piece]:
        return [piece for piece in self.pieces.get(cell, []) if piece.type == piece_type]

    def _mark(self, cell: Cell, mark: str) -> None:
        row, column = cell
        self._marks[row][column] = mark
        self.painted = True

    def _add(self, piece: Piece) -> None:
        if not self.is_turf(piece.cell):
            self.lay_turf(piece.cell)
        self._listed[piece] = None
        self.pieces[piece.cell] = sorted([*self.pieces.get(piece.cell, []), piece], key=_rank_in_cell)
        self.painted = True

    def _remove(self, pieces: list[Piece]) -> None:
        for piece in list(pieces):
            del self._listed[piece]
            self.pieces[piece.cell].remove(piece)
            self.painted = True
