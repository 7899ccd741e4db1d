import pytest

from engine.core.errors import IllegalMove
from tests.content import case, state
from tests.cookbook.recipes import cooked

LEGEND = {
    "x": "cookbook:target",
    "i": "cookbook:ice",
    "c": "cookbook:crumbly",
    "p": "cookbook:plate",
    "g": "cookbook:gate",
    "w": "cookbook:one-way",
    ">": "cookbook:belt",
    "v": {"kind": "cookbook:belt", "facing": "south"},
    "1": "cookbook:portal",
    "2": {"kind": "cookbook:portal", "counters": {"cookbook:channel": 2}},
}


def placed(pieces):
    return [{"kind": kind if kind == "plain" else f"cookbook:{kind}", "at": list(at)} for at, kind in pieces.items()]


def meadow(grid, moves="", *, birds=None, things=None, **keys):
    """By default a plain bird starts at the top left, and the game never ends."""
    keys = {"goals": [{"if": "moves > 99"}], **keys}
    birds = placed(birds or {(0, 0): "plain"})
    return cooked(case("brood", grid=grid, legend=LEGEND, birds=birds, things=placed(things or {}), **keys), moves)


def where(session, pieces="birds"):
    return [tuple(piece["at"]) for piece in state(session)[pieces]]


def legal(session):
    return set(state(session)["legal"])


def test_a_crate_is_pushed_one_cell_and_wins_on_its_target():
    session = meadow("...x", "fly 0 east 1", things={(0, 1): "crate"}, mechanics=["cookbook:warehouse"], goals=None)
    assert (where(session, "things"), session.status) == ([(0, 2)], "playing")
    assert legal(session) == {"fly 0 west 1", "fly 0 east 1"}
    session.play("fly 0 east 1")
    assert session.status == "won"


def test_a_crate_against_the_edge_stays():
    with pytest.raises(IllegalMove, match="the crate cannot be pushed that way"):
        meadow("..\n..", "fly 0 east 1", things={(0, 1): "crate"})


def test_ice_slides_a_bird_to_turf_or_up_to_a_boulder():
    assert where(meadow(".iii..", "fly 0 east 1")) == [(0, 4)]
    assert where(meadow(".iiii.", "fly 0 east 1", things={(0, 4): "boulder"})) == [(0, 3)]


def test_a_knight_has_only_its_leaps_and_they_cross_gaps():
    session = meadow(".##\n##.\n#..", birds={(0, 0): "knight"})
    assert legal(session) == {"leap 0 1,2", "leap 0 2,1"}
    session.play("leap 0 2,1")
    assert where(session) == [(2, 1)]


def test_a_rook_and_a_bishop_keep_their_lines_and_pass_over_nothing():
    session = meadow("...\n...\n.#.", birds={(0, 0): "rook", (0, 1): "bishop"}, mechanics=["cookbook:chessboard"])
    assert legal(session) == {"fly 0 south 1", "fly 0 south 2", "fly 1 south-east 1", "fly 1 south-west 1"}


def test_a_door_lets_only_a_key_through_and_uses_it_up():
    session = meadow("....", birds={(0, 1): "plain"}, things={(0, 0): "key", (0, 2): "door"})
    assert legal(session) == {"fly 0 west 1"}
    session.play("fly 0 west 1")
    assert state(session)["counters"]["keys"] == 1
    session.play("fly 0 east 2")
    assert (state(session)["counters"]["keys"], where(session, "things")) == (0, [])


def test_a_gate_is_open_only_while_the_plate_is_held():
    session = meadow("p..g.", birds={(0, 1): "plain", (0, 2): "plain"}, mechanics=["cookbook:plates"])
    assert "fly 1 east 2" not in legal(session)
    session.play("fly 0 west 1")
    assert "fly 1 east 2" in legal(session)
    session.play("fly 0 east 1")
    assert "fly 1 east 2" not in legal(session)


def test_a_portal_leads_to_the_one_with_its_number_if_that_is_free():
    assert where(meadow(".12.21", "fly 0 east 1")) == [(0, 5)]
    assert where(meadow(".12.21", "fly 0 east 2")) == [(0, 4)]
    assert where(meadow(".1.1", "fly 0 east 1", birds={(0, 0): "plain", (0, 3): "plain"})) == [(0, 1), (0, 3)]


def test_a_one_way_cell_is_entered_crossed_and_left_only_its_way():
    assert legal(meadow(".w.\n...", "fly 0 east 1")) == {"fly 0 east 1"}
    assert legal(meadow(".w.\n...", "fly 0 east 2")) == {"fly 0 south 1"}


def test_turf_crumbles_once_it_is_left():
    session = meadow(".c.", "fly 0 east 1")
    assert state(session)["gaps"] == []
    session.play("fly 0 east 1")
    assert (state(session)["gaps"], legal(session)) == ([[0, 1]], {"fly 0 west 2"})


def test_belts_carry_a_rider_one_cell_a_turn():
    session = meadow(".>v\n...", "fly 0 east 1", mechanics=["cookbook:conveyors"], allow_wait=True)
    assert where(session) == [(0, 2)]
    session.play("wait")
    assert where(session) == [(1, 2)]


def test_the_fox_takes_a_step_after_each_move_and_catches_a_bird():
    session = meadow(".....", "fly 0 east 1", things={(0, 4): "fox"})
    assert where(session, "things") == [(0, 3)]
    session.play("fly 0 east 1")
    assert (session.status, session.state.reason) == ("lost", "The fox caught a bird")


def test_a_tugger_pulls_the_bale_behind_it():
    session = meadow("...", "fly 0 east 1", birds={(0, 1): "tugger"}, things={(0, 0): "bale"})
    assert where(session, "things") == [(0, 1)]


def test_a_bale_fills_the_gap_that_it_is_pushed_into():
    session = meadow("..#", "fly 0 east 1; fly 0 east 1", things={(0, 1): "bale"})
    assert (where(session), where(session, "things"), state(session)["gaps"]) == ([(0, 2)], [], [])
