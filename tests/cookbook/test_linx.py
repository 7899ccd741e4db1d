"""Most cases use a straight path along y = 200, where a ball's x is its place, and shoot straight up."""

import pytest

from tests.content import case, state
from tests.cookbook.recipes import cooked, recipe


def line(chain, y=200, lead=800, **keys):
    return {"points": [[0, y], [1280, y]], "chain": chain, "start": lead, **keys}


def shot_at(x, *paths, ammo="red", then="wait 0.5", **keys):
    keys = {"speed": 0, "specials": [], **keys}
    return cooked(case("linx", shooter=[x, 600], ammo=ammo, paths=paths, **keys), f"shoot {x},200; {then}")


def string(session):
    return " ".join(ball["kind"] for ball in state(session)["balls"])


def lead_of(session):
    return state(session)["balls"][0]["x"]


def test_slow_is_a_fifth_of_the_speed_for_eight_seconds():
    session = shot_at(750, line("blue red red hourglass green"), speed=10, then="wait 8.2")
    assert state(session)["speed"] == 2
    session.play("wait 0.2")
    assert state(session)["speed"] == 10


def test_reverse_rolls_the_whole_string_back_for_three_seconds():
    session = shot_at(750, line("blue red red undertow green"), speed=0.0001, then="wait 4")
    assert lead_of(session) == pytest.approx(840 - 3 * 160, abs=0.01)


def test_a_keg_takes_what_is_within_three_widths_on_any_path():
    # The keg is at 680,200, and the other path is 80 away, so 89 of it goes on each side of 680.
    far = line("purple blue blue blue blue blue orange", y=120)
    session = shot_at(750, line("green red red keg yellow yellow yellow green"), far)
    assert string(session) == "green green purple orange"


def test_lightning_makes_shots_five_times_as_fast_for_twelve_seconds():
    session = shot_at(750, line("blue red red bolt green"), rules="treacle", then="wait 2; shoot 0,600; wait 0.5")
    assert state(session)["shots"][0]["x"] == pytest.approx(750 - 500)
    session.play_all(["wait 12", "shoot 0,600", "wait 0.5"])
    assert state(session)["shots"][0]["x"] == pytest.approx(750 - 100)


def test_a_prism_takes_every_ball_of_the_runs_colour():
    session = shot_at(750, line("blue red red prism green red yellow"), line("red purple", y=80))
    assert string(session) == "blue green yellow purple"


@pytest.mark.parametrize(
    ("chain", "left"), [("blue green green red", "blue red"), ("blue blue green red", "green red")]
)
def test_a_chameleon_sides_with_the_longer_run(chain, left):
    assert string(shot_at(750, line(chain), ammo="chameleon")) == left


@pytest.mark.parametrize(("chain", "loaded"), [("blue red red red green", "chameleon"), ("blue red red green", "blue")])
def test_a_run_of_four_loads_a_chameleon(chain, loaded):
    assert state(shot_at(750, line(chain), ammo="red blue", mechanics=["wild-reward"]))["loaded"] == loaded


def test_a_lance_destroys_three_balls_and_no_more():
    lanes = [line(colour, y=y) for colour, y in [("red", 450), ("blue", 350), ("green", 250), ("yellow", 150)]]
    session = shot_at(800, *lanes, ammo="lance", then="wait 1")
    assert (string(session), session.state.score, state(session)["shots"]) == ("yellow", 30, [])


def test_a_coin_is_taken_only_through_a_gap():
    coin = [{"kind": "doubloon", "at": [760, 80]}]
    in_the_open = shot_at(760, line("blue green", lead=300), props=coin, then="wait 1")
    assert (state(in_the_open)["counters"], len(state(in_the_open)["props"])) == ({"purse": 0}, 1)

    through = shot_at(760, line("blue red red green", lead=820), props=coin, then="wait 1; shoot 760,80; wait 1")
    assert (state(through)["counters"], state(through)["props"], through.state.score) == ({"purse": 1}, [], 530)


def test_a_shot_flies_over_a_tunnel_to_the_far_lane_and_its_bonus():
    near = line("green green green", y=400, tunnels=[[600, 900]])
    session = shot_at(750, near, line("blue red red"), mechanics=["far-lane-bonus"])
    assert (string(session), session.state.score) == ("green green green blue", 30 + 150)


def test_a_shooter_on_a_rail_lines_up_and_fires_one_way():
    session = recipe("linx-rail", "shoot 300,50; wait 0.1")
    [shot] = state(session)["shots"]
    assert (state(session)["shooter"], shot["x"], shot["y"]) == ({"x": 300, "y": 620}, 300, 500)
    session.play("slide 5000,0")
    assert state(session)["shooter"] == {"x": 1140, "y": 620}


def test_paint_spreads_two_balls_each_way_and_goes_in():
    session = shot_at(680, line("orange green yellow red purple blue green"), ammo="paintball")
    assert (string(session), session.state.score) == ("orange green", 60)


def test_a_boss_falls_at_his_eighth_hit_and_feeds_the_string_until_then():
    boss = {"props": [{"kind": "toad-king", "at": [300, 400]}], "goals": [{"if": "health <= 0"}]}
    session = shot_at(300, line("blue", y=60), **boss, then="wait 2")
    assert state(session)["waiting"] == 5
    assert state(session)["props"][0]["x"] == pytest.approx(300 + 2 * 80)
    for health in range(7, 0, -1):
        assert (session.status, state(session)["own_counters"]["health"][0]["value"]) == ("playing", health)
        session.play_all([f"shoot {state(session)['props'][0]['x']},400", "wait 0.3"])
    assert (session.status, session.state.score) == ("won", 2000)


@pytest.mark.parametrize(("lead", "speed"), [(200, 40), (700, 10), (1100, 5)])
def test_a_string_hurries_when_short_and_eases_near_the_pit(lead, speed):
    session = shot_at(20, line("blue", lead=lead), speed=10, mechanics=["pace"])
    assert state(session)["speed"] == speed


def test_a_streak_earns_a_growing_bonus_until_a_miss():
    moves = "wait 1; shoot 680,200; wait 1; shoot 600,200; wait 1"
    path = line("red red blue blue green green yellow")
    session = shot_at(790, path, ammo="red blue green", mechanics=["streak"], then=moves)
    assert (state(session)["counters"], session.state.score) == ({"in_a_row": 3}, 90 + 50 + 75)
    session.play_all(["shoot 0,600", "wait 1"])
    assert state(session)["counters"] == {"in_a_row": 0}
