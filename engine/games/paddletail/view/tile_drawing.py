"""Drawing tiles, which turn over like thick coins, and the pieces on them."""

from math import cos, pi, sin

from engine.art.palette import BLACK, WHITE, mix, rgb
from engine.games.paddletail.rules.board import Island
from engine.games.paddletail.rules.state import NOTHING, Tile
from engine.games.paddletail.view.tile_pictures import BOX, blank, face
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from schemas import paddletail

_THICKNESS = 0.09
_STAINS = (WHITE, (0.78, 0.6, 0.4), (0.52, 0.64, 0.54))


class Coins:
    """A board's tiles at one size."""

    def __init__(self, island: Island, theme: paddletail.Theme, room: Rect, largest: int) -> None:
        self.island, self.theme, self.room = island, theme, room
        width, height = island.tiling.extent
        self.size = max(2, int(min(largest, room.width / width, room.height / height)))
        self.hexes = island.tiling.hexes
        self._edges = [mix(rgb(terrain.tint), BLACK, 0.5) for terrain in island.terrains]

    def middle(self, row: int, column: int) -> Point:
        """Where a tile lies on the stage."""
        x, y = self.island.tiling.middle(row, column)
        return self.room.x + x * self.size, self.room.y + y * self.size

    def piece(
        self,
        painter: Painter,
        tile: Tile,
        at: Point,
        size: float,
        scale: float = 1.0,
        angle: float = 0.0,
        down: float = 1.0,
    ) -> None:
        """What a tile holds."""
        resource = self.island.resources[tile.resource]
        painter.put(
            painter.sprite(resource.art, size, 0, "", resource.tint),
            *at,
            scale,
            angle,
            1,
            _STAINS[tile.quality],
            1,
            down,
        )
        if tile.quality:
            mark = (self.theme.spoiled, self.theme.rotten)[tile.quality - 1]
            painter.put(painter.sprite(mark, size), *at, scale, angle, down=down)

    def tile(self, painter: Painter, tile: Tile, at: Point, turns: float = 0.0, scale: float = 1.0) -> None:
        """A tile that has turned this many half turns from how it lay."""
        size, terrain, (x, y) = self.size, self.island.terrains[tile.terrain], at
        angle = pi * (turns - round(turns))
        up, down, tilt = tile.up != bool(round(turns) % 2), cos(angle), sin(angle)
        scale *= 1 + 0.14 * abs(tilt)
        edge, depth = painter.sprite(blank(self.hexes), size * BOX), size * scale * (_THICKNESS * down + 0.2 * tilt)
        for layer in (1, 0.75, 0.5, 0.25) if tilt else () if terrain.fixed else (1,):
            painter.put(
                edge,
                x,
                y + depth * layer - size * 0.1 * tilt,
                scale,
                0,
                1,
                self._edges[tile.terrain],
                1,
                max(0.1, down),
            )
        y += size * (_THICKNESS * terrain.fixed - 0.1 * tilt)
        painter.put(
            painter.sprite(face(self.hexes, terrain.tint, self.theme.face * up), size * BOX), x, y, scale, down=down
        )
        if up and tile.resource != NOTHING:
            self.piece(painter, tile, (x, y - size * 0.04 * down), size * 0.66, scale, 0, down)
        emblem = painter.sprite(terrain.art, size * (0.34 if up else 0.72), 0, "", terrain.tint)
        painter.put(emblem, x, y + size * scale * down * (0.37 if self.hexes else 0.31) * up, scale, down=down)
