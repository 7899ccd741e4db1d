"""No command destroys a file."""

import json
import zipfile

import pytest

from tests.content import case, write

LEVEL = case("brood", grid="..", birds=[{"kind": "plain", "at": [0, 0]}], eggs=[{"kind": "simple", "at": [0, 1]}])


@pytest.fixture
def pack(tmp_path):
    return write(tmp_path / "owls", {"pack.toml": '[pack]\nid = "owls"\n', "level.toml": LEVEL})


def kept_in(folder):
    return {path.name: path.read_text() for path in folder.glob("*.old-*")}


@pytest.mark.parametrize(
    "command",
    [
        "sim brood:first-egg --record",
        "screenshot brood:first-egg --size 64 -o",
        "generate brood --length 2 -o",
        "pack zip {pack} -o",
    ],
)
def test_an_output_keeps_the_file_that_it_replaces_and_can_be_made_again(command, tumblebox, tmp_path, pack):
    notes = write(tmp_path, {"notes.txt": "my notes"}) / "notes.txt"
    arguments = [*(word.format(pack=pack) for word in command.split()), notes]
    assert "is kept as notes.txt.old-1" in tumblebox(*arguments).stderr
    assert "kept" not in tumblebox(*arguments).stderr
    assert kept_in(tmp_path) == {"notes.txt.old-1": "my notes"}
    assert notes.read_bytes() != b"my notes"


def test_a_generated_file_that_has_been_edited_is_kept(tumblebox, tmp_path):
    edited = "# Made by tumblebox generate.\n# And improved by me.\n"
    file = write(tmp_path, {"mine.toml": edited}) / "mine.toml"
    tumblebox("generate", "brood", "--length", 2, "-o", file)
    assert kept_in(tmp_path) == {"mine.toml.old-1": edited}


def test_a_zip_inside_its_pack_does_not_take_in_the_ones_before(tumblebox, pack):
    write(pack, {"owls.zip": "the last zip", "owls.zip.old-1": "the one before"})
    tumblebox("pack", "zip", pack, "-o", pack / "owls.zip")
    assert sorted(zipfile.ZipFile(pack / "owls.zip").namelist()) == ["owls/level.toml", "owls/pack.toml"]


def test_a_new_pack_is_not_started_over_files(tumblebox, tmp_path):
    folder = write(tmp_path / "mine", {"brood.toml": "# mine"})
    assert "not an empty folder" in tumblebox("pack", "new", folder, status=1).stderr
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"brood.toml": "# mine"}


@pytest.mark.not_on_windows("there is no /dev/stdout")
def test_a_replay_can_go_to_stdout(tumblebox):
    printed = tumblebox("sim", "brood:first-egg", "--record", "/dev/stdout").stdout
    replay, report = map(json.loads, printed.splitlines())
    assert replay["digest"] == report["digest"]
