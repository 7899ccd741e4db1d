"""Paddletail's palettes: brushes for terrains, resources and their states, and for a terrain's pattern."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.model.boards.paddletail import PATTERN, RESOURCES, TERRAINS, PaddletailBoard, PatternBoard, Tile
from editor.model.subject import Subject
from editor.tools.brush import Brush
from editor.tools.cell_brush import CellBrush
from engine.core.grids import Cell
from schemas import paddletail


class TileBrush(CellBrush[PaddletailBoard]):
    """Changes one thing about a tile. The right button empties it."""

    @abstractmethod
    def changed(self, tile: Tile) -> Tile:
        """What a tile becomes."""

    def draw(self, board: PaddletailBoard, cell: Cell) -> None:
        board.put(cell, self.changed(board.tile_in(cell)))

    def erase(self, board: PaddletailBoard, cell: Cell) -> None:
        board.put(cell, replace(board.tile_in(cell), resource=""))


@dataclass(frozen=True, kw_only=True)
class TerrainBrush(TileBrush):
    """Paints one terrain."""

    name: str

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, terrain=self.name)

    def is_in(self, board: PaddletailBoard, cell: Cell) -> bool:
        return board.tile_in(cell).terrain == self.name


@dataclass(frozen=True, kw_only=True)
class ResourceBrush(TileBrush):
    """Paints one resource."""

    name: str

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, resource=self.name)

    def is_in(self, board: PaddletailBoard, cell: Cell) -> bool:
        return board.tile_in(cell).resource == self.name


class FlipBrush(TileBrush):
    """Turns tiles over."""

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, face_up=not tile.face_up)


@dataclass(frozen=True, kw_only=True)
class QualityBrush(TileBrush):
    """Gives a piece a quality, or takes that away."""

    quality: str

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, quality="" if tile.quality == self.quality else self.quality)


class PatternBrush(CellBrush[PatternBoard]):
    """Lights the tiles that a terrain turns, or puts them out."""

    def draw(self, board: PatternBoard, cell: Cell) -> None:
        board.toggle(cell)


PATTERN_BRUSH = PatternBrush(
    id="pattern", layer=PATTERN, label="Turned", help="Click a tile to light it, or put it out."
)


def paddletail_brushes(subject: Subject) -> Iterator[Brush[PaddletailBoard]]:
    """The palette of a level."""
    for name in subject.names("terrain"):
        if terrain := subject.lookup(paddletail.Terrain, name):
            yield _kind_brush(TerrainBrush, terrain, name=name, type_name="terrain", layer=TERRAINS)
    for name in subject.names("resource"):
        if resource := subject.lookup(paddletail.Resource, name):
            yield _kind_brush(ResourceBrush, resource, name=name, type_name="resource", layer=RESOURCES)
    yield FlipBrush(id="up", layer=TERRAINS, label="Face up", help="Turn tiles face up, or down again.")
    for quality in filter(None, paddletail.QUALITIES):
        words = f"Make pieces {quality}, or sound again."
        yield QualityBrush(id=f"quality {quality}", layer=RESOURCES, label=quality.title(), help=words, quality=quality)


def _kind_brush(
    brush: type[TerrainBrush | ResourceBrush],
    kind: paddletail.Terrain | paddletail.Resource,
    *,
    name: str,
    type_name: str,
    layer: str,
) -> TileBrush:
    return brush(
        id=f"{type_name} {name}",
        layer=layer,
        heading=PaddletailBoard.layers[layer],
        label=kind.title,
        help=f"{kind.title}. {kind.about} Right-click empties a tile.",
        art=kind.art,
        tint=kind.tint,
        name=name,
    )
