"""Treats from the pantry, and drawn boards whose fruit is dealt."""

from collections import Counter

import pytest

from engine.core.errors import IllegalMove
from tests.content import case, catalog_of, start, state

HARVEST = """
[paddletail.mechanic.reap]
cost = { mangos = 7 }
on_use = [{ do = "gather", target = { where = "up" } }]
"""


def level_of(**keys):
    return catalog_of(case("paddletail", HARVEST, scoring="clicks", grades=[9, 8, 7, 6], **keys)).level("mod:case")


def with_a_treat(basket):
    tiles = [["shrub coconuts up", "shrub coconuts up", *["shrub mangos"] * 5]]
    return start(level_of(tiles=tiles, mechanics=["reap"], refills=False, fills_pantry=True, basket=basket))


def test_a_treat_takes_no_click_and_its_cost_comes_out_of_the_pantry():
    session = with_a_treat(basket=2)
    session.play("use reap")
    assert (session.status, state(session)["clicks"]) == ("won", 0)
    assert dict(session.game.outcome(session.state).keeps) == {"paddletail:coconuts": 2, "paddletail:mangos": -7}


def test_a_treat_is_used_once_in_a_round():
    session = with_a_treat(basket=7)
    session.play("use reap")
    with pytest.raises(IllegalMove, match="once in a round"):
        session.play("use reap")


@pytest.mark.parametrize("seed", range(5))
def test_a_stocked_board_has_each_fruit_in_its_share(seed):
    level = level_of(tiles=[["shrub"] * 6] * 2, stocked=True, resources={"coconuts": 2, "mangos": 1}, rares=[])
    fruit = Counter(tile.split()[1] for row in state(start(level, seed=seed))["tiles"] for tile in row)
    assert fruit == {"coconuts": 8, "mangos": 4}
