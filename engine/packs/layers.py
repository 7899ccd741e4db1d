"""Building a definition from layers (defaults, parents, itself, patches), and knowing which said what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from engine.packs.diagnostics import Diagnostic
from engine.packs.layer_kinds import Layer, SetKeys
from engine.packs.pack import Table
from engine.packs.raw_values import dotted, keys_set_by, merged, said_in, shown, value_at
from schemas.faults import Fault, Faulty
from schemas.pack import Patch

if TYPE_CHECKING:
    from engine.packs.patching import Vocabulary

__all__ = ["Layered", "keys_set_by"]


@dataclass(frozen=True)
class Layered:
    """A definition's keys so far. Strings from a pack other than `pack` are `Said`."""

    pack: str
    data: Mapping[str, Any]
    layers: tuple[Layer, ...] = ()
    own: Table | None = None
    depth: int = 0
    """How many times `extends` leads on from it."""
    patchers: tuple[str, ...] = ()
    rule_patchers: tuple[str, ...] = ()
    """Those of the patchers that changed a rule."""

    def seen_from(self, pack: str) -> "Layered":
        """The same keys, for a definition in another pack to start from."""
        return self if pack == self.pack else replace(self, pack=pack, data=self._exported)

    @cached_property
    def _exported(self) -> Mapping[str, Any]:
        exported: Mapping[str, Any] = said_in(self.pack, self.data)
        return exported

    def extended_by(self, table: Table) -> "Layered":
        """With a definition's own keys on top."""
        data = {key: value for key, value in (table.data or {}).items() if key != "extends"}
        layers = (*self.layers, Layer(data, table, self.pack))
        # Every definition comes this way, and `replace` is slow.
        return Layered(
            self.pack,
            merged(self.data, data),
            layers,
            own=table,
            depth=self.depth,
            patchers=self.patchers,
            rule_patchers=self.rule_patchers,
        )

    def patched_by(self, patch: Patch, table: Table, pack: str) -> "Layered":
        """With a patch applied, or raises Faulty with paths that start at the patch."""
        patched, faults = self.try_patch(patch, table, pack)
        if errors := [fault for fault in faults if not fault.warning]:
            raise Faulty(*errors)
        return patched

    def try_patch(
        self, patch: Patch, table: Table, pack: str, vocabulary: "Vocabulary | None" = None
    ) -> tuple["Layered", list[Fault]]:
        """With as much of a patch as can be applied, and the faults of the rest."""
        from engine.packs.patching import Patching  # Content with no patch never pays for this import.

        patching = Patching(self.data, self.layers, self.pack, vocabulary)
        patching.apply(patch, table, pack)
        patched = replace(self, data=patching.data, layers=tuple(patching.layers), patchers=(*self.patchers, pack))
        return patched, patching.faults

    def place(self, fault: Fault) -> Diagnostic:
        """Places a fault in the layer that gave the faulty value, or else at the definition's own head."""
        for length in range(len(fault.at), 0, -1):
            path = fault.at
            for index, layer in reversed(list(enumerate(self.layers))):
                if layer.gives(path[:length]):
                    placed = replace(fault, at=layer.own_path(path))
                    return layer.table.place(_with_advice_on_lists(placed, layer, earlier=self.layers[:index]))
                path = layer.earlier_path(path)
        assert self.own is not None
        return self.own.place(replace(fault, at=()))


def _with_advice_on_lists(fault: Fault, layer: Layer, earlier: Sequence[Layer]) -> Fault:
    """An item that lacks a key was probably meant to be merged with the item that it replaced."""
    item_path = fault.at[:-1]
    item = value_at(layer.data, item_path)
    is_item = fault.missing and bool(item_path) and isinstance(item_path[-1], int)
    if not (is_item and item and type(layer) in (Layer, SetKeys)):
        return fault
    if all(value_at(other.data, fault.at) is None for other in earlier):
        return fault
    key, value = next(iter(item.items()))
    example = f"change = {{ {dotted((*item_path, key))} = {shown(value)} }}"
    remedy = "write" if isinstance(layer, SetKeys) else "inherit the list, and give a [[patch]] the key"
    hint = f"a list is replaced whole, so each item needs all its keys; to change just one item, {remedy} {example}"
    return replace(fault, hint=hint)
