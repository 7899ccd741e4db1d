"""Paddletail's margins: the score, the two legends and the basket."""

from collections import Counter
from collections.abc import Sequence
from math import sin

from engine.art.palette import ACCENT, GOOD, INK, MUTED, RAISED, TEXT, rgb
from engine.games.paddletail.rules.state import NOTHING, Tile
from engine.games.paddletail.rules.tiling import Tiling
from engine.games.paddletail.view.tile_drawing import Coins
from engine.games.paddletail.view.tile_pictures import blank
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, rounded, slab, text
from schemas import paddletail

BASKET = Rect(1034, 512, 220, 200)
_SETS = Rect(1018, 68, 250, 436)


class Hud:
    """What stands still is painted once, into the backdrop."""

    def __init__(self, coins: Coins) -> None:
        self.coins, self.island = coins, coins.island
        island, written = coins.island, coins.island.written + coins.island.drops
        self.terrains = sorted(
            {*island.edge_odds, *(tile.terrain for tile in written)}, key=lambda kind: not island.turning[kind]
        )
        held = {*island.resource_odds, *island.rare_odds, *(tile.resource for tile in written)} - {NOTHING}
        self.resources = sorted(held, key=lambda kind: -island.resources[kind].value)[:24]
        self.pitch = int(min(46, (_SETS.height - 44) / len(self.resources)))

    def paint(self, painter: Painter) -> None:
        """The legends."""
        top, bottom = 242, 650 if self.island.spec.players > 1 else 708
        pitch = int(min(56, (bottom - top - 42) / len(self.terrains)))
        slab(painter, Rect(12, top, 250, 42 + pitch * len(self.terrains)), radius=14)
        text(painter, "What a click turns", 28, top + 21, 16, MUTED, "bold", "left")
        for place, kind in enumerate(self.terrains):
            terrain, y = self.island.terrains[kind], top + 34 + pitch * (place + 0.5)
            self.coins.tile(painter, Tile(kind), (46, y - 1), scale=0.76 * pitch / self.coins.size)
            text(painter, terrain.title, 76, y, 16, TEXT, "bold", "left", 92)
            if self.island.turning[kind]:
                self._pattern(painter, terrain, 214, y, pitch)
            else:
                note = "clears its row" if terrain.clickable else "stays put" if terrain.fixed else "no click"
                text(painter, note, 250, y, 14, MUTED, align="right")
        slab(painter, _SETS._replace(height=44 + self.pitch * len(self.resources)), radius=14)
        text(painter, "Sets showing", _SETS.left + 16, _SETS.top + 21, 16, MUTED, "bold", "left")
        text(painter, "Each", _SETS.right - 14, _SETS.top + 21, 16, MUTED, "bold", "right")
        for place, kind in enumerate(self.resources):
            self.coins.piece(painter, Tile(0, kind), (_SETS.left + 32, self._y(place)), self.pitch - 4)
            figures(
                painter, str(self.island.resources[kind].value), _SETS.right - 16, self._y(place), 16, ACCENT, "right"
            )

    def draw_sets(self, painter: Painter, tiles: Sequence[Tile | None]) -> None:
        """How many of each set show now."""
        showing = Counter(tile.resource for tile in tiles if tile and tile.up)
        dot = painter.sprite("@dot", 12)
        for place, kind in enumerate(self.resources):
            size, count, y = self.island.sets[kind], showing[kind], self._y(place)
            colour = GOOD if count >= size - 1 else rgb(self.island.resources[kind].tint)
            if size > 8:
                gauge(painter, Rect(_SETS.left + 58, y - 5, 100, 10), count / size, colour)
            for pip in range(size if size <= 8 else 0):
                painter.put(dot, _SETS.left + 64 + 13 * pip, y, colour=colour if pip < count else RAISED)
            text(painter, f"{count}/{size}", _SETS.right - 48, y, 15, TEXT, "bold", "right")

    def draw_basket(self, painter: Painter, pieces: Sequence[Tile], bump: float, pose: str) -> None:
        """The basket, heaped as high as it is full."""
        theme, size = self.coins.theme, self.island.spec.basket
        back, front = (painter.sprite(art, BASKET.width, BASKET.height) for art in theme.basket)
        painter.put(back, BASKET.x, BASKET.y, 1 + 0.04 * bump)
        for place in range(min(34, -(-len(pieces) * 30 // size))):
            row, column = divmod(place, 5)
            x, y = BASKET.x + (column - 2) * (23 + 1.3 * row) + 5 * sin(7 * place), BASKET.top + 160 - 22 * row
            self.coins.piece(painter, pieces[min(len(pieces) - 1, place * size // 30)], (x, y), 40, 1, sin(3 * place))
        painter.put(front, BASKET.x, BASKET.y, 1 + 0.04 * bump)
        rounded(painter, Rect.around(BASKET.right - 36, BASKET.bottom - 16, 88, 32), INK, 14, 0.9)
        figures(painter, f"{len(pieces)}/{size}", BASKET.right - 36, BASKET.bottom - 16, 22)
        painter.put(painter.sprite(theme.mascot, 104, pose=pose), BASKET.left - 22, BASKET.bottom - 50 - 8 * bump)

    def _y(self, place: int) -> float:
        return _SETS.top + 36 + self.pitch * (place + 0.5)

    def _pattern(self, painter: Painter, terrain: paddletail.Terrain, x: float, y: float, pitch: float) -> None:
        chance = [offset for way in terrain.turns_one_of for offset in way]
        reach = int(max((max(abs(down), abs(across) + 0.5) for down, across in (*terrain.turns, *chance)), default=1))
        side = 2 * max(1, reach) + 1
        tiling = Tiling(side + 2, side + 2, self.coins.hexes)
        centre = (side + 2) ** 2 // 2
        size, origin = 0.92 * pitch / side, tiling.middle(*divmod(centre, side + 2))
        sure, maybe = tiling.reached(centre, terrain.turns), tiling.reached(centre, chance)
        for cell in {*sure, *maybe, *tiling.reached(centre, ((-1, 0), (1, 0), (0, -1), (0, 1)))}:
            across, down = tiling.middle(*divmod(cell, side + 2))
            colour = TEXT if cell == centre else ACCENT if cell in sure or cell in maybe else RAISED
            at = x + (across - origin[0]) * size, y + (down - origin[1]) * size
            painter.put(
                painter.sprite(blank(tiling.hexes), size * 1.15),
                *at,
                alpha=0.55 if cell in maybe and cell not in sure else 1,
                colour=colour,
            )
        if chance:
            text(painter, "?", x + 34, y, 18, ACCENT, "title")
