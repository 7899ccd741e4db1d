"""Validating one definition's merged keys against its model.

What only a fault needs is imported when there is one, so that sound content starts sooner.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic
from engine.packs.layers import Layered
from engine.packs.names import Key, Links, Names
from engine.packs.pack import title_from
from engine.packs.pack_tables import types_of
from schemas.base import Definition
from schemas.faults import Fault


class Validated(NamedTuple):
    """A definition if it is sound, its faults, and the definitions that it names."""

    definition: Definition | None
    diagnostics: list[Diagnostic]
    uses: Collection[Key] = ()


class Validator:
    """Keeps nothing, so it can be asked about keys that are only being tried."""

    def __init__(self, games: Games, names: Names) -> None:
        self._games = games
        self._names = names

    def model_of(self, key: Key) -> type[Definition]:
        """The model of a definition's type."""
        return types_of(self._games, key.name.game)[key.name.type]

    def validate(self, key: Key, layered: Layered, *, parent_is_unknown: bool = False) -> Validated:
        """With an unknown parent, a key that could have been inherited is not missed."""
        links = Links(self._names, key.pack, key.name.game)
        definition, faults = self.attempt(key, layered.data, links)
        if links.has_failed:
            faults += self._faults_behind_names(key, layered.data, known=faults)
        if misnamed := self.model_of(key).name_fault(key.name.name):
            definition = None
            faults.append(misnamed)
        if parent_is_unknown:
            from engine.packs.validation_messages import may_be_inherited

            faults = [fault for fault in faults if not may_be_inherited(fault)]
        return Validated(definition, [layered.place(fault) for fault in faults], links.uses)

    def attempt(self, key: Key, data: Mapping[str, Any], links: Links) -> tuple[Definition | None, list[Fault]]:
        """The definition, or else its faults, not yet placed."""
        model = self.model_of(key)
        if model.titled_by_name:
            data = {"title": title_from(key.name.name), **data}
        try:
            return model.model_validate(data, context=links), []
        except ValidationError as error:
            from engine.packs.validation_messages import faults_in

            return None, faults_in(error, model, data, types=types_of(self._games, key.name.game))

    def _faults_behind_names(self, key: Key, data: Mapping[str, Any], known: list[Fault]) -> list[Fault]:
        """A list is judged as a whole, for its length or its shape, only once each name in it is found."""
        from engine.packs.stand_ins import StandInLinks

        _, faults = self.attempt(key, data, StandInLinks(self._names, key.pack, key.name.game))
        places = {fault.at for fault in known}
        return [fault for fault in faults if fault.at not in places]
