"""Falldown's palette: walls, the start, the hole, and a brush for each tile and thing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from editor.model.boards.board import Point
from editor.model.boards.falldown import CONTENTS, MODELS, WALL_LAYER, FalldownBoard, Laid
from editor.model.boards.grid import CELL
from editor.model.boards.maze_marks import Border
from editor.model.boards.reorienting import minus
from editor.model.subject import Subject
from editor.tools.brush import Brush
from editor.tools.cell_brush import CellBrush, Painting, region_round
from editor.tools.gestures import Changed, Deferred, Gesture, Outline, Press, Stretching, box_round, points_between
from editor.tools.kit import Kit
from engine.core.grids import SIDES, Cell
from schemas import falldown
from schemas.base import fold

_CLICK_REACH = CELL / 2
_DRAG_REACH = CELL / 4
"""A drag must pass close to a border's middle, or it would catch those that it only runs by."""
_SPACING = 10


def _corner_near(at: Point) -> Point:
    x, y = at
    return CELL * round(x / CELL), CELL * round(y / CELL)


def _straight_wall(start: Point, end: Point) -> Outline:
    """From corner to corner, along whichever way the drag has gone further."""
    x, y = _corner_near(start)
    end_x, end_y = _corner_near(end)
    across, down = minus(end, start)
    return [(x, y), (end_x, y) if abs(across) >= abs(down) else (x, end_y)]


def _room(start: Point, end: Point) -> Outline:
    return box_round([_corner_near(start), _corner_near(end)])


class WallStroke(Gesture):
    """It touches each border once, and those that the mirrors show it as."""

    def __init__(self, board: FalldownBoard, press: Press, kit: Kit) -> None:
        self._board = board
        self._building = not press.erasing
        self._twins = kit.twins()
        self._last = press.at
        self._touched: set[Border] = set()

    def start(self) -> Changed:
        return self._touch_near([self._last], _CLICK_REACH)

    def drag(self, to: Point) -> Changed:
        changed = self.run_along([self._last, to])
        self._last = to
        return changed

    def run_along(self, corners: Outline) -> Changed:
        """Touches the borders that a line passes through the middle of."""
        points = (point for start, end in pairwise(corners) for point in points_between(start, end, _SPACING))
        return self._touch_near(points, _DRAG_REACH)

    def touch(self, borders: Iterable[Border]) -> Changed:
        """Builds or opens walls."""
        walls = []
        for border in borders:
            for mirrors in [(), *self._twins]:
                twin = border
                for how in mirrors:
                    twin = self._board.mirrored_border(twin, how)
                if twin not in self._touched:
                    self._touched.add(twin)
                    self._board.set_wall(twin, standing=self._building)
                    walls.append(twin)
        return Changed(walls=walls)

    def _touch_near(self, points: Iterable[Point], reach: float) -> Changed:
        return self.touch(filter(None, (self._board.border_near(point, reach) for point in points)))


class WallBrush(Brush[FalldownBoard]):
    """Builds and opens walls."""

    def stroke(self, board: FalldownBoard, press: Press, kit: Kit) -> Gesture:
        return WallStroke(board, press, kit)

    def line(self, board: FalldownBoard, press: Press, kit: Kit) -> Gesture:
        return self._drawing_out(WallStroke(board, press, kit), press.at, _straight_wall)

    def rectangle(self, board: FalldownBoard, press: Press, kit: Kit) -> Gesture:
        return self._drawing_out(WallStroke(board, press, kit), press.at, _room)

    def fill(self, board: FalldownBoard, press: Press, kit: Kit) -> Gesture:
        """Walls in every empty cell that the ball could reach, to carve a maze from, or opens all round them."""
        stroke = WallStroke(board, press, kit)

        def wall_in(cell: Cell) -> None:
            stroke.touch(filter(board.is_inner, (Border.beside(cell, side) for side in SIDES)))

        start = board.cell_at(press.at)
        return Deferred(
            Painting(board, wall_in, twins=[]).covering(region_round(board, start, CONTENTS) if start else ())
        )

    def is_at(self, board: FalldownBoard, press: Press) -> bool:
        border = board.border_near(press.at, _DRAG_REACH)
        return border is not None and board.has_wall(border)

    def _drawing_out(self, stroke: WallStroke, at: Point, shape: Callable[[Point, Point], Outline]) -> Gesture:
        return Stretching(
            at, outlines=lambda *ends: [shape(*ends)], finish=lambda *ends: stroke.run_along(shape(*ends))
        )


@dataclass(frozen=True, kw_only=True)
class PieceBrush(CellBrush[FalldownBoard]):
    """Paints one tile or thing."""

    laid: Laid

    def draw(self, board: FalldownBoard, cell: Cell) -> None:
        board.set_content(cell, CONTENTS, self.laid)

    def is_in(self, board: FalldownBoard, cell: Cell) -> bool:
        laid = board.content(cell, CONTENTS)
        return laid is not None and self.laid == laid._replace(name=fold(laid.name))


class MarkBrush(PieceBrush):
    """Moves the start or the hole."""

    is_unique = True


def falldown_brushes(subject: Subject) -> Iterator[Brush[FalldownBoard]]:
    """The palette of a level."""
    words = "Drag between cells to build walls. With the right button, drag through walls to open them."
    yield WallBrush(id="walls", layer=WALL_LAYER, label="Walls", help=words)
    words = "Click the cell where the ball starts, on the first floor."
    yield MarkBrush(id="start", layer=CONTENTS, label="Start", help=words, laid=Laid(falldown.START))
    words = "Click the cell that has the hole."
    yield MarkBrush(id="hole", layer=CONTENTS, label="Hole", help=words, laid=Laid(falldown.HOLE))
    for layer, model in MODELS.items():
        for name in subject.names(layer):
            if (piece := subject.lookup(model, name)) and piece.letter:
                yield PieceBrush(
                    id=f"{layer} {name}",
                    layer=CONTENTS,
                    heading=f"{layer.title()}s",
                    label=piece.title,
                    help=f"{piece.title}. {piece.about}",
                    art=piece.art,
                    tint=piece.art_tint,
                    laid=Laid(piece.letter.upper(), layer, name),
                )
