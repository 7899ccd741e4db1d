"""What an island's tiles hold."""

from collections.abc import Mapping
from itertools import cycle

from engine.core.streams import Stream
from schemas.paddletail import Terrain
from schemas.paddletail_playtest import Recipe
from schemas.playtest import dialled

_SHARE_DIGITS = 2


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
    recipe: Recipe, terrains: Mapping[int, Terrain], *, layout: int, hardness: float
) -> dict[int, list[str]]:
    """For each cell that holds something, its resource and any quality. Each resource gets an even share."""
    stream = Stream.named(layout, "holdings")
    shares = shares_of(recipe, hardness)
    cells = [
        cell
        for cell in stream.shuffled(sorted(terrains))
        if stream.fraction() < _chance_of_holding(terrains[cell], empty=shares["empty"])
    ]
    finds = [resource for resource, dial in recipe.finds.items() for _ in range(round(dialled(dial, hardness)))]
    holdings = {cell: [resource] for cell, resource in zip(cells, finds, strict=False)}
    resources = resources_of(recipe, layout=layout, hardness=hardness)
    for cell, resource in zip(cells[len(finds) :], cycle(resources)):
        holdings[cell] = [resource]
        luck = stream.fraction()
        if luck < shares["rotten"]:
            holdings[cell].append("rotten")
        elif luck < shares["rotten"] + shares["spoiled"]:
            holdings[cell].append("spoiled")
    return holdings


def _chance_of_holding(terrain: Terrain, *, empty: float) -> float:
    if terrain.fixed:
        return 0.0
    return terrain.holds * (1 - empty) if terrain.clickable else terrain.holds
