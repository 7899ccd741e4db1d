"""The real watchdog, while folders are replaced under it."""

import os
import shutil

import pytest
from watchdog import events

from engine.packs.library import Library, player_folder
from engine.packs.watching import Watcher
from engine.registry import GAMES
from tests.content import write
from tests.desk import Program, until


def pack(title):
    level = f'[brood.level.one]\ntitle = "{title}"\ngrid = ".."\nbirds = [{{ kind = "plain", at = [0, 0] }}]\n'
    return {"pack.toml": '[pack]\nid = "mod"', "levels/a.toml": level + 'eggs = [{ kind = "simple", at = [0, 1] }]'}


class Watched:
    def __init__(self, *content):
        self.library = Library(GAMES, content)
        self.watcher = Watcher(self.library)
        self.reported = set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.watcher.stop()

    def title(self):
        if changed := self.watcher.changes():
            self.reported |= changed
            self.library.refresh(changed)
        return next((listing.title for listing in self.library.catalog.listings if listing.pack == "mod"), None)

    def sees(self, title):
        until(lambda: self.title() == title, f"the title {title}", seconds=15)

    def sees_and_keeps_hearing(self, title, folder):
        self.sees(title)
        # The first save may still be caught by a rescan. Only a live watch hears the second.
        for later in ("saved", "saved again"):
            write(folder, pack(later))
            self.sees(later)

    @property
    def observers(self):
        return [watch.observer for watch in self.watcher._watches.values()]


def remove_and_copy(folder, backup):
    shutil.rmtree(folder)
    shutil.copytree(backup, folder)


def move_and_move(folder, backup):
    folder.rename(folder.with_name(".aside"))
    backup.rename(folder)


NOT_IN_WINE = pytest.mark.not_on_windows("Wine keeps a removed folder while it is watched")


@pytest.mark.parametrize("replace", [pytest.param(remove_and_copy, marks=NOT_IN_WINE), move_and_move])
@pytest.mark.parametrize("replaced", ["top/mod", "top"])
def test_a_replaced_folder_is_heard_again(tmp_path, replace, replaced):
    folder = write(tmp_path / "top/mod", pack("old"))
    write(tmp_path / "backup/top/mod", pack("new"))
    with Watched(folder) as watched:
        replace(tmp_path / replaced, tmp_path / "backup" / replaced)
        watched.sees("new")
        assert str(folder / "levels/a.toml") in watched.reported
        watched.sees_and_keeps_hearing("new", folder)


def test_the_players_folder_may_be_made_again():
    folder = write(player_folder() / "mod", pack("old"))
    with Watched() as watched:
        shutil.rmtree(player_folder())
        watched.sees(None)
        write(folder, pack("new"))
        watched.sees_and_keeps_hearing("new", folder)


@pytest.mark.not_on_windows("links need a privilege")
def test_a_link_is_followed_when_it_is_added_and_when_its_target_is_replaced(tmp_path):
    folder = write(tmp_path / "mod", pack("old"))
    with Watched() as watched:
        (player_folder() / "link").symlink_to(folder)
        watched.sees_and_keeps_hearing("old", folder)
        remove_and_copy(folder, write(tmp_path / "backup", pack("new")))
        watched.sees_and_keeps_hearing("new", folder)


@pytest.mark.not_on_windows("links need a privilege")
def test_a_link_that_was_given_by_its_path_may_be_pointed_elsewhere(tmp_path):
    link = tmp_path / "link"
    link.symlink_to(write(tmp_path / "first", pack("old")))
    with Watched(link) as watched:
        link.unlink()
        link.symlink_to(write(tmp_path / "second", pack("new")))
        watched.sees_and_keeps_hearing("new", tmp_path / "second")


@pytest.mark.not_on_windows("links need a privilege")
def test_a_link_inside_a_pack_changes_with_its_target(tmp_path):
    write(tmp_path, {"pack.toml": '[pack]\nid = "mod"', "real.svg": "old"})
    (tmp_path / "link.svg").symlink_to("real.svg")
    library = Library(GAMES, [tmp_path])
    write(tmp_path, {"real.svg": "longer"})
    assert library.refresh([str(tmp_path / "real.svg")]).file("mod:link.svg").size == len("longer")


def test_lost_events_lead_to_a_rescan(tmp_path, monkeypatch):
    with Watched(write(tmp_path, pack("old"))) as watched:
        monkeypatch.setattr(watched.watcher, "on_any_event", lambda event: None)
        write(tmp_path, pack("unheard"))
        for emitter in (emitter for observer in watched.observers for emitter in observer.emitters):
            emitter.queue_event(events.EventsLostEvent(emitter.watch.path))
        watched.sees("unheard")
        assert str(tmp_path / "levels/a.toml") in watched.reported


def test_a_dead_observer_is_replaced(tmp_path):
    with Watched(write(tmp_path, pack("old"))) as watched:
        for observer in watched.observers:
            observer.stop()
            observer.join()
        write(tmp_path, pack("unheard"))
        watched.sees_and_keeps_hearing("unheard", tmp_path)


def test_a_folder_that_is_reported_gone_as_a_file_is_scanned(tmp_path, monkeypatch):
    with Watched(write(tmp_path, pack("old"))) as watched:
        hear = watched.watcher.on_any_event
        monkeypatch.setattr(watched.watcher, "on_any_event", lambda event: None)
        shutil.rmtree(tmp_path / "levels")
        hear(events.FileDeletedEvent(str(tmp_path / "levels")))
        watched.sees(None)


@NOT_IN_WINE
def test_check_reports_on_a_replaced_folder(tmp_path):
    folder = write(tmp_path / "mod", pack("old"))
    watching = Program(["check", "--watch", folder], dict(os.environ))
    try:
        watching.expect("Watching")
        remove_and_copy(folder, write(tmp_path / "backup", pack("new") | {"b.toml": "[brood.bird.x]\nrech = 1"}))
        watching.expect('"rech"')
        write(folder, {"b.toml": "[brood.bird.x]\ntnit = 1"})
        watching.expect('"tnit"')
        folder.rename(tmp_path / "elsewhere")
        watching.expect("mod is gone")
    finally:
        watching.stop()


def test_a_window_reloads_from_a_replaced_folder(tmp_path, desk):
    folder = write(tmp_path / "mod", pack("old"))
    game = desk.start("play", folder / "levels/a.toml")
    remove_and_copy(folder, write(tmp_path / "backup", pack("new") | {"b.toml": "[brood.bird.x]\nrech = 1"}))
    game.expect('error: .*"rech"')
    write(folder, {"b.toml": "[brood.bird.x]"})
    game.expect("reloaded")
