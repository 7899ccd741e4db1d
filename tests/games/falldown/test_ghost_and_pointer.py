"""The ghost of the best run, and steering by mouse."""

import pytest

from engine.core.game import TICKS
from engine.core.replay import read_replay, write_replay
from engine.games.falldown.rules.keys import hold
from engine.games.falldown.view.ghost import Ghost
from engine.games.falldown.view.pointer_steering import keys_towards
from engine.registry import GAMES
from tests.content import case, catalog_of, start

CORRIDOR = "+-+-+-+-+\n|S     O|\n+-+-+-+-+"
WAY_BACK = "+-+-+-+-+\n|O      |\n+-+-+-+-+"
BEND = "+-+-+-+\n|S    |\n+-+-+ +\n|O    |\n+-+-+-+"


def level_of(*mazes):
    text = case("falldown", floors=len(mazes), mazes=list(mazes), panel={"gap": 50, "speed": 0, "acceleration": 0})
    return catalog_of(text).level("mod:case")


@pytest.fixture
def ghost(tmp_path):
    """It rests for a second, and then rolls through both floors."""
    session = start(level_of(CORRIDOR, WAY_BACK))
    for move in ("wait 1", "hold right", "wait 2", "hold left", "wait 1"):
        if session.status == "playing":
            session.play(move)
    write_replay(tmp_path / "best", GAMES["falldown"], session)
    return Ghost(read_replay(tmp_path / "best", GAMES))


def test_the_ghost_is_where_the_ball_of_its_run_was(ghost):
    again = start(level_of(CORRIDOR, WAY_BACK))
    for move in ("wait 1", "hold right", "wait 0.5"):
        again.play(move)
    state = again.state
    spot = ghost.spot(state.ticks, 1.0, depth=0, floor=state.floors[0])
    assert state.col > 1
    assert (spot.row, spot.col) == pytest.approx((state.row, state.col))


def test_the_ghost_is_not_seen_on_another_maze_or_after_its_run(ghost):
    assert ghost.spot(1, 0.0, depth=0, floor=start(level_of(BEND)).state.floors[0]) is None
    assert ghost.spot(60 * TICKS, 0.0, depth=0, floor=start(level_of(CORRIDOR)).state.floors[0]) is None


def test_the_ghost_leads_a_later_arrival_and_trails_an_earlier_one(ghost):
    assert ghost.lead(1 * TICKS, depth=1) < 0
    assert ghost.lead(10 * TICKS, depth=1) > 0


@pytest.mark.parametrize(("row", "col"), [(0.5, 1.5), (0.5, 2.5), (1.5, 2.5)])
def test_the_ball_rolls_to_the_pointer_and_rests_there(row, col):
    session = start(level_of(BEND))
    state = session.state
    ball = session.game.board.handling(state.rules)
    for _ in range(3 * TICKS):
        session.play(hold(keys_towards(state, ball, row=row, col=col)))
        session.step()
    assert (state.row, state.col) == pytest.approx((row, col), abs=0.3)
    assert (state.row_speed, state.col_speed) == (0, 0)
