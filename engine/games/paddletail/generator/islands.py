"""Drafting an island: its coast, its terrain, what it holds, and its grades."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.jobs import Work
from engine.core.parts import Definitions, Order
from engine.core.streams import Stream
from engine.games.paddletail.generator.coast import land_of
from engine.games.paddletail.generator.patches import terrains_of
from engine.games.paddletail.generator.stocking import holdings_of, resources_of, shares_of
from engine.games.paddletail.rules.tiling import Tiling
from engine.playtest.generating import Keys, RecipeGenerator
from schemas.paddletail import Resource, Terrain
from schemas.paddletail_playtest import Recipe
from schemas.playtest import dialled

_BASKET_STEP = 5
_ANY_POINTS = 0
_ANY_CLICKS = 999
"""A draft's first grade is for any win, so that it adds no strain, and the suggested one changes no rating."""


class IslandGenerator(RecipeGenerator[Recipe]):
    """One layout is one coast. Hardness gives it more kinds, a larger basket, and barer land."""

    recipe_type = Recipe
    kind_types = ("resource",)

    def with_kinds(self, recipe: Recipe, kinds: Mapping[str, list[str]]) -> Recipe:
        if not (resources := kinds["resource"]):
            return recipe
        return recipe.model_copy(update={"resources": tuple(resources), "kinds": (len(resources), len(resources))})

    def draft(
        self, content: Definitions, recipe: Recipe, order: Order, *, layout: int, hardness: float
    ) -> Work[object, Keys | None]:
        yield None
        resources = resources_of(recipe, layout=layout, hardness=hardness)
        known = content.every(self.entry.name, Resource)
        sets = {ref: known[ref].set for ref in resources}
        basket = _basket_of(recipe, hardness)
        keys: dict[str, Any] = {"theme": self.short(Stream.named(layout, "theme").choice(recipe.themes))}
        if recipe.guide:
            keys["guide"] = self.short(recipe.guide)
        if recipe.shape != "hex":
            keys["shape"] = recipe.shape
        if recipe.scoring != "points":
            keys["scoring"] = recipe.scoring
        keys |= {"bottomless": True} if recipe.bottomless else {"basket": basket}
        keys["grades"] = _grades_of(recipe, [known[ref] for ref in resources], basket=basket, hardness=hardness)
        keys["terrains"] = {self.short(ref): _tidy(weight) for ref, weight in recipe.terrains.items()}
        keys["resources"] = sorted(map(self.short, resources))
        keys["rares"] = [self.short(ref) for ref in recipe.rares]
        keys |= {key: share for key, share in shares_of(recipe, hardness).items() if share}
        keys["tiles"] = self._tiles(content, recipe, sets, layout=layout, hardness=hardness)
        return keys

    def _tiles(
        self, content: Definitions, recipe: Recipe, sets: dict[str, int], *, layout: int, hardness: float
    ) -> list[list[str]]:
        tiling = Tiling(recipe.rows, recipe.cols, hexes=recipe.shape == "hex")
        land = land_of(recipe, tiling, Stream.named(layout, "coast"))
        refs = terrains_of(recipe, tiling, land, layout=layout, hardness=hardness)
        known = content.every(self.entry.name, Terrain)
        terrains = {cell: known[ref] for cell, ref in refs.items()}
        holdings = holdings_of(recipe, terrains, sets, layout=layout, hardness=hardness)

        def text_of(cell: int) -> str:
            words = [refs.get(cell, recipe.sea), *holdings.get(cell, ())]
            return " ".join(map(self.short, words))

        return [[text_of(tiling.cell_at(row, column)) for column in range(recipe.cols)] for row in range(recipe.rows)]


def _basket_of(recipe: Recipe, hardness: float) -> int:
    pieces = dialled(recipe.basket, hardness)
    return _BASKET_STEP * round(pieces / _BASKET_STEP) or round(pieces)


def _grades_of(recipe: Recipe, resources: Sequence[Resource], *, basket: int, hardness: float) -> list[int]:
    """A guess from the recipe's pace. `generate` puts the bots' suggestions in its place."""
    clicks_a_piece = dialled(recipe.pace, hardness)
    factors = sorted(recipe.grades)
    if recipe.scoring != "points":
        limits = [max(1, round(basket * clicks_a_piece / factor)) for factor in factors]
        return [max(_ANY_CLICKS, *limits), *limits]
    mean_value = sum(resource.value for resource in resources) / len(resources)
    return [_ANY_POINTS, *(max(1, round(factor * mean_value / clicks_a_piece)) for factor in factors)]


def _tidy(weight: float) -> float:
    """A whole weight is written with no point."""
    return int(weight) if weight == int(weight) else weight
