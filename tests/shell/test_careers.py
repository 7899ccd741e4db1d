"""Achievements, statistics and players, through the screens."""

import json
import shutil

import pytest

from engine.core.replay import sealed
from engine.registry import GAMES
from engine.shell.play.starting import play_level
from tests.content import write
from tests.desk import ROOT
from tests.shell.playing import REST, ROW, STEP, at_the_launcher, choose, move, pass_time, play, saved, showing

FEATS = """
[brood.achievement.twice]
if = "won"
needs = 2
[brood.achievement.elsewhere]
levels = ["first-egg"]
[brood.achievement.longest]
on_move = [{ do = "set", counter = "feat", to = "max(feat, length)" }]
amount = "feat"
best = true
needs = 3
"""


@pytest.fixture
def app(home):
    write(home, {"content/one.toml": ROW + FEATS})
    return at_the_launcher()


def standing(app):
    attained = {name: app.files.career.attainment(f"brood one:{name}") for name in ("twice", "elsewhere", "longest")}
    return {name: (one.progress, bool(one.earned)) for name, one in attained.items()}


def name_a_player(app, button_id, name):
    app.go.to_players()
    choose(app, button_id)
    app.screen.type(name)
    choose(app, "keep")


def test_runs_add_up_and_what_is_earned_is_announced_once_and_outlasts_its_pack(app, home, monkeypatch):
    logged = []
    monkeypatch.setattr(app, "log", logged.append)
    for _ in range(3):
        play(app, "one:case", STEP, REST)
        app.career_keeper.finish()
    play(app, "one:case", STEP, STEP)
    app.close()
    assert logged.count("achievement brood one:twice") == 1
    (home / "content/one.toml").unlink()
    again = at_the_launcher()
    assert standing(again) == {"twice": (2, True), "elsewhere": (0, False), "longest": (2, False)}
    tally = again.files.career.tally("brood")
    assert (tally.runs, tally.wins) == (4, 3)
    assert 4 * 3 <= tally.seconds <= 4 * 6  # Three seconds pass after each move.


def test_a_bots_run_counts_for_nothing(app):
    app.show(screen := play_level(app, app.catalog.level("one:case"), bot=True))
    pass_time(app, 20)
    app.close()
    assert screen.run.won
    assert not app.files.career.data.achievements and not app.files.career.data.games


def test_each_player_has_their_own_progress_and_saves_and_all_share_the_high_scores(app):
    app.adjust(volume=0.2)
    play(app, "one:case", STEP, REST)
    play(app, "one:case", STEP)
    name_a_player(app, "add", "Wren")
    assert (app.profile.progress.name, app.settings.volume) == ("Wren", 0.2)
    assert not app.record("one:case").won and not saved(app) and standing(app)["twice"] == (0, False)
    app.profile.first_sight("guide brood:basics")
    play(app, "one:case", REST, STEP)
    assert sorted(score.name for score in app.scores.table("one:case")) == ["Player", "Wren"]
    app.close()

    app = at_the_launcher()
    assert app.profile.progress.name == "Wren"
    app.go.to_players()
    choose(app, "player 1")
    assert saved(app) and standing(app)["twice"] == (1, False)


def test_a_removed_players_files_are_kept_and_a_new_one_starts_clean(app, home):
    name_a_player(app, "add", "Wren")
    app.profile.first_sight("guide brood:basics")
    play(app, "one:case", STEP, REST)
    name_a_player(app, "rename 2", "Robin")
    choose(app, "remove 2")
    choose(app, "remove")
    assert (app.players.numbers(), app.profile.progress.name) == ([1], "Player")
    assert "Robin" in (home / "players/2.removed-1/profile.json").read_text()
    name_a_player(app, "add", "Lark")
    assert not app.record("one:case").won


def test_the_first_releases_profile_is_the_first_player(home):
    shutil.copy(ROOT / "tests/stored/format-1/profile.json", home)
    app = at_the_launcher()
    levels = app.profile.progress.levels
    name_a_player(app, "add", "Wren")
    app.play_as(1)
    assert levels and app.profile.progress.levels == levels


def test_an_achievement_whose_counter_is_broken_costs_only_itself(home):
    broken = '[brood.counter.eggs]\nart = "gone.svg"\n[brood.achievement.hoard]\namount = "eggs"'
    write(home, {"content/one.toml": ROW + FEATS, "content/broken.toml": broken})
    app = at_the_launcher()
    play(app, "one:case", STEP, REST)
    app.close()
    assert standing(app)["twice"] == (1, False)


@pytest.fixture
def outdated(app):
    """It has continued a saved game whose first move today's rules forbid, as after a correction of them."""
    play(app, "one:case", STEP)
    app.go.to_launcher()
    [slot] = app.saves.used("brood")
    slot.write_text(json.dumps(sealed(json.loads(slot.read_text()) | {"moves": ["fly 0 west 1"]})))
    app.go.to_saved_game(GAMES["brood"])
    return app


def test_a_run_that_cannot_be_played_again_keeps_its_win_and_earns_no_achievement(outdated):
    move(outdated, REST)
    outdated.close()
    assert outdated.record("one:case").won and outdated.files.career.tally("brood").wins == 1
    assert standing(outdated)["twice"] == (0, False)


def test_the_replay_of_such_a_run_says_why_it_cannot_be_watched(outdated):
    move(outdated, REST)
    choose(outdated, "replay")
    assert showing(outdated) == "Play" and "is illegal" in outdated.notices.note
