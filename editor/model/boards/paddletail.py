"""Paddletail's boards: a level's tiles, and the pattern that a terrain turns."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import dist
from statistics import mode
from typing import Any, ClassVar

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, GridBoard, ResizableBoard, around, check_size
from editor.model.boards.reading import Reader
from editor.model.boards.reorienting import Reorientation, minus
from editor.model.subject import Subject
from engine.core.grids import Cell
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.tiling import Tiling
from schemas import paddletail
from schemas.base import fold
from schemas.paddletail import QUALITIES, UP

Offset = tuple[int, float]
"""Rows down, and tile widths across."""

TERRAINS = "terrains"
RESOURCES = "resources"
PATTERN = "pattern"

_HEX_TURN = 60
_HEX_PITCH = Tiling(1, 1, hexes=True).pitch
_, _HEX_HEIGHT = Tiling(1, 1, hexes=True).extent
_REACH = 3
"""How far from the middle tile a pattern is shown."""
_TILES = Reader[list[list[str]]](list[list[str]], 'rows of tiles, such as [["shrub limes", "rock"]]')
_PATTERN = Reader[tuple[Offset, ...]](paddletail.Pattern, "a list of offsets, such as [[0, 1], [1, 0.5]]")


@dataclass(frozen=True)
class Tile:
    """What a tile's text says. Its names may mean nothing."""

    terrain: str
    resource: str = ""
    quality: str = ""
    face_up: bool = False

    @classmethod
    @lru_cache(maxsize=1024)
    def read(cls, text: str) -> "Tile":
        """Reads the terrain, and then the other words in any order."""
        terrain, *words = text.lower().split() or [""]
        resource = next((word for word in words if word not in (*QUALITIES, UP)), "")
        quality = next((word for word in words if word in QUALITIES), "")
        return cls(terrain, resource, quality, face_up=UP in words)

    def __str__(self) -> str:
        words = [self.terrain, self.resource, self.quality if self.resource else "", UP if self.face_up else ""]
        return " ".join(word for word in words if word)


