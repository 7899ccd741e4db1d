"""A bird turns to face its way in the air, and turns back to land."""

import pytest

from engine.games.brood.rules.positions import FACINGS
from engine.games.brood.view.heading import heading, turned_in_flight

EAST = FACINGS.index("east")
WEST = FACINGS.index("west")


@pytest.mark.parametrize(("share", "drawn"), [(0, EAST), (0.3, WEST), (0.7, WEST), (1, EAST)])
def test_a_bird_that_faces_east_flies_west_head_first(share, drawn):
    assert turned_in_flight(EAST, heading((300, 50), (100, 50)), share) == (drawn, 1)
