"""What a name or a file's path means, seen from one pack."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.art.file_kinds import ENDINGS
from engine.packs.load_order import LoadOrder
from engine.packs.pack import Name
from engine.packs.pack_files import PackFile, file_key
from schemas.base import fold
from schemas.faults import Fault, Faulty, listed, quoted, suggest


class Key(NamedTuple):
    """What identifies a definition among all packs."""

    pack: str
    name: Name

    @property
    def ref(self) -> str:
        """`pack:name`."""
        return f"{self.pack}:{self.name.name}"


class Names:
    """Looks names up, and keeps what it has found."""

    def __init__(self, order: LoadOrder) -> None:
        self._order = order
        self._visible: dict[str, list[str]] = {}
        self._found: dict[tuple[str, str, tuple[str, ...], str], Key] = {}

    def definition(self, pack: str, game: str, types: tuple[str, ...], text: str) -> Key:
        """The definition that `text` names, or raises Faulty."""
        query = (pack, game, types, text)
        if query not in self._found:
            self._found[query] = self._search(pack, game, types, text)
        return self._found[query]

    def file(self, pack: str, media: str, text: str) -> tuple[str, PackFile]:
        """The pack and the file that a path names, or raises Faulty."""
        path = file_key(text)
        if path.startswith("/") or path[1:3] == ":/" or ".." in path.split("/"):
            hint = "give the path from the pack's own folder"
            raise Faulty(Fault(f"the {media} {quoted(text)} is outside the pack", hint))
        packs, path = self._scope(pack, path)
        for owner in packs:
            if file := self._order.packs[owner].file(path):
                return owner, file
        endings = ENDINGS[media]
        files = (key for owner in packs for key in self._order.packs[owner].files if key.endswith(endings))
        hint = suggest(path, files)
        hint = hint if hint.endswith("?") else "give its path from the pack's own folder"
        root = self._order.packs[pack].root
        if root.suffix.lower() == ".toml" and os.path.isfile(root.parent / text):  # noqa: PTH113 - any text.
            hint = "the file is there, but a lone .toml is a pack by itself: put a pack.toml beside them"
        raise Faulty(Fault(f"there is no {media} {quoted(text)}", hint))

    def spelling(self, pack: str, key: Key) -> str:
        """How a pack should write a definition's name: bare, if that means it."""
        with suppress(Faulty):
            if self.definition(pack, key.name.game, (key.name.type,), key.name.name) == key:
                return key.name.name
        return key.ref

    def _scope(self, pack: str, text: str) -> tuple[list[str], str]:
        if pack not in self._visible:
            self._visible[pack] = self._order.visible_from(pack)
        owner, colon, name = (part.strip() for part in text.rpartition(":"))
        if not colon:
            return self._visible[pack], name
        if owner not in self._order.packs:
            raise Faulty(Fault(f"there is no pack called {quoted(owner)}", suggest(owner, self._order.packs)))
        return [owner], name

    def _search(self, pack: str, game: str, types: tuple[str, ...], text: str) -> Key:
        packs, name = self._scope(pack, fold(text))
        for key in self._matches(packs, game, types, name):
            return key
        known = (n for owner in packs for n in self._order.packs[owner].tables)
        hint = suggest(name, (n.name for n in known if n.game == game and n.type in types))
        for key in self._matches(list(self._order.packs), game, types, name):
            hint = f"the pack {quoted(key.pack)} has one: add that pack to requires, or write {quoted(key.ref)}"
        hint = self._order.packs[pack].with_neighbour_hint(hint, [Name(game, kind, name) for kind in types])
        raise Faulty(Fault(f"there is no {listed(types)} called {quoted(text)}", hint))

    def _matches(self, packs: list[str], game: str, types: tuple[str, ...], name: str) -> Iterator[Key]:
        for owner in packs:
            for kind in types:
                if Name(game, kind, name) in self._order.packs[owner].tables:
                    yield Key(owner, Name(game, kind, name))
            # In a drawn board, a definition goes by its `letter`.
            for other, table in self._order.packs[owner].tables.items() if len(name) == 1 else ():
                if other.game == game and other.type in types and fold(str((table.data or {}).get("letter"))) == name:
                    yield Key(owner, other)


@dataclass
class Links:
    """Resolves the names in one definition as it is validated, and notes what it uses."""

    names: Names
    pack: str
    game: str
    uses: dict[Key, None] = field(default_factory=dict)

    def refer(self, types: tuple[str, ...], name: str, pack: str | None) -> str:
        """The `pack:name` that a name means."""
        key = self.names.definition(pack or self.pack, self.game, types, name)
        self.uses[key] = None
        return key.ref

    def locate(self, media: str, path: str, pack: str | None) -> str:
        """The `pack:path` of a file that is fit to be shown or played."""
        owner, file = self.names.file(pack or self.pack, media, path)
        if flaw := file.flaw(media):
            raise Faulty(Fault(f"the {media} {quoted(path)} cannot be used: {flaw}"))
        return f"{owner}:{file_key(file.name)}"
