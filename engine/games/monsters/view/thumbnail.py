"""A level of Monsters drawn small, for the level menu: its kinds, and the name of its rules."""

from math import ceil

from engine.art.palette import ACCENT
from engine.games.monsters.rules.board import Board
from engine.games.monsters.view.monster_drawing import monster_sprite
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text

_MOST_KINDS = 10
_ROWS = 2
_LARGEST = 33
_ROW_WIDTH = 134
_KINDS_ASIDE = 12
_KINDS_DROP = 39
_TITLE_LIFT = 14
_TITLE_MARGINS = 8


def draw_thumbnail(painter: Painter, board: Board, rect: Rect) -> None:
    """Draws it in a rectangle."""
    kinds = board.pool[:_MOST_KINDS]
    across = ceil(len(kinds) / _ROWS)
    size = min(_LARGEST, _ROW_WIDTH // across)
    xs = spread(across, rect.x + _KINDS_ASIDE, size)
    ys = spread(_ROWS, rect.top + _KINDS_DROP, size)
    for place, kind in enumerate(kinds):
        row, column = divmod(place, across)
        painter.put(monster_sprite(painter, board.kinds[kind], size), xs[column], ys[row])
    title_at = (rect.x, rect.bottom - _TITLE_LIFT)
    text(painter, board.rules.title, *title_at, size=13, colour=ACCENT, face="bold", width=rect.width - _TITLE_MARGINS)
