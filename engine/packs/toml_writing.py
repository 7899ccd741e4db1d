"""Values as tidy TOML, through tomlkit."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

_WIDEST = 100


def key_text(key: str) -> str:
    """A key, quoted if it must be."""
    return tomlkit.key(str(key)).as_string()


def value_text(value: Any, alone: bool = True) -> str:
    """A value. One that stands `alone` after its key may take several lines."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key_text(key)} = {value_text(item, False)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        items = [value_text(item, alone and isinstance(item, str)) for item in value]
        line = f"[{', '.join(items)}]"
        return (
            "[\n" + "".join(f"  {item},\n" for item in items) + "]"
            if alone and (len(line) > _WIDEST or "\n" in line)
            else line
        )
    if (
        isinstance(value, str)
        and alone
        and "\n" in value
        and value.replace("\n", "").isprintable()
        and not {'"', "\\"} & set(value)
    ):
        return f'"""\n{value}"""'
    return tomlkit.item(str(value) if isinstance(value, str) else value).as_string()


def table_text(header: Sequence[str], data: Mapping[str, Any]) -> str:
    """A table under its header."""
    lines = (f"{key_text(key)} = {value_text(value)}\n" for key, value in data.items())
    return f"[{'.'.join(map(key_text, header))}]\n{''.join(lines)}"
