import pytest

from tests.content import SHIPPED, case, faults, start, state

BREAK = '{ do = "break-eggs" }'
CHANGE = '{ do = "change-eggs", into = "simple" }'
LAY = '{ do = "lay", egg = "simple" }'
LEAVE = '{ do = "leave" }'
LOSE = '{ do = "lose" }'
PUSH = '{ do = "push-eggs" }'
TAKE = '{ do = "take-eggs" }'
TURN = '{ do = "turn" }'


def test_an_idle_effect_is_warned_of_where_it_is_written_and_still_plays():
    eggs = [{"kind": "boom", "at": [0, 1]}, {"kind": "simple", "at": [0, 1], "turns": 5}]
    boom = f"[brood.egg.boom]\non_hatch = [{BREAK}]"
    text = case("brood", boom, grid="...", birds=[{"kind": "plain", "at": [0, 0]}], eggs=eggs)
    [warning] = faults(text)
    assert (warning.severity, warning.source) == ("warning", f"on_hatch = [{BREAK}]")
    assert '"break-eggs" does nothing under on_hatch' in warning.render()
    assert "put it under on_brood" in warning.render()
    assert state(start(text, "fly 0 east 1"))["eggs"] == [{"kind": "simple", "at": [0, 1], "turns": 4}]


@pytest.mark.parametrize(
    ("piece", "keys", "words"),
    [
        ("bird", f"on_hatch = [{BREAK}]", "just hatched"),
        ("bird", f"on_hatch = [{CHANGE}]", "just hatched"),
        ("egg", f"on_hatch = [{LAY}, {CHANGE}]", "just hatched"),
        ("egg", f"on_brood = [{BREAK}, {LAY}, {CHANGE}]", "has broken the egg"),
        ("egg", 'on_brood = [{ do = "break-eggs", count = 2 }]', "count does nothing"),
        ("egg", 'extends = "dancer"\nhatches = false', "hatches = false"),
        ("egg", f"on_brood = [{BREAK}]\non_hatch = [{LOSE}]", "breaks the egg before"),
        ("bird", f"on_brood = [{LEAVE}]\non_hatch = [{LOSE}]", "sends the bird away"),
        ("bird", f"directions = []\non_land = [{LAY}]", "never flies"),
        ("bird", 'extends = "thief"\nstays_on_eggs = true', "never leaves a cell that holds eggs"),
        ("bird", f"on_leave = [{TAKE}, {PUSH}]", '"take-eggs" has emptied'),
        ("bird", f"on_land = [{BREAK}, {CHANGE}]", '"break-eggs" has emptied'),
        ("bird", f"on_land = [{LEAVE}, {TURN}]", "off the board"),
        ("bird", f"on_land = [{LOSE}, {LOSE}]", "has lost the game"),
        ("bird", 'on_land = [{ do = "turn", quarters = 0 }]', "no quarters"),
    ],
)
def test_each_way_to_be_idle(piece, keys, words):
    [warning] = faults(f"[brood.{piece}.odd]\n{keys}")
    assert warning.severity == "warning"
    assert warning.file.endswith("mod.toml")
    assert words in warning.to_json()["message"]


@pytest.mark.parametrize(
    "keys",
    [
        f"on_brood = [{CHANGE}, {BREAK}]",
        f"on_land = [{BREAK}, {LAY}, {PUSH}]",
        f"on_land = [{LEAVE}, {TURN}, {PUSH}]",
        f"on_land = [{PUSH}, {BREAK}]",
        f'on_leave = [{{ do = "take-eggs", count = 1 }}, {BREAK}]',
        f"stays_on_eggs = true\non_leave = [{LAY}, {TAKE}]",
    ],
)
def test_effects_that_can_act_get_no_warning(keys):
    assert faults(f"[brood.bird.odd]\n{keys}") == []


def test_no_shipped_kind_has_an_idle_effect():
    assert SHIPPED.diagnostics([SHIPPED.packs["brood"]]) == []
