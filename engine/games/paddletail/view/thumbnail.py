"""A level of Paddletail drawn small, for the level menu: its resources over its terrains."""

from math import ceil

from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.state import Tile
from engine.games.paddletail.view.tile_drawing import TileDrawing
from engine.games.paddletail.view.tile_motion import TileMotion
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from schemas import paddletail

_SIZE = 26

_MOST_TERRAINS = 8
_TERRAIN_PITCH = 28
_TERRAINS_WIDTH = 168
_TERRAINS_LIFT = 20

_MOST_RESOURCES = 12
_RESOURCE_ROWS = 2
_RESOURCE_PITCH = 24
_RESOURCE_ROW_HEIGHT = 27
_RESOURCES_ASIDE = 10
_RESOURCES_DROP = 18

_BOARD_MARGIN = 8
_MOST_TILES_DRAWN = 400


def draw_drawn_board(painter: Painter, board: Board, theme: paddletail.Theme, rect: Rect) -> None:
    """A level with rules and tiles of its own is known by its board, unless that is too large to make out."""
    if not 0 < len(board.written) <= _MOST_TILES_DRAWN:
        draw_thumbnail(painter, board, theme, rect)
        return
    motion = TileMotion(board, rect.grown(-_BOARD_MARGIN))
    drawing = TileDrawing(board, theme, motion.size)
    for tile, at in zip(board.written, motion.middles, strict=True):
        drawing.tile(painter, tile, at)


def draw_thumbnail(painter: Painter, board: Board, theme: paddletail.Theme, rect: Rect) -> None:
    """Draws it in a rectangle."""
    drawing = TileDrawing(board, theme, _SIZE)

    terrains = list(board.edge_odds)[:_MOST_TERRAINS]
    pitch = min(_TERRAIN_PITCH, _TERRAINS_WIDTH / len(terrains))
    for kind, x in zip(terrains, spread(len(terrains), rect.x, pitch), strict=True):
        drawing.tile(painter, Tile(kind), (x, rect.bottom - _TERRAINS_LIFT))

    resources = [*board.resource_odds, *board.rare_odds][:_MOST_RESOURCES]
    across = ceil(len(resources) / _RESOURCE_ROWS)
    xs = spread(across, rect.x + _RESOURCES_ASIDE, _RESOURCE_PITCH)
    for place, kind in enumerate(resources):
        row, column = divmod(place, across)
        at = (xs[column], rect.top + _RESOURCES_DROP + _RESOURCE_ROW_HEIGHT * row)
        drawing.piece(painter, Tile(terrain=0, resource=kind), at, _SIZE)
