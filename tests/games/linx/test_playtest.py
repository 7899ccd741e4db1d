"""The skills of Linx, the ratings that they give, and levels that are made from recipes."""

import pytest

from engine.core.autoplay import prove
from engine.core.jobs import Job
from engine.core.parts import Order
from engine.games.linx.generator.layouts import Layout, flaw_in
from engine.registry import GAMES
from schemas.linx import HEIGHT, WIDTH
from schemas.linx_playtest import Recipe
from tests.content import SHIPPED, case, catalog_of, faults, start
from tests.games.linx.straight_path import LINE, run_of
from tests.playtest.rated import few_runs, rating_of, strains

ENTRY = GAMES["linx"]
GENERATOR = ENTRY.parts.generator()
RECIPES = SHIPPED.every("linx", Recipe)


def lane(*, speed=40, colours="red blue green"):
    return case("linx", shooter=[640, 600], speed=speed, colours=colours, paths=[{"points": LINE, "balls": 24}])


@pytest.fixture(scope="module")
def usual():
    return rating_of(lane(), seeds=3)


@pytest.mark.parametrize(
    "harder",
    [{"speed": 90}, {"colours": "red blue green yellow purple orange"}],
    ids=["faster", "more colours"],
)
def test_a_harder_level_rates_higher_and_a_better_skill_does_no_worse(usual, harder):
    rating = rating_of(lane(**harder), seeds=3)
    assert rating.difficulty > usual.difficulty + 3
    novice, average, expert = strains(rating)
    assert novice + 0.1 > average > expert - 0.1


def test_the_stars_that_it_suggests_rise(usual):
    two_stars, three_stars = usual.suggested["stars"]
    assert 0 < two_stars < three_stars


def hidden_pair(**keys):
    """Two red balls behind a screen that no shot can clear."""
    screen = {"points": [[400, 400], [1280, 400]], "chain": "blue green " * 5, "start": 440}
    pair = {"points": LINE, "chain": "red red", "start": 670}
    goal = {"if": "count('red') == 0"}
    level = {"shooter": [640, 600], "speed": 0, "ammo": "red", "shots": 1, "paths": [pair, screen], "goals": [goal]}
    return case("linx", **(level | keys))


def test_the_expert_banks_a_shot_off_a_deflector_and_the_novice_does_not():
    assert run_of("expert", hidden_pair(deflectors=1)).status == "won"
    assert run_of("expert", hidden_pair()).status == "lost"
    assert run_of("novice", hidden_pair(deflectors=1)).status == "lost"


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_drafts_lie_on_the_field_and_pass_check(recipe):
    drafts = [
        Job(GENERATOR.draft(SHIPPED, recipe, Order(seed=0), layout=layout, hardness=0.5)).finish() for layout in (0, 1)
    ]
    assert drafts[0]["paths"] != drafts[1]["paths"]
    for keys in drafts:
        level = SHIPPED.draft("linx", "case", keys)
        assert list(ENTRY.rules.inspect(level)) == []
        for curve in ENTRY.rules(level).board.curves:
            places = [curve.point(along) for along in range(0, int(curve.length), 10)]
            assert all(0 < x < WIDTH and 0 < y < HEIGHT for x, y in places)


@pytest.mark.parametrize(
    ("points", "shooter", "flaw"),
    [
        ([(100, 200), (600, 200)], (640, 600), "a path is short"),
        ([(100, 200), (1100, 200), (1100, 500), (100, 500)], (640, 250), "a path is near the shooter"),
    ],
)
def test_a_bad_layout_is_refused(points, shooter, flaw):
    assert flaw_in(Layout([tuple(points)], shooter)) == flaw


def test_a_modders_recipe_makes_a_level_that_is_won_and_is_the_same_each_time():
    mechanic = '[linx.mechanic.hurry]\nfails = [{ if = "seconds > 300" }]\n'
    recipe = '[linx.recipe.brief]\nshapes = ["spiral"]\nballs = [12, 16]\nmechanics = ["hurry"]\n'
    catalog = catalog_of(few_runs("linx", 1) + mechanic + recipe)

    def written():
        made = Job(GENERATOR.generate(catalog, Order(seed=3, recipe="brief"))).finish()
        return mechanic + GENERATOR.as_toml(made, name="case", title="Case")

    text = written()
    assert faults(text) == []
    assert start(text).game.level.spec.mechanics == ("mod:hurry",)
    assert prove(start(text), ENTRY)[0]
    assert written() == text
