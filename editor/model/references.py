"""Finding the tables that refer to a definition, and how they would read if it had another name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from editor.model.workspace import Workspace
from engine.packs.catalog import Catalog
from engine.packs.names import Key
from engine.packs.pack import Name, Pack, Table
from schemas.faults import Faulty
from schemas.shapes import Shape

_WORD = re.compile(r"\S+")
_NAMING_SHAPES = ("ref", "words", "weights", "tile")
_LETTERED_TYPES = ("kind",)
"""A string of these is letters, but a list of them is names."""


class Reference(NamedTuple):
    """A table that names a definition."""

    pack: str
    table: Table
    respelt: dict[str, Any]
    """Its keys under the new name."""


def references_to(work: Workspace, key: Key, new_name: str) -> list[Reference]:
    """Every definition and patch that names a definition."""
    found = []
    for pack in work.catalog.packs.values():
        speller = _Speller(work.catalog, pack.id, key, new_name)
        for table, respelt in (*_definitions(work, pack, speller), *_patches(work, pack, speller)):
            if respelt != table.data:
                found.append(Reference(pack.id, table, respelt))
    return found


@dataclass(frozen=True)
class _Speller:
    """Respells the names that one pack writes."""

    catalog: Catalog
    pack: str
    key: Key
    new_name: str

    def word(self, word: str, types: tuple[str, ...]) -> str:
        if self.key.name.type not in types:
            return word
        try:
            meant = self.catalog.names.definition(self.pack, self.key.name.game, types, word)
        except Faulty:  # It names nothing, which the list of problems says.
            return word
        if meant != self.key:
            return word
        needs_pack = ":" in word or self.pack != self.key.pack
        return f"{self.key.pack}:{self.new_name}" if needs_pack else self.new_name

    def value(self, value: Any, shape: Shape) -> Any:
        if isinstance(value, list):
            return self._items(value, shape)
        if isinstance(value, dict):
            return self._table(value, shape)
        if isinstance(value, str) and shape.kind in _NAMING_SHAPES and shape.options != _LETTERED_TYPES:
            return _WORD.sub(lambda match: self.word(match[0], shape.options), value)
        return value

    def _items(self, items: list[Any], shape: Shape) -> list[Any]:
        if shape.options == _LETTERED_TYPES:
            return [self.word(item, shape.options) if isinstance(item, str) else item for item in items]
        item_shape = shape.items[0] if shape.kind in ("list", "tuple") else shape
        return [self.value(item, item_shape) for item in items]

    def _table(self, table: dict[str, Any], shape: Shape) -> dict[str, Any]:
        if shape.kind == "weights":
            return {self.word(name, shape.options): weight for name, weight in table.items()}
        if shape.kind in ("list", "tuple", "words"):  # A patch's `change` gives items by their numbers.
            return dict(zip(table, self._items(list(table.values()), shape), strict=True))
        if shape.kind == "effect" and "do" not in table:  # It may leave out which effect it changes.
            shape = next((effect for effect in shape.keys.values() if table.keys() <= effect.keys.keys()), shape)
        if shape.kind == "effect":
            shape = shape.keys.get(str(table.get("do")), shape)
        keys = shape.keys
        return {name: self.value(item, keys[name]) if name in keys else item for name, item in table.items()}


def _definitions(work: Workspace, pack: Pack, speller: _Speller) -> Iterator[tuple[Table, dict[str, Any]]]:
    for name, table in pack.tables.items():
        if name.game == speller.key.name.game and table.data:
            data = speller.value(table.data, work.shape_of(name))
            if isinstance(data.get("extends"), str):
                data["extends"] = speller.word(data["extends"], (name.type,))
            yield table, data


def _patches(work: Workspace, pack: Pack, speller: _Speller) -> Iterator[tuple[Table, dict[str, Any]]]:
    for patch, table in pack.patches:
        game, _, rest = patch.target.partition(".")
        kind, _, target = rest.partition(".")
        if game == speller.key.name.game and table.data:
            shape = work.shape_of(Name(game, kind, target))
            data = {verb: speller.value(value, shape) for verb, value in table.data.items()}
            new_target = speller.word(target, (kind,))
            if new_target != target:
                data["target"] = f"{game}.{kind}.{new_target}"
            yield table, data
