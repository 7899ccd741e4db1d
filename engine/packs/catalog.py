"""The Catalog: every pack at one moment, and the questions that the rest of Tumblebox asks of them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from engine.core.errors import UserError
from engine.core.game import Games
from engine.core.level import Level
from engine.packs.campaign_checks import campaign_faults
from engine.packs.diagnostics import ContentError, Diagnostic, errors_in, in_order
from engine.packs.inheritance import LONGEST_LINEAGE, Inheritance
from engine.packs.layers import Layered
from engine.packs.listings import Listing, listing_of, listings_in, listings_in_pack
from engine.packs.load_order import load_order
from engine.packs.names import Key, Names
from engine.packs.namesakes import Namesakes
from engine.packs.pack import DEFAULTS, Name, Pack, Table
from engine.packs.pack_checks import faults_of_details
from engine.packs.pack_files import PackFile
from engine.packs.resolver import Resolver
from engine.packs.toml_document import Document
from engine.packs.validator import Validated
from schemas.base import Definition, fold, speaker
from schemas.faults import Fault, did_you_mean, nearest, quoted, suggest
from schemas.gameless import GAMELESS_TYPES, NO_GAME
from schemas.language import Language
from schemas.pack import Patch

__all__ = ["LONGEST_LINEAGE", "Catalog", "Listing"]

D = TypeVar("D", bound=Definition)


class Catalog:
    """Never changes. A definition is validated when it is first needed, so a reload pays for one level."""

    def __init__(self, packs: Iterable[Pack], games: Games) -> None:
        self.games = games
        self._order = load_order(packs)
        self.packs = self._order.packs
        self.names = Names(self._order)
        self._inheritance = Inheritance(self._order, self.names, games)
        self._resolver = Resolver(games, self.names, self._inheritance)
        self._namesakes = Namesakes(self._order, self.names, self._inheritance, self._resolver)

    @cached_property
    def listings(self) -> list[Listing]:
        """Every level, in the order of play."""
        return listings_in(self.packs, self.games, self._inheritance)

    def listings_in(self, pack: Pack) -> list[Listing]:
        """One pack's levels, without reading any other's."""
        return listings_in_pack(pack, self._inheritance)

    def listing(self, ref: str) -> Listing:
        """One level, broken or not. Raises a UserError if there is none."""
        return listing_of(self.level_key(ref), self._inheritance)

    def level(self, ref: str) -> Level:
        """The level called `pack:name`. Raises ContentError if it is broken, and UserError if there is none."""
        level, diagnostics = self._resolver.level(self.level_key(ref))
        if level is None:
            raise ContentError(errors_in(diagnostics))
        return level

    def level_key(self, ref: str) -> Key:
        """What identifies the level `pack:name`, broken or not. Raises a UserError if there is none."""
        owner, _, name = (part.strip() for part in fold(ref).rpartition(":"))
        message = f"there is no level called {quoted(ref)}"
        if pack := self.packs.get(owner):
            for game in self.games:
                if Name(game, "level", name) in pack.tables:
                    return Key(owner, Name(game, "level", name))
            if problems := errors_in(pack.diagnostics + pack.fatal):
                raise ContentError([*problems, Diagnostic("error", str(pack.root), message)])
        ids = [listing.id for listing in self.listings]
        meant = next((other for other in ids if other.endswith(f":{name}")), None) or nearest(ref, ids)
        hint = did_you_mean(meant) if meant else "`tumblebox list` shows them all"
        raise UserError(f"{message}; {hint}")

    def every(self, game: str, model: type[D]) -> dict[str, D]:
        """Every sound definition of one type, in load order."""
        types = self.games[game].types
        found = {}
        for pack in self.packs.values():
            for name in pack.tables:
                if name.game == game and types.get(name.type) is model:
                    key = Key(pack.id, name)
                    if isinstance(definition := self._resolver.definition(key).definition, model):
                        found[key.ref] = definition
        return found

    def gameless_keys(self, kind: str) -> list[Key]:
        """What identifies each `[TYPE.NAME]` of one type, in load order. None of them is validated for this."""
        return [Key(pack.id, name) for pack in self.packs.values() for name in pack.gameless(kind)]

    def gameless(self, model: type[D]) -> dict[str, D]:
        """Every sound `[TYPE.NAME]` of one type, by its `pack:name`, in load order."""
        kind = next(kind for kind, other in GAMELESS_TYPES.items() if other is model)
        found = {key.ref: self._resolver.definition(key).definition for key in self.gameless_keys(kind)}
        return {ref: definition for ref, definition in found.items() if isinstance(definition, model)}

    def draft(self, game: str, name: str, data: dict[str, Any], using: Iterable[Key] = ()) -> Level:
        """A level that is in no file, as if it stood in the game's own pack. Only its keys are checked.

        It holds the definitions that it is `using`, even if none of its keys names them.
        """
        defaults = self._inheritance.layers(Key(game, Name(game, DEFAULTS, "level")))
        if not isinstance(defaults, Layered):
            raise ContentError(defaults)
        key = Key(game, Name(game, "level", name))
        layered = defaults.extended_by(Table(data, Document(name, b""), path=()))
        own = self._resolver.validator.validate(key, layered)
        level, diagnostics = self._resolver.assemble(
            key, Validated(own.definition, own.diagnostics, [*own.uses, *using])
        )
        if level is None:
            raise ContentError(diagnostics)
        return level

    def resolve(self, key: Key) -> tuple[Layered | None, Definition | None]:
        """A definition's merged keys, and what they validate to, as far as it gets."""
        layered = self._inheritance.layers(key)
        definition = self._resolver.definition(key).definition
        return (layered if isinstance(layered, Layered) else None), definition

    def with_all_it_uses(self, key: Key) -> list[Key]:
        """A definition, and those that it names, however indirectly."""
        return self._resolver.with_all_it_uses(key)

    def usual_guide(self, game: str) -> str:
        """The `pack:name` of the how-to-play card that a game's levels have unless they name another, if any."""
        name = self._inheritance.defaults(game, "level").data.get("guide")
        return self.names.full_name(game, ("guide",), name, speaker(name) or game) if name else ""

    def file(self, ref: str) -> PackFile | None:
        """The file that a resolved `pack:path` names, if it is still there."""
        owner, _, path = ref.partition(":")
        return self.packs[owner].file(path) if owner in self.packs else None

    def fonts(self) -> dict[str, bytes]:
        """The fonts that languages name, by their `pack:path`."""
        files = {language.font: self.file(language.font) for language in self.gameless(Language).values()}
        return {ref: data for ref, file in files.items() if file and (data := file.media())}

    def score_key(self, ref: str) -> str:
        """What a level's scores are kept under: its id, and the packs whose patches change its rules."""
        packs = {pack for layered in self._layers_behind(ref) for pack in layered.rule_patchers}
        return "+".join([ref, *sorted(packs)])

    def former_score_key(self, ref: str) -> str:
        """What the first release kept a level's scores under. It counted patches of words, art and sound too."""
        return "+".join([ref, *self.patchers(ref)])

    def patchers(self, ref: str) -> list[str]:
        """The packs whose patches change a level, or anything that it uses."""
        return sorted({pack for layered in self._layers_behind(ref) for pack in layered.patchers})

    def with_patches(self, kept: dict[str, list[tuple[Patch, Table]]]) -> "Catalog":
        """The same packs, as they would be with only these patches, by pack."""
        packs = (replace(pack, patches=kept.get(pack.id, [])) for pack in self.packs.values())
        return Catalog(packs, self.games)

    def problem(self, ref: str) -> Diagnostic | None:
        """The first reason why a listed level cannot be played, if there is one."""
        errors = errors_in(self._resolver.level(self.level_key(ref)).diagnostics)
        return errors[0] if errors else None

    def place(self, ref: str, fault: Fault) -> Diagnostic:
        """Places a fault in a level that is otherwise sound."""
        return cast(Layered, self._inheritance.layers(self.level_key(ref))).place(fault)

    def place_in(self, game: str, kind: str, ref: str, fault: Fault) -> Diagnostic:
        """Places a fault in a sound definition of any type."""
        owner, _, name = ref.rpartition(":")
        return cast(Layered, self._inheritance.layers(Key(owner, Name(game, kind, name)))).place(fault)

    def diagnostics(
        self, packs: Collection[Pack] | None = None, files: Collection[str] | None = None
    ) -> list[Diagnostic]:
        """Every fault in these packs, or all. With `files`, only definitions in those are validated."""
        roots = None if packs is None else {pack.root for pack in packs}
        found = [problem for pack, problem in self._order.left_out if roots is None or pack.root in roots]
        for pack in self.packs.values():
            if roots is None or pack.root in roots:
                found += self._faults_of_pack(pack, files)
        return in_order(found)

    def diagnose(self, key: Key) -> list[Diagnostic]:
        """The faults of one definition."""
        if key.name.type == DEFAULTS:
            return self._faults_of_defaults(key)
        if key.name.type == "level":
            found = self._resolver.level(key).diagnostics
        elif (key.name.game, key.name.type) == (NO_GAME, "campaign"):
            found = self._resolver.definition(key).diagnostics + self._faults_of_campaign(key)
        else:
            found = self._resolver.definition(key).diagnostics + self._doubts_about(key)
        return found + self._namesakes.warnings(key)

    def _doubts_about(self, key: Key) -> list[Diagnostic]:
        layered, definition = self.resolve(key)
        if layered is not None and isinstance(definition, Language):
            from engine.packs.phrase_checks import phrase_faults

            return [layered.place(fault) for fault in phrase_faults(definition)]
        if layered is None or definition is None or key.name.game == NO_GAME:
            return []
        return [layered.place(fault) for fault in self.games[key.name.game].rules.doubts_about(definition)]

    def _faults_of_campaign(self, key: Key) -> list[Diagnostic]:
        layered, _ = self.resolve(key)
        if layered is None:
            return []
        return [layered.place(fault) for fault in campaign_faults(self.names, key.pack, layered.data)]

    def _layers_behind(self, ref: str) -> list[Layered]:
        """The merged keys of a level and of all that it uses, if anything is patched at all."""
        if not self._inheritance.patches.by_target:
            return []
        try:
            key = self.level_key(ref)
        except UserError:
            return []  # A saved or a generated level need be in no pack.
        stacked = map(self._inheritance.layers, self._resolver.with_all_it_uses(key))
        return [layered for layered in stacked if isinstance(layered, Layered)]

    def _faults_of_pack(self, pack: Pack, files: Collection[str] | None) -> list[Diagnostic]:
        patches = self._inheritance.patches
        found = list(self._order.blocked.get(pack.id, []))
        found += map(pack.place, faults_of_details(self.names, pack))
        for name, table in pack.all_tables.items():
            if files is None or table.document.file in files:
                found += self.diagnose(Key(pack.id, name))
        for key in patches.targets_of(pack.id):
            self._inheritance.layers(key)  # A patch's own faults show as it is applied.
            found += self.diagnose(key)
        return found + pack.diagnostics + patches.faults[pack.id] + self._inheritance.stray_patch_faults(pack.id)

    def _faults_of_defaults(self, key: Key) -> list[Diagnostic]:
        """Defaults need not be complete, so their keys are judged in the first definition that starts from them."""
        game, _, kind = key.name
        table = self._inheritance.table(key)
        if key.pack != game:
            hint = f'use extends, or a [[patch]] with target = "{game}.{DEFAULTS}.{kind}"'
            return [table.place(Fault(f"only the pack {quoted(game)} gives that game's defaults", hint))]
        types = self.games[game].types
        if kind not in types:
            return [table.place(Fault(f"{game} has no type called {quoted(kind)}", suggest(kind, types)))]
        for name in self.packs[key.pack].tables:
            if name.game == game and name.type == kind:
                return self._resolver.definition(Key(key.pack, name)).diagnostics
        return []
