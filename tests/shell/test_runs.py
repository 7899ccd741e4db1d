"""What the Play screen stores, and offers again. No window is needed until something is drawn."""

import json
import time
from datetime import date

import pytest

from engine.core.autoplay import autoplay
from engine.core.profile import Profile
from engine.core.replay import read_replay, write_replay
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.app import App
from engine.shell.play.play_screen import Play
from engine.shell.screens.daily_screen import DailyScreen
from engine.shell.screens.launcher import Launcher
from engine.shell.screens.replay_screen import Cinema
from tests.content import case, start, write

ROW = case(
    "brood", grid="....", birds=[{"kind": "plain", "at": [0, 0]}], eggs=[{"kind": "simple", "at": [0, 3]}], max_moves=2
)
STEP, REST = "fly 0 east 1", "fly 0 east 2"


@pytest.fixture
def app(home):
    write(home, {"content/one.toml": ROW, "content/two.toml": ROW})
    app = App(Library(GAMES))
    app.profile.first_sight("guide brood:basics")
    app.show(Launcher(app))
    return app


def pass_time(app, seconds=3):
    for _ in range(round(seconds * 4)):
        app.update(0.25)


def play(app, ref, *moves):
    app.show(screen := Play.of_level(app, app.catalog.level(ref)))
    for move in moves:
        screen.move(move)
        pass_time(app)
    return screen


def saved(app, game="brood"):
    return {run.level.id: list(run.moves) for slot in app.saves.used(game) if (run := app.saves.load(slot, GAMES))}


def choose(app, label):
    menu = getattr(app.screen, "card", None) or app.screen
    next(button for button in menu.buttons if button.label == label).choose()


def test_each_level_keeps_its_own_run_and_offers_it(app):
    play(app, "one:case", STEP)
    play(app, "two:case", STEP, REST)
    assert saved(app) == {"one:case": [STEP]}
    screen = play(app, "one:case")
    assert screen.card.title == "Carry on?" and screen.session.script() == [STEP]
    choose(app, "Start again")
    assert saved(app) == {} and screen.session.log == []


def test_runs_from_the_command_line_replace_neither_the_first_saved_run_nor_the_latest(app):
    runs = [(STEP,), (REST,), (STEP,), (REST,), (STEP,)]
    for moves in runs:
        play(other := App(app.library), "one:case", *moves)
        other.close()
        time.sleep(0.02)
    assert [app.saves.load(slot, GAMES).moves for slot in app.saves.used("brood")] == [runs[4], runs[3], runs[0]]


def test_a_run_on_a_level_that_has_changed_is_offered_and_starting_again_takes_the_new_one(app, home):
    play(app, "one:case", STEP)
    app.show(Launcher(app))
    write(home, {"content/one.toml": ROW.replace("max_moves = 2", "max_moves = 5")})
    app.reload({str(home / "content/one.toml")})
    assert play(app, "one:case").level.spec.max_moves == 2
    choose(app, "Start again")
    assert app.screen.level.spec.max_moves == 5 and saved(app) == {}


def test_undo_takes_back_a_restart(app):
    screen = play(app, "one:case", STEP)
    app.act("restart")
    assert screen.session.log == [] and saved(app) == {}
    app.act("undo")
    pass_time(app)
    assert saved(app) == {"one:case": [STEP]}


def test_a_score_is_kept_even_if_its_replay_cannot_be(app, home):
    (home / "replays").write_text("")
    play(app, "one:case", STEP, REST)
    assert len(App(app.library).scores.table("one:case")) == 1


def test_a_dropped_pack_never_displaces_a_folder(app, home, tmp_path):
    text = f'[pack]\nid = "owls"\n{ROW}'
    write(home, {"content/owls/pack.toml": text})
    app.reload(())
    app.install([write(tmp_path, {"owls.toml": text}) / "owls.toml"])
    assert "already there" in app.notices.note and app.catalog.packs["owls"].root.is_dir()


def test_a_game_with_a_clock_is_saved_before_any_move(app):
    play(app, "linx:serpent").resume()
    pass_time(app, 4)
    assert saved(app, "linx") == {"linx:serpent": ["wait 3.0"]}


