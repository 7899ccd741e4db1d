"""Inspecting a level whose keys are faulty, so that one run reports all that is wrong with it.

The level is inspected several times, with other stand-ins each time. Only a fault that every trial finds, in the same
words, is reported: the rest could be the doing of a stand-in.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from engine.core.game import Games
from engine.core.level import Level
from engine.packs.inheritance import Inheritance
from engine.packs.layers import Layered
from engine.packs.names import Key, Names
from engine.packs.stand_ins import NoStandIn, StandInLinks, mended, pick
from engine.packs.validator import Validator
from schemas.base import CosmeticDefinition, Definition
from schemas.common import BaseLevel
from schemas.faults import Fault
from schemas.shapes import shape_of

_TRIALS = 8
_MOST_MENDINGS = 4
"""Mending one fault can show another, as when a stand-in effect lacks its keys."""


@dataclass(frozen=True)
class HiddenFaults:
    """Finds what a game's rules would say of a broken level, however its other faults are mended."""

    games: Games
    names: Names
    inheritance: Inheritance
    validator: Validator

    def in_level(self, key: Key) -> list[Fault]:
        """None are found if a key that nothing can stand for, such as the board, is faulty."""
        rules = self.games[key.name.game].rules
        try:
            first = self._level(key, trial=0)
            faults = self._about_sound_values(key, rules.inspect(first))
        except NoStandIn:
            return []
        for trial in range(1, _TRIALS):
            level = self._other_level(key, trial) if faults else None
            if level is not None and not level.plays_like(first):
                again = list(rules.inspect(level))
                faults = [fault for fault in faults if fault in again]
        return faults

    def _other_level(self, key: Key, trial: int) -> Level | None:
        """None if the trial's stand-ins are no way to mend it, as when an effect needs a counter and there is none."""
        try:
            return self._level(key, trial)
        except NoStandIn:
            return None

    def _about_sound_values(self, key: Key, faults: Iterable[Fault]) -> list[Fault]:
        """A fault in a value that holds a stand-in is not trusted: a list may be in order for none that was tried."""
        links = StandInLinks(self.names, key.pack, key.name.game)
        _, mendable = self.validator.attempt(key, self._keys(key, trial=0), links)
        holders = {fault.at[:length] for fault in mendable for length in range(1, len(fault.at) + 1)}
        return [fault for fault in faults if fault.at not in holders]

    def _level(self, key: Key, trial: int) -> Level:
        spec, needed = self._definition(key, trial)
        uses = {}
        for used in needed:
            model = self.validator.model_of(used)
            if not issubclass(model, CosmeticDefinition):
                uses[model, used.ref], further = self._definition(used, trial)
                needed += [other for other in further if other not in needed]
        return Level(key.ref, key.name.game, cast(BaseLevel, spec), uses)

    def _definition(self, key: Key, trial: int) -> tuple[Definition, list[Key]]:
        """A sound definition that is as near to the written one as can be, and those that it names."""
        data = self._keys(key, trial)
        shape = shape_of(self.validator.model_of(key))
        for _ in range(_MOST_MENDINGS):
            links = StandInLinks(self.names, key.pack, key.name.game, trial=trial)
            definition, faults = self.validator.attempt(key, data, links)
            if definition is not None:
                return definition, list(links.uses)
            for fault in faults:
                data = mended(data, fault, shape, trial)
        raise NoStandIn

    def _keys(self, key: Key, trial: int) -> Mapping[str, Any]:
        """A definition's merged keys, with a stand-in for a parent that was not found."""
        layered = self.inheritance.layers(key)
        if isinstance(layered, Layered):
            return layered.data
        orphans = self.inheritance.lineage(key)
        if not orphans:
            raise NoStandIn
        eldest = orphans[-1]
        written = str((self.inheritance.table(eldest).data or {}).get("extends"))
        candidates = self.names.candidates(eldest.pack, key.name.game, (key.name.type,), written)
        parents = [parent for parent in map(self.inheritance.layers, candidates) if isinstance(parent, Layered)]
        return self.inheritance.fostered(orphans, base=pick(parents, trial)).data
