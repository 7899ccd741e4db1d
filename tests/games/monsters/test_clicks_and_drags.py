"""What rules can tell of the player's hand: a click as a move, and the way that a swap was dragged."""

import pytest

from engine.core.autoplay import autoplay
from engine.core.errors import IllegalMove
from engine.games.monsters.view.input import MovePicker
from engine.playtest.skills import three_skills
from engine.registry import GAMES
from tests.content import SHIPPED, case, start, state

ENTRY = GAMES["monsters"]
RULES = '[monsters.rules.mine]\nmove = "swap"\ntimer = "none"\nno_match = "keep"\nrefill = "in-place"\n'
ROCKET = """
[monsters.kind.rocket]
letter = "x"
can_match = false
clicks_if = "moves < 5"
on_click = [{ do = "remove", target = "row" }]
"""


def with_a_rocket(**keys):
    return start(case("monsters", RULES + ROCKET, rules="mine", board="abcd\ncxab\nbcda", drops="ghig", **keys))


def test_a_click_is_a_move_where_a_rule_allows_it():
    session = with_a_rocket()
    with pytest.raises(IllegalMove, match="does nothing"):
        session.play("click 0,0")
    session.play("click 1,1")
    assert state(session)["board"] == ["abcd", "ghig", "bcda"]
    assert session.state.rules.moves == 1


def test_a_level_with_no_such_rule_has_no_such_move():
    with pytest.raises(IllegalMove):
        start(case("monsters", RULES, rules="mine", board="abc\nbca"), "click 0,0")


@pytest.mark.parametrize("skill", [None, "expert"])
def test_the_bots_click(skill):
    session = with_a_rocket(goals=[{"if": "count('rocket') == 0"}], fails=[{"if": "moves >= 3"}])
    parts = ENTRY.parts
    autoplay(session, parts.tester().bot(three_skills(SHIPPED, ENTRY)[skill]) if skill else parts.bot())
    assert session.status == "won"


def test_the_pointer_clicks_such_a_monster_and_drags_any_other():
    session = with_a_rocket()
    made = []
    picker = MovePicker(session.game.board, made.append, is_legal=lambda move: session.game.flows(session.state, move))
    for spot in [(1, 1), (0, 3), (0, 2)]:
        picker.cursor = spot
        picker.choose()
    assert made == ["click 1,1", "swap 0,3 0,2"]


@pytest.mark.parametrize(
    ("swap", "direction"), [("0,0 0,1", "east"), ("0,1 0,0", "west"), ("0,0 1,0", "south"), ("1,0 0,0", "north")]
)
def test_a_swap_keeps_the_way_that_it_was_dragged(swap, direction):
    won = [{"do": "win", "if": f"direction == '{direction}'"}]
    assert start(case("monsters", RULES, rules="mine", board="abc\nbca", on_move=won), f"swap {swap}").status == "won"
