"""A level from a recipe: drawn floors with pieces on them, and a panel to suit."""

from collections.abc import Mapping
from math import floor as whole_part
from typing import NamedTuple

from engine.core.errors import UserError
from engine.core.jobs import Work
from engine.core.level import bare
from engine.core.parts import Definitions, Order
from engine.core.streams import Stream
from engine.games.falldown.generator.carving import carve_maze, drawing_of
from engine.games.falldown.generator.pacing import NO_PANEL, panel_for
from engine.games.falldown.generator.placing import Placer
from engine.games.falldown.rules.mazes import Floor
from engine.playtest.generating import Keys, RecipeGenerator
from schemas import falldown
from schemas.falldown import HOLE, START
from schemas.falldown_language import THING, TILE
from schemas.falldown_playtest import Placing, Recipe
from schemas.faults import quoted
from schemas.playtest import dialled

_SMALLEST_SIDE = 3
_ASKED_COUNT = (2, 4)
"""How many of a kind that was asked for lie on a floor, from the easiest level to the hardest."""
_LAYERS: dict[str, type[falldown.Piece]] = {TILE: falldown.Tile, THING: falldown.Thing}
_SPARE_LETTERS_HINT = "give it a letter that no other piece of the recipe has"


class _Plan(NamedTuple):
    """What all the floors of a draft are made from."""

    recipe: Recipe
    scatter: list[falldown.Scatter]
    """What its mechanics would strew over a random maze."""
    kinds: Mapping[str, falldown.Piece]
    """By `pack:name layer`."""
    hardness: float


class FalldownGenerator(RecipeGenerator[Recipe]):
    """Its levels draw every floor, so they are the same for any seed, and can be edited."""

    recipe_type = Recipe
    kind_types = (TILE, THING)

    def with_kinds(self, recipe: Recipe, kinds: Mapping[str, list[str]]) -> Recipe:
        """A kind is placed as the recipe places it, or else anywhere. The recipe's other pieces are left out."""
        wanted = [f"{ref} {layer}" for layer, refs in kinds.items() for ref in refs]
        if not wanted:
            return recipe
        kept = [placing for placing in recipe.pieces if set(placing.kind) <= set(wanted)]
        placed = {kind for placing in kept for kind in (*placing.kind, *placing.opened_by)}
        added = [Placing.model_construct(kind=(kind,), count=_ASKED_COUNT) for kind in wanted if kind not in placed]
        return recipe.model_copy(update={"pieces": (*kept, *added)})

    def draft(
        self, content: Definitions, recipe: Recipe, order: Order, *, layout: int, hardness: float
    ) -> Work[object, Keys | None]:
        plan = self._plan(content, recipe, hardness)
        floors = round(dialled(recipe.floors, hardness))
        mazes, used = _draw_floors(plan, floors, layout)
        themes = Stream.named(layout, "themes").shuffled(recipe.themes)[:floors]
        keys: Keys = {"about": recipe.about} if recipe.about else {}
        keys |= {"floors": floors, "themes": [self.short(theme) for theme in themes]}
        for layer in _LAYERS:
            if refs := [self.short(ref) for ref, of_layer in map(str.split, used) if of_layer == layer]:
                keys[f"{layer}s"] = refs
        timed = {**keys, "mazes": mazes, "mechanics": list(recipe.mechanics), "panel": NO_PANEL}
        panel = yield from panel_for(
            content.draft(self.entry.name, "timed", timed),
            gap=dialled(recipe.gap, hardness),
            slack=1 / dialled((1 / recipe.slack[0], 1 / recipe.slack[1]), hardness),  # So the panel's speed is even.
        )
        return None if panel is None else {**keys, "panel": panel, "mazes": mazes}

    def _plan(self, content: Definitions, recipe: Recipe, hardness: float) -> _Plan:
        game = self.entry.name
        mechanics = content.every(game, falldown.Mechanic) if recipe.mechanics else {}
        of_the_recipe = [kind for placing in recipe.pieces for kind in (*placing.kind, *placing.opened_by)]
        scatter = [
            scatter
            for ref in recipe.mechanics
            for scatter in mechanics[ref].scatter
            if not set(scatter.kind) <= set(of_the_recipe)
        ]
        known: dict[str, falldown.Piece] = {}
        for layer, model in _LAYERS.items():
            known |= {f"{ref} {layer}": kind for ref, kind in content.every(game, model).items()}
        names = [*of_the_recipe, *(kind for one in scatter for kind in one.kind)]
        if broken := [name for name in names if name not in known]:
            raise UserError(f"{_called(broken[0])} has a fault; `tumblebox check` shows it")
        kinds = {name: known[name] for name in names}
        _require_letters(kinds)
        return _Plan(recipe, scatter, kinds, hardness)


def _require_letters(kinds: Mapping[str, falldown.Piece]) -> None:
    owners: dict[str, str] = {}
    for name, kind in kinds.items():
        if kind.letter is None:
            raise UserError(f"{_called(name)} has no letter, so it cannot be drawn in a maze; {_SPARE_LETTERS_HINT}")
        if (other := owners.setdefault(kind.letter.upper(), name)) != name:
            raise UserError(f"{_called(name)} has the same letter as {_called(other)}; {_SPARE_LETTERS_HINT}")


def _called(name: str) -> str:
    ref, layer = name.split()
    return f"the {layer} {quoted(bare(ref))}"


def _draw_floors(plan: _Plan, floors: int, layout: int) -> tuple[list[str], list[str]]:
    """Their drawings, and the kinds that are on them."""
    recipe = plan.recipe
    last_side = dialled(recipe.side, plan.hardness)
    mazes = []
    used: set[str] = set()
    above = None
    for number in range(floors):
        stream = Stream.named(layout, f"floor {number}")
        still_to_grow = recipe.growth * (floors - 1 - number) / max(1, floors - 1)
        side = max(_SMALLEST_SIDE, round(last_side - still_to_grow))
        floor = Floor.walled(rows=side, cols=side)
        row, col = floor.beneath(above) if above else (stream.below(side), stream.choice((0, side - 1)))
        start = (int(row), int(col))
        carve_maze(floor, recipe, stream, start=start)

        placer = Placer(floor, plan.kinds, stream, start=start)
        for placing in [*recipe.pieces, *_placings_of(plan.scatter, floor, number)]:
            # A count of 1.3 is a second piece on three floors in ten.
            placer.place(placing, whole_part(dialled(placing.count, plan.hardness) + stream.fraction()))
        marks = {cell: plan.kinds[kind].letter or "" for cell, kind in placer.placed.items()}
        mazes.append(drawing_of(floor, {**marks, floor.hole: HOLE, **({} if above else {start: START})}))
        used |= set(placer.placed.values())
        above = floor
    return mazes, sorted(used)


def _placings_of(scatters: list[falldown.Scatter], floor: Floor, number: int) -> list[Placing]:
    """Nothing is scattered over a drawn floor, so it is drawn in."""
    placings = []
    for scatter in scatters:
        count = scatter.count_on(floor.rows * floor.cols) if number + 1 >= scatter.from_floor else 0
        placings.append(Placing.model_construct(kind=scatter.kind, count=(count, count), where=scatter.where))
    return placings
