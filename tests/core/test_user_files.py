import stat
from pathlib import Path

import pytest

from engine.core.errors import UserError
from engine.core.user_files import keeping_old, write_keeping_old


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_each_different_file_is_kept_and_an_identical_one_is_not(tmp_path):
    notes = tmp_path / "notes.txt"
    kept = [write_keeping_old(notes, data) for data in (b"one", b"two", b"two", b"six")]
    assert kept == [None, tmp_path / "notes.txt.old-1", None, tmp_path / "notes.txt.old-2"]
    assert files_in(tmp_path) == {"notes.txt": b"six", "notes.txt.old-1": b"one", "notes.txt.old-2": b"two"}


def test_an_empty_file_and_a_device_have_nothing_to_keep(tmp_path):
    (tmp_path / "empty").touch()
    assert write_keeping_old(tmp_path / "empty", b"new") is None
    assert write_keeping_old(Path("/dev/null"), b"new") is None
    assert files_in(tmp_path) == {"empty": b"new"}


@pytest.mark.not_on_windows("links need a privilege")
def test_the_file_behind_a_link_is_kept_and_stays_private(tmp_path):
    real = tmp_path / "real"
    real.write_bytes(b"old")
    real.chmod(0o600)
    (tmp_path / "link").symlink_to(real)
    kept = write_keeping_old(tmp_path / "link", b"new")
    assert files_in(tmp_path) == {"link": b"new", "real": b"new", "real.old-1": b"old"}
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_nothing_is_written_if_no_copy_can_be_kept(tmp_path, full_disk):
    (tmp_path / "notes").write_bytes(b"old")
    with full_disk(), pytest.raises(UserError, match="no copy can be kept: No space"):
        write_keeping_old(tmp_path / "notes", b"new")
    assert files_in(tmp_path) == {"notes": b"old"}


def test_a_writer_that_fails_leaves_no_copy(tmp_path):
    def refuse():
        raise UserError("no")

    (tmp_path / "notes").write_bytes(b"old")
    with pytest.raises(UserError, match="no"):
        keeping_old(tmp_path / "notes", refuse)
    assert files_in(tmp_path) == {"notes": b"old"}
