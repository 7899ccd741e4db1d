"""Falldown's tools: walls, the start, the hole, and a pencil for each tile and thing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from editor.model.boards.board import Point
from editor.model.boards.falldown import EMPTY, MODELS, Border, FalldownBoard
from editor.model.boards.grid import CELL
from editor.model.subject import Subject
from editor.tools.pencil import Pencil
from editor.tools.tool import Changed, Gesture, Press, Tool, points_between
from engine.core.grids import Cell
from schemas import falldown

_CLICK_REACH = CELL / 2
_DRAG_REACH = CELL / 4
"""A drag must pass close to a border's middle, or it would catch those that it only runs by."""
_SPACING = 10


class WallTool(Tool[FalldownBoard]):
    """Builds and opens walls."""

    def begin(self, board: FalldownBoard, press: Press) -> Gesture:
        return WallStroke(board, press)


class WallStroke(Gesture):
    """It touches each border once."""

    def __init__(self, board: FalldownBoard, press: Press) -> None:
        self._board = board
        self._building = not press.erasing
        self._last = press.at
        self._touched: set[Border] = set()

    def start(self) -> Changed:
        return self._touch([self._last], _CLICK_REACH)

    def drag(self, to: Point) -> Changed:
        changed = self._touch(points_between(self._last, to, _SPACING), _DRAG_REACH)
        self._last = to
        return changed

    def _touch(self, points: Iterable[Point], reach: float) -> Changed:
        walls = []
        for point in points:
            border = self._board.border_near(point, reach)
            if border and border not in self._touched:
                self._touched.add(border)
                self._board.set_wall(border, standing=self._building)
                walls.append(border)
        return Changed(walls=walls)


@dataclass(frozen=True, kw_only=True)
class MarkPencil(Pencil[FalldownBoard]):
    """Moves the start or the hole."""

    reaches_beyond = True
    mark: str

    def draw(self, board: FalldownBoard, cell: Cell) -> None:
        board.move_mark(cell, self.mark)


@dataclass(frozen=True, kw_only=True)
class PiecePencil(Pencil[FalldownBoard]):
    """Paints one tile or thing."""

    reaches_beyond = True
    layer: str
    name: str
    letter: str

    def draw(self, board: FalldownBoard, cell: Cell) -> None:
        board.lay_piece(cell, layer=self.layer, name=self.name, letter=self.letter)

    def erase(self, board: FalldownBoard, cell: Cell) -> None:
        board.put_mark(cell, EMPTY)


def falldown_tools(subject: Subject) -> Iterator[Tool[FalldownBoard]]:
    """The palette of a level."""
    yield WallTool(
        id="walls",
        label="Walls",
        help="Drag between cells to build walls. With the right button, drag through walls to open them.",
    )
    yield MarkPencil(
        id="start", label="Start", help="Click the cell where the ball starts, on the first floor.", mark=falldown.START
    )
    yield MarkPencil(id="hole", label="Hole", help="Click the cell that has the hole.", mark=falldown.HOLE)
    for layer, model in MODELS.items():
        for name in subject.names(layer):
            if (piece := subject.lookup(model, name)) and piece.letter:
                yield PiecePencil(
                    id=f"{layer} {name}",
                    help=f"Paint {piece.title}. Right-click erases.",
                    label="" if piece.art else piece.title,
                    art=piece.art,
                    tint=piece.art_tint,
                    layer=layer,
                    name=name,
                    letter=piece.letter,
                )
