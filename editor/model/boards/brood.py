"""A level of Brood: turf and gaps, birds, and stacks of eggs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, ResizableBoard, check_size, drawing_text
from editor.model.boards.reading import WHOLE, Reader, read_drawing, read_tables
from editor.model.subject import Subject
from engine.core.grids import SIDES, Cell
from engine.core.level import Level
from engine.core.session import Session
from engine.games.brood.rules.game import Brood
from schemas import brood, grids
from schemas.base import fold

PieceType = Literal["bird", "egg"]

_KEYS: dict[PieceType, str] = {"bird": "birds", "egg": "eggs"}
_FIRST_FACING = "east"
_FIRST_TURNS = 1
_MOST_TURNS = 5
"""Clicks raise an egg's count to this, and then start again."""
_CELL = Reader[Cell](grids.Cell, "a row and a column, such as [0, 2]")
_FACING = Reader[str](brood.Facing, "north, east, south or west")


@dataclass(eq=False)
class Piece:
    """A bird or an egg. Its table is the draft's own, so the keys that a gesture leaves stay as they were written."""

    type: PieceType
    cell: Cell
    table: dict[str, Any]

    @property
    def kind(self) -> object:
        """The name of its kind."""
        return self.table.get("kind")

    @property
    def facing(self) -> str:
        """A bird's facing, which may be no direction."""
        return fold(str(self.table.get("facing", _FIRST_FACING)))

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


def pieces_after(level: Level, moves: Sequence[str]) -> list[Piece]:
    """What is on the board after some moves."""
    session = Session(Brood(level), 0)
    session.play_all(moves)
    state = session.report()["state"]
    return _read_pieces({key: [table for table in state[key] if table["at"]] for key in _KEYS.values()})


def _read_pieces(data: dict[str, Any]) -> list[Piece]:
    return [
        Piece(piece_type, _CELL.read(table.get("at"), f"the cell of {piece_type} {number}"), table)
        for piece_type, key in _KEYS.items()
        for number, table in enumerate(read_tables(data.get(key, []), key))
    ]


class BroodBoard(ResizableBoard):
    """In a cell, birds come before eggs, and eggs are in the order of their stack."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._rows_written = [row.strip() for row in read_drawing(self.draft.get("grid", brood.ACTIVE), "the grid")]
        width = max(map(len, self._rows_written))
        check_size(len(self._rows_written), width, "the grid")
        self._marks = [list(row.ljust(width, brood.GAP)) for row in self._rows_written]
        self.pieces = by_cell(_read_pieces(self.draft))

    @property
    def size(self) -> tuple[int, int]:
        return len(self._marks), len(self._marks[0])

    def store_cells(self) -> None:
        if ["".join(row) for row in self._marks] != self._rows_written:
            self.draft["grid"] = drawing_text(self._marks)

    def resize(self, rows: int, columns: int) -> None:
        kept = (self._marks + [[]] * rows)[:rows]
        self._marks = [(row + [brood.ACTIVE] * columns)[:columns] for row in kept]
        self.painted = True
        for row, column in list(self.pieces):
            if row >= rows or column >= columns:
                self._remove(self.pieces[row, column])

    def is_turf(self, cell: Cell) -> bool:
        """Whether a cell is active."""
        row, column = cell
        return self._marks[row][column] == brood.ACTIVE

    def lay_turf(self, cell: Cell) -> None:
        """Makes a cell active."""
        self._mark(cell, brood.ACTIVE)

    def dig_gap(self, cell: Cell) -> None:
        """Makes a cell a gap, and takes its pieces away."""
        self._remove(self.pieces.get(cell, []))
        self._mark(cell, brood.GAP)

    def place(self, piece_type: PieceType, kind: str, cell: Cell) -> None:
        """Puts a piece down on turf. A bird takes another's place, and an egg joins the stack."""
        table: dict[str, Any] = {"kind": kind, "at": list(cell)}
        if piece_type == "bird":
            self._remove(self._of_type("bird", cell))
            table["facing"] = _FIRST_FACING
        else:
            table["turns"] = _FIRST_TURNS
        self.lay_turf(cell)
        self.draft.setdefault(_KEYS[piece_type], []).append(table)
        self._find_pieces()

    def remove_last(self, cell: Cell) -> None:
        """Takes away a cell's last egg, or else its bird."""
        self._remove(self.pieces.get(cell, [])[-1:])

    def piece_at(self, at: Point) -> Piece | None:
        """A bird is taken by its upper part, and an egg of a stack by its place in the row."""
        if (cell := self.cell_at(at)) is None:
            return None
        x, y = at
        _, middle_y = self.middle(cell)
        birds = self._of_type("bird", cell)
        eggs = self._of_type("egg", cell)
        if birds and (not eggs or y < middle_y):
            return birds[0]
        return eggs[int(x % CELL / CELL * len(eggs))] if eggs else None

    def move(self, piece: Piece, cell: Cell) -> None:
        """Puts a piece in another cell."""
        piece.cell = cell
        piece.table["at"] = list(cell)
        self._find_pieces()

    def cycle(self, piece: Piece) -> None:
        """Turns a bird clockwise, or raises an egg's count."""
        if piece.type == "bird":
            clockwise = list(SIDES)
            facing = _FACING.read(piece.table.get("facing", _FIRST_FACING), "this bird's facing")
            piece.table["facing"] = clockwise[(clockwise.index(facing) + 1) % len(clockwise)]
        else:
            turns = WHOLE.read(piece.table.get("turns", _FIRST_TURNS), "this egg's turns")
            piece.table["turns"] = turns % _MOST_TURNS + 1

    def _of_type(self, piece_type: PieceType, cell: Cell) -> list[Piece]:
        return [piece for piece in self.pieces.get(cell, []) if piece.type == piece_type]

    def _mark(self, cell: Cell, mark: str) -> None:
        row, column = cell
        self._marks[row][column] = mark
        self.painted = True

    def _remove(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            key = _KEYS[piece.type]
            self.draft[key] = [table for table in self.draft[key] if table is not piece.table]
        if pieces:
            self._find_pieces()

    def _find_pieces(self) -> None:
        """Every cell was read when the board was made, so a stroke need not pay for that again."""
        self.pieces = by_cell(
            Piece(piece_type, (int(table["at"][0]), int(table["at"][1])), table)
            for piece_type, key in _KEYS.items()
            for table in self.draft.get(key, [])
        )
