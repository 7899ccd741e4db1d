"""A resolved level: everything that its rules and its view need, with no pack behind it."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from operator import itemgetter
from typing import Any, TypeVar, cast

from schemas.base import CosmeticDefinition, Definition
from schemas.common import BaseLevel
from schemas.cosmetics import rules_in

D = TypeVar("D", bound=Definition)


def bare(ref: str) -> str:
    """The `name` of `pack:name`."""
    return ref.rpartition(":")[2]


def _as_text(value: object) -> str:
    """A model's class, or an expression."""
    return value.__name__ if isinstance(value, type) else repr(value)


@dataclass(frozen=True)
class Level:
    """A level's own table, and every definition that it uses, by model and `pack:name`."""

    id: str
    game: str
    spec: BaseLevel
    uses: Mapping[tuple[type[Definition], str], Definition]

    def spec_as(self, model: type[D]) -> D:
        """The level's own table, typed."""
        assert isinstance(self.spec, model)
        return self.spec

    def get(self, model: type[D], ref: str) -> D:
        """The definition that a reference names."""
        return cast(D, self.uses[model, ref])

    def every(self, model: type[D]) -> dict[str, D]:
        """All the definitions of one type that the level uses, in order of name."""
        return cast(dict[str, D], dict(self._by_model.get(model, ())))

    def label(self, model: type[Definition], ref: str) -> str:
        """What a state calls a definition: its bare name, unless the level uses two of that name."""
        name = bare(ref)
        return ref if self._namesakes[model, name] > 1 else name

    def plays_like(self, other: "Level") -> bool:
        """Whether two levels have the same rules, whatever their ids, words, art and sounds."""
        return self.game == other.game and self._rules == other._rules

    @cached_property
    def rules_digest(self) -> str:
        """The same for two levels that play alike."""
        return sha256(json.dumps([self.game, self._rules], default=_as_text).encode()).hexdigest()

    @cached_property
    def _rules(self) -> object:
        used = [
            (model.__name__, ref, rules_in(definition))
            for (model, ref), definition in self.uses.items()
            if not isinstance(definition, CosmeticDefinition)
        ]
        return rules_in(self.spec), sorted(used, key=itemgetter(0, 1))

    @cached_property
    def _by_model(self) -> dict[type[Definition], list[tuple[str, Definition]]]:
        found: dict[type[Definition], list[tuple[str, Definition]]] = {}
        for model, ref in sorted(self.uses, key=itemgetter(1)):
            found.setdefault(model, []).append((ref, self.uses[model, ref]))
        return found

    @cached_property
    def _namesakes(self) -> Counter[tuple[type[Definition], str]]:
        return Counter((model, bare(ref)) for model, ref in self.uses)

    def to_json(self, types: Mapping[str, type[Definition]]) -> dict[str, Any]:
        """The level with every default written out, so that later changes to a default leave it alone."""
        uses = {
            name: {ref: definition.model_dump(mode="json") for ref, definition in self.every(model).items()}
            for name, model in types.items()
        }
        return {"id": self.id, "game": self.game, "level": self.spec.model_dump(mode="json"), "uses": uses}

    @classmethod
    def from_json(cls, data: Mapping[str, Any], types: Mapping[str, type[Definition]]) -> "Level":
        """Reads what `to_json` wrote."""
        links = _StoredLinks(data["uses"])
        uses = {
            (types[name], ref): types[name].model_validate(table, context=links)
            for name, tables in data["uses"].items()
            for ref, table in tables.items()
        }
        spec = types["level"].model_validate(data["level"], context=links)
        return cls(id=str(data["id"]), game=data["game"], spec=cast(BaseLevel, spec), uses=uses)


@dataclass(frozen=True)
class _StoredLinks:
    """Holds a stored level to the definitions that were stored with it."""

    uses: Mapping[str, Mapping[str, Any]]

    def refer(self, types: tuple[str, ...], name: str, pack: str | None) -> str:
        if not any(name in self.uses.get(kind, ()) for kind in types):
            raise ValueError(f"it lacks the {types[0]} {name}")
        return name

    def find(self, types: tuple[str, ...], name: str, pack: str | None) -> str | None:
        return name if any(name in self.uses.get(kind, ()) for kind in types) else None

    def known(self, types: tuple[str, ...], pack: str | None) -> list[str]:
        return []

    def locate(self, media: str, path: str, pack: str | None) -> str:
        return path
