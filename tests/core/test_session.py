import json

import pytest

from engine.core.errors import IllegalMove, UserError
from engine.core.game import Outcome
from engine.core.profile import Profile
from engine.core.replay import read_replay, write_replay
from engine.core.storage import write_atomically
from engine.core.streams import Stream
from engine.registry import GAMES
from tests.content import case, start, state


def rolling(y=200, **keys):
    return case("linx", shooter=[400, 600], paths=[{"points": [[0, y], [9000, y]], "balls": 60}], **keys)


def test_streams_are_splitmix64():
    stream = Stream(0)
    assert [stream.bits(), stream.bits()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert Stream.named(1, "a") != Stream.named(1, "b") != Stream.named(2, "b")


def test_weights_are_odds():
    stream = Stream.named(0, "odds")
    draws = [stream.weighted({"a": 3, "never": 0, "b": 1}) for _ in range(4000)]
    assert "never" not in draws and draws.count("a") == pytest.approx(3000, abs=100)


def test_wait_runs_rounded_ticks_and_ends_with_the_game():
    assert start(rolling(), "wait 0.51").tick == 31
    session = start(rolling(speed=5000), "wait 100; wait 1")
    assert session.status == "lost" and session.report()["seconds"] < 4
    with pytest.raises(IllegalMove, match="already lost"):
        session.play("swap")


@pytest.mark.parametrize(
    "move", ["wait -1", "wait nan", "wait", "wait 1e99", "shoot 1", "shoot inf,0", "jump", "swap 1"]
)
def test_an_illegal_move_is_named_with_its_place(move):
    with pytest.raises(IllegalMove, match=f'move 2, "{move}", is illegal'):
        start(rolling(), f"wait 3; {move}")


def test_undo_and_redo_across_snapshots():
    session, before = start(rolling(speed=1), "wait 3"), []
    for number in range(8):
        before.append(session.report())
        session.play_all([f"shoot {100 + 70 * number},200", "wait 20"])
    for report in reversed(before):
        assert session.undo() and session.report() == report
    assert not session.undo()
    session.redo()
    assert (session.log, session.can_redo) == ([(180, "shoot 100,200")], True)
    session.play("swap")
    assert not session.can_redo


def test_a_reload_carries_on_from_the_same_moment():
    moves = "wait 3; shoot 300,200; wait 1; swap; wait 1"
    session, changed = start(rolling(), moves), start(rolling(y=300), moves)
    assert session.reload(changed.game).dropped == 0
    assert session.report() == changed.report() and session.reloaded
    assert {ball["y"] for ball in state(session)["balls"]} == {300}


def test_a_reload_stops_at_the_last_legal_move():
    session = start(rolling(deflectors=1), "wait 3; swap; wait 1; place 900,400 0; wait 1; swap")
    resumed = session.reload(start(rolling(y=400, deflectors=1)).game)
    assert (resumed.dropped, session.tick, len(session.log)) == (2, 240, 1)
    assert "clear of the paths" in resumed.reason


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data.update(format=99), "newer Tumblebox"),
        (lambda data: data.pop("moves"), "damaged"),
        (lambda data: data.update(level=[]), "damaged"),
        (lambda data: data["level"]["uses"].pop("colour"), "lacks the colour"),
        (lambda data: data["level"]["level"]["paths"][0].update(points=[[1, 1], [1, 1]]), "no length"),
        (lambda data: data.update(moves=["wait 80000"] * 2), "limit"),
    ],
)
def test_a_bad_replay_is_refused(tmp_path, spoil, words):
    write_replay(tmp_path / "run", GAMES["linx"], start(rolling()))
    data = json.loads((tmp_path / "run").read_text())
    spoil(data)
    (tmp_path / "run").write_text(json.dumps(data))
    with pytest.raises(UserError, match=words):
        read_replay(tmp_path / "run", GAMES)


def test_the_profile_keeps_the_best_from_two_copies(home):
    first, second = Profile(home / "p.json"), Profile(home / "p.json")
    assert first.finish("a:one", won=True, outcome=Outcome(50, "points", 2, ""))
    assert second.finish("a:two", won=True, outcome=Outcome(9, "moves", 1, "", lower_is_better=True))
    assert not second.finish("a:one", won=False, outcome=Outcome(40, "points", 0, ""))
    assert first.finish("a:two", won=True, outcome=Outcome(7, "moves", 3, "", lower_is_better=True))
    records = Profile(home / "p.json").progress.levels
    assert [(r.won, r.stars, r.best) for r in records.values()] == [(True, 2, 50), (True, 3, 7)]


def test_a_damaged_profile_is_set_aside_and_a_newer_one_left_alone(home):
    (home / "p.json").write_text("{oops")
    profile = Profile(home / "p.json")
    assert (home / "p.json").read_text() == "{oops"  # Only a program that can tell the player sets it aside.
    profile.mend()
    assert "damaged" in profile.notices[0]
    assert (home / "p.json.damaged-1").read_text() == "{oops"
    (home / "p.json").write_text('{"format": 99}')
    profile = Profile(home / "p.json")
    profile.first_sight("thing")
    assert "newer" in profile.notices[0] and (home / "p.json").read_text() == '{"format": 99}'


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "file").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(UserError, match="No space"):
        write_atomically(tmp_path / "file", b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "old")]
