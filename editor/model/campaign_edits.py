"""A campaign's chapters as they are written, and the edits that its page makes to them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from editor.model import operations
from editor.model.boards.board import copy_of
from editor.model.boards.reading import TooFaulty, read_list, read_tables
from editor.model.subject import Subject
from editor.model.workspace import Workspace
from engine.packs.names import Key
from schemas.gameless import NO_GAME

CAMPAIGN = "campaign"


class Stop(NamedTuple):
    """A place in a campaign, for a level."""

    chapter: int
    place: int


def start_campaign(work: Workspace, pack_id: str, title: str) -> Key:
    """Adds a campaign with one chapter, of all the levels that its pack has."""
    levels = [listing.id.rpartition(":")[2] for listing in work.catalog.listings_in(work.catalog.packs[pack_id])]
    keys = {"title": title, "chapters": [{"title": "Chapter 1", "levels": levels}]}
    return operations.add(work, pack_id, NO_GAME, CAMPAIGN, title, data=keys)


def campaigns_of(work: Workspace, pack_id: str) -> list["Chapters"]:
    """Those of a pack whose chapters can be read."""
    found = []
    for name, table in work.catalog.packs[pack_id].gameless(CAMPAIGN).items():
        if table.data is not None:
            with suppress(TooFaulty):  # The list of problems says what is wrong with it.
                found.append(Chapters(Subject(work, Key(pack_id, name))))
    return found


def campaigns_with(work: Workspace, level: Key) -> list["Chapters"]:
    """Those of a level's own pack that list it."""
    return [chapters for chapters in campaigns_of(work, level.pack) if chapters.stop_of(level)]


def _chapters_in(campaign: dict[str, Any]) -> list[dict[str, Any]]:
    """A copy, in which each has a list of levels."""
    tables: list[dict[str, Any]] = copy_of(read_tables(campaign.get("chapters", []), "chapters"))
    for number, table in enumerate(tables, 1):
        read_list(table.setdefault("levels", []), f"the levels of chapter {number}")
    return tables


class Chapters:
    """Each change is one edit. Making one raises TooFaulty if the chapters are no list of tables."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.tables = _chapters_in(subject.data)

    def title(self, chapter: int) -> str:
        """What players see."""
        return str(self.tables[chapter].get("title") or f"Chapter {chapter + 1}")

    def names(self, chapter: int) -> list[str]:
        """Its levels, as they are written."""
        names: list[str] = self.tables[chapter]["levels"]
        return names

    def stops(self) -> dict[Stop, Key | None]:
        """Each place in the order of play, with its level if there is such a one."""
        return {
            Stop(chapter, place): self.subject.key_of(name, "level")
            for chapter in range(len(self.tables))
            for place, name in enumerate(self.names(chapter))
        }

    def stop_of(self, level: Key) -> Stop | None:
        """Where a level is, if it is in the campaign."""
        return next((stop for stop, key in self.stops().items() if key == level), None)

    def end_of(self, chapter: int) -> Stop:
        """The place after a chapter's last level."""
        return Stop(chapter, len(self.names(chapter)))

    def left_out(self) -> list[Key]:
        """Its pack's levels that are in none of its chapters."""
        catalog = self.subject.catalog
        listed = set(self.stops().values())
        own = (catalog.level_key(row.id) for row in catalog.listings_in(catalog.packs[self.subject.key.pack]))
        return [key for key in own if key not in listed]

    def put(self, level: Key, at: Stop) -> None:
        """Puts a level at a place, and takes it from where it was."""
        name = level.name.name if level.pack == self.subject.key.pack else level.ref
        with self._editing():
            if old := self.stop_of(level):
                name = self.names(old.chapter).pop(old.place)
            self.names(at.chapter).insert(at.place, name)

    def shift(self, level: Key, by: int) -> None:
        """Moves a level one place earlier or later, and at a chapter's end into the next chapter."""
        if (old := self.stop_of(level)) is None:
            return
        if 0 <= old.place + by < len(self.names(old.chapter)):
            self.put(level, Stop(old.chapter, old.place + by))
        elif 0 <= (chapter := old.chapter + by) < len(self.tables):
            self.put(level, self.end_of(chapter) if by < 0 else Stop(chapter, 0))

    def take_out(self, stop: Stop) -> None:
        """The level stays in its pack."""
        with self._editing():
            del self.names(stop.chapter)[stop.place]

    def leave_out(self, level: Key) -> None:
        """The same, wherever a level is."""
        if stop := self.stop_of(level):
            self.take_out(stop)

    def add_chapter(self) -> None:
        """Adds an empty one at the end."""
        with self._editing():
            self.tables.append({"title": f"Chapter {len(self.tables) + 1}", "levels": []})

    def move_chapter(self, chapter: int, *, to: int) -> None:
        """Puts a chapter at another's place."""
        with self._editing():
            self.tables.insert(to, self.tables.pop(chapter))

    def remove_chapter(self, chapter: int) -> None:
        """Its levels stay in their packs."""
        with self._editing():
            del self.tables[chapter]

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """It starts from the chapters as they are now, which is newer than their page if a box has just been left."""
        self.tables = _chapters_in(self.subject.work.values_of(self.subject.key))
        yield
        self.subject.put({("chapters",): self.tables})
