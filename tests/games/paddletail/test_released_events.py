from engine.games.paddletail.state import Fell, Gathered, Turned
from tests.content import case, start


def test_events_keep_their_released_path_and_attributes():
    session = start(case("paddletail", tiles=[["water gems", "shrub gems", "water gems"]], drops=["rock gems"] * 3))
    events = {type(event): event for event in session.game.apply(session.state, session.game.parse("click 0,1"))}
    gathered = events[Gathered]
    assert events[Turned].cells == (1, 0, 2)
    assert (gathered.cells, gathered.points, gathered.overfill, gathered.combo) == ([0, 1, 2], 150, 0, 0)
    assert gathered[:4] == ([0, 1, 2], 150, 0, 0)
    assert (events[Fell].came, events[Fell].after) == ({0: -1, 1: -1, 2: -1}, tuple(session.state.tiles))
