"""Paddletail's tools: pencils for terrains, resources and their states, and for a terrain's pattern."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.model.boards.paddletail import PaddletailBoard, PatternBoard, Tile
from editor.model.subject import Subject
from editor.tools.pencil import Pencil
from editor.tools.tool import Tool
from engine.core.grids import Cell
from schemas import paddletail


class TilePencil(Pencil[PaddletailBoard]):
    """Changes one thing about a tile. The right button empties it."""

    @abstractmethod
    def changed(self, tile: Tile) -> Tile:
        """What a tile becomes."""

    def draw(self, board: PaddletailBoard, cell: Cell) -> None:
        board.put(cell, self.changed(board.tile_in(cell)))

    def erase(self, board: PaddletailBoard, cell: Cell) -> None:
        board.put(cell, replace(board.tile_in(cell), resource=""))


@dataclass(frozen=True, kw_only=True)
class TerrainPencil(TilePencil):
    """Paints one terrain."""

    name: str

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, terrain=self.name)


@dataclass(frozen=True, kw_only=True)
class ResourcePencil(TilePencil):
    """Paints one resource."""

    name: str

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, resource=self.name)


class FlipPencil(TilePencil):
    """Turns tiles over."""

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, face_up=not tile.face_up)


@dataclass(frozen=True, kw_only=True)
class QualityPencil(TilePencil):
    """Gives a piece a quality, or takes that away."""

    quality: str

    def changed(self, tile: Tile) -> Tile:
        return replace(tile, quality="" if tile.quality == self.quality else self.quality)


class PatternPencil(Pencil[PatternBoard]):
    """Lights the tiles that a terrain turns, or puts them out."""

    def draw(self, board: PatternBoard, cell: Cell) -> None:
        board.toggle(cell)


PATTERN_PENCIL = PatternPencil(id="pattern", help="")


def _help(title: str) -> str:
    return f"Paint {title.lower()}. Right-click empties a tile."


def paddletail_tools(subject: Subject) -> Iterator[Tool[PaddletailBoard]]:
    """The palette of a level."""
    for name in subject.names("terrain"):
        if terrain := subject.lookup(paddletail.Terrain, name):
            yield TerrainPencil(
                id=f"terrain {name}", help=_help(terrain.title), art=terrain.art, tint=terrain.tint, name=name
            )
    for name in subject.names("resource"):
        if resource := subject.lookup(paddletail.Resource, name):
            yield ResourcePencil(
                id=f"resource {name}", help=_help(resource.title), art=resource.art, tint=resource.tint, name=name
            )
    yield FlipPencil(id="up", label="Up", help="Turn tiles face up, or down again.")
    for quality in filter(None, paddletail.QUALITIES):
        yield QualityPencil(
            id=f"quality {quality}",
            label=quality.title(),
            help=f"Make pieces {quality}, or sound again.",
            quality=quality,
        )
