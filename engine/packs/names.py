"""What a name or a file's path means, seen from one pack."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.art.file_kinds import ENDINGS
from engine.packs.load_order import LoadOrder
from engine.packs.pack import DEFAULTS, Name
from engine.packs.pack_files import PackFile, file_key
from schemas.base import fold
from schemas.faults import VERY_LIKE, Fault, Faulty, did_you_mean, listed, nearest, one_of_type, quoted, suggest
from schemas.gameless import GAMELESS_TYPES, NO_GAME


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
        self._letters: dict[tuple[str, str, tuple[str, ...]], dict[str, Key]] = {}
        self._patched_letters: dict[Key, str] = {}

    def definition(self, pack: str, game: str, types: tuple[str, ...], text: str) -> Key:
        """The definition that `text` names, or raises Faulty."""
        query = (pack, game, types, text)
        key = self._found.get(query)
        if key is None:
            key = self._search(pack, game, types, text)
            self._found[query] = key
        return key

    def full_name(self, game: str, types: tuple[str, ...], text: str, pack: str) -> str:
        """The `pack:name` that `text` means, or the text itself if it means nothing."""
        with suppress(Faulty):
            packs, name = self._scope(pack, fold(text))
            if key := self._first_match(packs, game, types, name):
                return key.ref
        return fold(text)

    def found(self, pack: str, game: str, types: tuple[str, ...], text: str) -> Key | None:
        """The definition that `text` names, if there is one."""
        owner, colon, name = (part.strip() for part in fold(text).rpartition(":"))
        if colon and owner not in self._order.packs:
            return None
        packs = [owner] if colon else self._visible_from(pack)
        # Asking the other games' own packs would parse them for nothing.
        packs = [other for other in packs if game in (other, NO_GAME) or not self._order.packs[other].builtin]
        return self._first_match(packs, game, types, name)

    def give_letter(self, key: Key, letter: str) -> None:
        """Lets a definition also go by a letter that a patch gives it, where nothing else has that letter."""
        self._patched_letters[key] = fold(letter)

    def visible(self, pack: str, game: str, types: tuple[str, ...]) -> list[Key]:
        """Every definition of these types in the packs that a bare name is looked up in."""
        return list(self._definitions(self._visible_from(pack), game, types))

    def candidates(self, pack: str, game: str, types: tuple[str, ...], text: str) -> list[Key]:
        """What a name that was not found may have been meant for, the likeliest first."""
        _, _, name = fold(text).rpartition(":")
        keys = self.visible(pack, game, types)
        meant = nearest(name, (key.name.name for key in keys))
        keys.sort(key=lambda key: key.name.name != meant)
        elsewhere = self._first_match(list(self._order.packs), game, types, name)
        return [elsewhere, *keys] if elsewhere else keys

    def hidden_by(self, key: Key) -> Key | None:
        """The definition in another pack that this one's bare name would mean without it."""
        for owner in self._visible_from(key.pack):
            pack = self._order.packs[owner]
            # Asking the other games' own packs would parse them for nothing.
            is_another_game = pack.builtin and owner != key.name.game
            if owner != key.pack and not is_another_game and key.name in pack.tables:
                return Key(owner, key.name)
        return None

    def file(self, pack: str, media: str, text: str) -> tuple[str, PackFile]:
        """The pack and the file that a path names, or raises Faulty."""
        path = file_key(text)
        has_drive_letter = path[1:].startswith(":/")
        if path.startswith("/") or has_drive_letter or ".." in path.split("/"):
            raise Faulty(
                Fault(f"the {media} {quoted(text)} is outside the pack", "give the path from the pack's own folder")
            )
        packs, path = self._scope(pack, path)
        for owner in packs:
            if file := self._order.packs[owner].file(path):
                return owner, file
        root = self._order.packs[pack].root
        if root.suffix.lower() == ".toml" and os.path.isfile(root.parent / text):  # noqa: PTH113 - any text.
            hint = "the file is there, but a lone .toml is a pack by itself: put a pack.toml beside them"
        else:
            hint = self._file_hint(packs, media, path)
        raise Faulty(Fault(f"there is no {media} {quoted(text)}", hint))

    def spelling(self, pack: str, key: Key) -> str:
        """How a pack should write a definition's name: bare, if that means it."""
        with suppress(Faulty):
            if self.definition(pack, key.name.game, (key.name.type,), key.name.name) == key:
                return key.name.name
        return key.ref

    def _file_hint(self, packs: list[str], media: str, path: str) -> str:
        files = (key for owner in packs for key in self._order.packs[owner].files if key.endswith(ENDINGS[media]))
        meant = nearest(path, files)
        return did_you_mean(meant) if meant else "give its path from the pack's own folder"

    def _visible_from(self, pack: str) -> list[str]:
        if pack not in self._visible:
            self._visible[pack] = self._order.visible_from(pack)
        return self._visible[pack]

    def _scope(self, pack: str, text: str) -> tuple[list[str], str]:
        """The packs to look in, and the name without its `pack:`."""
        owner, colon, name = (part.strip() for part in text.rpartition(":"))
        if not colon:
            return self._visible_from(pack), name
        if owner not in self._order.packs:
            raise Faulty(Fault(f"there is no pack called {quoted(owner)}", suggest(owner, self._order.packs)))
        return [owner], name

    def _search(self, pack: str, game: str, types: tuple[str, ...], text: str) -> Key:
        packs, name = self._scope(pack, fold(text))
        if key := self._first_match(packs, game, types, name):
            return key
        hint = self._name_hint(packs, game, types, name)
        hint = self._order.packs[pack].with_neighbour_hint(hint, [Name(game, kind, name) for kind in types])
        raise Faulty(Fault(f"there is no {listed(types)} called {quoted(text)}", hint))

    def _first_match(self, packs: list[str], game: str, types: tuple[str, ...], name: str) -> Key | None:
        """In a drawn board, a definition goes by its `letter`."""
        is_letter = len(name) == 1
        for owner in packs:
            for wanted in (Name(whose, kind, name) for kind in types for whose in self._games_meant(owner, game, kind)):
                if wanted in self._order.packs[owner].tables_like(wanted.game, wanted.type):
                    return Key(owner, wanted)
            if is_letter and (key := self._by_letter(owner, game, types).get(name)):
                return key
        if is_letter and self._patched_letters:
            for key in self._definitions(packs, game, types):
                if self._patched_letters.get(key) == name:
                    return key
        return None

    def _by_letter(self, owner: str, game: str, types: tuple[str, ...]) -> dict[str, Key]:
        """The first of a pack's definitions to have each letter."""
        query = (owner, game, types)
        if query not in self._letters:
            last_first = reversed(list(self._definitions([owner], game, types)))
            self._letters[query] = {self._written_letter(key): key for key in last_first}
        return self._letters[query]

    def _games_meant(self, owner: str, game: str, kind: str) -> Iterable[str]:
        """What belongs to no game may name a definition of any game, as a campaign names levels."""
        return self._order.packs[owner].games if game == NO_GAME and kind not in GAMELESS_TYPES else (game,)

    def _written_letter(self, key: Key) -> str:
        data = self._order.packs[key.pack].tables_like(key.name.game, key.name.type)[key.name].data or {}
        return fold(str(data.get("letter", "")))

    def _definitions(self, packs: Iterable[str], game: str, types: tuple[str, ...]) -> Iterator[Key]:
        for owner in packs:
            pack = self._order.packs[owner]
            for name in pack.all_tables if game == NO_GAME else pack.tables:
                if name.type in types and name.game in self._games_meant(owner, game, name.type):
                    yield Key(owner, name)

    def _name_hint(self, packs: list[str], game: str, types: tuple[str, ...], name: str) -> str:
        """Where something of that name is, or else what may have been meant."""
        if key := self._first_match(list(self._order.packs), game, types, name):
            return f"the pack {quoted(key.pack)} has one: add that pack to requires, or write {quoted(key.ref)}"
        keys = list(self._definitions(packs, game, types))
        if len(name) == 1:
            letters = (self._patched_letters.get(key) or self._written_letter(key) or key.name.name for key in keys)
            return suggest(name, letters)
        known = [key.name.name for key in keys]
        namesakes = [other for owner in packs for other in self._order.packs[owner].tables if other.name == name]
        own_game = [one_of_type(other.type) for other in namesakes if other.game == game and other.type != DEFAULTS]
        if own_game:
            hint = f"{quoted(name)} is {listed(dict.fromkeys(own_game), 'and')}, not {listed(map(one_of_type, types))}"
            meant = nearest(name, known, VERY_LIKE)
            return f"{hint}; {did_you_mean(meant)}" if meant else hint
        other_games = [other.game for other in namesakes if other.type in types]
        if other_games and nearest(name, known, VERY_LIKE) is None:
            return f"{quoted(name)} belongs to {other_games[0]}, and {game} cannot use it"
        return suggest(name, known)


