"""The Catalog: every pack at one moment, resolved into levels."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from engine.core.errors import UserError
from engine.core.game import Games
from engine.core.level import Level
from engine.packs.diagnostics import ContentError, Diagnostic, errors_in, in_order
from engine.packs.layers import Layered, keys_set_by
from engine.packs.load_order import load_order
from engine.packs.names import Key, Links, Names
from engine.packs.pack import DEFAULTS, Name, Pack, Table, title_from
from engine.packs.pack_files import PackFile
from engine.packs.toml_document import Document
from engine.packs.validation_messages import faults_in
from schemas.base import Definition, fold
from schemas.common import BaseLevel
from schemas.faults import Fault, Faulty, KeyPath, quoted, suggest
from schemas.pack import Patch

D = TypeVar("D", bound=Definition)

LONGEST_LINEAGE = 32


@dataclass(frozen=True)
class Listing:
    """A level as menus list it, broken or not."""

    id: str
    game: str
    title: str
    pack: str
    file: str


@dataclass
class _Resolved:
    definition: Definition | None
    diagnostics: list[Diagnostic]
    uses: Collection[Key] = field(default_factory=tuple)
    salvaged: Definition | None = None
    """What it would be without its unknown keys, so that its other faults are found in the same run."""


class Catalog:
    """Never changes. A definition is validated when it is first needed, so a reload pays for one level."""

    def __init__(self, packs: Iterable[Pack], games: Games) -> None:
        self.games = games
        self._order = load_order(packs)
        self.packs = self._order.packs
        self.names = Names(self._order)
        self._layered: dict[Key, Layered | list[Diagnostic]] = {}
        self._resolved: dict[Key, _Resolved] = {}
        self._levels: dict[Key, tuple[Level | None, list[Diagnostic]]] = {}
        self._closures: dict[Key, tuple[dict[tuple[type[Definition], str], Definition], list[Diagnostic]]] = {}
        self._patches: dict[Key, list[tuple[Patch, Table, str]]] = {}
        self._patch_faults: dict[str, list[Diagnostic]] = {}
        self._gather_patches()

    @cached_property
    def listings(self) -> list[Listing]:
        """Every level, in the order of play."""
        rows = []
        for place, pack in enumerate(self.packs.values()):
            for name, table in pack.tables.items():
                if name.type == "level":
                    key = Key(pack.id, name)
                    layered = self._layers(key)
                    data = layered.data if isinstance(layered, Layered) else table.data or {}
                    title, order = data.get("title"), data.get("order")
                    title = str(title) if title and isinstance(title, str) else title_from(name.name)
                    listing = Listing(key.ref, name.game, title, pack.id, table.document.file)
                    rank = order if isinstance(order, int | float) else 0
                    rows.append(((list(self.games).index(name.game), place, rank), listing))
        return [listing for _, listing in sorted(rows, key=lambda row: row[0])]

    def level(self, ref: str) -> Level:
        """The level called `pack:name`. Raises ContentError if it is broken, and UserError if there is none."""
        level, diagnostics = self._level(self.level_key(ref))
        if level is None:
            raise ContentError(errors_in(diagnostics))
        return level

    def every(self, game: str, model: type[D]) -> dict[str, D]:
        """Every sound definition of one type, in load order."""
        types = self.games[game].types
        keys = (Key(pack.id, n) for pack in self.packs.values() for n in pack.tables if n.game == game)
        found = {key.ref: self._resolve(key).definition for key in keys if types.get(key.name.type) is model}
        return {ref: definition for ref, definition in found.items() if isinstance(definition, model)}

    def draft(self, game: str, name: str, data: dict[str, Any]) -> Level:
        """A level that is in no file, as if it stood in the game's own pack. Only its keys are checked."""
        key, defaults = Key(game, Name(game, "level", name)), Key(game, Name(game, DEFAULTS, "level"))
        base = self._layers(defaults)
        if not isinstance(base, Layered):
            raise ContentError(base)
        table = Table(data, Document(name, b""), ())
        level, diagnostics = self._gather(key, self._validate(key, base.extended_by(table)))
        if level is None or diagnostics:
            raise ContentError(diagnostics)
        return level

    def resolve(self, key: Key) -> tuple[Layered | None, Definition | None]:
        """A definition's merged keys, and what they validate to, as far as it gets."""
        layered = self._layers(key)
        return layered if isinstance(layered, Layered) else None, self._resolve(key).definition

    def score_key(self, ref: str) -> str:
        """What a level's scores are kept under: its id, and the packs whose patches change it or what it uses."""
        return "+".join([ref, *self.patchers(ref)])

    def patchers(self, ref: str) -> list[str]:
        """The packs whose patches change a level, or anything that it uses."""
        try:
            keys = [self.level_key(ref)] if self._patches else []
        except UserError:
            return []
        for key in keys:
            keys += [used for used in self._resolve(key).uses if used not in keys]
        layers = (layered for key in keys if isinstance(layered := self._layers(key), Layered))
        return sorted({pack for layered in layers for pack in layered.patchers})

    def with_patches(self, kept: dict[str, list[tuple[Patch, Table]]]) -> "Catalog":
        """The same packs, as they would be with only these patches, by pack."""
        return Catalog((replace(pack, patches=kept.get(pack.id, [])) for pack in self.packs.values()), self.games)

    def problem(self, ref: str) -> Diagnostic | None:
        """The first reason why a listed level cannot be played, if there is one."""
        return next(iter(errors_in(self._level(self.level_key(ref))[1])), None)

    def place(self, ref: str, fault: Fault) -> Diagnostic:
        """Places a fault in a level that is otherwise sound."""
        return cast(Layered, self._layers(self.level_key(ref))).place(fault)

    def file(self, ref: str) -> PackFile | None:
        """The file that a resolved `pack:path` names, if it is still there."""
        owner, _, path = ref.partition(":")
        return self.packs[owner].file(path) if owner in self.packs else None

    def diagnostics(
        self, packs: Collection[Pack] | None = None, files: Collection[str] | None = None
    ) -> list[Diagnostic]:
        """Every fault in these packs, or all. With `files`, only definitions in those are validated."""
        roots = None if packs is None else {pack.root for pack in packs}
        found = [problem for pack, problem in self._order.left_out if roots is None or pack.root in roots]
        for pack in self.packs.values():
            if roots is None or pack.root in roots:
                found += self._order.blocked.get(pack.id, [])
                for key in self._keys_touched_by(pack, files):
                    found += self.diagnose(key)
                found += pack.diagnostics + self._patch_faults.get(pack.id, [])
        return in_order(found)

    def _keys_touched_by(self, pack: Pack, files: Collection[str] | None) -> Iterator[Key]:
        for name, table in pack.tables.items():
            if files is None or table.document.file in files:
                yield Key(pack.id, name)
        for key, patches in self._patches.items():
            if any(owner == pack.id for _, _, owner in patches):
                self._layers(key)
                yield key

    def diagnose(self, key: Key) -> list[Diagnostic]:
        """The faults of one definition."""
        game, kind, name = key.name
        if kind == "level":
            return self._level(key)[1]
        if kind != DEFAULTS:
            return self._resolve(key).diagnostics + self._doubts_about(key)
        table = self.packs[key.pack].tables[key.name]
        if key.pack != game:
            hint = f'use extends, or a [[patch]] with target = "{game}.{DEFAULTS}.{name}"'
            return [table.place(Fault(f"only the pack {quoted(game)} gives that game's defaults", hint))]
        if name not in (types := self.games[game].types):
            return [table.place(Fault(f"{game} has no type called {quoted(name)}", suggest(name, types)))]
        users = (Key(key.pack, n) for n in self.packs[key.pack].tables if (n.game, n.type) == (game, name))
        return next((self._resolve(user).diagnostics for user in users), [])

    def _doubts_about(self, key: Key) -> list[Diagnostic]:
        layered, definition = self.resolve(key)
        if layered is None or definition is None:
            return []
        return [layered.place(fault) for fault in self.games[key.name.game].rules.doubts_about(definition)]

    def level_key(self, ref: str) -> Key:
        """What identifies the level `pack:name`, broken or not. Raises a UserError if there is none."""
        owner, _, name = (part.strip() for part in fold(ref).rpartition(":"))
        if pack := self.packs.get(owner):
            for game in self.games:
                if Name(game, "level", name) in pack.tables:
                    return Key(owner, Name(game, "level", name))
            if problems := errors_in(pack.diagnostics + pack.fatal):
                missing = Diagnostic("error", str(pack.root), f"there is no level called {quoted(ref)}")
                raise ContentError([*problems, missing])
        namesakes = [listing.id for listing in self.listings if listing.id.endswith(f":{name}")]
        hint = suggest(namesakes[0] if namesakes else ref, (listing.id for listing in self.listings))
        hint = hint if hint.endswith("?") else "`tumblebox list` shows them all"
        raise UserError(f"there is no level called {quoted(ref)}; {hint}")

    def _gather_patches(self) -> None:
        setters: dict[tuple[Key, KeyPath], str] = {}
        for pack in self.packs.values():
            problems = self._patch_faults.setdefault(pack.id, [])
            for patch, table in () if pack.id in self._order.blocked else pack.patches:
                try:
                    key = self._target(pack, patch)
                except Faulty as error:
                    problems.append(table.place(replace(error.faults[0], at=("target",))))
                    continue
                self._patches.setdefault(key, []).append((patch, table, pack.id))
                for path in keys_set_by(patch.set):
                    if (rival := setters.get((key, path), pack.id)) != pack.id:
                        what = f"{patch.target}.{'.'.join(map(str, path))}"
                        message = f"the packs {quoted(rival)} and {quoted(pack.id)} both set {what}"
                        hint = f"{quoted(pack.id)} loads later, and wins"
                        problems.append(table.place(Fault(message, hint, ("set", *path), warning=True)))
                    setters[key, path] = pack.id

    def _target(self, pack: Pack, patch: Patch) -> Key:
        game, kind, name = (*fold(patch.target).split(".", 2), "", "")[:3]
        if not name:
            raise Faulty(Fault(f"{quoted(patch.target)} is not a target", "write GAME.TYPE.NAME"))
        if game not in self.games:
            raise Faulty(Fault(f"there is no game called {quoted(game)}", suggest(game, self.games)))
        if kind not in (types := [*self.games[game].types, DEFAULTS]):
            raise Faulty(Fault(f"{game} has no type called {quoted(kind)}", suggest(kind, types)))
        return self.names.definition(pack.id, game, (kind,), name)

    def _layers(self, key: Key) -> Layered | list[Diagnostic]:
        """A definition's merged keys, or why it has none."""
        lineage: list[Key] = []
        current: Key | None = key
        while current is not None and current not in self._layered:
            lineage.append(current)
            table = self.packs[current.pack].tables[current.name]
            try:
                current = self._parent(current, table, lineage)
            except Faulty as error:
                self._layered[key] = [table.place(replace(error.faults[0], at=("extends",)))]
                return self._layered[key]
        for child in reversed(lineage):
            self._layered[child] = self._stack(child, current)
            current = child
        return self._layered[key]

    def _parent(self, key: Key, table: Table, lineage: list[Key]) -> Key | None:
        game, kind, _ = key.name
        if kind == DEFAULTS or table.data is None:
            return None
        if (text := table.data.get("extends")) is None:
            defaults = Name(game, DEFAULTS, kind)
            return Key(game, defaults) if game in self.packs and defaults in self.packs[game].tables else None
        if not isinstance(text, str):
            raise Faulty(Fault('"extends" takes the name of one parent, in quotes'))
        parent = self.names.definition(key.pack, game, (kind,), text)
        if parent in lineage:
            circle = " → ".join(step.name.name for step in (*lineage[lineage.index(parent) :], parent))
            hint = "to extend a namesake in another pack, write pack:name" if parent == key else "break it here"
            raise Faulty(Fault(f"these extend each other in a cycle: {circle}", hint))
        if len(lineage) > LONGEST_LINEAGE:
            raise Faulty(_TOO_LONG)
        return parent

    def _stack(self, key: Key, parent: Key | None) -> Layered | list[Diagnostic]:
        table = self.packs[key.pack].tables[key.name]
        base = Layered(key.pack, {}) if parent is None else self._layered[parent]
        if problems := self._order.blocked.get(key.pack):
            return problems
        if table.data is None:
            return table.document.diagnostics
        if not isinstance(base, Layered):
            return base
        layered = base.seen_from(key.pack).extended_by(table)
        if "extends" in table.data:
            layered = replace(layered, depth=base.depth + 1)
        if layered.depth > LONGEST_LINEAGE:
            return [table.place(replace(_TOO_LONG, at=("extends",)))]
        for patch, patch_table, owner in self._patches.get(key, ()):
            # A faulty patch is its own pack's fault. It is left out, and what it aimed at still plays.
            try:
                patched = layered.patched_by(patch, patch_table, owner)
                model = key if key.name.type != DEFAULTS else Key(key.pack, key.name._replace(type=key.name.name))
                found = (
                    self._validate(model, patched).diagnostics
                    if model.name.type in self.games[key.name.game].types
                    else []
                )
                own = [d for d in found if (d.file, d.path[:2]) == (patch_table.document.file, patch_table.path)]
            except Faulty as error:
                own = [patch_table.place(fault) for fault in error.faults]
            self._patch_faults[owner] += own
            layered = layered if own else patched
        return layered

    def _resolve(self, key: Key) -> _Resolved:
        if key not in self._resolved:
            self._resolved[key] = self._validate(key, self._layers(key))
        return self._resolved[key]

    def _validate(self, key: Key, layered: Layered | list[Diagnostic]) -> _Resolved:
        if not isinstance(layered, Layered):
            return _Resolved(None, layered)
        game, kind, name = key.name
        model, links = self.games[game].types[kind], Links(self.names, key.pack, game)
        data = {"title": title_from(name), **layered.data}
        try:
            return _Resolved(model.model_validate(data, context=links), [], links.uses)
        except ValidationError as error:
            diagnostics = [layered.place(fault) for fault in faults_in(error, model, data)]
        with suppress(ValidationError):
            known = {name: value for name, value in data.items() if name in model.model_fields}
            return _Resolved(None, diagnostics, links.uses, model.model_validate(known, context=links))
        return _Resolved(None, diagnostics, links.uses)

    def _level(self, key: Key) -> tuple[Level | None, list[Diagnostic]]:
        if key not in self._levels:
            level, diagnostics = self._gather(key, self._resolve(key))
            if level is not None:
                layered = cast(Layered, self._layers(key))
                diagnostics += [layered.place(fault) for fault in self.games[level.game].rules.inspect(level)]
            self._levels[key] = (None if errors_in(diagnostics) else level, diagnostics)
        return self._levels[key]

    def _gather(self, key: Key, own: _Resolved) -> tuple[Level | None, list[Diagnostic]]:
        """A level with all that it uses, however indirectly, if there is enough of it to inspect."""
        uses: dict[tuple[type[Definition], str], Definition] = {}
        broken: list[Diagnostic] = []
        for used in own.uses:
            definitions, diagnostics = self._closure(used)
            uses |= definitions
            broken += diagnostics
        spec = own.definition or own.salvaged
        level = None if broken or spec is None else Level(key.ref, key.name.game, cast(BaseLevel, spec), uses)
        return level, own.diagnostics + broken

    def _closure(self, key: Key) -> tuple[dict[tuple[type[Definition], str], Definition], list[Diagnostic]]:
        if key not in self._closures:
            needed = [key]
            for used in needed:
                needed += [other for other in self._resolve(used).uses if other not in needed]
            found = [(used.ref, self._resolve(used)) for used in needed]
            definitions = {(type(r.definition), ref): r.definition for ref, r in found if r.definition is not None}
            self._closures[key] = definitions, [diagnostic for _, r in found for diagnostic in r.diagnostics]
        return self._closures[key]


_TOO_LONG = Fault(f"this chain of extends is longer than the limit of {LONGEST_LINEAGE}")
