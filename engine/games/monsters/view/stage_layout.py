"""Where the cabinet stands, and where a level's own rules are shown beside it."""

from typing import NamedTuple

from engine.games.monsters.rules.board import Board
from engine.games.monsters.view.hud import room_below_hud
from engine.shell.render.layout import Rect
from engine.shell.render.square_grid import Squares

_ROOM = Rect(left=316, top=112, width=904, height=548)
_NARROW_ROOM = Rect(left=312, top=112, width=656, height=548)
"""It leaves the right margin free."""
_RIGHT_MARGIN = Rect(left=1024, top=68, width=244, height=640)
_LARGEST_CELL = 110
_INTRODUCTION_HEIGHT = 228
_LEAST_PANEL_HEIGHT = 200


class StageLayout(NamedTuple):
    """The parts of the stage."""

    squares: Squares
    margin: Rect
    """The column for the rule panel and, below it, introductions."""

    @property
    def rule_panel(self) -> Rect:
        """The top of the margin."""
        margin = self.margin
        return Rect(margin.left, margin.top, margin.width, margin.height - _INTRODUCTION_HEIGHT)

    @property
    def introductions(self) -> Rect:
        """The foot of the margin."""
        margin = self.margin
        return Rect(margin.left, margin.bottom - _INTRODUCTION_HEIGHT, margin.width, _INTRODUCTION_HEIGHT)


def layout_of(board: Board) -> StageLayout:
    """Rules are shown on the right, unless that would shrink the board and they fit under the HUD."""
    grid = board.grid
    wide = Squares.fitted(grid.rows, grid.columns, _ROOM, _LARGEST_CELL)
    if not board.book.active:
        return StageLayout(wide, _RIGHT_MARGIN)
    narrow = Squares.fitted(grid.rows, grid.columns, _NARROW_ROOM, _LARGEST_CELL)
    below = room_below_hud(board)
    if narrow.size < wide.size and below and below.height >= _LEAST_PANEL_HEIGHT + _INTRODUCTION_HEIGHT:
        return StageLayout(wide, below)
    return StageLayout(narrow, _RIGHT_MARGIN)
