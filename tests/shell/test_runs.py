"""What the Play screen stores, and offers again."""

import json
import time

import pytest

from engine.core.autoplay import autoplay
from engine.core.game import Outcome
from engine.core.jobs import FRAME_SHARE
from engine.core.parts import THINKING
from engine.core.profile import Profile
from engine.core.replay import read_replay, write_replay
from engine.registry import GAMES
from engine.shell.play.play_screen import Play
from engine.shell.play_options import PlayOptions
from engine.shell.screens.launcher import Launcher
from engine.shell.screens.packs_screen import PacksScreen
from engine.shell.screens.replay_screen import ReplayScreen
from tests.content import start, write
from tests.shell.playing import (
    REST,
    ROW,
    STEP,
    at_the_launcher,
    change,
    choose,
    move,
    new_app,
    pass_time,
    play,
    saved,
    showing,
)

RULE_PATCH = '[[patch]]\ntarget = "brood.egg.simple"\nset = { on_hatch = [{ do = "turn" }] }'
TINT_PATCH = '[[patch]]\ntarget = "brood.egg.simple"\nset = { tint = "#f00" }'


@pytest.fixture
def app(home):
    write(home, {"content/one.toml": ROW, "content/two.toml": ROW})
    return at_the_launcher()


def test_each_level_keeps_its_own_run_and_offers_it(app):
    play(app, "one:case", STEP)
    play(app, "two:case", STEP, REST)
    assert saved(app) == {"one:case": [STEP]}
    screen = play(app, "one:case")
    assert screen.card.title == "Carry on?" and screen.run.session.script() == [STEP]
    choose(app, "start-again")
    assert saved(app) == {} and screen.run.session.log == []


def test_runs_from_the_command_line_replace_neither_the_first_saved_run_nor_the_latest(app):
    runs = [(STEP,), (REST,), (STEP,), (REST,), (STEP,)]
    for moves in runs:
        play(other := new_app(app.library), "one:case", *moves)
        other.close()
        time.sleep(0.02)
    assert [app.saves.load(slot, GAMES).moves for slot in app.saves.used("brood")] == [runs[4], runs[3], runs[0]]


def test_a_run_on_a_level_that_has_changed_is_offered_and_starting_again_takes_the_new_one(app, home):
    play(app, "one:case", STEP)
    app.show(Launcher(app))
    change(app, home / "content", {"one.toml": ROW.replace("max_moves = 2", "max_moves = 5")})
    assert play(app, "one:case").run.level.spec.max_moves == 2
    choose(app, "start-again")
    assert app.screen.run.level.spec.max_moves == 5 and saved(app) == {}


def test_undo_takes_back_a_restart(app):
    screen = play(app, "one:case", STEP)
    app.act("restart")
    assert screen.run.session.log == [] and saved(app) == {}
    app.act("undo")
    pass_time(app)
    assert saved(app) == {"one:case": [STEP]}


def test_a_score_is_kept_even_if_its_replay_cannot_be(app, home):
    (home / "replays").write_text("")
    play(app, "one:case", STEP, REST)
    assert len(new_app(app.library).scores.table("one:case")) == 1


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
    assert screen.run.session.log
    app.update(0.5)
    app.act("confirm")
    assert screen.card is None and screen.run.session.log


def test_a_generated_puzzle_leads_to_the_next_even_when_continued(app):
    app.go.to_extra(GAMES["brood"])
    while not isinstance(app.screen, Play):
        app.update(0.1)
    assert app.screen.run.options.sequel
    autoplay(solved := start(app.screen.run.level), GAMES["brood"].bot)
    first, *rest = solved.script()
    app.screen.playback.move(first)
    app.show(Launcher(app))
    app.show(Launcher(app))
    choose(app, "continue brood")
    move(app, *rest)
    choose(app, "next")
    assert showing(app) == "NewPuzzleScreen"


def test_undoing_a_loss_saves_again_and_redoing_a_win_scores_once(app):
    screen = play(app, "one:case", STEP, STEP)
    assert screen.run.session.status == "lost" and saved(app) == {}
    screen.undo()
    pass_time(app)
    assert saved(app) == {"one:case": [STEP]}
    for _ in range(3):
        screen.playback.move(REST)
        pass_time(app)
        screen.undo()
    assert len(app.scores.table("one:case")) == 1


def test_a_win_on_a_full_disk_is_stored_once_there_is_room(app, home, full_disk):
    screen = play(app, "one:case", STEP)
    app.saves.wait()
    with full_disk():
        screen.playback.move(REST)
        pass_time(app)
        assert saved(app) == {"one:case": [STEP]}
    app.close()
    assert Profile(home / "profile.json").record("one:case").won and saved(app) == {}
    [score] = new_app(app.library).scores.table("one:case")
    assert read_replay(app.scores.replay_of(score), GAMES).moves == (STEP, REST)


