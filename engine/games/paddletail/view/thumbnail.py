"""A level of Paddletail drawn small, for the map: its scene, its board, and what sets it apart."""

from typing import NamedTuple

from engine.art.palette import INK
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.state import Tile
from engine.games.paddletail.view.tile_drawing import TileDrawing
from engine.games.paddletail.view.tile_motion import TileMotion
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded
from schemas import paddletail

_SEED = 0
_MOST_TILES_DRAWN = 400
_MARGIN = 5
_EMBLEMS_WIDTH = 52
_EMBLEM_SIZE = 44
_MOST_EMBLEMS = 2
_EMBLEM_PITCH = 52
_EMBLEMS_SHADE = 0.72
_FACE_UP_STRIDE = 4
"""On a random board, every so many tiles are shown face up."""


class _Emblem(NamedTuple):
    art: str
    tint: str = ""


class Thumbnail:
    """The board is as one seed deals it."""

    def __init__(self, game: Paddletail) -> None:
        self._board = game.board
        self._theme = game.level.get(paddletail.Theme, game.board.spec.theme)
        is_too_large = len(game.board.cells) > _MOST_TILES_DRAWN
        self._tiles = [] if is_too_large else _with_some_face_up(game.board, game.laid(_SEED).tiles)
        self._emblems = _emblems_of(game)[:_MOST_EMBLEMS]

    def draw(self, painter: Painter, rect: Rect) -> None:
        """Draws it in a rectangle."""
        painter.put(painter.sprite(self._theme.scene, rect.width, rect.height), rect.x, rect.y)
        room = rect._replace(width=rect.width - _EMBLEMS_WIDTH) if self._emblems else rect
        if self._tiles:
            motion = TileMotion(self._board, room.grown(-_MARGIN))
            drawing = TileDrawing(self._board, self._theme, motion.size)
            for tile, at in zip(self._tiles, motion.middles, strict=True):
                drawing.tile(painter, tile, at)
        if self._emblems:
            strip = rect._replace(left=room.right, width=_EMBLEMS_WIDTH)
            rounded(painter, strip, INK, radius=4, alpha=_EMBLEMS_SHADE)
            for emblem, y in zip(self._emblems, spread(len(self._emblems), rect.y, _EMBLEM_PITCH), strict=True):
                painter.put(painter.sprite(emblem.art, _EMBLEM_SIZE, tint=emblem.tint), strip.x, y)


def _with_some_face_up(board: Board, tiles: list[Tile]) -> list[Tile]:
    """A drawn board gives nothing away."""
    if board.written:
        return tiles
    return [
        tile.turned() if cell % _FACE_UP_STRIDE == 1 and not board.one_sided[tile.terrain] else tile
        for cell, tile in enumerate(tiles)
    ]


def _emblems_of(game: Paddletail) -> list[_Emblem]:
    """The level's own, or else its special terrains and its mechanics."""
    board = game.board
    spec = board.spec
    if spec.emblems:
        return [_Emblem(art) for art in spec.emblems]
    terrains = [board.terrains[kind] for kind in dict.fromkeys(tile.terrain for tile in board.written)]
    mechanics = [game.level.get(paddletail.Mechanic, ref) for ref in spec.mechanics if ref not in board.treats]
    return [
        *(_Emblem(terrain.art, terrain.tint) for terrain in terrains if terrain.special),
        *(_Emblem(mechanic.art) for mechanic in mechanics if mechanic.art),
    ]
