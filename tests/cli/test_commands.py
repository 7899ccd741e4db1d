import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from PIL import Image

from tests.content import case, write
from tests.desk import ROOT

PUZZLE = case(
    "linx",
    shooter=[790, 600],
    speed=0,
    ammo="red",
    paths=[{"points": [[0, 200], [1280, 200]], "chain": "red red", "start": 800}],
)


@pytest.fixture
def puzzle(tmp_path):
    return write(tmp_path, {"mine.toml": PUZZLE}) / "mine.toml"


def test_sim_records_a_replay_that_outlives_its_pack(tumblebox, puzzle, tmp_path):
    run = tmp_path / "run.json"
    printed = tumblebox("sim", puzzle, "--moves", "shoot 790,200; wait 9", "--record", run).stdout
    assert {key: json.loads(printed)[key] for key in ("status", "score")} == {"status": "won", "score": 30}
    puzzle.unlink()
    assert tumblebox("replay", run, "--verify").stdout == printed
    run.write_text(run.read_text().replace("shoot 790", "shoot 100"))
    assert "digest differs" in tumblebox("replay", run, "--verify", status=1).stderr


def test_list_finds_dropped_packs(tumblebox, puzzle, home):
    write(home, {"content/dropped.toml": PUZZLE})
    rows = json.loads(tumblebox("list", "--format", "json", "--content", puzzle.parent).stdout)
    assert {"id": "mine:case", "game": "linx", "title": "Case"} in rows
    assert {"linx:first-steps", "dropped:case"} <= {row["id"] for row in rows}


def test_check(tumblebox, puzzle):
    assert "0 errors" in tumblebox("check", puzzle, "--play").stdout
    puzzle.write_text(PUZZLE.replace('ammo = "red"', 'ammo = "blue"\nshots = 1'))
    assert "was not won" in tumblebox("check", puzzle, "--play", status=1).stderr
    puzzle.write_text(PUZZLE + "oops = 1")
    [found] = json.loads(tumblebox("check", puzzle, "--format", "json", status=1).stdout)["diagnostics"]
    assert (found["severity"], found["file"], found["line"], found["column"]) == ("error", str(puzzle), 6, 1)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["sim", "linx:first-step"], 1, 'did you mean "linx:first-steps"?'),
        (["sim", "nope.toml"], 1, "no file"),
        (["sim", "linx:first-steps", "--moves", "wait 1; shoot 1,1"], 1, 'move 2, "shoot 1,1"'),
        (["sim", "linx:first-steps", "--record", "README.md/x"], 1, "cannot write"),
        (["replay", "README.md"], 1, "not a replay"),
        pytest.param(
            ["play", "linx:first-steps"], 1, "no display", marks=pytest.mark.not_on_windows("it has a display")
        ),
        pytest.param([], 1, "no display", marks=pytest.mark.not_on_windows("it has a display")),
        (["solve", "linx:first-steps"], 1, "only Brood has a solver"),
        (["generate", "chess", "-o", "unwritten.toml"], 2, "brood have a generator"),
        (["sim"], 2, "LEVEL"),
    ],
)
def test_mistakes_get_a_message(tumblebox, arguments, status, words):
    done = tumblebox(*arguments, status=status)
    assert words in done.stderr and done.stdout == ""


def test_a_name_that_is_too_long_is_refused_with_a_cause(tumblebox):
    name = "x" * 300
    done = tumblebox("check", name, status=1)
    # Windows, and pathlib from Python 3.14, say only that such a file is not there.
    cause = "no file" if sys.platform == "win32" or sys.version_info >= (3, 14) else "too long"
    assert name in done.stderr and cause in done.stderr and done.stdout == ""


def test_version(tumblebox):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert tumblebox("--version").stdout == f"tumblebox {project['version']}\n"


def test_help_names_the_games_that_have_the_part(tumblebox):
    assert "Games with a solver: Brood." in tumblebox("solve", "--help").stdout
    _, _, games = tumblebox("generate", "--help").stdout.partition("Games with a generator:")
    assert "monsters" in games and "brood" in games


@pytest.mark.not_on_windows("there is always a display")
def test_a_display_that_is_not_there(tumblebox, tmp_path):
    assert "no display" in tumblebox(status=1, env={**os.environ, "DISPLAY": "not-a-display"}).stderr


def test_too_old_an_opengl(tumblebox, desk):
    assert "OpenGL 3.3" in tumblebox(status=1, env={**desk.env, "MESA_GL_VERSION_OVERRIDE": "2.1"}).stderr


def test_a_screenshot_needs_no_display_and_shows_the_balls(tumblebox, puzzle, tmp_path):
    tumblebox("screenshot", puzzle, "-o", tmp_path / "a.png")
    picture = Image.open(tmp_path / "a.png")
    red, green, blue = picture.getpixel((800, 214))
    assert picture.size == (1280, 720) and red > 1.5 * max(green, blue)


def test_sim_imports_no_window_library():
    command = [sys.executable, "-X", "importtime", "-m", "engine", "sim", "linx:first-steps"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stderr
    assert "pydantic" in imported and not any(name in imported for name in ("arcade", "pyglet", "dearpygui"))


def test_the_wheel_works_from_any_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "uv", "build", "-q", "--wheel", "-o", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    shutil.rmtree(tmp_path / "site/engine/content/linx/levels")
    write(tmp_path, {"site/engine/content/linx/only.toml": PUZZLE})
    command = [sys.executable, "-m", "engine", "screenshot", "linx:case", "-o", "a.png"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(tmp_path / "site")}, check=True)
    assert Image.open(tmp_path / "a.png").size == (1280, 720)
