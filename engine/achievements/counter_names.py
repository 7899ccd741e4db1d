"""Finding and renaming the counters in validated rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from schemas.rules.expression_tree import Expression, Name, Operation

T = TypeVar("T")

_COUNTER = "counter"
"""The key of an effect that names one, and the source of a name that reads one."""


def counters_in(rules: object) -> Iterator[str]:
    """The `pack:name` of each counter that rules read or change."""
    match rules:
        case Name(source=source, name=name) if source == _COUNTER:
            yield name
        case Expression(tree=inner) | Operation(operands=inner):
            yield from counters_in(inner)
        case BaseModel():
            for key, part in rules:
                yield from [part] if key == _COUNTER else counters_in(part)
        case tuple():
            for part in rules:
                yield from counters_in(part)


def with_counters_renamed(rules: T, names: Mapping[str, str]) -> T:
    """A copy in which each counter in `names` goes by its new name."""
    return cast(T, _renamed(rules, names))


def _renamed(rules: Any, names: Mapping[str, str]) -> Any:
    match rules:
        case Name(source=source, name=name) if source == _COUNTER:
            return replace(rules, name=names.get(name, name))
        case Expression():
            return replace(rules, tree=_renamed(rules.tree, names))
        case Operation():
            return replace(rules, operands=_renamed(rules.operands, names))
        case BaseModel():
            parts = {key: names.get(part, part) if key == _COUNTER else _renamed(part, names) for key, part in rules}
            return rules.model_copy(update=parts)
        case tuple():
            return tuple(_renamed(part, names) for part in rules)
    return rules
