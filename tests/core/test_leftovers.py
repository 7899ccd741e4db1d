import os

from engine.core.leftovers import clear_leftovers, locked
from engine.core.profile import Profile
from engine.core.storage import write_atomically
from tests.content import write


def names_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_what_a_kill_left_among_the_players_files_is_cleared(tmp_path):
    left = ["profile.json.lock", ".0123456789ab.tmp", "saves/linx/.tumblebox-0123456789ab.tmp"]
    write(tmp_path, dict.fromkeys([*left, "profile.json", ".notes.tmp"], "x"))
    clear_leftovers(tmp_path)
    assert names_in(tmp_path) == [".notes.tmp", "profile.json"]


def test_a_lock_that_is_held_stays(tmp_path):
    with locked(tmp_path / "scores.json.lock", seconds=0):
        clear_leftovers(tmp_path)
        assert names_in(tmp_path) == ["scores.json.lock"]


def test_writing_in_a_users_folder_clears_our_drafts_and_nobody_elses(tmp_path):
    write(tmp_path, {".tumblebox-0123456789ab.tmp": "x", ".0123456789ab.tmp": "x"})
    write_atomically(tmp_path / "level.toml", b"")
    assert names_in(tmp_path) == [".0123456789ab.tmp", "level.toml"]


def test_a_change_leaves_no_lock(tmp_path):
    Profile(tmp_path / "profile.json").rename("Owl")
    assert names_in(tmp_path) == ["profile.json", "profile.json.spare"]


def test_a_write_survives_another_program_clearing_its_draft(tmp_path, monkeypatch):
    interruptions = [lambda: clear_leftovers(tmp_path)]
    monkeypatch.setattr(os, "fsync", lambda _: interruptions and interruptions.pop()())
    write_atomically(tmp_path / "kept", b"whole")
    assert not interruptions
    assert (tmp_path / "kept").read_bytes() == b"whole"