def test_a_patch_hides_no_win_and_leaves_the_run_saved_but_unranked(app, home):
    play(app, "two:case", STEP, REST)
    play(app, "one:case", STEP)
    change(app, home / "content", {"turning.toml": RULE_PATCH})
    app.show(Launcher(app))
    assert app.record("two:case").won and app.record("two:case").best is None
    assert app.saves.load(app.saves.used("brood")[0], GAMES).scored_as == ""


def test_settings_open_from_a_pause_and_lead_back_to_it(app):
    screen = play(app, "one:case", STEP)
    app.act("pause")
    choose(app, "settings")
    app.adjust(reduced_motion=True)
    app.act("pause")
    assert app.screen is screen and screen.card.title == "Paused" and screen.view.calm
    assert screen.run.session.script() == [STEP]


def test_a_replay_that_ends_otherwise_says_so_and_is_shared_as_it_was(app, tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    write_replay(file := tmp_path / "run", GAMES["brood"], start(ROW, STEP))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"digest": "0"}))
    app.show(ReplayScreen(app, read_replay(file, GAMES)))
    assert "does not end as it was recorded" in app.notices.note
    app.act("tool")
    assert [read_replay(path, GAMES).digest for path in tmp_path.glob("tumblebox-*.json")] == ["0"]


def test_a_new_version_of_a_pack_replaces_the_old_only_once_it_is_written(app, tmp_path, full_disk):
    files = {f"owls-{version}.toml": f'[pack]\nid = "owls"\nversion = "{version}"\n{ROW}' for version in "12"}
    first, second = (str(write(tmp_path / "new", files) / name) for name in files)
    app.install([first])
    assert app.notices.note == "Installed Owls"
    with full_disk():
        app.install([second])
    assert app.library.refresh().packs["owls"].manifest.version == "1"
    app.install([second])
    assert app.catalog.packs["owls"].manifest.version == "2" and app.catalog.diagnostics(files=()) == []
    assert app.notices.note == "Installed Owls. The earlier copy is kept as owls-1.toml.old-1"


def test_the_packs_screen_warns_of_art_that_will_not_be_drawn_until_it_is_mended(app, home):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="{}"/></svg>'
    egg = '[brood.egg.odd]\nextends = "simple"\nart = "odd.svg"'
    change(app, home / "content", {"odd/odd.toml": egg, "odd/odd.svg": svg.format("var(--shell)")})
    app.show(screen := PacksScreen(app))

    def messages():
        pass_time(app, 10)
        return [fault.message for fault in screen.faults_of(app.catalog.packs["odd"])]

    [message] = messages()
    assert message.startswith('the picture "odd.svg"')
    change(app, home / "content", {"odd/odd.svg": svg.format("red")})
    assert messages() == []


def test_a_slow_bot_leaves_the_window_answering_and_the_clock_standing(app):
    ticks_seen = []

    def slow(session):
        yield "wait 0.5"
        for _ in range(4):
            time.sleep(FRAME_SHARE)
            ticks_seen.append(session.tick)
            yield THINKING
        yield "hold up"
        yield "wait 9"

    app.show(screen := Play(app, start(app.catalog.level("falldown:classic")), PlayOptions(script=slow)))
    for _ in range(3):
        app.update(0.25)
    assert 1 <= len(ticks_seen) <= 2
    pass_time(app, 2)
    assert ticks_seen == [30] * 4
    assert screen.run.session.log == [(30, "hold up")]


def test_free_play_offers_every_level_that_asks_for_it(app, home):
    levels = "".join(f'[paddletail.level.mine-{number}]\nextends = "free-easy"\n' for number in range(7))
    change(app, home / "content", {"more.toml": levels})
    app.go.to_extra(GAMES["paddletail"])
    offered = set()
    for _ in range(3):
        offered |= {button.id for button in app.screen.buttons}
        choose(app, "next-page")
    assert offered >= {"paddletail:free-easy", "paddletail:free-hard", *(f"more:mine-{number}" for number in range(7))}


def test_new_words_and_art_are_shown_and_the_run_still_counts(app, home):
    screen = play(app, "one:case", STEP)
    change(app, home / "content", {"one.toml": ROW + 'title = "Renamed"', "tint.toml": TINT_PATCH})
    assert screen.run.level.spec.title == "Renamed"
    screen.playback.move(REST)
    pass_time(app)
    assert app.profile.record("one:case").best == 2


def test_a_saved_run_still_counts_after_its_level_gets_new_words(app, home):
    play(app, "one:case", STEP)
    app.show(Launcher(app))
    change(app, home / "content", {"one.toml": ROW + 'title = "Renamed"'})
    run = play(app, "one:case").run
    assert (run.level.spec.title, run.options.ranked, run.session.script()) == ("Renamed", True, [STEP])


def test_a_best_that_the_first_release_kept_under_a_patch_of_looks_still_shows(app, home):
    app.profile.finish("one:case+tint", won=True, outcome=Outcome(2, "moves", 3, "", lower_is_better=True))
    change(app, home / "content", {"tint.toml": TINT_PATCH})
    assert app.record("one:case").best == 2
