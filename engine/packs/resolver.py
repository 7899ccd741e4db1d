"""Turning definitions into validated ones, and levels into a Level with all that they use."""

from dataclasses import replace
from typing import NamedTuple, cast

from engine.core.game import Games
from engine.core.level import Level
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.inheritance import Inheritance
from engine.packs.layers import Layered
from engine.packs.names import Key, Names
from engine.packs.raw_values import shown
from engine.packs.validator import Validated, Validator
from schemas.base import Definition, fold
from schemas.common import BaseLevel
from schemas.faults import Fault, quoted

_Uses = dict[tuple[type[Definition], str], Definition]


class Assembled(NamedTuple):
    """A level if it can be played, and its faults with those of all that it uses."""

    level: Level | None
    diagnostics: list[Diagnostic]


class Resolver:
    """Works each thing out when it is first needed, and keeps it."""

    def __init__(self, games: Games, names: Names, inheritance: Inheritance) -> None:
        self.validator = Validator(games, names)
        self._games = games
        self._names = names
        self._inheritance = inheritance
        self._definitions: dict[Key, Validated] = {}
        self._closures: dict[Key, tuple[_Uses, list[Diagnostic]]] = {}
        self._levels: dict[Key, Assembled] = {}

    def definition(self, key: Key) -> Validated:
        """One definition, by itself."""
        if key not in self._definitions:
            self._definitions[key] = self._validate(key)
        return self._definitions[key]

    def with_all_it_uses(self, key: Key) -> list[Key]:
        """A definition, and those that it names, however indirectly."""
        needed = [key]
        for used in needed:
            needed += [other for other in self.definition(used).uses if other not in needed]
        return needed

    def level(self, key: Key) -> Assembled:
        """A level, which its game's rules have inspected."""
        if key not in self._levels:
            level, diagnostics = self.assemble(key, self.definition(key))
            if level is None:
                diagnostics += self._inspect_broken(key)
            else:
                layered = cast(Layered, self._inheritance.layers(key))
                diagnostics += self._placed(key, layered, list(self._games[level.game].rules.inspect(level)))
            self._levels[key] = Assembled(None if errors_in(diagnostics) else level, diagnostics)
        return self._levels[key]

    def assemble(self, key: Key, own: Validated) -> Assembled:
        """A level with all that it uses, not yet inspected."""
        uses: _Uses = {}
        diagnostics = list(own.diagnostics)
        for used in own.uses:
            definitions, faults = self._closure(used)
            uses |= definitions
            diagnostics += faults
        if own.definition is None or diagnostics:
            return Assembled(None, diagnostics)
        return Assembled(Level(key.ref, key.name.game, cast(BaseLevel, own.definition), uses), diagnostics)

    def _validate(self, key: Key) -> Validated:
        layered = self._inheritance.layers(key)
        if isinstance(layered, Layered):
            return self.validator.validate(key, layered)
        if (parentless := self._without_parent(key)) is None:
            return Validated(None, layered)
        own = self.validator.validate(key, parentless, parent_is_unknown=True)
        return Validated(None, layered + own.diagnostics, own.uses)

    def _without_parent(self, key: Key) -> Layered | None:
        """What can be read of a definition whose chain of `extends` is broken."""
        orphans = self._inheritance.lineage(key)
        return self._inheritance.fostered(orphans, base=Layered(key.pack, {})) if orphans else None

    def _closure(self, key: Key) -> tuple[_Uses, list[Diagnostic]]:
        closure = self._closures.get(key)
        if closure is None:
            uses: _Uses = {}
            diagnostics = []
            for used in self.with_all_it_uses(key):
                validated = self.definition(used)
                diagnostics += validated.diagnostics
                if validated.definition is not None:
                    uses[type(validated.definition), used.ref] = validated.definition
            closure = (uses, diagnostics)
            self._closures[key] = closure
        return closure

    def _inspect_broken(self, key: Key) -> list[Diagnostic]:
        from engine.packs.hidden_faults import HiddenFaults  # Sound content never pays for this import.

        faults = HiddenFaults(self._games, self._names, self._inheritance, self.validator).in_level(key)
        layered = self._inheritance.layers(key)
        if isinstance(layered, Layered):
            return self._placed(key, layered, faults)
        if (parentless := self._without_parent(key)) is None:
            return []
        return self._placed(key, parentless, [fault for fault in faults if fault.at and fault.at[0] in parentless.data])

    def _placed(self, key: Key, layered: Layered, faults: list[Fault]) -> list[Diagnostic]:
        return [layered.place(self._naming_the_unlisted(key, layered, fault)) for fault in faults]

    def _naming_the_unlisted(self, key: Key, layered: Layered, fault: Fault) -> Fault:
        """If a definition has the letter that a level's rules did not know, the fault says so."""
        if fault.unlisted is None:
            return fault
        from schemas.shapes import shape_of  # Sound content never pays for this import.

        letter = fold(fault.unlisted.letter)
        lists = shape_of(self.validator.model_of(key)).keys
        candidates = (
            (list_key, candidate)
            for list_key in (fault.unlisted.key, *fault.unlisted.other_keys)
            for candidate in self._names.visible(key.pack, key.name.game, lists[list_key].options)
        )
        own_pack_first = sorted(candidates, key=lambda listed: listed[1].pack != key.pack)
        for list_key, candidate in own_pack_first:
            keys = self._inheritance.layers(candidate)
            if isinstance(keys, Layered) and fold(str(keys.data.get("letter"))) == letter:
                name = self._names.spelling(key.pack, candidate)
                written = layered.data.get(list_key, [])
                present = written.split() if isinstance(written, str) else written
                what = f"the {candidate.name.type} {quoted(name)}"
                message = f"{what} has the letter {quoted(letter)}, but is not in this level's {list_key}"
                return replace(fault, message=message, hint=f"add it: {list_key} = {shown([name, *present])}")
        return fault
