"""Playing together: the cuts between the players' wedges, and each player's number."""

from math import cos, sin, tau

from engine.art.palette import INK, rgb
from engine.games.paddletail.view.tile_drawing import TileDrawing
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text

_SHADE_ALPHA = 0.42

_LONGEST_CUT = 300
_CUT_DOT_SIZE = 6
_CUT_DOT_PITCH = 14

_BADGE_SIZE = 44
_BADGE_WAITING = 0.9
_BADGE_PLAYING = 1.25
_BADGE_SWELL = 0.1
_BADGE_PACE = 6


def shade_other_wedges(painter: Painter, drawing: TileDrawing, middles: list[Point], player: int) -> None:
    """Darkens the tiles that a player may not click."""
    shade = drawing.blank_sprite(painter)
    for cell, middle in enumerate(middles):
        if player not in drawing.board.owners(cell):
            painter.put(shade, *middle, alpha=_SHADE_ALPHA, colour=INK)


def draw_wedges(painter: Painter, drawing: TileDrawing, room: Rect, playing: int, now: float) -> None:
    """The cuts, and a badge beside each wedge. That of the player whose turn it is throbs."""
    players = drawing.board.spec.players
    throbbing = _BADGE_PLAYING + _BADGE_SWELL * sin(_BADGE_PACE * now)
    for player in range(players):
        _draw_cut(painter, drawing, room, angle=tau * player / players)
        at = _beside_the_board(drawing, room, angle=tau * (player + 0.5) / players)
        scale = throbbing if player == playing else _BADGE_WAITING
        painter.put(painter.sprite("@dot", _BADGE_SIZE), *at, scale=scale, colour=rgb(drawing.theme.players[player]))
        text(painter, str(player + 1), *at, size=24, colour=INK, face="title")


def _draw_cut(painter: Painter, drawing: TileDrawing, room: Rect, angle: float) -> None:
    length = min(_LONGEST_CUT, max(drawing.board.tiling.extent) * drawing.size / 2)
    dot = painter.sprite("@dot", _CUT_DOT_SIZE)
    for distance in range(0, round(length), _CUT_DOT_PITCH):
        painter.put(dot, *_from_the_middle(room, angle, distance), alpha=0.85)


def _beside_the_board(drawing: TileDrawing, room: Rect, angle: float) -> Point:
    """Where a badge in this direction just clears the board's rectangle."""
    half_width, half_height = (side * drawing.size / 2 + _BADGE_SIZE / 2 for side in drawing.board.tiling.extent)
    distance = 1 / max(abs(sin(angle)) / half_width, abs(cos(angle)) / half_height)
    return _from_the_middle(room, angle, distance)


def _from_the_middle(room: Rect, angle: float, distance: float) -> Point:
    """The angle is clockwise from straight up."""
    return room.x + distance * sin(angle), room.y - distance * cos(angle)
