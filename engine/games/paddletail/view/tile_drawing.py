"""Drawing tiles, which turn over like thick coins, and the pieces on them."""

from collections.abc import Iterable, Iterator
from math import cos, pi, sin

from engine.art.palette import BLACK, WHITE, mix, rgb
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.state import GAP, NOTHING, ROTTEN, SOUND, SPOILED, Tile
from engine.games.paddletail.view.tile_pictures import BOX, blank, face, halo, window
from engine.rules.standing import Marks, marks_of
from engine.rules.world import Book
from engine.shell.play.rule_display import draw_marks
from engine.shell.render.atlas import Sprite
from engine.shell.render.easing import lerp
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from schemas import paddletail
from schemas.paddletail_language import RESOURCE, TILE

# Lengths are in tile widths.
PIECE_SIZE = 0.66
_PIECE_LIFT = 0.04
_THICKNESS = 0.09
_EMBLEM_SIZE = 0.72
_SPECIAL_EMBLEM_SIZE = 0.8
_SMALL_EMBLEM_SIZE = 0.34
"""On a face-up tile the emblem makes way for the piece."""
_SMALL_EMBLEM_DROP_ON_HEX = 0.37
_SMALL_EMBLEM_DROP_ON_SQUARE = 0.31

# A tile that stands on its edge, half way through a turn.
_TILT_SWELL = 0.14
_TILT_THICKNESS = 0.2
_TILT_LIFT = 0.1
_EDGE_LAYERS = (1, 0.75, 0.5, 0.25)
_THINNEST_LAYER = 0.1

_FOOT_SHARE = 0.4
"""How much of the picture of its edge shows under a tile that lies flat, at most."""

_NO_MARKS = Marks()
_MARKS_SPREAD = 0.8
"""Badges lie a little further in than on a square piece."""
_FLAT_ENOUGH_FOR_MARKS = 0.7
_RESOURCE_MARKS_LIFT = 0.48

_EDGE_SHADE = 0.5
_STAINS = {SOUND: WHITE, SPOILED: (0.92, 0.84, 0.74), ROTTEN: (0.84, 0.9, 0.8)}
"""They are faint, so that a fruit keeps its colour. The inlay under it tells its quality from afar."""
_BAD_INLAYS = {SPOILED: "#d9bf94", ROTTEN: "#9db06a"}

# A face-down tile that is see-through has a dark window, with the piece behind it.
_WINDOW_PIECE_SIZE = 0.46
_WINDOW_PIECE_LIFT = 0.1
_WINDOW_EMBLEM_SIZE = 0.44
_WINDOW_EMBLEM_DROP = 0.28


