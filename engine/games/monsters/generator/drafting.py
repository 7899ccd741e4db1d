"""Drafting a level from a recipe: its shape, its kinds, its goal and its clock."""

from collections.abc import Mapping

from engine.core.errors import UserError
from engine.core.jobs import Work
from engine.core.parts import Definitions, Order
from engine.core.streams import Stream
from engine.games.monsters.generator.scattering import drawing, scatter
from engine.games.monsters.generator.silhouettes import Silhouette, carve
from engine.playtest.generating import Keys, RecipeGenerator
from schemas.monsters import Rules
from schemas.monsters_drawings import BLANK, HOLE
from schemas.monsters_playtest import Recipe
from schemas.playtest import dialled

_FEWEST_KINDS = 3


class MonstersGenerator(RecipeGenerator[Recipe]):
    """The layout decides the shape and the cast. Hardness turns the numbers."""

    recipe_type = Recipe
    kind_types = ("kind",)

    def with_kinds(self, recipe: Recipe, kinds: Mapping[str, list[str]]) -> Recipe:
        if not (cast := kinds["kind"]):
            return recipe
        if len(cast) < _FEWEST_KINDS:
            raise UserError(f"a level of Monsters needs at least {_FEWEST_KINDS} kinds")
        return recipe.model_copy(update={"kinds": tuple(cast), "kind_count": (len(cast), len(cast))})

    def draft(
        self, content: Definitions, recipe: Recipe, order: Order, *, layout: int, hardness: float
    ) -> Work[object, Keys | None]:
        rules = content.every(self.entry.name, Rules)[recipe.rules]
        stream = Stream.named(layout, "layout")
        theme = stream.choice(recipe.themes)
        cast = stream.shuffled(list(dict.fromkeys(recipe.kinds)))
        kinds = [self.short(ref) for ref in cast[: round(dialled(recipe.kind_count, hardness))]]
        silhouette = carve(recipe, stream, size=stream.choice(recipe.sizes), run=rules.run)
        yield None

        keys: Keys = {"about": recipe.about} if recipe.about else {}
        keys["rules"] = self.short(recipe.rules)
        if recipe.guide:
            keys["guide"] = self.short(recipe.guide)
        keys["theme"] = self.short(theme)
        keys["kinds"] = "".join(sorted(kinds)) if all(len(name) == 1 for name in kinds) else sorted(kinds)
        keys |= self._drawings(recipe, silhouette, layout=layout, hardness=hardness)
        matches = round(dialled(recipe.matches, hardness))
        keys["matches"] = dict.fromkeys(sorted(kinds[: recipe.hunted]), matches) or matches
        keys |= _limits(recipe, rules, hardness)
        if recipe.counters:
            keys["on_start"] = [
                {"do": "set", "counter": self.short(ref), "to": _by_factors(dial, hardness)}
                for ref, dial in recipe.counters.items()
            ]
        return keys

    def _drawings(self, recipe: Recipe, silhouette: Silhouette, *, layout: int, hardness: float) -> Keys:
        laid = scatter(recipe.pieces, silhouette, layout=layout, hardness=hardness)
        board = dict.fromkeys(silhouette.holes, HOLE) | laid.kinds
        return {
            key: drawing(silhouette, {cell: self.short(ref) for cell, ref in layer.items()}, blank=BLANK)
            for key, layer in (("board", board), ("specials", laid.specials), ("cells", laid.cells))
            if layer or key == "board"
        }


def _limits(recipe: Recipe, rules: Rules, hardness: float) -> Keys:
    """Only the keys that the rule set reads."""
    keys: Keys = {}
    if rules.timer != "none":
        seconds = _by_factors(recipe.seconds, hardness)
        keys["gauge" if rules.timer == "gauge" else "life"] = [seconds, round(seconds * recipe.stretch)]
        keys["bonus"] = round(dialled(recipe.bonus, hardness), 1)
    if rules.no_match == "allowance":
        keys["allowance"] = round(dialled(recipe.allowance, hardness))
    return keys


def _by_factors(dial: tuple[float, float], hardness: float) -> int:
    """Each step of hardness multiplies it alike, as halving a limit matters as much wherever it starts."""
    easiest, hardest = dial
    value: float = easiest * (hardest / easiest) ** hardness
    return round(round(value, 6))  # Systems differ in a power's last digit.
