"""Applying one patch to a definition's keys."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.packs.expression_words import TOKEN, split_layer, split_prefix, types_in
from engine.packs.layer_kinds import AppendedItems, ChangedItems, Layer, RemovedItems, SetKeys
from engine.packs.pack import Table
from engine.packs.raw_values import merged, said_in, shown
from schemas.base import fold, speaker
from schemas.faults import Fault, KeyPath, counted, listed, quoted, suggest
from schemas.pack import Patch
from schemas.rules.language import Language
from schemas.rules.names import COUNTER
from schemas.shapes import Shape

_MOST_ITEMS_SHOWN = 4


@dataclass(frozen=True)
class Vocabulary:
    """What the keys and the names of a patched definition mean."""

    shape: Shape
    full_name: Callable[[tuple[str, ...], str, str], str]
    """Given types, a name and the pack that wrote it: its `pack:name`, or the name itself if nothing has it."""

    def meaning(self, value: Any, shape: Shape | None, pack: str) -> Any:
        """A value with its names in full, so that two spellings of one thing are equal and namesakes are not."""
        if shape is None:
            return value
        if isinstance(value, str) and shape.may_be_text:
            named_key = "area" if "area" in shape.keys else "kind"
            return self.meaning({named_key: value} if shape.kind == "table" else [value], shape, pack)
        if isinstance(value, str):
            return self._meaning_of_text(value, shape, speaker(value) or pack)
        if isinstance(value, list):
            return [self._meaning_of_item(item, item_shape(shape), pack) for item in value]
        if isinstance(value, dict):
            return self._meaning_of_table(value, shape, pack)
        return value

    def _meaning_of_item(self, item: Any, shape: Shape, pack: str) -> Any:
        if isinstance(item, str) and shape.kind == "kinds" and shape.language:
            return self._meaning_of_kind(item, shape.language, speaker(item) or pack)
        return self.meaning(item, shape, pack)

    def _meaning_of_table(self, values: dict[str, Any], shape: Shape, pack: str) -> dict[str, Any]:
        if shape.kind == "effect":
            shape = self._effect(fold(str(values.get("do"))), shape)
        return {key: self.meaning(item, shape.keys.get(key), pack) for key, item in values.items()}

    def _effect(self, name: str, shape: Shape) -> Shape:
        """Within a group, an effect that only some triggers have is not among the shape's own."""
        if name in shape.keys:
            return shape.keys[name]
        lists = (inner for inner in self.shape.within() if inner.kind == "effect")
        return next((inner.keys[name] for inner in lists if name in inner.keys), Shape("table"))

    def _meaning_of_kind(self, text: str, language: Language, pack: str) -> str:
        name, layer = split_layer(text, language)
        return f"{self.full_name(types_in(layer, language), name, pack)} {layer}".strip()

    def _meaning_of_token(self, token: re.Match[str], language: Language, pack: str) -> str:
        if token["quoted"]:
            return f"'{self._meaning_of_kind(token[0][1:-1], language, pack)}'"
        if not token["name"]:
            return token[0]
        whole = self.full_name(COUNTER, token[0], pack)
        prefix, stem = split_prefix(whole)
        return whole if ":" in whole else prefix + self.full_name(COUNTER, stem, pack)

    def _meaning_of_text(self, text: str, shape: Shape, pack: str) -> object:
        if shape.kind == "expression" and shape.language:
            return [self._meaning_of_token(token, shape.language, pack) for token in TOKEN.finditer(text)]
        if shape.kind == "tile":
            return [self.full_name(shape.options, word, pack) for word in text.split()]
        if shape.kind in ("ref", "words", "weights"):
            return self.full_name(shape.options, text, pack)
        return fold(text)


def item_shape(shape: Shape) -> Shape:
    """What the items of a list may be. A list of names has the shape of each."""
    return shape.items[0] if shape.kind in ("list", "tuple") else shape


