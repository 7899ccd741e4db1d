"""The translations that come with the game, and every screen in them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.languages.assembling import SHIPPED_FOLDER
from engine.languages.word_list import phrases_of, word_list
from tests.content import SHIPPED
from tests.desk import ROOT
from tests.shell.tour import MARK

CODES = ["de", "es"]


@pytest.mark.parametrize("code", CODES)
def test_a_shipped_translation_is_whole_sound_and_marked(code, tumblebox):
    path = SHIPPED_FOLDER / f"{code}.toml"
    words = word_list(SHIPPED, phrases_of(SHIPPED, None), code=code, path=path)
    assert (words.blank, words.unused) == ([], [])
    assert words.text.startswith("# Model-translated")
    assert json.loads(tumblebox("check", path, "--format", "json").stdout)["diagnostics"] == []


def test_no_screen_cuts_a_phrase_that_is_two_fifths_longer_or_leaves_one_in_english():
    command = [sys.executable, "-m", "tests.shell.tour", "xx+", *CODES]
    headless = {"ARCADE_HEADLESS": "1"} if sys.platform == "linux" else {}
    drawn = json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | headless))
    lines = [line for tour in drawn.values() for line in tour]
    assert [line for line in lines if line.endswith("…")] == []
    assert sum(MARK in line for line in drawn["xx+"]) > 200
    # The first lines of a paragraph come before the mark, so a line is English if no translation has changed it.
    unchanged = set.intersection(*map(set, drawn.values()))
    worded = {line for line in unchanged if sum(map(str.isalpha, line)) > 1 and not Path(line).is_absolute()}
    assert worded == {"Tumblebox", "Player", "Long"}  # The product, the player's name and the tour's own pack.
