"""Laying a recipe's pieces on a board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.core.grids import Cell
from engine.core.streams import Stream
from engine.games.monsters.generator.silhouettes import Silhouette, neighbours
from schemas.monsters_playtest import Scatter
from schemas.playtest import dialled


class Laid(NamedTuple):
    """The `pack:name` in each cell that has one, layer by layer."""

    kinds: dict[Cell, str]
    specials: dict[Cell, str]
    cells: dict[Cell, str]


def scatter(pieces: Sequence[Scatter], silhouette: Silhouette, *, layout: int, hardness: float) -> Laid:
    """No two pieces share a cell. With more hardness a sort of piece keeps its places, and takes further ones."""
    laid = Laid({}, {}, {})
    taken: set[Cell] = set()
    for number, piece in enumerate(pieces):
        free = [cell for cell in _band(piece, silhouette) if cell not in taken]
        count = round(dialled(piece.count, hardness))
        places = _places(free, silhouette, Stream.named(layout, f"pieces {number}"), count=count, clump=piece.clump)
        taken.update(places)
        for layer, ref in zip(laid, (piece.kind, piece.special, piece.cell), strict=True):
            if ref:
                layer.update(dict.fromkeys(places, ref))
    return laid


def drawing(silhouette: Silhouette, names: Mapping[Cell, str], *, blank: str) -> str | list[list[str]]:
    """A layer as a level writes it: in letters if every name is one, and otherwise as rows of names."""
    rows = [[names.get((row, column), blank) for column in range(silhouette.columns)] for row in range(silhouette.rows)]
    if all(len(name) == 1 for name in names.values()):
        return "".join("".join(row) + "\n" for row in rows)
    return rows


def _band(piece: Scatter, silhouette: Silhouette) -> list[Cell]:
    first, last = (round(share * (silhouette.rows - 1)) for share in sorted(piece.band))
    return [(row, column) for row, column in silhouette.cells if first <= row <= last]


def _places(free: list[Cell], silhouette: Silhouette, stream: Stream, *, count: int, clump: float) -> list[Cell]:
    """Each is followed by its mirror image. There are fewer if there is no room."""
    places: list[Cell] = []
    while free and len(places) < count:
        touching = {beside for place in places for beside in neighbours(place)}
        clumps = stream.fraction() < clump
        cell = stream.choice([cell for cell in free if (cell in touching) == clumps] or free)
        pair = [place for place in free if place in (cell, silhouette.mirrored(cell))]
        places += pair
        free = [place for place in free if place not in pair]
    return places[:count]
