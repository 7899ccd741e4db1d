"""`rate`, `--skill` and `generate --difficulty`, as commands."""

import json

import pytest
from PIL import Image

from tests.content import write
from tests.playtest.rated import few_runs

LEVELS = ["brood:leapfrog", "monsters:first-turn"]


def test_rate_gives_the_same_json_on_one_core_and_on_two(tumblebox):
    alone, shared = (tumblebox("rate", *LEVELS, "--seeds", 2, "--format", "json", "--workers", n) for n in (1, 2))
    assert alone.stdout == shared.stdout
    puzzle, board = json.loads(shared.stdout)
    assert [puzzle["id"], board["id"]] == LEVELS
    assert board.keys() == {"id", "difficulty", "luck", "seconds", "skills", "suggested"}
    assert {"fewest", "solutions"} <= puzzle.keys()
    assert {name: skill["runs"] for name, skill in board["skills"].items()} == {"novice": 2, "average": 2, "expert": 2}


def test_rate_prints_a_table_and_draws_a_curve(tumblebox, tmp_path):
    printed = tumblebox("rate", *LEVELS, "--seeds", 1, "--curve", tmp_path / "curve.png").stdout
    assert printed.split()[:3] == ["level", "difficulty", "luck"]
    assert "bots' estimates" in printed
    with Image.open(tmp_path / "curve.png") as curve:
        assert curve.format == "PNG"


def test_a_run_of_rate_can_be_played_again_with_sim(tumblebox):
    [rating] = json.loads(tumblebox("rate", LEVELS[1], "--seeds", 1, "--format", "json").stdout)
    run = json.loads(tumblebox("sim", LEVELS[1], "--bot", "--skill", "novice", "--seed", 0).stdout)
    assert run["score"] == rating["skills"]["novice"]["median"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sim", LEVELS[0], "--bot", "--skill", "exprt"], "expert"),
        (["generate", "linx", "-o", "new.toml", "--recipe", "windy"], "winding"),
    ],
)
def test_a_misspelt_name_gets_the_nearest(tumblebox, arguments, words):
    assert words in tumblebox(*arguments, status=1).stderr


def test_generate_says_when_it_cannot_and_writes_nothing(tumblebox, home, tmp_path):
    recipe = "[brood.recipe.tiny]\ndraw = 0\nsize = [2, 2]\nlength = 1\ntries = 2\n"
    write(home, {"content/tiny.toml": few_runs("brood") + recipe})
    file = tmp_path / "hard.toml"
    said = tumblebox("generate", "brood", "-o", file, "--recipe", "tiny", "--difficulty", 90, status=1).stderr
    assert "rates within 10 of 90" in said
    assert not file.exists()
