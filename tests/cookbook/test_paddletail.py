import pytest

from tests.content import case, state
from tests.cookbook.recipes import cooked, recipe


def puzzle(rows, moves, **keys):
    return cooked(case("paddletail", tiles=rows, refills=False, goals=[{"if": "moves > 99"}], **keys), moves)


def tiles(session):
    return state(session)["tiles"]


def counter(session, name):
    return state(session)["counters"][name]


def test_a_whirl_sends_three_tiles_round_clockwise():
    after = puzzle([["sand", "cookbook:whirl"], ["rock limes up", "tree gems"]], "click 0,1")
    assert tiles(after) == [["sand", "rock limes up"], ["tree gems", "whirl"]]


def test_a_crate_that_reaches_the_bottom_is_landed_for_fifty_points():
    rows = [["cookbook:crate", "rock", "rock"], ["water gems", "shrub gems", "water gems"]]
    after = puzzle(rows, "click 1,1")
    assert (counter(after, "crates"), state(after)["points"]) == (1, 3 * 50 + 50)
    assert tiles(after) == [[".", ".", "."], [".", "rock up", "rock up"]]


def test_a_shovel_gathers_its_column_and_is_used_up():
    rows = [["rock mangos", "rock"], ["cookbook:shovel", "tree limes"], ["water gems up", "rock"]]
    after = puzzle(rows, "click 1,0")
    assert (state(after)["basket"], state(after)["points"]) == (2, 8 + 50)
    assert tiles(after) == [[".", "rock"], [".", "tree limes"], [".", "rock"]]


def test_a_machete_gathers_its_row_but_spares_salt_water_and_crates():
    rows = [["salt", "rock mangos", "cookbook:machete", "cookbook:crate", "tree gems"], ["rock"] * 5]
    after = puzzle(rows, "click 0,2")
    assert (state(after)["points"], tiles(after)[0]) == (8 + 50, ["salt", ".", ".", "crate", "."])


def test_a_monkey_deals_the_tiles_within_two_steps_again():
    row = ["water gems"] * 3 + ["cookbook:monkey"] + ["water gems"] * 3
    after = cooked(case("paddletail", tiles=[row], terrains=["shrub"], resources=["coconuts"]), "click 0,3")
    assert tiles(after) == [["water gems", *["shrub coconuts"] * 5, "water gems"]]


def test_an_earthquake_shifts_the_rows_after_every_third_click():
    rows = [["rock", "sand", "water"], ["rock", "sand", "water"]]
    keys = {"mechanics": ["cookbook:earthquake"], "shape": "square"}
    assert tiles(puzzle(rows, "click 1,0; click 1,0", **keys)) == rows
    after = puzzle(rows, "click 1,0; click 1,0; click 1,0", **keys)
    assert (tiles(after), counter(after, "quake")) == ([["water", "rock", "sand"], ["sand", "water", "rock up"]], 3)


def test_ants_eat_the_best_fruit_beside_them_and_move_there():
    after = puzzle([["sand limes", "cookbook:ants", "water gems", "rock"]], "click 0,3", mechanics="cookbook:ant-food")
    assert (tiles(after), counter(after, "eaten")) == ([["sand limes", "water", "ants", "rock up"]], 1)
    assert state(after)["basket"] == 0


def test_a_set_beside_the_ants_stops_them():
    row = ["cookbook:ants", "water gems", "shrub gems", "water gems", "rock limes"]
    after = puzzle([row], "click 0,2", mechanics="cookbook:ant-food")
    assert (tiles(after), counter(after, "eaten")) == ([[".", ".", ".", ".", "rock limes"]], 0)


def test_lights_out_is_undone_by_the_clicks_that_lit_it():
    four = "click 0,0; click 1,2; click 2,2; click 3,4"
    nearly = recipe("paddletail-lights-out", four)
    lit = [(r, c) for r, row in enumerate(tiles(nearly)) for c, text in enumerate(row) if text == "lantern up"]
    assert (nearly.status, lit) == ("playing", [(3, 1), (4, 0), (4, 1), (4, 2)])
    won = recipe("paddletail-lights-out", f"{four}; click 4,1")
    assert (won.status, won.report()["score"], won.game.outcome(won.state).stars) == ("won", 5, 3)


def test_only_a_ring_wins_the_prize():
    ring = recipe("paddletail-ring", "click 0,3; click 3,0; click 3,3")
    assert (ring.status, state(ring)["points"]) == ("won", 6 * 8 + 200)
    no_ring = recipe("paddletail-ring", "click 3,0")
    assert (no_ring.status, state(no_ring)["points"]) == ("lost", 6 * 8)


@pytest.mark.parametrize(("clicks", "status"), [(8, "playing"), (9, "lost")])
def test_a_bomb_goes_off_when_its_fuse_is_burnt(clicks, status):
    after = puzzle([["cookbook:short-bomb", "rock"]], ";".join(["click 0,1"] * clicks))
    assert (after.status, state(after)["own_counters"]["fuse"]) == (status, [{"at": [0, 0], "value": 9 - clicks}])
    assert after.state.rules.reason == ("A bomb went off" if status == "lost" else "")


def test_a_set_beside_a_bomb_defuses_it_for_five_points_a_click_left():
    after = puzzle([["cookbook:bomb", "water gems", "shrub gems", "water gems", "rock"]], "click 0,4; click 0,2")
    assert (tiles(after)[0][0], state(after)["points"]) == (".", 3 * 50 + 5 * 14)


def test_a_wide_crate_waits_for_room_under_all_of_it():
    rows = [["cookbook:cargo"] * 2, ["cookbook:shovel"] * 2]
    held = puzzle(rows, "click 1,0", shape="square")
    assert tiles(held) == [["cargo", "cargo"], [".", "shovel"]]
    landed = puzzle(rows, "click 1,0; click 1,1", shape="square")
    assert (tiles(landed), counter(landed, "cargo"), state(landed)["points"]) == ([[".", "."]] * 2, 1, 2 * 40)


def test_each_set_raises_the_multiplier_and_a_dry_click_lowers_it():
    row = [*["water gems", "shrub gems", "water gems"], *["water gold-ore", "shrub gold-ore", "water gold-ore"], "rock"]
    keys = {"mechanics": "cookbook:multiplier"}
    assert state(puzzle([row], "click 0,1; click 0,4", **keys))["points"] == 150 + 2 * 270
    assert state(puzzle([row], "click 0,1; click 0,6; click 0,4", **keys))["points"] == 150 + 270


@pytest.mark.parametrize(("clicks", "status"), [(19, "playing"), (20, "lost")])
def test_the_clicks_run_out(clicks, status):
    assert puzzle([["rock"]], ";".join(["click 0,0"] * clicks), mechanics="cookbook:few-clicks").status == status
