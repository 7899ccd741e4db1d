"""A level of Monsters drawn small, for the level menu: its room, its board and its way of moving."""

from engine.art.palette import ACCENT, INK, MUTED
from engine.core.streams import Stream
from engine.core.words import translated
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.state import EMPTY
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text
from engine.shell.render.square_grid import Squares
from schemas.monsters import Piece, Theme

_LARGEST_CELL = 26
_MOST_CELLS = 400
"""A larger board shows only its shape."""
_MARGIN = 4
_TITLE_HEIGHT = 16
_SCENE_ALPHA = 0.55
_CELL_INSET = 0.04
_CELL_ALPHA = 0.25
_BYSTANDER_ALPHA = 0.22


def draw_thumbnail(painter: Painter, board: Board, theme: Theme, rect: Rect) -> None:
    """What the level puts down or asks for is bright, and the other monsters are faint, so that its idea stands out."""
    room = rect.grown(-_MARGIN)
    painter.put(painter.sprite(theme.scene, room.width, room.height), room.x, room.y, alpha=_SCENE_ALPHA)
    above_title = room._replace(height=room.height - _TITLE_HEIGHT)
    squares = Squares.fitted(board.grid.rows, board.grid.columns, above_title, _LARGEST_CELL)
    for index in board.open_cells:
        square = squares.square(*board.places[index])
        painter.fill(square, INK)
        painter.fill(square.grown(-squares.size * _CELL_INSET), MUTED, alpha=_CELL_ALPHA)
    if len(board.open_cells) <= _MOST_CELLS:
        for index, piece, alpha in _pieces(board):
            sprite = painter.sprite(piece.art, squares.size, tint=piece.tint)
            painter.put(sprite, *squares.middle(*board.places[index]), alpha=alpha)
    title_at = (room.x, room.bottom - _TITLE_HEIGHT / 2)
    text(painter, translated(board.rules.title), *title_at, size=13, colour=ACCENT, face="bold", width=room.width)


def _pieces(board: Board) -> list[tuple[int, Piece, float]]:
    """Each one's cell and brightness, from the bottom layer up."""
    drawn = {index: kind for index, kind in board.drawn_kinds().items() if kind != EMPTY}
    cells = board.cells.drawn(board.grid)
    specials = board.specials.drawn(board.grid)
    is_laid_out = bool(drawn or cells or specials)
    sought = board.pool if board.total is not None else board.wanted
    stream = Stream.named(0, board.spec.title)
    pieces: list[tuple[int, Piece, float]] = []
    for index in board.open_cells:
        if index in cells:
            pieces.append((index, board.cells.kinds[cells[index].kind], 1))
        kind = drawn[index] if index in drawn else stream.choice(board.pool)
        is_bright = index in drawn or index in specials or (not is_laid_out and kind in sought)
        pieces.append((index, board.kinds[kind], 1 if is_bright else _BYSTANDER_ALPHA))
        if index in specials:
            pieces.append((index, board.specials.kinds[specials[index].kind], 1))
    return pieces
