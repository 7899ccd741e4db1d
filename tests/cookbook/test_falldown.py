import pytest

from tests.content import case, state
from tests.cookbook.recipes import cooked, recipe

TOP_SPEED = 4.6
REACH = 0.27 + 0.16 / 2


def corridor(cells, moves="", **keys):
    """One row of cells, such as `S.c.O`."""
    wall = "+-" * len(cells) + "+"
    maze = f"{wall}\n|{' '.join(cells)}|\n{wall}"
    return cooked(case("falldown", mazes=[maze], floors=1, panel={"gap": 1000}, **keys), moves)


def where(session, kind, layer="things"):
    return [piece["at"] for piece in state(session)[layer] if piece["kind"] == kind]


def roll_to(session, col, keys="right"):
    session.play(f"hold {keys}")
    for _ in range(600):
        if session.state.cell[1] == col:
            return
        session.step()
    pytest.fail(f"the ball never came to column {col}")


def headline(session):
    return session.game.outcome(session.state).headline


def test_the_hole_is_shut_until_the_last_coin_is_taken():
    session = corridor("ScO.c", mechanics=["toll"], things=["gold-coin"])
    roll_to(session, 3)
    assert (where(session, "gold-coin"), state(session)["hole_open"]) == ([[0, 4]], False)
    roll_to(session, 4)
    assert state(session)["hole_open"]
    session.play_all(["hold left", "wait 2"])
    assert session.status == "won"


def test_a_random_floor_has_its_coins_in_dead_ends():
    floor = recipe("falldown-coins").state.floors[1]
    assert [floor.exits(floor.cell_of(number)) for number in floor.things] == [1, 1, 1]


def test_a_shuttle_backs_off_from_a_ball_that_it_has_cornered():
    lane = "+-+-+\n|m|O|\n+ + +\n|   |\n+ +-+\n|S| |\n+-+-+"
    session = cooked(case("falldown", mazes=[lane], floors=1, things=["shuttle"]), "wait 1.3")
    assert where(session, "shuttle") == [[1, 0]]
    session.play("wait 0.6")
    assert where(session, "shuttle") == [[0, 0]]


def test_a_shuttle_goes_to_the_end_of_its_lane_and_back():
    session = recipe("falldown-moving-blocks")
    rows = []
    for _ in range(9):
        session.play("wait 0.6")
        rows += [row for row, col in where(session, "shuttle") if col == 2]
    assert rows == [1, 2, 3, 4, 3, 2, 1, 0, 1]


def test_a_switch_opens_a_door_and_shuts_it_again():
    session = corridor(".wSdO", "hold right; wait 1", things=["floor-switch", "blue-door"])
    assert session.state.col == pytest.approx(3 - REACH, abs=0.01)
    roll_to(session, 1, "left")
    assert session.state.floors[0].solid == set()
    roll_to(session, 0, "left")
    session.play_all(["hold right", "wait 2"])
    assert session.state.col == pytest.approx(3 - REACH, abs=0.01)


def test_a_portal_sends_the_ball_to_the_other_and_no_further():
    session = corridor("Sp...p.O", tiles=["portal"])
    roll_to(session, 5)
    session.play_all(["hold none", "wait 1"])
    assert (session.state.col, session.tick < 90) == (5.5, True)


def test_a_bumper_throws_the_ball_back_faster_than_it_can_roll():
    session = corridor("O...Su", "hold right", things=["pinball-bumper"])
    while session.state.col_speed >= 0:
        session.step()
    assert (session.state.col_speed, state(session)["counters"]["bumps"]) == (-9, 1)
    session.step()
    assert session.state.col_speed < -TOP_SPEED


@pytest.mark.parametrize(
    ("cells", "status", "radius"),
    [("S.nO", "playing", 0.27), ("SknO", "won", 0.135), ("SkrO", "playing", 0.135), ("SkgrO", "won", 0.405)],
)
def test_a_small_ball_passes_the_gate_and_a_big_one_smashes_the_boulder(cells, status, radius):
    session = corridor(
        cells, "hold right; wait 4", tiles=["shrinker", "grower"], things=["mouse-gate", "cracked-boulder"]
    )
    assert (session.status, state(session)["radius"]) == (status, radius)


def test_ice_takes_a_tenth_of_the_friction():
    session = corridor("S.eeeeeeO", tiles=["black-ice"])
    roll_to(session, 2)
    session.play_all(["hold none", "wait 0.5"])
    assert session.state.col_speed == pytest.approx(TOP_SPEED - 0.5 * 26 / 10)


def test_mud_slows_the_ball_only_while_it_is_in_it():
    session = corridor("Smm...O", tiles=["deep-mud"])
    roll_to(session, 2)
    session.play("wait 0.2")
    assert session.state.col_speed == pytest.approx(1.2)
    roll_to(session, 4)
    assert session.state.col_speed == pytest.approx(TOP_SPEED)


@pytest.mark.parametrize(("cells", "back_at"), [("S..xO", 0.5), ("Sf.xO", 1.5), ("SffxO", 2.5)])
def test_a_pit_costs_a_life_and_sends_the_ball_to_its_last_checkpoint(cells, back_at):
    session = corridor(cells, "hold right", mechanics=["three-lives"], tiles=["checkpoint-flag", "spike-pit"])
    while state(session)["counters"]["lives"] == 3:
        session.step()
    assert session.state.col == back_at
    session.play("wait 5")
    assert (session.status, headline(session)) == ("lost", "Out of lives")


@pytest.mark.parametrize(("cells", "seconds"), [("OS..", 6), ("OSt.", 10), ("OStt", 14)])
def test_each_clock_adds_four_seconds_to_the_limit(cells, seconds):
    session = corridor(cells, "hold right; wait 60", mechanics=["time-limit"], things=["spare-clock"])
    assert (session.tick, headline(session)) == (60 * seconds, "Out of time")


def test_a_fan_blows_the_ball_out_of_its_reach_and_then_rests():
    session = corridor("fS......O", "wait 1.9", things=["gusty-fan"])
    assert session.state.col > 4
    assert where(session, "draught", "tiles") == [[0, 1], [0, 2], [0, 3]]
    session.play_all(["hold left", "wait 2"])
    assert (session.state.cell, where(session, "draught", "tiles")) == ((0, 1), [])


def test_a_fast_belt_cannot_be_climbed():
    assert corridor("S.llO", "hold right; wait 5", tiles=["fast-belt"]).status == "playing"
    assert corridor("Oll.S", "hold left; wait 5", tiles=["fast-belt"]).status == "won"


@pytest.mark.parametrize(("cells", "words"), [("S.jll..O", "You made it!"), ("S..ll..O", "Melted!")])
def test_a_jump_pad_carries_the_ball_over_lava(cells, words):
    assert headline(corridor(cells, "hold right; wait 5", tiles=["jump-pad", "molten-rock"])) == words


def test_a_slate_falls_a_second_after_it_is_touched():
    session = corridor("OSc..", tiles=["loose-slate"])
    roll_to(session, 2)
    session.play("wait 0.98")
    assert where(session, "chasm", "tiles") == []
    session.step()
    assert (where(session, "chasm", "tiles"), session.status) == ([[0, 2]], "playing")
    session.play_all(["hold left", "wait 2"])
    assert headline(session) == "The floor gave way"


def test_the_prowler_comes_round_the_wall():
    session = recipe("falldown-chaser", "wait 1.5")
    assert where(session, "prowler") == [[1, 0]]
    session.play("wait 5")
    assert (session.tick, headline(session)) == (120, "Caught!")
