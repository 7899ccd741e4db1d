"""Hints and slow speed mark a run, wherever it is kept."""

import json

import pytest

from engine.core.game import TICKS
from engine.core.profile import Profile
from engine.core.replay import read_replay
from engine.registry import GAMES
from engine.shell.play.starting import play_level
from engine.shell.play_options import PlayOptions
from tests.content import SHIPPED, start, write
from tests.shell.playing import REST, ROW, STEP, choose, move, new_app, pass_time, play

LEAP = "fly 0 east 3"
QUICK_WIN = '[monsters.level.case]\nrules = "pick-and-push-2"\nmatches = 1\nseed = 1'


@pytest.fixture
def app(home):
    write(home, {"content/one.toml": ROW})
    app = new_app()
    app.show(play_level(app, app.catalog.level("one:case")))
    app.profile.first_sight("guide brood:basics")
    return app


def begin(app, ref):
    app.show(screen := play_level(app, app.catalog.level(ref), PlayOptions(seed=1)))
    screen.resume()
    return screen


def hinted(app):
    screen = play(app, "one:case")
    screen.act("hint")
    pass_time(app)
    return screen


def test_the_meter_promises_no_third_star_after_a_hint():
    session = start(SHIPPED.level("brood:first-egg"))
    targets = GAMES["brood"].parts.star_targets(session.game)
    assert [targets.standing(session.state, assisted=assisted).stars for assisted in (False, True)] == [3, 2]


def test_a_shortest_win_after_a_hint_is_no_fewest_moves_and_no_best(app):
    screen = hinted(app)
    move(app, LEAP)
    assert (screen.card.title, screen.run.recorder.remark) == ("Hatched!", "Assisted by a hint")
    record = app.record("one:case")
    assert (record.won, record.stars, record.best) == (True, 2, None)
    [score] = app.scores.table("one:case")
    replay = read_replay(app.scores.replay_of(score), GAMES)
    assert score.assisted and replay.resume().outcome.headline == "Hatched!"


def test_any_unassisted_run_ranks_above_an_assisted_one_and_the_same_moves_count_again(app):
    hinted(app)
    move(app, LEAP)
    play(app, "one:case", STEP, REST)
    assert play(app, "one:case", LEAP).card.title == "Fewest moves!"
    assert [(run.figure, run.assisted) for run in app.scores.table("one:case")] == [(1, False), (2, False), (1, True)]


def test_the_mark_is_saved_at_once_and_outlasts_continuing_and_undoing(app):
    play(app, "one:case", STEP).act("hint")
    pass_time(app)
    [slot] = app.saves.used("brood")
    assert app.saves.load(slot, GAMES).assists == {"hint"}
    screen = play(app, "one:case")
    choose(app, "continue")
    screen.undo()
    move(app, LEAP)
    assert screen.card.title == "Hatched!"


def test_a_restart_is_a_new_run_but_undoing_it_brings_the_mark_back(app):
    screen = hinted(app)
    move(app, STEP)
    screen.restart()
    assert not screen.run.session.assists
    screen.undo()
    assert screen.run.session.assists == {"hint"}


@pytest.mark.parametrize(("speed", "assists"), [(1, set()), (0.5, {"slow-speed"})])
def test_slow_speed_slows_the_clock_and_stays_on_the_run(app, speed, assists):
    app.adjust(speed=speed)
    session = begin(app, "linx:first-steps").run.session
    pass_time(app, 2)
    assert session.tick == 2 * speed * TICKS
    app.adjust(speed=1)
    pass_time(app, 1)
    assert session.assists == assists


def test_slow_speed_is_no_help_where_there_is_no_clock(app):
    app.adjust(speed=0.5)
    assert play(app, "one:case", LEAP).card.title == "Fewest moves!"


@pytest.fixture
def cabinet(home):
    write(home, {"content/quick.toml": QUICK_WIN})
    return begin(new_app(), "quick:case")


@pytest.mark.parametrize("automatic", [True, False])
def test_an_automatic_hint_marks_the_run_unless_it_is_switched_off(cabinet, automatic):
    cabinet.app.adjust(automatic_hints=automatic)
    pass_time(cabinet.app, cabinet.view.board.rules.hint_seconds + 1)
    assert (cabinet.view.hints.move is not None) == automatic
    assert cabinet.run.session.outcome.assisted == automatic


def test_escape_skips_a_winning_cascade_to_the_result(cabinet):
    run = cabinet.run
    moves = run.entry.parts.bot()(run.session.game, run.session.state, 1)
    cabinet.playback.move(next(text for text in moves if text and not text.startswith("wait")))
    assert run.won and cabinet.view.busy
    cabinet.act("pause")
    assert cabinet.card.outcome.counts and cabinet.app.record("quick:case").won


def test_the_one_volume_of_an_old_profile_becomes_both(home):
    path = home / "profile.json"
    path.write_text(json.dumps({"format": 1, "settings": {"volume": 0.3, "music": False}}))
    Profile(path).adjust(volume=0.9)
    settings = Profile(path).progress.settings
    assert (settings.volume, settings.music_volume, settings.music) == (0.9, 0.3, False)
