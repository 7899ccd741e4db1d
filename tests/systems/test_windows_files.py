"""Files as Windows treats them: held open by others, read-only, with reserved and long names."""

import subprocess
import sys
import threading
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest
from watchdog import events

from editor import scale
from engine.core.errors import UserError
from engine.core.storage import write_atomically
from engine.core.windows_files import cause_of, is_reserved
from engine.packs import watching
from engine.packs.bundling import start_pack
from engine.packs.library import Library
from engine.registry import GAMES
from tests.content import case, write
from tests.desk import until

only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it is Windows that refuses")


def refused(code):
    error = PermissionError(13, "Access is denied")
    error.winerror = code
    return error


@pytest.fixture
def held_open(monkeypatch):
    """Has the next replacements refused, as many as are asked for."""
    replace = Path.replace
    refusals = []

    def perhaps_replace(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", perhaps_replace)
    monkeypatch.setattr("engine.core.windows_files.time", SimpleNamespace(sleep=lambda _: None))
    return refusals.extend


@pytest.mark.parametrize("code", [5, 32, 33])
def test_a_save_waits_for_a_file_that_is_held_for_a_moment(tmp_path, held_open, code):
    held_open([refused(code)] * 3)
    write_atomically(tmp_path / "level.toml", b"new")
    assert (tmp_path / "level.toml").read_bytes() == b"new"


def test_a_read_only_file_is_an_error_that_loses_and_leaves_nothing(tmp_path, held_open, monkeypatch):
    target = tmp_path / "level.toml"
    target.write_bytes(b"old")
    target.chmod(0o444)
    unlink = Path.unlink

    def unlink_as_windows_does(path, **settings):
        if not path.stat().st_mode & 0o200:
            raise refused(5)
        unlink(path, **settings)

    monkeypatch.setattr(Path, "unlink", unlink_as_windows_does)
    held_open([refused(5)] * 100)
    with pytest.raises(UserError, match=r"level\.toml: Access is denied"):
        write_atomically(target, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@only_on_windows
def test_windows_itself_lets_a_save_through_once_the_reader_has_gone(tmp_path):
    target = tmp_path / "level.toml"
    target.write_bytes(b"old")
    threading.Timer(0.15, target.open("rb").close).start()
    write_atomically(target, b"new")
    assert target.read_bytes() == b"new"


@pytest.mark.parametrize("name", ["con", "AUX.toml", "levels/nul.tar.gz", "com1/a.toml", "Lpt9 .png"])
def test_devices_names_are_reserved(name):
    assert is_reserved(name)


@pytest.mark.parametrize("name", ["console.toml", "con-2.toml", "levels/a.con", "com10"])
def test_names_like_them_are_not(name):
    assert not is_reserved(name)


@only_on_windows
def test_a_pack_cannot_have_a_devices_name(tmp_path):
    with pytest.raises(UserError, match="device"):
        start_pack(tmp_path / "aux")


def test_a_path_that_is_too_long_for_windows_is_called_that():
    error = FileNotFoundError(2, "The system cannot find the path specified")
    assert "at most 259" in cause_of(error, PureWindowsPath("C:/", "long" * 70))
    assert "cannot find" in cause_of(error, PureWindowsPath("C:/short"))


def test_the_longest_name_can_be_saved(tmp_path):
    target = tmp_path / ("a" * (80 if sys.platform == "win32" else 250) + ".toml")
    write_atomically(target, b"new")
    assert target.read_bytes() == b"new"


def test_a_pack_whose_folder_is_reported_as_a_deleted_file_leaves_the_list(home, monkeypatch):
    unheard = SimpleNamespace(is_deaf=lambda: False)
    monkeypatch.setattr(watching, "FolderWatch", lambda *_: unheard)
    folder = start_pack(home / "content" / "garden").parent
    library = Library(GAMES)
    assert "garden" in library.catalog.packs
    watcher = watching.Watcher(library)
    folder.rename(home / "recycled")
    watcher.on_any_event(events.FileDeletedEvent(str(folder)))
    until(lambda: "garden" not in library.refresh(watcher.changes()).packs, "the pack's leaving", seconds=5)


def test_piped_words_are_utf8_whatever_the_code_page(home):
    write(home, {"content/city.toml": case("brood", title="Łódź", grid="..")})
    as_windows_starts = "import sys; sys.stdout.reconfigure(encoding='cp1252'); from engine.cli.app import main; main()"
    listed = subprocess.run(
        [sys.executable, "-c", as_windows_starts, "list"], capture_output=True, input=b"", check=True
    )
    assert "Łódź" in listed.stdout.decode()


def test_the_editor_takes_its_scale_from_windows_once_it_has_said_that_it_scales_itself():
    said = []
    shcore = SimpleNamespace(SetProcessDpiAwareness=said.append)
    user32 = SimpleNamespace(GetDpiForSystem=lambda: 144 if said == [1] else 96)
    assert scale.scale_on_windows(SimpleNamespace(shcore=shcore, user32=user32)) == 1.5
