"""Building a definition from layers (defaults, parents, itself, patches), and knowing which said what."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from engine.packs.diagnostics import Diagnostic
from engine.packs.pack import Table
from schemas.base import Said, fold
from schemas.faults import Fault, Faulty, KeyPath, quoted, suggest
from schemas.pack import Patch


class _Layer(NamedTuple):
    data: Mapping[str, Any]
    table: Table
    rebuilt: bool = False
    """Its lists were worked out by a patch, so their items do not stand in the file."""


@dataclass(frozen=True)
class Layered:
    """A definition's keys so far. Strings from a pack other than `pack` are `Said`."""

    pack: str
    data: Mapping[str, Any]
    layers: tuple[_Layer, ...] = ()
    own: Table | None = None
    depth: int = 0
    patchers: tuple[str, ...] = ()

    def seen_from(self, pack: str) -> "Layered":
        """The same keys, for a definition in another pack to start from."""
        return (
            self
            if pack == self.pack
            else Layered(pack, self._exported, self.layers, self.own, self.depth, self.patchers)
        )

    @cached_property
    def _exported(self) -> Mapping[str, Any]:
        exported: Mapping[str, Any] = _said(self.data, self.pack)
        return exported

    def extended_by(self, table: Table) -> "Layered":
        """With a definition's own keys on top."""
        data = {key: value for key, value in (table.data or {}).items() if key != "extends"}
        layers = (*self.layers, _Layer(data, table))
        return Layered(self.pack, _merged(self.data, data), layers, table, self.depth, self.patchers)

    def patched_by(self, patch: Patch, table: Table, pack: str) -> "Layered":
        """With a patch applied, or raises Faulty with paths that start at the patch."""
        data = _merged(self.data, _said(patch.set, pack))
        layers = [*self.layers, _Layer(patch.set, table._replace(path=(*table.path, "set")))]
        for verb, lists in (("append", patch.append), ("remove", patch.remove)):
            for key, items in lists.items():
                present = data.get(key, [])
                if not isinstance(present, list):
                    raise Faulty(Fault(f"{quoted(key)} is not a list", "use set to change it", (verb, key)))
                unwanted = [_comparable(item) for item in items]
                if verb == "append":
                    data[key] = present + _said(items, pack)
                else:
                    self._check_removal(key, unwanted, present)
                    data[key] = [item for item in present if _comparable(item) not in unwanted]
            layers.append(_Layer(lists, table._replace(path=(*table.path, verb)), rebuilt=True))
        return replace(self, data=data, layers=tuple(layers), patchers=(*self.patchers, pack))

    def _check_removal(self, key: str, unwanted: list[object], present: list[object]) -> None:
        """What was never in a list is a slip of the pen. What an earlier patch took out is not."""
        lists = (items for layer in self.layers if isinstance(items := layer.data.get(key), list))
        known = [_comparable(item) for items in (present, *lists) for item in items]
        for index, item in enumerate(unwanted):
            if item not in known:
                hint = suggest(str(item), (name for name in known if isinstance(name, str)))
                raise Faulty(Fault(f"{quoted(key)} has no {quoted(item)} to remove", hint, ("remove", key, index)))

    def place(self, fault: Fault) -> Diagnostic:
        """Places a fault in the layer that gave the faulty value, or else at the definition's own head."""
        keys = fault.at
        while keys:
            for layer in reversed(self.layers):
                if _gives(layer.data, keys):
                    table: Table = layer.table
                    return table.place(replace(fault, at=fault.at[:1]) if layer.rebuilt else fault)
            keys = keys[:-1]
        assert self.own is not None
        return self.own.place(replace(fault, at=()))


def keys_set_by(data: Mapping[str, Any], path: KeyPath = ()) -> Iterator[KeyPath]:
    """The path of each value that merging `data` would replace."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from keys_set_by(value, (*path, key))
        else:
            yield (*path, key)


def _gives(data: Any, keys: KeyPath) -> bool:
    for key in keys:
        if not isinstance(data, Mapping):
            return True
        if key not in data:
            return False
        data = data[key]
    return True


def _merged(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**base, **top}
    for key, value in top.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], value)
    return merged


def _said(value: Any, pack: str) -> Any:
    if type(value) is str:
        said = Said(value)
        said.pack = pack
        return said
    if isinstance(value, list):
        return [_said(item, pack) for item in value]
    if isinstance(value, dict):
        return {_said(key, pack): _said(item, pack) for key, item in value.items()}
    return value


def _comparable(item: object) -> object:
    return fold(item).rpartition(":")[2] if isinstance(item, str) else item
