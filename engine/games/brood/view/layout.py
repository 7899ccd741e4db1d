"""Where a Brood board lies on the stage."""

from math import dist

from engine.games.brood.rules.board import Board
from engine.shell.render.easing import lerp
from engine.shell.render.layout import Point, Rect
from engine.shell.render.square_grid import Squares

_ROOM = Rect(left=280, top=92, width=720, height=580)
_LARGEST_CELL = 150
_CLEAR_OF_PANELS = Rect(left=266, top=4, width=748, height=712)


class BoardLayout:
    """The places of cells, by their numbers."""

    def __init__(self, board: Board, room: Rect = _ROOM) -> None:
        self.board = board
        self.squares = Squares.fitted(board.rows, board.columns, room, _LARGEST_CELL)
        self.size = self.squares.size
        """A cell's side."""

    def middle(self, cell: int) -> Point:
        """A cell's middle."""
        return self.squares.middle(*self.board.place(cell))

    def square(self, cell: int) -> Rect:
        """A cell's rectangle."""
        return self.squares.square(*self.board.place(cell))

    def between(self, start: int, end: int, share: float) -> Point:
        """The point this far from one cell's middle to another's."""
        start_x, start_y = self.middle(start)
        end_x, end_y = self.middle(end)
        return lerp(start_x, end_x, share), lerp(start_y, end_y, share)

    def kept_in_view(self, point: Point, *, radius: float) -> Point:
        """The nearest point at which a mark is neither off the stage nor under a panel."""
        room = _CLEAR_OF_PANELS.grown(-radius)
        x, y = point
        return min(max(x, room.left), room.right), min(max(y, room.top), room.bottom)

    def cell_at(self, point: Point) -> int:
        """The cell at a point, or NOWHERE."""
        return self.board.cell(*self.squares.nearest(point))

    def cells_apart(self, first: int, second: int) -> float:
        """The distance between two cells, in cells."""
        return dist(self.middle(first), self.middle(second)) / self.size
