"""Levels that are made from recipes."""

from collections import Counter
from itertools import chain

import pytest

from engine.core.autoplay import prove
from engine.core.jobs import Job
from engine.core.parts import Order
from engine.registry import GAMES
from schemas.monsters_playtest import Recipe
from tests.content import SHIPPED, catalog_of, faults, start
from tests.cookbook.recipes import PACK

ENTRY = GAMES["monsters"]
GENERATOR = ENTRY.parts.generator()
RECIPES = SHIPPED.every("monsters", Recipe)
FEW_RUNS = "".join(
    f'[[patch]]\ntarget = "monsters.skill.{skill}"\nset = {{ runs = 2 }}\n' for skill in ("novice", "average", "expert")
)


def draft(recipe, layout, hardness=0.5):
    return Job(GENERATOR.draft(SHIPPED, recipe, Order(seed=0), layout=layout, hardness=hardness)).finish()


def written(**order):
    """The text of a generated level called `case`, and what was made."""
    made = Job(GENERATOR.generate(catalog_of(FEW_RUNS, more=[PACK]), Order(**order))).finish()
    return GENERATOR.as_toml(made, name="case", title="Case"), made


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_drafts_are_sound_shaped_mirrored_and_varied(recipe):
    drafts = [draft(recipe, layout) for layout in range(8)]
    assert len({keys["board"] for keys in drafts}) >= 6
    for keys in drafts:
        rows = keys["board"].split()
        least, most = recipe.holes
        assert least <= keys["board"].count("#") / len("".join(rows)) <= most
        assert rows == [row[::-1] for row in rows]
        columns = ["".join(column) for column in zip(*rows, strict=True)]
        assert not any("#.#" in f"#{line}#" for line in (*rows, *columns)), "it is one cell thick somewhere"
        assert list(ENTRY.rules.inspect(SHIPPED.draft("monsters", "case", keys))) == []


def test_hardness_keeps_the_shape_and_turns_the_dials():
    recipe = RECIPES["monsters:carousel"]
    easiest, hardest = (draft(recipe, 1, hardness) for hardness in (0, 1))
    assert easiest["board"] == hardest["board"]
    assert set(easiest["kinds"]) < set(hardest["kinds"])
    assert (easiest["matches"], hardest["matches"]) == recipe.matches
    assert (easiest["life"][0], hardest["life"][0]) == recipe.seconds


def test_a_level_is_made_to_order_and_is_the_same_each_time():
    order = {"seed": 1, "difficulty": 20, "recipe": "leaky-gauge"}
    text, made = written(**order)
    assert abs(int(made.summary.split()[-1]) - 20) <= 10
    assert faults(text) == []
    assert prove(start(text), ENTRY)[0]
    assert written(**order)[0] == text


def test_a_modders_recipe_lays_its_pieces_and_takes_up_its_mechanics():
    text, _ = written(seed=0, recipe="sticky-cake", hardness=0)
    catalog = catalog_of(text, more=[PACK])
    assert catalog.diagnostics([catalog.packs["mod"]]) == []
    level = catalog.level("mod:case")
    laid = Counter(chain(*level.spec.board, *level.spec.cells))
    assert [laid[f"cookbook:{name}"] for name in ("thick-jelly", "frosting", "jelly")] == [2, 2, 4]
    session = start(level)
    assert session.report()["state"]["counters"]["moves_left"] == 70
    assert prove(session, ENTRY)[0]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('cuts = { corner = ["#x"] }', '"#x" is not a cut'),
        ("pieces = [{ count = [1, 2] }]", "just one piece"),
        ('pieces = [{ cell = "jam", count = [1, 2] }]', 'no cell called "jam"'),
    ],
)
def test_a_faulty_recipe_is_refused(keys, words):
    [fault] = faults(f"[monsters.recipe.mine]\n{keys}")
    assert words in fault.render()
