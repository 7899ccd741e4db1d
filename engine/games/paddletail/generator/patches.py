"""The terrain of an island's cells: beaches along the coast, single pieces inland, and patches over the rest."""

from engine.core.streams import Stream
from engine.games.paddletail.generator.coast import is_coastal
from engine.games.paddletail.rules.tiling import Tiling
from schemas.paddletail_playtest import Recipe
from schemas.playtest import dialled

_BEACHES = 2


def terrains_of(recipe: Recipe, tiling: Tiling, land: list[int], *, layout: int, hardness: float) -> dict[int, str]:
    """The terrain of each cell of land. Each step has its own stream, so hardness changes only what it must."""
    coast = [cell for cell in land if is_coastal(cell, land, tiling)]
    beach_size = round(len(coast) * dialled(recipe.beaches, hardness))
    along_the_coast = _nearest_first(coast, tiling, Stream.named(layout, "beaches"))
    placed = dict.fromkeys(along_the_coast[:beach_size], recipe.shore)

    pieces = [terrain for terrain, dial in recipe.pieces.items() for _ in range(round(dialled(dial, hardness)))]
    spots = Stream.named(layout, "pieces").shuffled(land)
    spots.sort(key=lambda cell: (cell + tiling.columns not in land, cell in coast))  # Inland, with room to fall.
    placed.update(zip(spots, pieces, strict=False))

    rest = [cell for cell in land if cell not in placed]
    return placed | _patches(recipe, tiling, rest, Stream.named(layout, "patches"))


def _nearest_first(coast: list[int], tiling: Tiling, stream: Stream) -> list[int]:
    """The coast, from a few spots outwards."""
    spots = [tiling.place(cell) for cell in stream.shuffled(coast)[:_BEACHES]]
    steps_between = tiling.geometry.steps_between
    return sorted(coast, key=lambda cell: min(steps_between(spot, tiling.place(cell)) for spot in spots))


def _patches(recipe: Recipe, tiling: Tiling, cells: list[int], stream: Stream) -> dict[int, str]:
    """Each patch is of the terrain that is furthest short of its share, so every one turns up."""
    weights = recipe.terrains
    covered = dict.fromkeys(stream.shuffled(list(weights)), 0)
    laid: dict[int, str] = {}
    bare = dict.fromkeys(stream.shuffled(cells))
    while bare:
        terrain = min(covered, key=lambda terrain: covered[terrain] / weights[terrain])
        patch = [next(iter(bare))]
        for cell in patch:
            del bare[cell]
            beside = [other for _, other in tiling.neighbours(cell) if other in bare and other not in patch]
            patch += stream.shuffled(beside)[: recipe.patch - len(patch)]
        covered[terrain] += len(patch)
        laid.update(dict.fromkeys(patch, terrain))
    return laid
