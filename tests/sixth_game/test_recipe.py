"""Follows the recipe in docs/architecture.md on a copy of the source, and uses the game that it adds."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.desk import ROOT, Desk, open_game, until

FILES = Path(__file__).parent / "files"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("engine", "editor", "schemas", "content"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(FILES, folder, dirs_exist_ok=True)

    registry = folder / "engine" / "registry.py"
    listed = registry.read_text().replace("import brood,", "import pebbles, brood,")
    registry.write_text(listed.replace("brood.ENTRY", "brood.ENTRY, pebbles.ENTRY"))
    with (folder / "engine" / "packs" / "starters.toml").open("a") as starters:
        starters.write("\n[pebbles]\nheap = 5\n")
    return folder


def run(checkout, *arguments):
    command = [sys.executable, "-m", "engine", *map(str, arguments)]
    done = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_commands_take_it(checkout, tmp_path):
    played = run(checkout, "sim", "pebbles:seven", "--bot", "--record", tmp_path / "run.json")
    assert (json.loads(played)["status"], json.loads(played)["score"]) == ("won", 3)
    assert run(checkout, "replay", tmp_path / "run.json", "--verify") == played
    run(checkout, "pack", "new", tmp_path / "mine")
    assert json.loads(run(checkout, "sim", tmp_path / "mine" / "pebbles.toml"))["state"] == {"left": 5}


@pytest.mark.not_on_windows("it needs Xvfb and xdotool")
def test_it_is_played_from_the_launcher_and_opens_in_the_editor(checkout, home):
    with Desk(home, checkout=checkout) as desk:
        game = desk.start()
        open_game(desk, "brood", further=1)
        game.expect("screen LevelMenu")
        desk.key("Return")
        game.expect("screen Play")
        desk.key(*["space"] * 7)
        game.expect("card All gone!")
        game.stop()
        editor = desk.start("edit", "pebbles:seven")
        until(lambda: any("The bot wins" in line for line in editor.lines), "the verdict")
    assert json.loads((home / "profile.json").read_text())["levels"]["pebbles:seven"]["best"] == 7
