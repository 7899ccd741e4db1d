"""Edits to a definition's rules. Each reads the values as they are now, which may be newer than a form."""

from typing import Any

from editor.model.first_values import fresh, fresh_effect, with_key
from editor.model.slots import Slot
from editor.model.subject import Subject
from editor.model.toml_edits import dig, planted
from engine.core.errors import UserError
from schemas.faults import KeyPath
from schemas.rules.selector import Selector

AREA = "area"


def as_table(value: Any) -> dict[str, Any]:
    """A table's keys. A selector may be written as just its area."""
    if isinstance(value, str):
        return {AREA: value}
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    """A list's items. Some lists may be written as just one word."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def usual_area(selector: Any) -> str:
    """Where a selector looks if it names no area, in words."""
    keys = {name: value for name, value in as_table(selector).items() if name != AREA}
    areas = Selector.model_construct(**keys).areas
    return areas[0] if areas else "as below"


def shortest(names: list[Any]) -> Any:
    """A list of names as it is best written: nothing for none, and one by itself."""
    if len(names) > 1:
        return names
    return names[0] if names else None


class RuleEdits:
    """Each method is one step that can be undone."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def put(self, path: KeyPath, value: Any) -> None:
        """Sets a value, or for None takes it away. A selector that has only an area is written as that."""
        holder = path[:-1]
        slot = Slot(self._subject.shape).at(self._values, holder)
        if slot and slot.is_a(Selector):
            selector = planted(as_table(dig(self._values, holder)), path[-1:], value)
            is_short = list(selector) == [AREA] and isinstance(selector[AREA], str)
            self._subject.put({holder: selector[AREA] if is_short else selector})
        else:
            self._subject.put({path: value})

    def add_key(self, path: KeyPath, name: str) -> None:
        """Gives a table one more key. A list of tables, such as goals, starts with one."""
        slot = self._slot((*path, name))
        if slot.shape.kind == "list" and slot.item().shape.kind != "effect":
            self.add_item((*path, name))
        elif path:
            values = as_table(dig(self._values, path))
            self._subject.put({path: with_key(self._slot(path), values, name, self._subject)})
        else:
            self.put((name,), fresh(slot, self._subject))

    def add_item(self, path: KeyPath) -> int:
        """Adds to the end of a list, and gives the new item's number."""
        return self._append(path, fresh(self._slot(path).item(), self._subject))

    def add_effect(self, path: KeyPath, name: str) -> int:
        """The same for an effect."""
        return self._append(path, fresh_effect(self._slot(path).item(), name, self._subject))

    def move(self, path: KeyPath, index: int, *, by: int) -> None:
        """Moves an item of a list earlier or later."""
        items = list(as_list(dig(self._values, path)))
        if index < len(items) and 0 <= index + by < len(items):
            items.insert(index + by, items.pop(index))
            self.put(path, items)

    @property
    def _values(self) -> dict[str, Any]:
        return self._subject.work.values_of(self._subject.key)

    def _slot(self, path: KeyPath) -> Slot:
        slot = Slot(self._subject.shape).at(self._values, path)
        if slot is None:
            raise UserError("that rule is no longer there")
        return slot

    def _append(self, path: KeyPath, item: Any) -> int:
        items = as_list(dig(self._values, path))
        self.put(path, [*items, item])
        return len(items)
