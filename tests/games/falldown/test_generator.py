from itertools import pairwise

import pytest

from engine.core.errors import UserError
from engine.core.jobs import Job
from engine.core.parts import Order
from engine.core.streams import Stream
from engine.games.falldown.generator.carving import carve_maze, drawing_of
from engine.games.falldown.generator.placing import Placer
from engine.games.falldown.rules.mazes import Floor, drawn
from engine.playtest.judgement import judge
from engine.registry import GAMES
from schemas import falldown
from schemas.falldown_playtest import Recipe
from tests.content import SHIPPED, catalog_of, faults, start
from tests.cookbook.recipes import COOKBOOK, PACK
from tests.playtest.rated import few_runs

ENTRY = GAMES["falldown"]
GENERATOR = ENTRY.parts.generator()
RECIPES = SHIPPED.every("falldown", Recipe)
KINDS = {
    f"{ref} {layer}": kind
    for layer in ("tile", "thing")
    for ref, kind in SHIPPED.every("falldown", falldown.TYPES[layer]).items()
}
START = (0, 0)


def draft(content, order, hardness=0.0, layout=0):
    [recipe] = GENERATOR.recipes_for(content, order)
    return Job(GENERATOR.draft(content, recipe, order, layout=layout, hardness=hardness)).finish()


def furnished(name, seed):
    """A hard floor of a recipe, and the cells of each kind on it."""
    recipe = RECIPES[f"falldown:{name}"]
    floor = Floor.walled(rows=7, cols=7)
    stream = Stream(seed)
    carve_maze(floor, recipe, stream, start=START)
    placer = Placer(floor, KINDS, stream, start=START)
    for placing in recipe.pieces:
        placer.place(placing, round(placing.count[1]))
    return floor, lambda word: [cell for cell, kind in placer.placed.items() if f":{word}" in kind], placer.placed


@pytest.mark.parametrize("ref", RECIPES)
def test_a_recipe_draws_its_pieces_in_a_level_that_can_be_won(ref):
    keys = draft(SHIPPED, Order(seed=0, recipe=ref))
    recipe = RECIPES[ref]
    level = SHIPPED.draft("falldown", "case", {**keys, "mechanics": list(recipe.mechanics)})
    assert list(ENTRY.rules.inspect(level)) == []
    assert Job(judge(ENTRY.parts, ENTRY.rules(level))).finish().passes
    for placing in recipe.pieces:
        letters = {KINDS[kind].letter for kind in placing.kind}
        assert placing.count[0] < 1 or letters & set("".join(keys["mazes"]))


@pytest.mark.parametrize("name", ["factory", "dungeon", "pinball"])
def test_the_hole_and_every_prize_can_be_reached_past_no_hazard(name):
    for seed in range(8):
        floor, cells_of, _ = furnished(name, seed)
        hazards = [*cells_of("pit"), *cells_of("bumper")]
        reached = floor.distances(START, stop_at=floor.hole, barred=hazards)
        assert hazards
        assert {floor.hole, *cells_of("gem"), *cells_of("key")} <= set(reached)


def test_a_gate_bars_the_hole_and_not_its_key():
    for seed in range(8):
        floor, cells_of, _ = furnished("dungeon", seed)
        reached = floor.distances(START, barred=[*cells_of("gate"), *cells_of("pit")])
        [key] = cells_of("key")
        assert key in reached
        assert floor.hole not in reached


def test_belts_run_towards_the_hole():
    floor, cells_of, placed = furnished("factory", seed=0)
    route = floor.way_from(START, floor.distances(floor.hole, barred=cells_of("bumper")))
    steps = {cell: (onward[0] - cell[0], onward[1] - cell[1]) for cell, onward in pairwise(route)}
    assert len(cells_of("belt")) >= 3
    for cell in cells_of("belt"):
        assert KINDS[placed[cell]].push == tuple(18 * along for along in steps[cell])


def test_a_drawing_reads_back_as_its_floor():
    floor, _, _ = furnished("pinball", seed=0)
    again = drawn(drawing_of(floor, {floor.hole: "O"}).replace("\n  ", "\n").strip().splitlines())
    assert (again.openings, again.hole) == (floor.openings, floor.hole)


def test_a_layout_gives_one_level_and_more_hardness_a_faster_panel():
    order = Order(seed=0, recipe="labyrinth")
    easy = draft(SHIPPED, order)
    assert draft(SHIPPED, order) == easy
    assert draft(SHIPPED, order, layout=1)["mazes"] != easy["mazes"]
    assert draft(SHIPPED, order, hardness=0.8)["panel"]["speed"] > easy["panel"]["speed"]


def test_the_cookbooks_recipe_holds_its_own_kinds_and_those_that_its_mechanic_scatters():
    keys = draft(COOKBOOK, Order(seed=0, recipe="swamp-toll"))
    assert keys["things"] == ["cookbook:gold-coin"]
    assert keys["tiles"] == ["cookbook:deep-mud", "cookbook:portal", "cookbook:spike-pit"]
    assert [(maze.count("c"), maze.count("p")) for maze in keys["mazes"]] == [(3, 2), (3, 2)]


def test_a_written_level_is_sound_and_has_the_mechanic_that_was_asked_for():
    quick = few_runs("falldown", 1)
    content = catalog_of(f"{quick}[falldown.recipe.tiny]\nfloors = [1, 1]\nside = [5, 5]\nwinding = 0")
    made = Job(GENERATOR.generate(content, Order(seed=0, recipe="tiny", mechanics=["gem-hunt"]))).finish()
    text = GENERATOR.as_toml(made, name="case", title="Case")
    assert faults(text) == []
    state = start(text).state
    assert (list(state.floors[0].things.values()), state.hole_open) == (["falldown:gem"] * 2, False)


@pytest.mark.parametrize(
    ("kinds", "message"),
    [
        ('"chasm"', 'the tile "chasm" has no letter'),
        ('["portal", "prowler"]', 'the thing "prowler" has the same letter as the tile "portal"'),
    ],
)
def test_a_kind_that_cannot_be_drawn_is_named(kinds, message):
    text = f'[pack]\nrequires = ["cookbook"]\n[falldown.recipe.odd]\npieces = [{{ kind = {kinds}, count = [1, 1] }}]'
    with pytest.raises(UserError, match=message):
        draft(catalog_of(text, more=[PACK]), Order(seed=0, recipe="odd"))


def test_a_key_is_only_for_pieces_on_the_route():
    [fault] = faults('[falldown.recipe.odd]\npieces = [{ kind = "gate", count = [1, 1], opened_by = "key" }]')
    assert fault.message == "opened_by is only for pieces on the route"
