"""Turning what someone asks of the generator into a Request, and what it makes into TOML."""

from collections.abc import Sequence

import tomlkit

from engine.core.errors import UserError
from engine.core.level import Level, bare
from engine.core.parts import Definitions
from engine.core.streams import Stream
from engine.games.brood.generator.puzzle_maker import Kind, Request
from schemas import brood
from schemas.base import fold
from schemas.faults import quoted, suggest

GAME = "brood"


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
    names: Sequence[str] | None = None,
    size: tuple[int, int] | None = None,
    length: int | None = None,
) -> Request:
    """A request. What is not given comes from the recipe, with its kinds drawn by the seed."""
    birds, eggs = catalog.every(GAME, brood.Bird), catalog.every(GAME, brood.Egg)
    known = [*(Kind(brood.Bird, ref) for ref in birds), *(Kind(brood.Egg, ref) for ref in eggs)]
    kinds = []
    for name in Stream.named(seed, "kinds").shuffled(recipe.kinds)[: recipe.draw] if names is None else names:
        if (kind := next((k for k in known if fold(name) in (k.ref, bare(k.ref))), None)) is None:
            hint = suggest(name, (bare(kind.ref) for kind in known))
            raise UserError(f"there is no bird or egg called {quoted(name)}; {hint}")
        kinds.append(kind)
    named = {kind.ref for kind in kinds}
    table = {
        "title": "New puzzle",
        "grid": ".",
        "birds": [{"kind": ref, "at": [0, 0]} for ref in birds if ref in {recipe.bird, *named}],
        "eggs": [
            {"kind": ref, "at": [0, 0]}
            for ref, egg in eggs.items()
            if ref in {*recipe.eggs, *named} or egg.chick in named
        ],
    }
    base = catalog.draft(GAME, "new-puzzle", table)
    return Request(base, recipe, list(dict.fromkeys(kinds)), size or recipe.size, length or recipe.length)


def as_toml(level: Level, name: str, title: str) -> str:
    """A generated level as a designer would write it."""
    spec = level.spec_as(brood.Level)

    def piece(kind: str, at: tuple[int, int], last: str) -> str:
        return f"  {{ kind = {tomlkit.item(kind.removeprefix(f'{GAME}:')).as_string()}, at = {list(at)}, {last} }},"

    lines = [
        f"[{GAME}.level.{tomlkit.key(name).as_string()}]",
        f"title = {tomlkit.item(title).as_string()}",
        'grid = """',
        *spec.grid,
        '"""',
        "birds = [",
        *(piece(bird.kind, bird.at, f'facing = "{bird.facing}"') for bird in spec.birds),
        "]",
        "eggs = [",
        *(piece(egg.kind, egg.at, f"turns = {egg.turns}") for egg in sorted(spec.eggs, key=lambda egg: egg.at)),
        "]",
        *(f"{key} = {getattr(spec, key)}" for key in ("hatch", "max_moves", "fewest")),
    ]
    return "\n".join(lines) + "\n"
