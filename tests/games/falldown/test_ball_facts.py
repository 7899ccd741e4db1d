"""What rules can read of the ball itself, rather than of its cell."""

from tests.content import case, start, state

MAZE = "+-+-+-+-+\n|S   m O|\n+-+-+-+-+"
MAGNET = """
[falldown.counter.away]
[falldown.counter.top]
[falldown.thing.magnet]
letter = "m"
timers = [{ every = 0.1, effects = [
  { do = "set", counter = "away", to = "100 * ball_distance" },
  { do = "set", counter = "top", to = "top_speed" },
] }]
"""


def test_a_piece_knows_how_far_the_ball_is_and_how_fast_it_can_go():
    halt = [{"do": "change", "number": "top_speed", "to": 2}]
    session = start(case("falldown", MAGNET, mazes=[MAZE], things=["magnet"], on_start=halt), "wait 0.2")
    assert state(session)["counters"] == {"away": 200, "top": 2}
    session.play_all(["hold right", "wait 0.2"])
    assert 100 < state(session)["counters"]["away"] < 200
