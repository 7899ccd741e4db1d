"""Bridges, the trigger of a win, shots through gaps, and the tray of shots."""

import pytest

from engine.games.linx.view.ammo_tray import shots_to_come
from tests.content import case, faults, start, state
from tests.games.linx.straight_path import LINE, fired, level, n_of, on_yellow, run_of, string


def crossing(**keys_of_the_upright):
    """Two reds lie where an upright path, which holds a blue at y = 100, crosses their lane."""
    lane = {"points": LINE, "chain": "red red", "start": 660}
    upright = {"points": [[640, 0], [640, 400]], "chain": "blue", "start": 100, **keys_of_the_upright}
    return case("linx", shooter=[640, 600], speed=0, specials=[], ammo="red", paths=[lane, upright])


def test_a_shot_flies_over_balls_that_are_under_a_bridge_and_strikes_one_that_is_on_it():
    shot = "shoot 640,200; wait 1"
    assert string(start(crossing(), shot)) == "blue"
    assert string(start(crossing(bridges=[[80, 300]]), shot)) == "red red red blue"


def test_a_path_passes_under_its_own_bridge_but_the_ramps_are_open():
    loop = [[100, 300], [500, 300], [700, 300], [760, 200], [640, 100], [520, 160], [500, 300], [500, 500]]
    board = start(
        case("linx", shooter=[900, 600], paths=[{"points": loop, "balls": 5, "bridges": [[340, 460]]}])
    ).game.board
    second_pass = board.curves[0].length - 200
    assert not any(board.in_tunnel(0, along) for along in range(250, 550, 5))
    assert [board.in_tunnel(0, second_pass + by) for by in (-60, -20, 0, 20, 60)] == [False, True, True, True, False]


def test_rules_can_ask_whether_a_ball_is_on_a_bridge():
    path = {"points": LINE, "chain": "red blue green", "start": 800, "bridges": [[740, 780]]}
    rule = {"do": "remove", "target": {"where": "on_bridge"}}
    assert string(start(case("linx", speed=0, paths=[path], on_start=[rule]))) == "red green"


def test_a_bridge_that_ends_before_it_begins_is_a_fault():
    assert "this bridge ends before it begins" in str(faults(crossing(bridges=[[300, 80]])))


@pytest.mark.parametrize(("chain", "status", "score"), [("red red", "won", 530), ("red red blue", "playing", 30)])
def test_a_bonus_is_paid_once_and_only_for_a_win(chain, status, score):
    session = fired(chain, lead=760, on_win=[{"do": "score", "points": 500}])
    assert (session.status, session.state.score) == (status, score)


def behind_a_gap():
    """Taking the yellows out leaves a gap in the screen, with two reds behind it."""
    screen = {
        "points": [[0, 400], [1280, 400]],
        "chain": "blue green blue yellow yellow yellow green blue green",
        "start": 800,
    }
    pair = {"points": LINE, "chain": "red red", "start": 660}
    return case(
        "linx",
        extra="[linx.counter.n]\n",
        shooter=[640, 600],
        speed=0,
        ammo="red",
        shots=1,
        paths=[pair, screen],
        on_start=[{"do": "remove", "target": {"kind": "yellow"}}],
        on_match=[{"do": "add", "counter": "n", "if": "through_gap"}],
        goals=[{"if": "count('red') == 0"}],
    )


def test_the_expert_shoots_through_a_gap_and_rules_see_it():
    expert = run_of("expert", behind_a_gap())
    assert (expert.status, expert.state.gap_shots, n_of(expert)) == ("won", 1, 1)


def test_sim_shows_an_own_counter_that_a_kind_does_not_list_once_it_has_changed():
    session = on_yellow({"do": "add", "counter": "mark", "amount": 2}, extra="[linx.counter.mark]\nown = true")
    assert state(session)["own_counters"] == {"mark": [{"at": [0, 18], "value": 2}]}


@pytest.mark.parametrize(
    ("moves", "tray"),
    [("", "red blue green yellow ?"), ("swap", "blue red green yellow ?"), ("shoot 0,600", "blue green yellow ?")],
)
def test_the_tray_shows_every_shot_that_is_left_and_hides_those_of_chance(moves, tray):
    session = start(level(ammo="red blue green yellow", shots=5), moves)
    kinds = shots_to_come(session.game.board, session.state)
    assert " ".join(kind.removeprefix("linx:") if kind else "?" for kind in kinds) == tray
