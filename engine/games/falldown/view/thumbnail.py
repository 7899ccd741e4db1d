"""A level of Falldown, drawn small: its first floor from above."""

from engine.art.palette import TEXT, rgb
from engine.core.grids import Cell
from engine.core.level import Level
from engine.games.falldown.rules.furnishing import furnished_floor
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.mazes import EAST, Floor
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, text
from schemas import falldown

_LONGER_SIDE = 80
_WALL = 2
_TILE_SHARE = 0.8
_HOLE_SHARE = 0.7
_ENDLESS_FROM_RIGHT = 22
_ENDLESS_FROM_BOTTOM = 18


def draw_thumbnail(painter: Painter, level: Level, rect: Rect) -> None:
    """The walls, tiles, things and hole, and a sign if the run is endless."""
    game = Falldown(level)
    board = game.board
    floor = furnished_floor(board, seed=0, number=0, above=None)
    theme = level.get(falldown.Theme, board.spec.themes[0])
    size = _LONGER_SIDE / max(floor.rows, floor.cols)
    maze = Rect.around(rect.x, rect.y, width=size * floor.cols, height=size * floor.rows)

    def middle_of(cell: Cell) -> Point:
        row, col = cell
        return maze.left + size * (col + 0.5), maze.top + size * (row + 0.5)

    top_of_sky, _ = theme.sky
    rounded(painter, rect, rgb(top_of_sky), radius=10)
    rounded(painter, maze.grown(_WALL), TEXT, radius=4, line=3)
    _draw_walls(painter, floor, maze, size)
    for number, mark in floor.tiles.items():
        _draw_piece(painter, board.tiles[mark], middle_of(floor.cell_of(number)), size * _TILE_SHARE)
    for number, kind in floor.things.items():
        _draw_piece(painter, board.things[kind], middle_of(floor.cell_of(number)), size * _TILE_SHARE)
    if game.is_endless:
        text(painter, "∞", rect.right - _ENDLESS_FROM_RIGHT, rect.bottom - _ENDLESS_FROM_BOTTOM, size=26, face="bold")
    painter.put(painter.sprite("@dot", size * _HOLE_SHARE), *middle_of(floor.hole), colour=rgb(theme.glow))


def _draw_piece(painter: Painter, piece: falldown.Piece, at: Point, size: float) -> None:
    if piece.look == "block":
        painter.fill(Rect.around(*at, width=size, height=size), rgb(piece.tint))
    elif piece.look != "flat":
        painter.put(painter.sprite("@dot", size), *at, colour=rgb(piece.tint))
    if piece.art:
        painter.put(painter.sprite(piece.art, size, tint=piece.art_tint), *at)


def _draw_walls(painter: Painter, floor: Floor, maze: Rect, size: float) -> None:
    for (row, col), side, _ in floor.borders():
        if floor.is_open((row, col), side):
            continue
        if side == EAST:
            wall = Rect.around(maze.left + size * (col + 1), maze.top + size * (row + 0.5), _WALL, size + _WALL)
        else:
            wall = Rect.around(maze.left + size * (col + 0.5), maze.top + size * (row + 1), size + _WALL, _WALL)
        painter.fill(wall, TEXT)