@dataclass
class Links:
    """Resolves the names in one definition as it is validated, and notes what it uses."""

    names: Names
    pack: str
    game: str
    uses: dict[Key, None] = field(default_factory=dict)
    has_failed: bool = False
    """Whether a name was not found."""

    def refer(self, types: tuple[str, ...], name: str, pack: str | None) -> str:
        """The `pack:name` that a name means."""
        try:
            key = self.names.definition(pack or self.pack, self.game, types, name)
        except Faulty:
            self.has_failed = True
            raise
        self.uses[key] = None
        return key.ref

    def find(self, types: tuple[str, ...], name: str, pack: str | None) -> str | None:
        """The same for a name that may also mean something else, such as a fact."""
        if (key := self.names.found(pack or self.pack, self.game, types, name)) is None:
            return None
        self.uses[key] = None
        return key.ref

    def known(self, types: tuple[str, ...], pack: str | None) -> list[str]:
        """The bare names that could be written."""
        return [key.name.name for key in self.names.visible(pack or self.pack, self.game, types)]

    def locate(self, media: str, path: str, pack: str | None) -> str:
        """The `pack:path` of a file that is fit to be shown or played."""
        owner, file = self.names.file(pack or self.pack, media, path)
        if flaw := file.flaw(media):
            raise Faulty(Fault(f"the {media} {quoted(path)} cannot be used: {flaw}"))
        return f"{owner}:{file_key(file.name)}"
