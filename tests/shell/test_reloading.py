"""A reload that takes many frames, and all that a player or a designer may do meanwhile."""

import pytest

from engine.registry import GAMES
from engine.shell.play import reloading
from engine.shell.play.play_screen import Play
from engine.shell.screens.launcher import Launcher
from tests.content import case, start, write
from tests.shell.playing import change, new_app

MOVES = "hold right; wait 4; hold down; wait 4; hold left; wait 4"
FRAME = 1 / 60
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="{}"/></svg>'


def tower(speed, **keys):
    return case("falldown", panel={"gap": 1000, "speed": speed, "acceleration": 0}, **keys)


def save(app, home, files):
    change(app, home / "content/mod", files)


def opened(home, files, moves):
    write(home / "content/mod", files)
    app = new_app(verbose=True)
    app.show(Play(app, start(app.catalog.level("mod:case"), moves)))
    return app


def finish(app):
    """Goes on to the frame in which the reload ends. No time passes in that frame."""
    while app.screen.run.reload:
        app.update(1e-9)


@pytest.fixture
def app(home, monkeypatch):
    """Twelve seconds into a run, with a reload under way that takes one step a frame."""
    monkeypatch.setattr(reloading, "_SECONDS_A_FRAME", 0)
    app = opened(home, {"tower.toml": tower(0.01)}, MOVES)
    save(app, home, {"tower.toml": tower(0.02)})
    for _ in range(3):
        app.update(FRAME)
    assert 0 < app.screen.run.reload.job.progress < 1
    return app


def test_the_run_stands_still_and_takes_no_move_until_it_has_been_played_again(app):
    play = app.screen
    assert play.run.session.report() == start(tower(0.01), MOVES).report()
    play.playback.move("hold up")
    play.undo()
    finish(app)
    assert play.run.session.report() == start(tower(0.02), MOVES).report()
    assert play.run.session.reloaded and play.view.interactive and app.notices.note == "Reloaded"


def test_the_log_says_reloaded_only_when_a_frame_shows_it(app, capsys):
    app.frame_shown()
    assert "reloaded" not in capsys.readouterr().err
    finish(app)
    app.frame_shown()
    assert "reloaded" in capsys.readouterr().err


def test_a_further_change_of_rules_takes_its_place(app, home):
    save(app, home, {"tower.toml": tower(0.03)})
    finish(app)
    assert app.screen.run.session.report() == start(tower(0.03), MOVES).report()


def test_a_change_of_title_meanwhile_does_not_start_it_again(app, home):
    job = app.screen.run.reload.job
    save(app, home, {"tower.toml": tower(0.02, title="Spire")})
    finish(app)
    assert job.done and app.screen.run.level.spec.title == "Spire"


def test_changing_the_rules_back_calls_it_off(app, home):
    save(app, home, {"tower.toml": tower(0.01)})
    play = app.screen
    assert play.run.reload is None and not play.run.session.reloaded and play.view.interactive


def test_a_restart_begins_by_the_new_rules(app):
    play = app.screen
    play.restart()
    assert play.run.reload is None and not play.run.can_undo and play.view.interactive
    assert play.run.level.spec.panel.speed == 0.02 and play.run.session.tick == 0


def test_leaving_saves_the_whole_run_by_the_rules_that_it_was_played_by(app):
    app.show(Launcher(app))
    [slot] = app.saves.used("falldown")
    assert app.saves.load(slot, GAMES).resume().report() == start(tower(0.01), MOVES).report()
    assert not app.is_catching_up


def test_a_pause_outlasts_it(app):
    app.act("pause")
    finish(app)
    assert app.screen.card.title == "Paused" and not app.screen.view.interactive


def test_a_run_that_is_finished_meanwhile_stays_finished(app):
    app.screen.run.retire()
    finish(app)
    assert app.screen.run.stopped


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: {"row.toml": text.replace("Before", "After")},
        lambda text: {"row.toml": text.replace("red.svg", "blue.svg")},
        lambda _: {"red.svg": SQUARE.format("pink")},
    ],
    ids=["title", "another picture", "the picture's file"],
)
def test_a_change_of_title_or_picture_plays_no_move_again(home, monkeypatch, edit):
    egg = '[brood.egg.odd]\nextends = "simple"\nart = "red.svg"'
    pieces = {"birds": [{"kind": "plain", "at": [0, 0]}], "eggs": [{"kind": "odd", "at": [0, 3]}]}
    text = case("brood", egg, title="Before", grid="....", max_moves=2, **pieces)
    files = {"row.toml": text, "red.svg": SQUARE.format("red"), "blue.svg": SQUARE.format("blue")}
    app = opened(home, files, "fly 0 east 1")
    monkeypatch.setattr(GAMES["brood"].rules, "apply", lambda *_: pytest.fail("a move was played again"))
    save(app, home, edit(text))
    app.update(FRAME)
    run = app.screen.run
    assert run.level == app.catalog.level("mod:case")
    assert run.reload is None and not run.session.reloaded and len(run.session.log) == 1
