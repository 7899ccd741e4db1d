"""Each recipe of Monsters does what its own rule says. Rows of a drawing have / between them."""

import pytest

from tests.content import case, state
from tests.cookbook.recipes import cooked

RULES = '[monsters.rules.mine]\nno_match = "{}"\nrefill = "{}"\ntimer = "{}"'
FILLER = "fghi" * 3 + "hifg" * 3
QUIET = "abcde/cdeab/eabcd/bcdea/deabc"


def play(board, moves, *, no_match="keep", refill="in-place", timer="none", **keys):
    drawings = {key: keys.pop(key).replace("/", "\n") for key in ("specials", "cells") if key in keys}
    keys = {"rules": "mine", "board": board.replace("/", "\n"), "drops": FILLER, **drawings, **keys}
    return cooked(case("monsters", RULES.format(no_match, refill, timer), **keys), moves)


def drawn(session, key="board"):
    return "/".join(state(session)[key])


def replaced(session):
    """The board, with * for each monster that has dropped in."""
    return drawn(session).translate(str.maketrans("fghi", "****"))


def test_four_across_leave_column_stripes_on_the_monster_that_was_moved():
    session = play("aaba/cdac", "swap 0,2 1,2", mechanics=["stripes"])
    assert (replaced(session), drawn(session, "specials")) == ("**a*/cdbc", "..|./....")


def test_four_down_leave_row_stripes():
    assert drawn(play("ac/ba/ad/ac", "swap 1,0 1,1", mechanics=["stripes"]), "specials") == "../-./../.."


def test_stripes_clear_their_line_and_set_others_off():
    session = play("aabac/cdecd/decde", "swap 0,2 0,3", specials="|..../...../-....")
    assert replaced(session) == "***bc/*decd/*****"


def test_an_l_leaves_a_wrapper_at_its_corner():
    session = play("abc/acd/baa/acd", "swap 3,0 2,0", mechanics=["wrapping"])
    assert (replaced(session), drawn(session, "specials")) == ("*bc/*cd/a**/bcd", ".../.../w../...")


def test_a_wrapper_bursts_twice():
    session = play("bcdec/aabad/cdecb", "swap 1,2 1,3", specials="...../.w.../.....")
    assert replaced(session) == "***ec/***bd/***cb"
    assert session.state.dropped == 8 + 9


def test_five_leave_a_prism():
    assert replaced(play("aabaa/cdacd", "swap 0,2 1,2", mechanics=["prisms"])) == "**p**/cdbcd"


@pytest.mark.parametrize(
    ("board", "expected"), [("pabc/bcad/adba", "**bc/bc*d/*db*"), ("apbc/bcad/adba", "**bc/bc*d/*db*")]
)
def test_a_prism_clears_the_kind_that_it_is_swapped_with(board, expected):
    assert replaced(play(board, "swap 0,0 0,1", no_match="revert")) == expected


def test_a_prism_shares_out_a_special():
    assert replaced(play("pabc/bcda/cdbe", "swap 0,0 0,1", specials=".|../..../....")) == "**b*/*cd*/*db*"


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("-|", "ab*de/cd*ab/*****/bc*ea/de*bc"),
        ("w-", "a***e/*****/*****/*****/d***c"),
        ("ww", "*****/*****/*****/*****/*****"),
    ],
)
def test_two_specials_together(pair, expected):
    specials = f"...../...../.{pair}../...../....."
    session = play(QUIET, "swap 2,1 2,2", mechanics=["pairs"], specials=specials, no_match="revert", drops="fghi" * 9)
    assert replaced(session) == expected


def test_a_clear_takes_one_coat_of_jelly():
    session = play("aaba", "swap 0,2 0,3", cells="jt.j")
    assert drawn(session, "cells") == ".t.j"
    assert [coats["value"] for coats in state(session)["own_counters"]["coats"]] == [1, 1]


def test_chocolate_spreads_after_a_move_that_eats_none():
    assert drawn(play("oabcd", "swap 0,3 0,4", mechanics=["spreading"])) == "oobdc"
    assert replaced(play("ooaaba", "swap 0,4 0,5", mechanics=["spreading"])) == "o****b"


def test_a_flask_is_delivered_at_the_bottom():
    session = play("vcde/aaba", "swap 1,2 1,3", refill="fall")
    assert (state(session)["counters"]["delivered"], drawn(session).count("v")) == (1, 0)


def test_flasks_keep_coming():
    assert replaced(play("aaba/cdec", "swap 0,2 0,3", mechanics=["deliveries"])) == "vv*b/cdec"


def test_a_bomb_goes_off_at_its_ninth_move_unless_it_is_matched():
    idle = "swap 0,0 0,1;" * 8
    lost = play("aaba", idle + "swap 0,0 0,1", specials="b...")
    assert (lost.status, lost.game.outcome(lost.state).headline) == ("lost", "A bomb went off")
    saved = play("aaba", idle + "swap 0,2 0,3", specials="b...")
    assert (saved.status, state(saved)["counters"]["defused"]) == ("playing", 1)


def test_frosting_takes_three_hits_and_one_from_each_wave():
    once = play("aaba/czde", "swap 0,2 0,3")
    assert state(once)["own_counters"]["tiers"] == [{"at": [1, 1], "value": 2}]
    assert "z" not in drawn(play("aaba/czde", "swap 0,2 0,3", drops="fffggghihi"))


def test_moves_run_out():
    assert play("abcd", "swap 0,0 0,1;" * 19, mechanics=["limited-moves"]).status == "playing"
    assert play("abcd", "swap 0,0 0,1;" * 20, mechanics=["limited-moves"]).status == "lost"


def test_monsters_fall_through_a_portal():
    session = play("d#bcbc/e#aaba", "swap 1,4 1,5", refill="fall", cells="..o.../i.....")
    assert replaced(session) == "*#e**c/d#bcbb"


def test_a_conveyor_carries_its_monsters_round():
    assert drawn(play("abcd/cdab", "swap 1,0 1,1", mechanics=["conveying"], cells=">>>./....")) == "cabd/dcab"


def test_quotas_count_monsters_and_only_they_add_time():
    keys = {"mechanics": ["quotas"], "timer": "gauge", "gauge": [30, 90], "bonus": 0}
    wanted = state(play("aaba", "swap 0,2 0,3", **keys))
    assert (wanted["counters"], wanted["time_left"]) == ({"gills": 0, "imps": 3}, 31.5)
    assert state(play("ccbc", "swap 0,2 0,3; wait 24", **keys))["time_left"] == 30 - 20 - 4 * 1.25


def test_a_square_leaves_a_moth():
    session = play("aab/aca", "swap 1,1 1,2", mechanics=["moths"], drops="bcb")
    assert (drawn(session), drawn(session, "specials")) == ("bcb/bac", ".../.m.")


def test_a_moth_flies_to_the_nearest_lamp():
    session = play("aabacde", "swap 0,2 0,3", specials="m......", cells="....l.l")
    assert (replaced(session), drawn(session, "cells")) == ("***b*de", "......l")
