from collections import Counter

import pytest

from engine.core.jobs import Job
from engine.core.parts import Order
from engine.games.paddletail import ENTRY
from engine.games.paddletail.rules.dealing import is_stuck
from engine.games.paddletail.rules.game import Paddletail
from engine.playtest.judgement import judge
from engine.playtest.rating import Playtest, rate
from engine.playtest.workers import Workers
from schemas.paddletail_playtest import Recipe
from tests.content import SHIPPED, case, catalog_of, faults, start, state
from tests.cookbook.recipes import COOKBOOK

GENERATOR = ENTRY.parts.generator()
RECIPES = SHIPPED.every("paddletail", Recipe)


def draft(recipe, layout, hardness, catalog=SHIPPED):
    return Job(GENERATOR.draft(catalog, recipe, Order(seed=0), layout=layout, hardness=hardness)).finish()


def words_in(keys):
    return Counter(word for row in keys["tiles"] for text in row for word in text.split())


@pytest.mark.parametrize("name", RECIPES)
def test_a_draft_is_a_sound_island_with_a_set_on_it(name):
    coasts = set()
    for layout in range(6):
        keys = draft(RECIPES[name], layout, hardness=layout / 5)
        level = SHIPPED.draft("paddletail", "island", keys)
        board = Paddletail(level).board
        rows = keys["tiles"]
        assert list(Paddletail.inspect(level)) == []
        assert not is_stuck(board, board.written)
        assert {*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)} == {"sea"}
        assert set(keys["terrains"]) <= set(words_in(keys))
        coasts.add(tuple(board.loose(board.written, board.cells)))
    assert len(coasts) >= 5


def test_terrain_lies_in_patches():
    board = Paddletail(SHIPPED.draft("paddletail", "island", draft(RECIPES["paddletail:marsh"], 0, 0.5))).board
    tiles = board.written
    land = board.loose(tiles, board.cells)
    pairs = [(cell, other) for cell in land for _, other in board.tiling.neighbours(cell) if other in land]
    alike = sum(tiles[cell].terrain == tiles[other].terrain for cell, other in pairs)
    assert alike / len(pairs) > 0.3, "five terrains strewn at random would give a fifth"


def test_a_harder_draft_has_the_same_coast_and_more_kinds():
    easy, hard = (draft(RECIPES["paddletail:atoll"], 3, hardness) for hardness in (0, 1))
    seas = [[[text == "sea" for text in row] for row in keys["tiles"]] for keys in (easy, hard)]
    assert seas[0] == seas[1]
    assert set(easy["resources"]) < set(hard["resources"])


def test_the_written_level_rates_as_was_said_with_its_suggested_grades():
    made = Job(GENERATOR.generate(SHIPPED, Order(seed=1, difficulty=10))).finish()
    text = GENERATOR.as_toml(made, name="case", title="Case")
    assert faults(text) == []
    [rating] = Job(rate([Playtest.of(SHIPPED, ENTRY, start(text).game.level)], Workers(1))).finish()
    assert made.summary.endswith(f"difficulty is {rating.difficulty:.0f}")
    assert made.keys["grades"] == rating.suggested["grades"]
    assert abs(rating.difficulty - 10) <= 10


def test_the_cookbooks_recipe_strews_its_crates_and_takes_up_its_goal():
    [wrecks] = GENERATOR.recipes_for(COOKBOOK, Order(seed=0, recipe="wrecks"))
    keys = draft(wrecks, 0, hardness=0, catalog=COOKBOOK)
    assert words_in(keys)["cookbook:crate"] == 2
    level = COOKBOOK.draft("paddletail", "wreck", {**keys, "mechanics": list(wrecks.mechanics)})
    judgement = Job(judge(ENTRY.parts, Paddletail(level))).finish()
    assert judgement.passes
    assert state(judgement.session)["counters"] == {"crates": 2}


def test_a_modders_resource_is_hidden_as_often_as_the_recipe_says():
    catalog = catalog_of(
        "[paddletail.resource.pearls]\nset = 2\nvalue = 30\n"
        '[paddletail.recipe.beds]\nextends = "atoll"\nfinds = { pearls = [4, 2] }'
    )
    beds = catalog.every("paddletail", Recipe)["mod:beds"]
    assert [words_in(draft(beds, 0, hardness, catalog))["mod:pearls"] for hardness in (0, 1)] == [4, 2]


@pytest.mark.parametrize("outline", ["...", "#x#"])
def test_an_outline_must_be_land_and_sea(outline):
    [fault] = faults(f'[paddletail.recipe.odd]\noutlines = ["{outline}"]')
    assert "this outline is no island" in fault.render()


def test_sea_may_lie_inland_and_tiles_fall_across_it():
    rows = [["sand", "water limes", "sand"], ["sand", "sea", "sand"], ["water gems", "shrub gems", "water gems"]]
    assert faults(case("paddletail", tiles=rows)) == []
    after = start(case("paddletail", tiles=rows, shape="square", drops=["rock gems"] * 3), "click 2,1")
    assert [row[1] for row in state(after)["tiles"]] == ["rock gems", "sea", "water limes"]