def test_a_card_that_opens_unasked_waits_for_a_lull(app):
    play(app, "one:case", STEP)
    screen = play(app, "one:case")
    again = screen.card.buttons[1].rect
    for _ in range(3):
        app.update(0.15)
        screen.press((again.x, again.y), "left")
        screen.release((again.x, again.y), "left")
    assert screen.session.log
    app.update(0.5)
    app.act("confirm")
    assert screen.card is None and screen.session.log


def test_a_generated_puzzle_leads_to_the_next_even_when_continued(app):
    app.library.games["brood"].part("extra").start(app)
    while not isinstance(app.screen, Play):
        app.update(0.1)
    assert app.screen.terms.sequel
    autoplay(solved := start(app.screen.level), GAMES["brood"].bot)
    first, *rest = solved.script()
    app.screen.move(first)
    app.show(Launcher(app))
    app.show(Launcher(app))
    choose(app, "Continue")
    for move in rest:
        app.screen.move(move)
        pass_time(app)
    choose(app, "Next")
    assert type(app.screen).__name__ == "Laying"


def test_undoing_a_loss_saves_again_and_redoing_a_win_scores_once(app):
    screen = play(app, "one:case", STEP, STEP)
    assert screen.session.status == "lost" and saved(app) == {}
    screen.undo()
    pass_time(app)
    assert saved(app) == {"one:case": [STEP]}
    for _ in range(3):
        screen.move(REST)
        pass_time(app)
        screen.undo()
    assert len(app.scores.table("one:case")) == 1


def test_a_win_on_a_full_disk_is_stored_once_there_is_room(app, home, full_disk):
    screen = play(app, "one:case", STEP)
    app.saves.wait()
    with full_disk():
        screen.move(REST)
        pass_time(app)
        assert saved(app) == {"one:case": [STEP]}
    app.close()
    assert Profile(home / "profile.json").record("one:case").won and saved(app) == {}
    [score] = App(app.library).scores.table("one:case")
    assert read_replay(app.scores.replay_of(score), GAMES).moves == (STEP, REST)


def test_a_patch_hides_no_win_and_leaves_the_run_saved_but_unranked(app, home):
    play(app, "two:case", STEP, REST)
    play(app, "one:case", STEP)
    write(home, {"content/tint.toml": '[[patch]]\ntarget = "brood.egg.simple"\nset = { tint = "#f00" }'})
    app.reload({str(home / "content/tint.toml")})
    app.show(Launcher(app))
    assert app.record("two:case").won and app.record("two:case").best is None
    assert app.saves.load(app.saves.used("brood")[0], GAMES).scored_as == ""


def test_a_continued_daily_challenge_restarts_with_the_days_seed(app):
    app.show(DailyScreen(app))
    app.act("confirm")
    app.screen.resume()
    pass_time(app, 4)
    app.show(Launcher(app))
    app.show(Launcher(app))
    choose(app, "Continue")
    choose(app, "Restart")
    assert app.screen.session.seed == int(f"{date.today():%Y%m%d}")
    assert app.screen.ledger.scored_as.endswith(f"@{date.today()}")


def test_settings_open_from_a_pause_and_lead_back_to_it(app):
    screen = play(app, "one:case", STEP)
    app.act("pause")
    choose(app, "Settings")
    app.adjust(reduced_motion=True)
    app.act("pause")
    assert app.screen is screen and screen.card.title == "Paused" and screen.view.calm
    assert screen.session.script() == [STEP]


def test_a_replay_that_ends_otherwise_says_so_and_is_shared_as_it_was(app, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_replay(file := tmp_path / "run", GAMES["brood"], start(ROW, STEP))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"digest": "0"}))
    app.show(Cinema(app, read_replay(file, GAMES)))
    assert "does not end as it was recorded" in app.notices.note
    app.act("tool")
    assert [read_replay(path, GAMES).digest for path in tmp_path.glob("tumblebox-*.json")] == ["0"]


def test_a_new_version_of_a_pack_replaces_the_old_only_once_it_is_written(app, tmp_path, full_disk):
    files = {f"owls-{version}.toml": f'[pack]\nid = "owls"\nversion = "{version}"\n{ROW}' for version in "12"}
    first, second = (str(write(tmp_path / "new", files) / name) for name in files)
    app.install([first])
    with full_disk():
        app.install([second])
    assert app.library.refresh().packs["owls"].manifest.version == "1"
    app.install([second])
    assert app.catalog.packs["owls"].manifest.version == "2" and app.catalog.diagnostics(files=()) == []
