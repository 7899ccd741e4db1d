"""Which patches aim at which definition."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic
from engine.packs.load_order import LoadOrder
from engine.packs.names import Key, Names
from engine.packs.pack import DEFAULTS, Name, Table
from engine.packs.raw_values import dotted, keys_set_by
from schemas.base import fold
from schemas.faults import Fault, Faulty, KeyPath, quoted, suggest
from schemas.gameless import GAMELESS_TYPES, NO_GAME
from schemas.pack import Patch


class PackPatch(NamedTuple):
    """A patch, where it is written, and whose it is."""

    patch: Patch
    table: Table
    pack: str

    def holds(self, diagnostic: Diagnostic) -> bool:
        """Whether a fault was placed in this patch."""
        path = self.table.path
        return diagnostic.file == self.table.document.file and diagnostic.path[: len(path)] == path


class PatchIndex:
    """Every usable pack's patches by their target, in load order."""

    def __init__(self, order: LoadOrder, names: Names, games: Games) -> None:
        self.by_target: dict[Key, list[PackPatch]] = {}
        self.strays: list[tuple[Name, PackPatch]] = []
        """Patches that name a game and a type, but nothing of that type."""
        self.faults: defaultdict[str, list[Diagnostic]] = defaultdict(list)
        """By pack. More are added as the patches are applied."""
        self._names = names
        self._games = games
        self._setters: dict[tuple[Key, str], str] = {}
        for pack in order.packs.values():
            if pack.id not in order.blocked:
                for patch, table in pack.patches:
                    self._add(PackPatch(patch, table, pack.id))

    def targets_of(self, pack: str) -> list[Key]:
        """The definitions that a pack patches."""
        return [key for key, patches in self.by_target.items() if any(found.pack == pack for found in patches)]

    def _add(self, found: PackPatch) -> None:
        name = None
        try:
            name = self._target_name(found.patch.target)
            key = self._names.definition(found.pack, name.game, (name.type,), name.name)
        except Faulty as error:
            self.faults[found.pack].append(found.table.place(replace(error.faults[0], at=("target",))))
            if name is not None:
                self.strays.append((name, found))
            return
        self.by_target.setdefault(key, []).append(found)
        for verb, values in (("set", found.patch.set), ("change", found.patch.change)):
            for path in keys_set_by(values):
                self._note_setter(key, found, verb, path)
            if isinstance(letter := values.get("letter"), str):
                self._names.give_letter(key, letter)

    def _target_name(self, target: str) -> Name:
        game, _, rest = fold(target).partition(".")
        if game in GAMELESS_TYPES and rest:
            return Name(NO_GAME, game, rest)
        kind, _, name = rest.partition(".")
        if not name:
            raise Faulty(Fault(f"{quoted(target)} is not a target", "write GAME.TYPE.NAME"))
        if game not in self._games:
            raise Faulty(Fault(f"there is no game called {quoted(game)}", suggest(game, self._games)))
        types = [*self._games[game].types, DEFAULTS]
        if kind not in types:
            raise Faulty(Fault(f"{game} has no type called {quoted(kind)}", suggest(kind, types)))
        return Name(game, kind, name)

    def _note_setter(self, key: Key, found: PackPatch, verb: str, path: KeyPath) -> None:
        """Warns if another pack has set the same value."""
        rival = self._setters.get((key, dotted(path)), found.pack)
        self._setters[key, dotted(path)] = found.pack
        if rival != found.pack:
            message = f"the packs {quoted(rival)} and {quoted(found.pack)} both set {found.patch.target}.{dotted(path)}"
            hint = f"{quoted(found.pack)} loads later, and wins"
            self.faults[found.pack].append(found.table.place(Fault(message, hint, (verb, *path), warning=True)))
