"""The path runs along y = 200 from x = 0, so a ball's x is its place. The shooter stands below at 640,600."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import IllegalMove
from engine.core.replay import read_replay, recording, sealed
from engine.core.storage import write_stored
from engine.games.linx.rules.curve import Curve
from engine.registry import GAMES
from tests.content import SHIPPED, case, faults, start, state, underlined
from tests.games.linx.straight_path import LINE, places, string


def level(chain, ammo="red", lead=800, path=None, **keys):
    keys = {"shooter": [640, 600], "speed": 0, "specials": [], **keys}
    return case("linx", ammo=ammo, paths=[{"points": LINE, "chain": chain, "start": lead, **(path or {})}], **keys)


def strike(chain, at, then="wait 3", **keys):
    """Shoots straight up at x = `at`."""
    return start(level(chain, shooter=[at, 600], **keys), f"shoot {at},200; {then}")


def rules(**keys):
    return {"rules": "mine", "extra": "[linx.rules.mine]\n" + "".join(f"{k} = {v}\n" for k, v in keys.items())}


def test_twenty_rush_in_before_the_shooter_is_armed():
    session = start(case("linx", paths=[{"points": LINE, "balls": 100}]), "wait 1.9")
    assert (state(session)["loaded"], state(session)["speed"]) == (None, 400)
    with pytest.raises(IllegalMove, match="not armed"):
        session.play("shoot 1,1")
    session.play("wait 0.1")
    assert (len(places(session)), state(session)["waiting"], state(session)["speed"]) == (20, 80, 35)
    assert state(session)["loaded"] and state(session)["next"]
    session.play("wait 2")
    assert places(session)[0] == pytest.approx(19 * 40 + 70)


def test_a_shot_in_front_of_the_lead_ball():
    session = strike("blue green", 815)
    assert (string(session), places(session)) == ("red blue green", [840, 800, 760])


def test_a_shot_behind_the_last_ball_moves_nothing():
    session = strike("blue green", 745)
    assert (string(session), places(session)) == ("blue green red", [800, 760, 720])


def test_a_shot_behind_the_last_ball_at_home_pushes():
    assert places(strike("blue green", 5, lead=55)) == [80, 40, 0]


@pytest.mark.parametrize("at", [790, 770])
def test_balls_nearer_the_end_make_room(at):
    session = strike("blue green yellow", at)
    assert (string(session), places(session)) == ("blue red green yellow", [840, 800, 760, 720])


def test_a_run_goes_and_an_unmatched_gap_stands():
    session = strike("blue red red green", 750)
    assert (string(session), places(session), session.state.score) == ("blue green", [840, 680], 30)


def test_dealt_runs_stay():
    assert string(start(level("red red red red"), "wait 2")) == "red red red red"


def test_a_pull_and_two_steps_of_chain_reaction():
    session = strike("green green blue red red blue blue green yellow", 670)
    assert (string(session), places(session), session.state.score) == ("yellow", [480], 90 + 200)


def test_catching_up_pushes_and_clears_nothing():
    session = strike("blue blue blue red red green", 680, "wait 4", speed=35, lead=790)
    assert string(session) == "blue blue blue green"
    session.play("wait 1")
    assert places(session)[0] - places(session)[-1] == pytest.approx(120)
    assert places(session)[-1] == pytest.approx(590 + 5 * 35)


def test_a_match_among_balls_that_are_still_entering():
    session = strike("red red red red blue", 40, "wait 0.5", lead=50, speed=0.001)
    assert (string(session), state(session)["waiting"], session.state.score) == ("", 3, 30)
    session = strike("red red red blue", 20, "wait 0.5", lead=10, speed=0.001)
    assert (string(session), session.state.score) == ("red red", 0)


def test_two_shots_landing_in_one_tick_resolve_in_firing_order():
    text = level("red red green blue blue", "red blue", lead=720)
    session = start(text, "shoot 710,200; shoot 570,200; wait 0.3")
    assert len(state(session)["shots"]) == 2
    session.step()
    assert (string(session), state(session)["shots"], session.state.score) == ("green", [], 60)


def test_a_very_fast_shot_does_not_pass_through():
    assert string(strike("blue", 810, "wait 0.02", **rules(shot_speed=1_000_000))) == "red blue"


def test_a_miss_is_gone():
    session = strike("blue", 100)
    assert (string(session), state(session)["shots"]) == ("blue", [])


def test_a_shot_that_breaks_the_match_stops_the_pull():
    text = level("blue red red blue", "red green", shooter=[740, 600], **rules(pull_speed=10))
    session = start(text, "shoot 750,200; wait 0.5; shoot 700,200; wait 0.5")
    before = places(session)
    session.play("wait 3")
    assert string(session) == "blue green blue"
    assert places(session) == before and 830 < before[0] < 840


@pytest.mark.parametrize(("special", "speed"), [("stop", 0), ("reverse", -3), ("slow", 0.5), ("speedy", 2)])
def test_a_pull_keeps_its_own_speed(special, speed):
    session = strike(f"blue red red {special} blue", 750, "wait 0.35", speed=1)
    lead, last = places(session)
    assert state(session)["speed"] == speed
    session.play("wait 0.1")
    assert places(session) == pytest.approx([lead - 50, last + speed / 10], abs=0.01)


def test_a_speed_effect_runs_out_and_a_new_one_replaces_it():
    assert state(strike("blue red red stop", 750, "wait 5.2", speed=1))["speed"] == 0
    assert state(strike("blue red red stop", 750, "wait 5.4", speed=1))["speed"] == 1
    assert state(strike("blue stop red red speedy", 710, "wait 1", speed=1))["speed"] == 2


def test_an_insertion_that_pushes_the_lead_past_the_end_loses():
    assert strike("blue green", 1220, lead=1250).status == "lost"


def test_removals_come_before_the_check_for_a_loss():
    assert strike("red red green", 1220, lead=1250).status == "playing"


def test_a_join_that_pushes_the_lead_past_the_end_loses():
    session = strike("blue red red green", 1150, "wait 60", lead=1190, speed=35)
    assert session.status == "lost"
    assert session.tick == pytest.approx((1240 - 1070) / 35 * 60, abs=1)


def test_a_level_of_one_colour():
    session = start(case("linx", colours=["blue"], shooter=[400, 600], paths=[{"points": LINE, "balls": 20}]), "wait 2")
    assert (state(session)["loaded"], state(session)["next"]) == ("blue", "blue")
    session.play_all(["shoot 400,200", "wait 1"])
    assert (session.status, session.state.score) == ("won", 210)


def test_only_specials_left_is_a_win():
    session = strike("red red red", 770, specials=["wildcard"])
    assert (session.status, string(session), places(session)) == ("won", "wildcard", [720])


def test_a_save_in_the_middle_of_an_insertion(tmp_path):
    for moment in (0.28, 0.3, 0.32, 0.34, 0.4):
        session = strike("blue red red blue blue green", 750, f"wait {moment}", speed=20, specials=["bomb"])
        write_stored(tmp_path / "save", sealed(recording(GAMES["linx"], session, with_state=True)))
        resumed = read_replay(tmp_path / "save", GAMES).resume()
        for run in (session, resumed):
            run.play_all(["shoot 600,200", "wait 2"])
        assert resumed.report() == session.report()
        assert resumed.state == session.state and session.state.score == 160


@pytest.mark.parametrize(
    ("chain", "at", "left"),
    [
        ("green red slow blue", 750, "green red red slow blue"),
        ("green red slow red blue", 750, "green blue"),
        ("green red wildcard blue", 750, "green blue"),
        ("green green blue blue bomb red red yellow yellow purple", 590, "green green purple"),
        ("green blue blue blue bomb yellow red red bomb purple", 550, "green blue"),
        ("red blue red red colour-bomb green red yellow", 710, "blue green yellow"),
        ("blue blue red red green", 710, "blue blue green"),
    ],
)
def test_specials(chain, at, left):
    assert string(strike(chain, at)) == left


def test_gaps_look_through_specials_and_a_new_special_takes_the_place_nearest_home():
    session = strike("blue red red red blue", 750, "wait 0.32", specials=["slow"])
    assert places(session)[1:] == [680, 640]
    session.play("wait 2")
    assert (string(session), places(session)) == ("blue slow blue", [720, 680, 640])


def test_a_side_with_only_specials_matches_nothing():
    assert places(strike("blue red red red", 750, specials=["slow"])) == [840, 680]


def test_a_wildcard_at_a_join_takes_the_longer_run():
    assert string(strike("blue blue red red red green", 710, specials=["wildcard"])) == "green"


def test_a_bomb_spares_the_special_just_made():
    assert string(strike("green blue blue bomb red red red blue blue yellow", 630, specials=["stop"])) == (
        "green stop yellow"
    )


def test_invisiball_hides_one_shot():
    session = strike("blue red red invisiball", 750)
    assert state(session)["hidden"]
    session.play("swap")
    assert state(session)["hidden"]
    session.play("shoot 0,700")
    assert not state(session)["hidden"]


def test_randomball_changes_every_second_ball_and_spares_specials():
    session = strike("red red randomball blue blue blue slow blue blue", 790, colours=["green"])
    assert string(session) == "blue green blue slow blue green"


def test_a_modders_special_goes_off_on_entry():
    extra = '[linx.special.mine]\non_enter = [{ do = "blast", reach = 1 }, { do = "score", points = 7 }]'
    session = strike("green red red red blue yellow", 750, specials=["mine"], extra=extra)
    assert (string(session), session.state.score) == ("green yellow", 40 + 20 + 7)
    assert string(start(level("blue green mine red", lead=50, speed=35, extra=extra), "wait 1")) == "blue"


def test_a_clearing_shot_through_a_gap():
    near = {"points": [[0, 400], [1280, 400]], "chain": "green red red yellow", "start": 720}
    far = {"points": LINE, "chain": "blue blue purple", "start": 700}
    text = case("linx", shooter=[680, 600], speed=0, ammo="red blue", paths=[near, far])
    assert start(text, "shoot 670,400; wait 1; shoot 680,200; wait 1").state.score == 30 + 30 + 50


@pytest.mark.parametrize("at", [760, 780, 800])
def test_balls_in_a_tunnel_cannot_be_hit(at):
    assert string(strike("blue green", at, path={"tunnels": [[700, 900]]})) == "blue green"


def test_the_shooter_drops_a_colour_that_has_gone_but_deals_a_script_as_written():
    for seed in range(8):
        session = start(level("red red blue", "red purple", shooter=[780, 600]), "shoot 790,200; wait 1", seed)
        assert (state(session)["loaded"], state(session)["next"]) == ("purple", "blue")


def test_deflectors():
    text = level("red red", deflectors=1, shooter=[300, 500])
    assert start(text, "place 800,516 135; shoot 780,500; wait 2").status == "won"
    assert start(text, "place 800,516 135; lift 800,516; shoot 780,500; wait 2").status == "playing"
    for moves, reason in [("place 500,210 0", "clear of the paths"), ("place 9,600 0; place 900,600 0", "already")]:
        with pytest.raises(IllegalMove, match=reason):
            start(text, moves)


def test_a_shot_between_two_deflectors_ends():
    bars = [{"at": [640, 500]}, {"at": [640, 700]}]
    assert state(start(level("red", fixed_deflectors=bars), "shoot 640,0; wait 5"))["shots"] == []


def test_running_out_of_shots_loses_once_all_is_still():
    assert strike("blue", 100, shots=1).status == "lost"
    assert strike("blue red red blue blue", 750, shots=1).status == "won"


@pytest.mark.parametrize(
    ("text", "words", "marked"),
    [
        (level("red bleu"), 'no colour or special called "bleu"', "bleu"),
        (level("red red", lead=10), "1 ball would never enter", "0"),
        (level("red", lead=1300), "past the end", "1300"),
        (level("red", path={"points": [[5, 5], [5, 5]]}), "no length", "[[5, 5], [5, 5]]"),
        (level("", speed=1, path={"balls": 5001}), "at most 5,000", "5001"),
        (level("red", specials=["slwo"]), 'no special called "slwo"', '"slwo"'),
        (level("red", path={"tunnels": [[9, 3]]}), "ends before it begins", "[9, 3]"),
    ],
)
def test_faults(text, words, marked):
    [fault] = faults(text)
    assert words in fault.message and underlined(fault) == marked


def test_a_curve_passes_through_its_points_and_is_measured_by_arc_length():
    ring = [(300 * math.cos(n * math.tau / 24), 300 * math.sin(n * math.tau / 24)) for n in range(25)]
    curve = Curve(ring)
    assert curve.length == pytest.approx(300 * math.tau, rel=1e-3)
    assert all(curve.clearance(point, point) < 1.1 for point in ring)
    for along in range(0, 1800, 40):
        assert math.dist(curve.at(along)[:2], curve.at(along + 40)[:2]) == pytest.approx(
            600 * math.sin(40 / 600), abs=0.1
        )


LEVELS = [listing.id for listing in SHIPPED.listings if listing.game == "linx"]


@given(
    st.sampled_from(LEVELS),
    st.integers(0, 99),
    st.lists(st.tuples(st.integers(0, 359), st.integers(0, 40)), max_size=60),
)
def test_balls_never_overlap_and_none_is_lost_count_of(ref, seed, shots):
    session = start(SHIPPED.level(ref), "wait 3", seed)
    x, y = session.game.board.spec.shooter
    for angle, ticks in shots:
        if session.status == "playing" and session.state.held:
            session.play(f"shoot {x + 99 * math.cos(angle):.2f},{y + 99 * math.sin(angle):.2f}")
        session.run_to(session.tick + ticks)
        for track in session.state.tracks:
            along = [section.place(n) for section in track.sections for n in range(len(section.balls))]
            assert all(along[n] - along[n + 1] > 39.999 for n in range(len(along) - 1))
            assert sum(place < -1e-6 for place in along) == track.waiting
    assert start(SHIPPED.level(ref), ";".join(session.script()), seed).report() == session.report()


def test_a_copy_is_equal_and_shares_no_ball():
    session = strike("red red randomball blue blue blue", 790, "wait 0.1", colours=["green"])
    twin = session.game.copy(session.state)
    assert twin == session.state
    session.play("wait 3")
    assert string(session) == "blue green blue"
    assert [ball.kind for ball in twin.tracks[0].balls()].count("linx:blue") == 3
    assert len(twin.shots) == 1


def test_a_colour_that_is_last_to_enter_is_still_in_play():
    session = strike("red red " + "slow " * 50 + "blue", 40, "wait 1", lead=50, speed=0.001)
    assert session.status == "playing"
    assert state(session)["loaded"] == "blue"


def test_scripts_find_the_board_by_its_released_name():
    game = start(level("red")).game
    assert game.course is game.board
