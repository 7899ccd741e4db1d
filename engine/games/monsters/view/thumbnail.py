"""A level of Monsters drawn small, for the level menu: its kinds or its layers, and the name of its rules."""

from math import ceil

from engine.art.palette import ACCENT, MUTED
from engine.core.words import translated
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.state import EMPTY
from engine.games.monsters.view.monster_drawing import monster_sprite
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text
from engine.shell.render.square_grid import Squares
from schemas.monsters import Piece

_MOST_KINDS = 10
_ROWS = 2
_LARGEST = 33
_ROW_WIDTH = 134
_KINDS_ASIDE = 12
_KINDS_DROP = 39
_TITLE_LIFT = 14
_TITLE_MARGINS = 8
_CELL_INSET = 0.06
_CELL_ALPHA = 0.35


def draw_thumbnail(painter: Painter, board: Board, rect: Rect) -> None:
    """Draws it in a rectangle."""
    spec = board.spec
    is_laid_out = board.book.active and (board.drawing or spec.cells or spec.specials)
    if is_laid_out:
        _draw_layers(painter, board, rect)
    else:
        _draw_kinds(painter, board, rect)
    title_at = (rect.x, rect.bottom - _TITLE_LIFT)
    title = translated(board.rules.title)
    text(painter, title, *title_at, size=13, colour=ACCENT, face="bold", width=rect.width - _TITLE_MARGINS)


def _draw_layers(painter: Painter, board: Board, rect: Rect) -> None:
    """What the level itself puts down. Monsters that are dealt are left out, so that its idea stands out."""
    grid = board.grid
    room = Rect.around(rect.x + _KINDS_ASIDE, rect.top + _KINDS_DROP, _ROW_WIDTH, _ROWS * _LARGEST)
    squares = Squares.fitted(grid.rows, grid.columns, room, _LARGEST)
    kinds = board.drawn_kinds()
    cells = board.cells.drawn(grid)
    specials = board.specials.drawn(grid)
    for index in board.open_cells:
        place = board.places[index]
        pieces: list[Piece] = [board.cells.kinds[cells[index].kind]] if index in cells else []
        if kinds.get(index, EMPTY) != EMPTY:
            pieces.append(board.kinds[kinds[index]])
        if index in specials:
            pieces.append(board.specials.kinds[specials[index].kind])
        painter.fill(squares.square(*place).grown(-squares.size * _CELL_INSET), MUTED, alpha=_CELL_ALPHA)
        for piece in pieces:
            painter.put(painter.sprite(piece.art, squares.size, tint=piece.tint), *squares.middle(*place))


def _draw_kinds(painter: Painter, board: Board, rect: Rect) -> None:
    kinds = board.pool[:_MOST_KINDS]
    across = ceil(len(kinds) / _ROWS)
    size = min(_LARGEST, _ROW_WIDTH // across)
    xs = spread(across, rect.x + _KINDS_ASIDE, size)
    ys = spread(_ROWS, rect.top + _KINDS_DROP, size)
    for place, kind in enumerate(kinds):
        row, column = divmod(place, across)
        painter.put(monster_sprite(painter, board.kinds[kind], size), xs[column], ys[row])