class TileDrawing:
    """A board's tiles at one size."""

    def __init__(self, board: Board, theme: paddletail.Theme, size: int, book: Book | None = None) -> None:
        """With a book, pieces show their own counters."""
        self._book = book if book and book.first_own else None
        self.board = board
        self.theme = theme
        self.size = size
        hexes = board.tiling.hexes
        self._blank = blank(hexes=hexes)
        self._halo = halo(hexes=hexes)
        self._emblem_drop = _SMALL_EMBLEM_DROP_ON_HEX if hexes else _SMALL_EMBLEM_DROP_ON_SQUARE
        self._edge_colours = [mix(rgb(terrain.tint), BLACK, _EDGE_SHADE) for terrain in board.terrains]
        self._backs = [face(hexes=hexes, tint=terrain.tint) for terrain in board.terrains]
        self._inlays = {SOUND: theme.face, **_BAD_INLAYS}
        self.see_through = bool(board.spec.see_through)

    def blank_sprite(self, painter: Painter) -> Sprite:
        """A white tile."""
        return painter.sprite(self._blank, self.size * BOX)

    def halo_sprite(self, painter: Painter) -> Sprite:
        """A white line round a tile."""
        return painter.sprite(self._halo, self.size * BOX)

    def piece_sprite(self, painter: Painter, resource: int, size: float, pose: str = "") -> Sprite:
        """A resource's picture."""
        spec = self.board.resources[resource]
        return painter.sprite(spec.art, size, pose=pose, tint=spec.tint)

    def rehearse(self, painter: Painter, resources: Iterable[int]) -> Iterator[Sprite]:
        """These resources, and both sides of each terrain."""
        size = self.size
        yield self.halo_sprite(painter)
        for resource in resources:
            yield self.piece_sprite(painter, resource, size * PIECE_SIZE)
        for terrain, back in zip(self.board.terrains, self._backs, strict=True):
            yield painter.sprite(back, size * BOX)
            emblem_size = _SPECIAL_EMBLEM_SIZE if terrain.special else _EMBLEM_SIZE
            yield from painter.in_each_pose(terrain.art, size * emblem_size, tint=terrain.tint)
            if not terrain.one_sided:
                front = face(hexes=self.board.tiling.hexes, tint=terrain.tint, inlay=self._inlays[SOUND])
                yield painter.sprite(front, size * BOX)
                yield painter.sprite(terrain.art, size * _SMALL_EMBLEM_SIZE, tint=terrain.tint)

    def piece(
        self,
        painter: Painter,
        tile: Tile,
        at: Point,
        size: float,
        *,
        scale: float = 1.0,
        angle: float = 0.0,
        squash: float = 1.0,
    ) -> None:
        """What a tile holds."""
        x, y = at
        sprite = self.piece_sprite(painter, tile.resource, size, self._resource_marks(tile).pose)
        painter.put(sprite, x, y, scale, angle, colour=_STAINS[tile.quality], down=squash)
        if tile.quality != SOUND:
            mark = self.theme.spoiled if tile.quality == SPOILED else self.theme.rotten
            painter.put(painter.sprite(mark, size), x, y, scale, angle, down=squash)

    def tile(self, painter: Painter, tile: Tile, at: Point, turns: float = 0.0, scale: float = 1.0) -> None:
        """A tile that has turned over this many times from how it lay. A fixed one is sunk into the ground."""
        if tile.terrain == GAP.terrain:
            return
        size = self.size
        x, y = at
        turns = 0.0 if turns and self.board.one_sided[tile.terrain] else turns
        whole_turns = round(turns)
        angle = pi * (turns - whole_turns)
        squash = cos(angle)
        tilt = sin(angle)
        scale *= 1 + _TILT_SWELL * abs(tilt)
        y -= size * _TILT_LIFT * tilt
        fixed = self.board.fixed[tile.terrain]
        if tilt or not fixed:
            depth = size * scale * (_THICKNESS * squash + _TILT_THICKNESS * tilt)
            edge = painter.sprite(self._blank, size * BOX)
            colour = self._edge_colours[tile.terrain]
            if tilt:
                for layer in _EDGE_LAYERS:
                    painter.put(edge, x, y + depth * layer, scale, colour=colour, down=max(_THINNEST_LAYER, squash))
            else:  # Its face hides the rest, and a software renderer pays for every pixel.
                foot = _foot_of(edge)
                painter.put(foot, x, y + depth + scale * (edge.height - foot.height) / 2, scale, colour=colour)
        if fixed:
            y += size * _THICKNESS
        is_other_way_up = whole_turns % 2 == 1
        shows_its_face = tile.up != is_other_way_up
        if shows_its_face:
            self._draw_face(painter, tile, (x, y), scale, squash)
        else:
            self._draw_back(painter, tile, (x, y), scale, squash)
        if self._book and min(scale, squash) > _FLAT_ENOUGH_FOR_MARKS:
            spread = size * _MARKS_SPREAD
            draw_marks(painter, self._tile_marks(tile), (x, y), size=spread)
            if shows_its_face:
                draw_marks(painter, self._resource_marks(tile), (x, y - size * _RESOURCE_MARKS_LIFT), size=spread)

    def loose_piece(self, painter: Painter, tile: Tile, at: Point, scale: float) -> None:
        """What a tile holds, on its way to a tile or from one."""
        x, y = at
        self.piece(painter, tile, (x, y - self.size * _PIECE_LIFT), self.size * PIECE_SIZE, scale=scale)

    def _tile_marks(self, tile: Tile) -> Marks:
        if self._book is None:
            return _NO_MARKS
        return marks_of(self._book, (TILE, self.board.terrain_refs[tile.terrain]), tile.own)

    def _resource_marks(self, tile: Tile) -> Marks:
        if self._book is None or tile.resource == NOTHING:
            return _NO_MARKS
        return marks_of(self._book, (RESOURCE, self.board.resource_refs[tile.resource]), tile.resource_own)

    def _emblem(self, painter: Painter, tile: Tile, size: float, pose: str = "") -> Sprite:
        terrain = self.board.terrains[tile.terrain]
        if self._book:
            pose = f"{pose} {self._tile_marks(tile).pose}".strip()
        return painter.sprite(terrain.art, self.size * size, pose=pose, tint=terrain.tint)

    def _draw_back(self, painter: Painter, tile: Tile, at: Point, scale: float, squash: float) -> None:
        x, y = at
        if self.see_through and tile.resource != NOTHING:
            self._draw_window(painter, tile, at, scale, squash)
            return
        painter.put(painter.sprite(self._backs[tile.terrain], self.size * BOX), x, y, scale, down=squash)
        is_special = self.board.terrains[tile.terrain].special
        emblem = self._emblem(painter, tile, _SPECIAL_EMBLEM_SIZE if is_special else _EMBLEM_SIZE)
        painter.put(emblem, x, y, scale, down=squash)

    def _draw_window(self, painter: Painter, tile: Tile, at: Point, scale: float, squash: float) -> None:
        x, y = at
        height = self.size * scale * squash
        picture = window(hexes=self.board.tiling.hexes, tint=self.board.terrains[tile.terrain].tint)
        painter.put(painter.sprite(picture, self.size * BOX), x, y, scale, down=squash)
        piece_at = (x, y - height * _WINDOW_PIECE_LIFT)
        self.piece(painter, tile, piece_at, self.size * _WINDOW_PIECE_SIZE, scale=scale, squash=squash)
        emblem = self._emblem(painter, tile, _WINDOW_EMBLEM_SIZE)
        painter.put(emblem, x, y + height * _WINDOW_EMBLEM_DROP, scale, down=squash)

    def _draw_face(self, painter: Painter, tile: Tile, at: Point, scale: float, squash: float) -> None:
        size = self.size
        x, y = at
        tint = self.board.terrains[tile.terrain].tint
        picture = face(hexes=self.board.tiling.hexes, tint=tint, inlay=self._inlays[tile.quality])
        painter.put(painter.sprite(picture, size * BOX), x, y, scale, down=squash)
        if tile.resource == NOTHING and not self.board.has_resources:
            painter.put(self._emblem(painter, tile, _EMBLEM_SIZE, pose="up"), x, y, scale, down=squash)
            return
        if tile.resource != NOTHING:
            piece_at = (x, y - size * _PIECE_LIFT * squash)
            self.piece(painter, tile, piece_at, size * PIECE_SIZE, scale=scale, squash=squash)
        emblem = self._emblem(painter, tile, _SMALL_EMBLEM_SIZE)
        painter.put(emblem, x, y + size * scale * squash * self._emblem_drop, scale, down=squash)


def _foot_of(edge: Sprite) -> Sprite:
    top = lerp(edge.bottom, edge.top, _FOOT_SHARE)
    return Sprite(edge.width, edge.height * _FOOT_SHARE, left=edge.left, top=top, right=edge.right, bottom=edge.bottom)