class Patching:
    """One patch at work. What it cannot do is left undone, with a fault whose path starts at the patch."""

    def __init__(
        self, data: Mapping[str, Any], layers: Sequence[Layer], owner: str, vocabulary: Vocabulary | None
    ) -> None:
        self.data = dict(data)
        self.layers = list(layers)
        self.faults: list[Fault] = []
        self._owner = owner
        self._vocabulary = vocabulary

    def apply(self, patch: Patch, table: Table, pack: str) -> None:
        """Does all that a pack's patch says: set, change, append, then remove."""

        def part(verb: str) -> Table:
            return table._replace(path=(*table.path, verb))

        self.data = merged(self.data, said_in(pack, patch.set))
        self.layers.append(SetKeys(patch.set, part("set"), pack))
        if patch.change:
            for key, change in said_in(pack, patch.change).items():
                if (changed := self._changed(self._value_or_default(key), change, ("change", key))) is not None:
                    self.data[key] = changed
            self.layers.append(ChangedItems(patch.change, part("change"), pack))
        if patch.append:
            lengths = self._append(patch.append, pack)
            self.layers.append(AppendedItems(patch.append, part("append"), pack, lengths))
        if patch.remove:
            kept = self._remove(patch.remove, pack)
            self.layers.append(RemovedItems(patch.remove, part("remove"), pack, kept))

    def _shape_of(self, key: str) -> Shape | None:
        return self._vocabulary.shape.keys.get(key) if self._vocabulary else None

    def _value_or_default(self, key: str) -> Any:
        shape = self._shape_of(key)
        return self.data.get(key, shape.default if shape else None)

    def _is_unknown(self, key: str, at: KeyPath) -> bool:
        """Notes a key that the definition cannot have, before its emptiness is blamed."""
        if self._vocabulary is None or key in self._vocabulary.shape.keys:
            return False
        hint = suggest(key, self._vocabulary.shape.keys)
        self.faults.append(Fault(f"there is no key {quoted(key)} here", hint, at, on_key=True))
        return True

    def _is_list(self, value: object, at: KeyPath) -> bool:
        if not isinstance(value, list):
            self.faults.append(Fault(f"{quoted(at[-1])} is not a list", "use set to change it", at))
        return isinstance(value, list)

    def _changed(self, old: Any, change: Any, at: KeyPath) -> Any:
        if not isinstance(change, dict):
            return change
        if isinstance(old, list):
            return self._with_changed_items(old, change, at)
        if isinstance(old, dict):
            changed = {key: self._changed(old.get(key), inner, (*at, key)) for key, inner in change.items()}
            return old | {key: value for key, value in changed.items() if value is not None}
        if not any(key.isdecimal() for key in change):
            return change
        verb, key, *deeper = at
        if deeper or not self._is_unknown(str(key), (verb, key)):
            self._is_list(old, at)
        return old

    def _with_changed_items(self, items: list[Any], change: Mapping[str, Any], at: KeyPath) -> list[Any]:
        changed = list(items)
        indexes = {str(index): index for index in range(len(items))}
        for number, inner in change.items():
            if number in indexes:
                changed[indexes[number]] = self._changed(items[indexes[number]], inner, (*at, number))
            else:
                hint = f"it has {counted(len(items), 'item')}, numbered from 0" if items else "it is empty: use append"
                message = f"this list has no item {number if number.isdecimal() else quoted(number)}"
                self.faults.append(Fault(message, hint, (*at, number), on_key=True))
        return changed

    def _append(self, lists: Mapping[str, list[Any]], pack: str) -> dict[str, int]:
        """Gives the length that each list had."""
        lengths = {}
        for key, items in lists.items():
            present = self.data.get(key, [])
            if not self._is_unknown(key, ("append", key)) and self._is_list(present, ("append", key)):
                lengths[key] = len(present)
                self.data[key] = present + said_in(pack, items)
        return lengths

    def _remove(self, lists: Mapping[str, list[Any]], pack: str) -> dict[str, list[int]]:
        """Gives, for each list, where the items that are left stood."""
        kept = {}
        for key, unwanted in lists.items():
            present = self._value_or_default(key)
            present = [] if present is None else present
            if self._is_unknown(key, ("remove", key)) or not self._is_list(present, ("remove", key)):
                continue
            items = [self._item(key, value, self._owner) for value in present]
            doomed = []
            for index, value in enumerate(unwanted):
                doomed += self._meant_by(self._item(key, value, pack), items, key, ("remove", key, index))
            kept[key] = [index for index, item in enumerate(items) if item not in doomed]
            self.data[key] = [present[index] for index in kept[key]]
        return kept

    def _item(self, key: str, value: Any, pack: str) -> "_Item":
        shape = self._shape_of(key)
        if self._vocabulary is None or shape is None:
            return _Item(value, meaning=_without_pack(value))
        return _Item(value, meaning=self._vocabulary.meaning(value, item_shape(shape), pack))

    def _meant_by(self, unwanted: "_Item", present: list["_Item"], key: str, at: KeyPath) -> list["_Item"]:
        """The items to take out. What was never in a list is a slip; what an earlier patch took out is not."""
        known = present + self._items_ever_in(key)
        namesakes = [item for item in known if _without_pack(item.value) == _without_pack(unwanted.value)]
        if same := [item for item in namesakes or known if item.meaning == unwanted.meaning]:
            return same
        message = f"{quoted(key)} has no {shown(unwanted.value)} to remove"
        if not namesakes:
            self.faults.append(Fault(message, _removal_hint(unwanted.value, [item.value for item in present]), at))
        elif isinstance(unwanted.value, str) and ":" in unwanted.value:
            hint = f"it has {shown(namesakes[0].meaning)}, which is another pack's, and stays"
            self.faults.append(Fault(message, hint, at, warning=True))
            return []
        return namesakes

    def _items_ever_in(self, key: str) -> list["_Item"]:
        lists = [(layer.data.get(key), layer.pack) for layer in self.layers]
        return [self._item(key, value, pack) for values, pack in lists if isinstance(values, list) for value in values]


@dataclass(frozen=True)
class _Item:
    """An item of a list, as it was written and as it is meant."""

    value: Any
    meaning: Any


def _without_pack(value: object) -> object:
    return fold(value).rpartition(":")[2] if isinstance(value, str) else value


def _removal_hint(unwanted: object, present: list[Any]) -> str:
    if not present:
        return "it is empty"
    if all(isinstance(value, str) and "\n" not in value for value in (unwanted, *present)):
        return suggest(str(_without_pack(unwanted)), (str(_without_pack(value)) for value in present))
    items = [shown(value) for value in present[:_MOST_ITEMS_SHOWN]]
    if len(present) > _MOST_ITEMS_SHOWN:
        items.append(f"one of {len(present) - _MOST_ITEMS_SHOWN:,} more")
    return f"write the whole item: {listed(items)}"
