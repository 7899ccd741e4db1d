import io
import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

from engine.art.media_checks import doubts_about
from engine.packs.library import Library
from engine.registry import GAMES
from tests.desk import ROOT

OGG = (Path(__file__).parent / "sounds" / "tone.ogg").read_bytes()
PACK = """[pack]
title = "夜の庭"

[brood.bird.whole]
title = "Möwe"
art = "whole.jpg"

[brood.bird.half]
art = "half.jpg"

[brood.sound.ding]
file = "ding.ogg"
"""


def write_pack(folder):
    photo = io.BytesIO()
    Image.linear_gradient("L").save(photo, "JPEG")
    folder.mkdir()
    (folder / "pack.toml").write_text(PACK, encoding="utf-8")
    (folder / "whole.jpg").write_bytes(photo.getvalue())
    (folder / "half.jpg").write_bytes(photo.getvalue()[:-500])
    (folder / "ding.ogg").write_bytes(OGG)


def test_check_warns_at_the_line_of_what_will_not_be_drawn(tmp_path):
    write_pack(tmp_path / "mod")
    command = [sys.executable, "-m", "engine", "check", tmp_path / "mod", "--format", "json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    letters, picture = json.loads(done.stdout)["diagnostics"]
    assert letters["line"] == 2
    assert "夜 の 庭" in letters["message"]
    assert picture["line"] == 9
    assert "cut short" in picture["message"]


def test_a_packs_sound_reaches_the_game(tmp_path):
    write_pack(tmp_path / "mod")
    assert Library(GAMES, [tmp_path]).catalog.file("mod:ding.ogg").media() == OGG


def test_every_built_in_picture_is_drawn_as_it_was_made():
    paths = [path for folder in ("content", "engine") for path in (ROOT / folder).rglob("*.svg")]
    paths += (ROOT / "content").rglob("*.png")
    assert len(paths) > 100
    assert {path.name: doubts for path in paths if (doubts := doubts_about("picture", path.read_bytes()))} == {}
