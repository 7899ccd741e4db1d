"""Paddletail's boards: a level's tiles, and the pattern that a terrain turns."""

from dataclasses import dataclass, replace
from functools import cached_property

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, GridBoard, ResizableBoard, check_size
from editor.model.boards.reading import Reader
from editor.model.subject import Subject
from engine.core.grids import Cell
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.tiling import Tiling
from schemas import paddletail
from schemas.base import fold
from schemas.paddletail import QUALITIES, UP

Offset = tuple[int, float]
"""Rows down, and tile widths across."""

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

    def extent(self) -> Point:
        width, height = Tiling(*self.size, hexes=self.hexes).extent
        return width * CELL, height * CELL

    def middle(self, cell: Cell) -> Point:
        x, y = Tiling(*self.size, hexes=self.hexes).middle(*cell)
        width, height = self.extent()
        return x * CELL + width / 2, y * CELL + height / 2


class PaddletailBoard(TiledBoard, ResizableBoard):
    """A random board shows its first deal, and painting on it makes that the level's own."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.hexes = fold(str(self.draft.get("shape"))) != "square"
        rows = self._first_rows()
        check_size(len(rows), min(map(len, rows), default=0), "each row of tiles")
        width = max(map(len, rows))
        check_size(len(rows), width, "the board")
        self._texts = [row + row[-1:] * (width - len(row)) for row in rows]

    def _first_rows(self) -> list[list[str]]:
        if self.is_drawn:
            return _TILES.read(self.draft["tiles"], "tiles")
        if level := self.subject.level:
            game = Paddletail(level)
            dealt = game.describe(game.laid(level.spec.seed or 0))
            return [list(row) for row in dealt["tiles"]]
        rows, columns = self.random_size()
        return [[self._first_terrain] * columns] * rows

    @cached_property
    def _first_terrain(self) -> str:
        return next(iter(self.subject.names("terrain")), "")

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

    def joined_to(self, cell: Cell) -> list[Cell]:
        """The later neighbours that will be in one block with a cell's tile."""
        terrain = self._terrain_in(cell)
        if terrain is None or not terrain.joins:
            return []
        beside = Tiling(*self.size, hexes=self.hexes).geometry.beside(cell)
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
        if not self.is_drawn:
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
