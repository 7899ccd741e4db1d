"""TOML values as they were written: merging them, reaching into them, and quoting them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from schemas.base import Said
from schemas.faults import KeyPath, quoted

_LONGEST_SHOWN = 100
_HUGE = 10**18


def merged(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Everything else replaces."""
    result = {**base, **top}
    for key, value in top.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            result[key] = merged(base[key], value)
    return result


def said_in(pack: str, value: Any) -> Any:
    """A copy whose strings remember their pack, unless they already remember another."""
    if type(value) is str:
        said = Said(value)
        said.pack = pack
        return said
    if isinstance(value, list):
        return [said_in(pack, item) for item in value]
    if isinstance(value, dict):
        return {said_in(pack, key): said_in(pack, item) for key, item in value.items()}
    return value


def keys_set_by(data: Mapping[str, Any], path: KeyPath = ()) -> Iterator[KeyPath]:
    """The path of each value that merging `data` would replace."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from keys_set_by(value, (*path, key))
        else:
            yield (*path, key)


def value_at(value: Any, path: KeyPath) -> Any:
    """What stands at a path, or None."""
    for step in path:
        if isinstance(value, Mapping):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def with_value(holder: Any, path: KeyPath, value: Any) -> Any:
    """A copy with another value at a path. None takes a table's key away."""
    if not path:
        return value
    step = path[0]
    copy = holder.copy()
    copy[step] = with_value(value_at(holder, (step,)), path[1:], value)
    if copy[step] is None:
        del copy[step]
    return copy


def dotted(path: KeyPath) -> str:
    """`paths.0.balls`."""
    return ".".join(str(step) for step in path)


def kind_of(value: object) -> str:
    """What a TOML value is, in words."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f"the text {quoted(value)}"
        case int() if abs(value) > _HUGE:
            return "a huge number"
        case int() | float():
            return f"{value:,}" if math.isfinite(value) else str(value)
        case list():
            return "a list"
        case dict():
            return "a table"
        case _:
            return "a date or time"


def shown(value: Any) -> str:
    """A value as TOML for a message, cut short if need be."""
    from engine.packs.toml_writing import value_text  # tomlkit is slow to import, and sound content never needs it.

    text = value_text(value, alone=False)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"
