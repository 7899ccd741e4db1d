import json
import time

from engine.packs.bundling import starter
from tests.content import case, write
from tests.desk import until
from tests.e2e.dropping import drop

PACKS, SETTINGS = (1052, 46), (1112, 46)
NEST = case("brood", **starter("brood"))


def test_a_killed_game_is_continued(desk, home):
    write(home, {"content/mine.toml": NEST})
    game = desk.start("play", "mine:case")
    desk.key("space", "Down", "Down", "space")
    game.expect("move fly 0 south 2")
    until(lambda: list(home.glob("saves/brood/*.json")), "the save")
    game.stop()
    game = desk.start()
    desk.click(1132, 208)
    game.expect("screen Play")
    desk.key("space", "Right", "Right", "Right", "space")
    game.expect("card Fewest moves!")
    until(lambda: not list(home.glob("saves/brood/*")), "the save to go")
    assert json.loads((home / "profile.json").read_text())["levels"]["mine:case"]["best"] == 2


def test_a_replay_is_held_sped_and_sought(desk, tumblebox, tmp_path):
    tumblebox("sim", "falldown:grand-tour", "--bot", "--record", tmp_path / "run.json")
    game = desk.start("replay", tmp_path / "run.json")
    desk.key("space")
    desk.click(601, 687)
    half = int(game.expect(r"seek (\d+)")[1])
    time.sleep(0.5)
    desk.key("Left")
    game.expect(f"seek {half - 300}$")
    desk.key("Up", "Up", "Up", "space")
    game.expect("speed 8")
    game.expect("won with 6")


def test_packs_come_and_go_and_settings_are_kept(desk, home):
    game = desk.start()
    desk.click(*PACKS)
    game.expect("screen PacksScreen")
    write(home, {"content/mine/a.toml": NEST})
    game.expect("reloaded")
    desk.click(640, 127)
    game.expect("screen PackPage")
    desk.click(980, 430)
    until(lambda: (home / "packs.json").exists(), "the switch")
    desk.key("Escape", "Escape")
    game.expect("screen Launcher")
    desk.click(*SETTINGS)
    game.expect("screen SettingsScreen")
    desk.key("Left")
    desk.click(940, 368)
    desk.click(330, 526)
    desk.key("Return", "i")
    game.expect("settings {'keys")
    settings = json.loads((home / "profile.json").read_text())["settings"]
    assert (settings["volume"], settings["reduced_motion"], settings["keys"]) == (0.7, True, {"up": ["I", "UP"]})
    assert json.loads((home / "packs.json").read_text())["off"] == ["mine"]


def test_a_pack_and_a_replay_are_dropped_on_the_window(desk, tumblebox, tmp_path):
    write(tmp_path, {"my packé/a.toml": NEST})
    tumblebox("sim", "brood:first-egg", "--bot", "--record", tmp_path / "run.json")
    game = desk.start()
    drop(desk, "text/plain", "words")
    drop(desk, "text/uri-list", (tmp_path / "my packé").as_uri())
    game.expect("Installed My packé")
    drop(desk, "text/uri-list", (tmp_path / "run.json").as_uri())
    game.expect("screen Cinema")


def test_full_screen_comes_and_goes(desk, home):
    game = desk.start()
    for width in ("1920", "1280"):
        desk.key("F11")
        game.expect(f"window {width} ")
        desk.point(640, 5)
    desk.key("Return")
    game.expect("screen LevelMenu")
