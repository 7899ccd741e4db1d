"""The values that a form starts from. Each is one that validation takes, wherever there is such a value."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from pydantic import ValidationError

from editor.model.slots import COMMON_KEYS, TARGET, Slot
from editor.model.subject import Subject
from schemas.rules.effect_lists import Effect
from schemas.rules.language import DIRECTION, KIND, TRUTH
from schemas.rules.scope import OTHER, RuleModel, Scope, within
from schemas.rules.selector import Selector
from schemas.shapes import Shape

_FIRST_TINT = "#ffb938"
_MOST_KEYS_TRIED = 2
"""How many optional keys are added at once to a table that is not whole without some."""


def fresh(slot: Slot, subject: Subject) -> Any:
    """A value to start from. It holds only what is needed, so it ends even where a shape nests itself."""
    shape = slot.shape
    if shape.default not in (None, "", []):
        return shape.default
    match shape.kind:
        case "tuple":
            return [fresh(slot.item(index), subject) for index in range(len(shape.items))]
        case "list":
            return [fresh(slot.item(), subject) for _ in range(shape.shortest or 0)]
        case "table" if slot.is_a(Selector):
            return "beside" if slot.scope and slot.scope.has_piece else "all"
        case "table":
            return _made_whole(slot, _with_required(slot, {}, subject), subject)
        case "effect":
            simplest = min(slot.effects, key=lambda name: _needs_an_effect(slot.effects[name]))
            return fresh_effect(slot, simplest, subject)
    return _fresh_plain(slot, subject)


def fresh_effect(slot: Slot, name: str, subject: Subject) -> dict[str, Any]:
    """One effect. If it acts on a piece and its trigger has none, it is given a target."""
    effect: dict[str, Any] = {"do": name}
    needs_piece = getattr(slot.effects[name].model, "needs_piece", False)
    if needs_piece and slot.scope and not slot.scope.has_piece:
        effect[TARGET] = "all"
    return _made_whole(slot, _with_required(slot, effect, subject), subject)


def with_key(slot: Slot, values: dict[str, Any], name: str, subject: Subject) -> dict[str, Any]:
    """A table with one more key. Of keys that exclude each other, the new one takes the place of the old."""
    table = slot.table(values) or slot
    added = {**values, name: _worth_writing(table.key(name), subject)}
    if _is_sound(slot, added, subject) or not _is_sound(slot, values, subject):
        return added
    for rival in _optional_keys(table):
        swapped = {other: value for other, value in added.items() if other != rival}
        if rival != name and rival in values and _is_sound(slot, swapped, subject):
            return swapped
    return added


def is_required(key: Shape) -> bool:
    """Whether a table must have this key."""
    return key.default is None and not key.optional


def _worth_writing(key: Slot, subject: Subject) -> Any:
    """A value for an optional key. A default that does nothing, such as 0, would leave the table as it was."""
    shape = key.shape
    if shape.kind == "flag":
        return not shape.default
    return fresh(replace(key, shape=replace(shape, default=shape.default or None)), subject)


def _fresh_plain(slot: Slot, subject: Subject) -> Any:
    shape = slot.shape
    match shape.kind:
        case "number":
            return _first_number(shape)
        case "expression" if slot.scope:
            return _first_expression(shape, slot.scope, subject)
        case "kinds":
            return next(iter(subject.kinds()), "")
        case "ref" | "tile":
            return subject.likeliest_name(shape.options[0])
        case "choice":
            return next(iter(shape.options), "")
    empty: dict[str, Any] = {"flag": False, "words": [], "weights": {}, "tint": _FIRST_TINT}
    return empty.get(shape.kind, "")


def _first_number(shape: Shape) -> float:
    return max(shape.low or 0, 1 if shape.high is None else min(1, shape.high))


def _first_expression(shape: Shape, scope: Scope, subject: Subject) -> str | float:
    gives = shape.formula.gives if shape.formula else None
    if gives == TRUTH:
        return "true"
    if gives == DIRECTION:
        return scope.language.directions[0]
    if gives == KIND:
        facts = [name for name in (OTHER + "kind", "kind") if name in scope.facts()]
        return facts[0] if facts else repr(next(iter(subject.kinds()), ""))
    return _first_number(shape)


def _with_required(slot: Slot, values: dict[str, Any], subject: Subject) -> dict[str, Any]:
    table = slot.table(values) or slot
    missing = [name for name, key in table.shape.keys.items() if is_required(key) and name not in values]
    return values | {name: fresh(table.key(name), subject) for name in missing}


def _needs_an_effect(table: Shape) -> bool:
    return any(key.kind == "effect" and is_required(key) for key in table.keys.values())


def _optional_keys(table: Slot) -> list[str]:
    """Without `if` and `target`, which every effect has."""
    common = COMMON_KEYS if table.is_a(Effect) else set()
    return [name for name, key in table.shape.keys.items() if not is_required(key) and name not in common]


def _made_whole(slot: Slot, values: dict[str, Any], subject: Subject) -> dict[str, Any]:
    """A table may need one of several keys, which no shape can say, so its model is asked."""
    return next((tried for tried in _with_more_keys(slot, values, subject) if _is_sound(slot, tried, subject)), values)


def _with_more_keys(slot: Slot, values: dict[str, Any], subject: Subject) -> Iterator[dict[str, Any]]:
    table = slot.table(values) or slot
    for count in range(_MOST_KEYS_TRIED + 1):
        for names in combinations(_optional_keys(table), count):
            yield values | {name: _worth_writing(table.key(name), subject) for name in names}


def _is_sound(slot: Slot, values: dict[str, Any], subject: Subject) -> bool:
    """Only a table of the rule language is judged."""
    table = slot.table(values)
    if table is None or table.scope is None or table.shape.model is None or not table.is_a(RuleModel):
        return True
    try:
        with within(table.scope):
            table.shape.model.model_validate(values, context=subject.links())
    except ValidationError:
        return False
    return True