class TiledBoard(GridBoard):
    """A board of hexes or squares."""

    hexes = True

    @property
    def turn_degrees(self) -> float:
        return _HEX_TURN if self.hexes else super().turn_degrees

    def extent(self) -> Point:
        width, height = Tiling(*self.size, hexes=self.hexes).extent
        return width * CELL, height * CELL

    def middle(self, cell: Cell) -> Point:
        row, column = cell
        if not self.hexes:
            return super().middle(cell)
        return (column + 0.5 + row % 2 / 2) * CELL, (_HEX_HEIGHT / 2 + row * _HEX_PITCH) * CELL

    def nearest_cell(self, at: Point) -> Cell:
        if not self.hexes:
            return super().nearest_cell(at)
        x, y = at
        guess = int(y / CELL // _HEX_PITCH), int(x // CELL)
        return min(around(guess), key=lambda cell: dist(self.middle(cell), at))

    def neighbours(self, cell: Cell) -> list[Cell]:
        if not self.hexes:
            return super().neighbours(cell)
        row, column = cell
        left = column - 1 + row % 2
        above_and_below = [(other, place) for other in (row - 1, row + 1) for place in (left, left + 1)]
        return [(row, column - 1), (row, column + 1), *above_and_below]

    def steps_between(self, first: Cell, last: Cell) -> int:
        """On hexes, a step to another row also goes half a tile across."""
        if not self.hexes:
            return super().steps_between(first, last)
        across, down = minus(self.middle(last), self.middle(first))
        rows = abs(down) / CELL / _HEX_PITCH
        return round(max(rows, abs(across) / CELL + rows / 2))

    def mirror_point(self) -> Point:
        _, columns = self.size
        _, y = super().mirror_point()
        return columns * CELL / 2, y

    def mirror_of(self, cell: Cell, how: Reorientation) -> Cell:
        """The rows of hexes that are set in by half a tile are mirrored about the same line as the others."""
        row, column = super().mirror_of(cell, how)
        is_set_in = self.hexes and row % 2 == 1 and how is Reorientation.MIRROR_ACROSS
        return (row, column - 1) if is_set_in else (row, column)


class PaddletailBoard(TiledBoard, ResizableBoard):
    """A random board shows its first deal, and painting on it makes that the level's own."""

    layers: ClassVar = {TERRAINS: "Terrains", RESOURCES: "Resources"}

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.hexes = fold(str(self.draft.get("shape"))) != "square"
        rows = self._first_rows()
        check_size(len(rows), min(map(len, rows), default=0), "each row of tiles")
        width = max(map(len, rows))
        check_size(len(rows), width, "the board")
        self._texts = [row + row[-1:] * (width - len(row)) for row in rows]
        self._usual_terrain = mode(Tile.read(text).terrain for row in rows for text in row)

    def _first_rows(self) -> list[list[str]]:
        if self.is_drawn:
            return _TILES.read(self.draft["tiles"], "tiles")
        if level := self.subject.level:
            game = Paddletail(level)
            dealt = game.describe(game.laid(level.spec.seed or 0))
            return [list(row) for row in dealt["tiles"]]
        rows, columns = self.random_size()
        return [[next(iter(self.subject.names("terrain")), "")] * columns] * rows

    @property
    def size(self) -> tuple[int, int]:
        return len(self._texts), len(self._texts[0])

    @property
    def is_drawn(self) -> bool:
        """Whether the level has tiles of its own."""
        return "tiles" in self.draft

    def tile_in(self, cell: Cell) -> Tile:
        """A cell's tile."""
        row, column = cell
        return Tile.read(self._texts[row][column])

    def content(self, cell: Cell, layer: str) -> Any:
        tile = self.tile_in(cell)
        if layer == TERRAINS:
            return tile.terrain, tile.face_up
        return (tile.resource, tile.quality) if tile.resource else None

    def set_content(self, cell: Cell, layer: str, content: Any) -> None:
        """No cell is without a terrain, so one that is emptied gets the board's commonest."""
        tile = self.tile_in(cell)
        if layer == TERRAINS:
            terrain, face_up = content or (self._usual_terrain, False)
            self.put(cell, replace(tile, terrain=terrain, face_up=face_up))
        else:
            resource, quality = content or ("", "")
            self.put(cell, replace(tile, resource=resource, quality=quality))

    def joined_to(self, cell: Cell) -> list[Cell]:
        """The later neighbours that will be in one block with a cell's tile."""
        terrain = self._terrain_in(cell)
        if terrain is None or not terrain.joins:
            return []
        beside = filter(self.holds, self.neighbours(cell))
        return [other for other in beside if other > cell and self._terrain_in(other) is terrain]

    def _terrain_in(self, cell: Cell) -> paddletail.Terrain | None:
        return self.subject.lookup(paddletail.Terrain, self.tile_in(cell).terrain)

    def put(self, cell: Cell, tile: Tile) -> None:
        """Replaces a cell's tile. A terrain that holds nothing loses its resource."""
        terrain = self.subject.lookup(paddletail.Terrain, tile.terrain)
        if terrain and not terrain.holds:
            tile = replace(tile, resource="")
        row, column = cell
        self._texts[row][column] = str(tile)
        self.painted = True

    def store_cells(self) -> None:
        self.draft["tiles"] = self._texts

    def resize(self, rows: int, columns: int) -> None:
        if not self.is_drawn and not self.painted:
            self.draft.update(rows=rows, cols=columns)
            return
        kept = (self._texts + self._texts[-1:] * rows)[:rows]
        self._texts = [(row + row[-1:] * columns)[:columns] for row in kept]
        self.painted = True

    def toggle_shape(self) -> None:
        """Makes hexes squares, or squares hexes."""
        self.draft["shape"] = "square" if self.hexes else "hex"

    def forget_drawing(self) -> None:
        """Has a board dealt each time."""
        del self.draft["tiles"]


class PatternBoard(TiledBoard):
    """The tiles round one of a terrain. Those that a click on it turns are lit."""

    layers: ClassVar = {PATTERN: "Pattern"}
    centre: Cell = (_REACH, _REACH)

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.lit: set[Cell] = set()
        self._out_of_sight: list[Offset] = []
        for offset in _PATTERN.read(self.draft.get("turns", []), "turns"):
            self._light(offset)

    @property
    def size(self) -> tuple[int, int]:
        return 2 * _REACH + 1, 2 * _REACH + 1

    def content(self, cell: Cell, layer: str) -> bool | None:
        return True if cell in self.lit else None

    def set_content(self, cell: Cell, layer: str, content: Any) -> None:
        if content != self.content(cell, layer):
            self.toggle(cell)

    def toggle(self, cell: Cell) -> None:
        """Adds a tile to the pattern, or takes it out. The middle one always turns."""
        if cell != self.centre:
            self.lit ^= {cell}
            self.painted = True

    def store_cells(self) -> None:
        offsets = [*map(self._offset_of, sorted(self.lit)), *self._out_of_sight]
        self.draft["turns"] = [[down, int(across) if across.is_integer() else across] for down, across in offsets]

    def _light(self, offset: Offset) -> None:
        """An offset that falls between two tiles means both. What lies off the board is kept."""
        down, across = offset
        shown = {self._offset_of(cell): cell for cell in self.cells()}
        falls_between = (2 * across + down) % 2 == 1
        meant = [(down, across - 0.5), (down, across + 0.5)] if falls_between else [offset]
        unseen = [exact for exact in meant if exact not in shown]
        self._out_of_sight += [offset] if unseen == meant else unseen
        self.lit |= {shown[exact] for exact in meant if exact in shown} - {self.centre}

    def _offset_of(self, cell: Cell) -> Offset:
        row, column = cell
        row_shift = (row % 2 - _REACH % 2) / 2
        return row - _REACH, column - _REACH + row_shift
