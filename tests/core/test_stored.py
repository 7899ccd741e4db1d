"""`tests/stored/format-1` holds a file of each kind as it was stored. Every later release must open them."""

import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from editor.model.last_place import last_place
from editor.model.workspace import Workspace
from engine.core.autoplay import prove
from engine.core.errors import UserError
from engine.core.profile import Profile
from engine.core.replay import read_replay
from engine.core.saves import Saves
from engine.core.scores import ScoreBook
from engine.packs.installing import switch
from engine.packs.library import Library
from engine.registry import GAMES
from tests.desk import ROOT, until


@pytest.fixture
def stored(home):
    return shutil.copytree(ROOT / "tests/stored/format-1", home, dirs_exist_ok=True)


def test_the_profile_the_scores_the_packs_and_unsaved_work_open(stored):
    progress, book = Profile(stored / "profile.json").progress, ScoreBook(stored / "scores.json")
    assert (progress.levels["mod:brood"].best, progress.settings.keys, progress.stores) == (
        2,
        {"up": ["I"]},
        {"paddletail:limes": 4},
    )
    [score] = book.table("mod:brood")
    assert score.name == "Zoë" and read_replay(book.replay_of(score), GAMES).resume().status == "won"
    assert "owls" not in Library(GAMES).catalog.packs
    switch("owls")
    library = Library(GAMES)
    assert len(library.catalog.packs["owls"].tables) == 5 and library.catalog.diagnostics() == []
    assert last_place().data.key == library.catalog.level_key("owls:brood")
    assert list(Workspace(library).orphans().values()) == [{"draft.toml": "# unsaved\n"}]


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_opens_replays_and_plays_on(stored, game):
    saves = Saves(stored / "saves")
    saved = saves.load(saves.slots(game, f"mod:{game}")[0], GAMES)
    resumed, replayed = saved.resume(), saved.session()
    replayed.play_all(saved.moves)
    assert resumed.report()["digest"] == replayed.report()["digest"] == saved.digest
    assert prove(resumed, GAMES[game])[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_save_with_any_one_digit_changed_gives_way_to_its_spare(stored, game):
    saves, random = Saves(stored / "saves"), Random(1)
    [slot] = saves.used(game)
    text, digest = slot.read_text(), saves.load(slot, GAMES).digest
    shutil.copy(slot, f"{slot}.spare")
    digits = [found.start() for found in re.finditer(r"(?<=[\[,:])\d", text) if found.start() > len('{"format":1')]
    for number, at in enumerate(random.sample(digits, 12), 1):
        slot.write_text(spoilt := text[:at] + str(int(text[at]) % 9 + 1) + text[at + 1 :])
        assert saves.load(slot, GAMES).digest == digest and "damaged" in saves.notices.pop()
        assert Path(f"{slot}.damaged-{number}").read_text() == spoilt


def test_saving_sets_a_damaged_save_aside_and_leaves_a_newer_one_alone(stored):
    saves = Saves(stored / "saves")
    [slot] = saves.used("brood")
    session = saves.load(slot, GAMES).resume()
    slot.write_text('{"format": 1, "lev')
    saves.keep(slot, GAMES["brood"], session, "")
    assert saves.load(slot, GAMES) and Path(f"{slot}.damaged-1").read_text() == '{"format": 1, "lev'
    slot.write_text('{"format": 99}')
    saves.keep(slot, GAMES["brood"], session, "")
    saves.forget(slot)
    assert saves.load(slot, GAMES) is None and slot.read_text() == '{"format": 99}' and "newer" in saves.notices[-1]


def test_a_newer_list_of_packs_is_left_alone(home):
    (home / "packs.json").write_text('{"format": 2}')
    with pytest.raises(UserError, match="newer"):
        switch("owls")
    assert (home / "packs.json").read_text() == '{"format": 2}'


def test_two_copies_lose_nothing_even_when_killed_in_the_middle_of_writing(home):
    script = "import sys; from pathlib import Path; from engine.core.profile import Profile\n"
    script += "p = Profile(Path(sys.argv[1]))\n"
    script += "for n in range(10**6): p.first_sight(f'{sys.argv[2]} {n}'); __import__('time').sleep(0.02)"
    copies = [subprocess.Popen([sys.executable, "-c", script, home / "p.json", name], cwd=ROOT) for name in "ab"]
    try:
        until(
            lambda: (
                (home / "p.json").exists()
                and {"a 20", "b 20"} <= set(json.loads((home / "p.json").read_text())["seen"])
            ),
            "both",
        )
        time.sleep(0.013)
    finally:
        for copy in copies:
            copy.kill()
            copy.wait()
    profile = Profile(home / "p.json")
    for name in "ab":
        numbers = [int(thing.split()[1]) for thing in profile.progress.seen if thing[0] == name]
        assert numbers == list(range(len(numbers))) and not profile.notices


def test_a_full_disk_loses_nothing_of_either_copy_once_there_is_room(home, full_disk):
    profile = Profile(home / "p.json")
    profile.first_sight("before")
    with full_disk():
        profile.first_sight("during")
        profile.mend()
    [notice] = profile.notices
    assert "No space" in notice and Profile(home / "p.json").progress.seen == ["before"]
    Profile(home / "p.json").first_sight("elsewhere")
    profile.mend()
    assert Profile(home / "p.json").progress.seen == ["before", "elsewhere", "during"]
