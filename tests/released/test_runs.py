"""The release's runs and saves end as they did, both as they were stored and on today's packs."""

import json
import zipfile
from hashlib import sha256

import pytest

from engine.core.moves import split_moves
from engine.core.replay import read_replay
from engine.packs.catalog import Catalog
from engine.packs.pack import read_pack
from engine.registry import GAMES
from tests.content import BUILT_IN, start
from tests.released.frozen import RELEASE, frozen_json

RUNS = zipfile.Path(RELEASE / "runs.zip")
RUN_NAMES = RUNS.root.namelist()
ENDINGS = frozen_json("endings.json")
FROZEN_PACKS = [read_pack(folder, GAMES) for folder in sorted((RELEASE / "packs").iterdir())]
TODAY = Catalog([*BUILT_IN, *FROZEN_PACKS], GAMES)


def test_no_frozen_file_has_changed():
    whole = sha256()
    for name in sorted(path.relative_to(RELEASE).as_posix() for path in RELEASE.rglob("*") if path.is_file()):
        whole.update(name.encode() + (RELEASE / name).read_bytes())
    assert whole.hexdigest() == "17d9f929d3b405b282ca483a86f79d9758cd43dcede2ead9c6acb7edaea66959"


def test_the_releases_packs_have_no_errors():
    errors = [fault.render() for fault in TODAY.diagnostics(FROZEN_PACKS) if fault.severity == "error"]
    assert errors == []


@pytest.mark.parametrize("name", [name for name in RUN_NAMES if name.endswith(".json")])
def test_a_run_ends_the_same_as_stored_and_on_todays_level(name, tmp_path):
    stored = (RUNS / name).read_bytes()
    recorded = json.loads(stored)
    (tmp_path / "run.json").write_bytes(stored)
    replayed = read_replay(tmp_path / "run.json", GAMES).resume().report()
    for key in ("status", "score", "digest"):
        assert replayed[key] == recorded[key]

    level = TODAY.level(recorded["level"]["id"])
    assert start(level, ";".join(recorded["moves"]), recorded["seed"]).report() == replayed


@pytest.mark.parametrize("name", ENDINGS)
def test_a_save_from_the_middle_of_a_game_plays_on_to_the_same_end(name):
    saved = read_replay(RELEASE / "saves" / f"{name}.json", GAMES)
    session = saved.resume()
    assert session.status == "playing"
    assert session.report()["digest"] == saved.digest

    session.play_all(split_moves(ENDINGS[name]["moves"]))
    assert session.report()["digest"] == ENDINGS[name]["digest"]
