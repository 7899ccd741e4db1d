"""Turning what someone asks of the generator into a Request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.core.errors import UserError
from engine.core.level import Level, bare
from engine.core.parts import Definitions
from engine.core.streams import Stream
from schemas import brood
from schemas.base import fold
from schemas.faults import quoted, suggest

GAME = "brood"


class Kind(NamedTuple):
    """A kind that a puzzle must turn on."""

    model: type[brood.Bird] | type[brood.Egg]
    ref: str


@dataclass(frozen=True)
class Request:
    """What to make. `base` is any level that uses every definition that is named here."""

    base: Level
    recipe: brood.Recipe
    kinds: Sequence[Kind]
    size: tuple[int, int]
    length: int
    most_solutions: int | None = None
    """How many shortest wins it may have, if that matters."""
    most_positions: int = 12_000
    """A puzzle that takes the solver more than this is passed over, which also keeps its hints quick."""

    def refs(self, model: type[brood.Piece]) -> list[str]:
        """The birds, or the eggs, that must matter."""
        return [kind.ref for kind in self.kinds if kind.model is model]

    def level(self, spec: brood.Level, **changes: object) -> Level:
        """A puzzle as a whole level, with these of its keys changed."""
        return replace(self.base, spec=spec.model_copy(update=changes) if changes else spec)


def recipes(catalog: Definitions) -> list[brood.Recipe]:
    """The recipes of every pack, easiest first."""
    found = sorted(catalog.every(GAME, brood.Recipe).values(), key=lambda recipe: recipe.length)
    if not found:
        raise UserError("no pack has a sound [brood.recipe] to make puzzles from")
    return found


def request_for(
    catalog: Definitions,
    recipe: brood.Recipe,
    seed: int,
    *,
    names: Sequence[str] | None = None,
    size: tuple[int, int] | None = None,
    length: int | None = None,
) -> Request:
    """A request. What is not given comes from the recipe, with its kinds drawn by the seed."""
    if names is None:
        names = Stream.named(seed, "kinds").shuffled(recipe.kinds)[: recipe.draw]
    known = [Kind(model, ref) for model in (brood.Bird, brood.Egg) for ref in catalog.every(GAME, model)]
    kinds = [_kind_called(name, known) for name in names]
    return Request(
        base=_base_level(catalog, recipe, named={kind.ref for kind in kinds}),
        recipe=recipe,
        kinds=list(dict.fromkeys(kinds)),
        size=size or recipe.size,
        length=length or recipe.length,
    )


def _kind_called(name: str, known: Sequence[Kind]) -> Kind:
    for kind in known:
        if fold(name) in (kind.ref, bare(kind.ref)):
            return kind
    hint = suggest(name, (bare(kind.ref) for kind in known))
    raise UserError(f"there is no bird or egg called {quoted(name)}; {hint}")


def _base_level(catalog: Definitions, recipe: brood.Recipe, named: set[str]) -> Level:
    """A level that holds one of each piece that a puzzle may have."""
    birds = [ref for ref in catalog.every(GAME, brood.Bird) if ref == recipe.bird or ref in named]
    eggs = [
        ref
        for ref, egg in catalog.every(GAME, brood.Egg).items()
        if ref in recipe.eggs or ref in named or egg.chick in named
    ]
    table = {
        "title": "New puzzle",
        "grid": brood.ACTIVE,
        "birds": [{"kind": ref, "at": [0, 0]} for ref in birds],
        "eggs": [{"kind": ref, "at": [0, 0]} for ref in eggs],
        "mechanics": list(recipe.mechanics),
    }
    return catalog.draft(GAME, "new-puzzle", table)
