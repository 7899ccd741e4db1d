"""What an island's tiles hold."""

from collections.abc import Iterator, Mapping
from itertools import cycle

from engine.core.streams import Stream
from schemas.paddletail import Terrain
from schemas.paddletail_playtest import Recipe
from schemas.playtest import dialled

_SHARE_DIGITS = 2
_WHOLE_SETS = 2


def resources_of(recipe: Recipe, *, layout: int, hardness: float) -> list[str]:
    """The island's own resources. A harder one has the same, and more."""
    stream = Stream.named(layout, "resources")
    drawn = stream.shuffled(list(dict.fromkeys(recipe.resources)))
    return drawn[: round(dialled(recipe.kinds, hardness))]


def shares_of(recipe: Recipe, hardness: float) -> dict[str, float]:
    """The level's keys `empty`, `spoiled` and `rotten`."""
    dials = {"empty": recipe.empty, "spoiled": recipe.spoiled, "rotten": recipe.rotten}
    return {key: round(dialled(dial, hardness), _SHARE_DIGITS) for key, dial in dials.items()}


def holdings_of(
    recipe: Recipe, terrains: Mapping[int, Terrain], sets: Mapping[str, int], *, layout: int, hardness: float
) -> dict[int, list[str]]:
    """For each cell that holds something, its resource and any quality. `sets` has each resource's set size."""
    stream = Stream.named(layout, "holdings")
    shares = shares_of(recipe, hardness)
    cells = [
        cell
        for cell in stream.shuffled(sorted(terrains))
        if stream.fraction() < _chance_of_holding(terrains[cell], empty=shares["empty"])
    ]
    finds = [resource for resource, dial in recipe.finds.items() for _ in range(round(dialled(dial, hardness)))]
    holdings = {cell: [resource] for cell, resource in zip(cells, finds, strict=False)}
    for cell, resource in zip(cells[len(finds) :], _stock(sets), strict=False):
        holdings[cell] = [resource]
        luck = stream.fraction()
        if luck < shares["rotten"]:
            holdings[cell].append("rotten")
        elif luck < shares["rotten"] + shares["spoiled"]:
            holdings[cell].append("spoiled")
    return holdings


def _stock(sets: Mapping[str, int]) -> Iterator[str]:
    """A few whole sets, so that no island is dealt again at its first click; and then each resource in turn."""
    resources = list(sets)
    for resource in resources[:_WHOLE_SETS]:
        yield from [resource] * sets[resource]
    yield from resources[_WHOLE_SETS:] * min(sets.values())
    yield from cycle(resources)


def _chance_of_holding(terrain: Terrain, *, empty: float) -> float:
    if terrain.fixed:
        return 0.0
    return terrain.holds * (1 - empty) if terrain.clickable else terrain.holds
