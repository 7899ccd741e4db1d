"""Values as tidy TOML, through tomlkit."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import tomlkit

_WIDEST_LIST = 100


def key_text(key: str) -> str:
    """A key, quoted if it must be."""
    return tomlkit.key(str(key)).as_string()


def value_text(value: Any, alone: bool = True) -> str:  # noqa: FBT001, FBT002 - a released signature.
    """A value. One that stands `alone` after its key may take several lines."""
    if isinstance(value, Mapping):
        return _inline_table_text(value)
    if isinstance(value, list | tuple):
        return _list_text(value, alone=alone)
    if not isinstance(value, str):
        return str(tomlkit.item(value).as_string())
    if alone and _is_drawing(value):
        return f'"""\n{value}"""'
    return _string_text(str(value))


@lru_cache(maxsize=1024)
def _string_text(text: str) -> str:
    """A large board has the same few words thousands of times."""
    return tomlkit.item(text).as_string()


def table_text(header: Sequence[str], data: Mapping[str, Any]) -> str:
    """A table under its header."""
    name = ".".join(map(key_text, header))
    lines = [f"{key_text(key)} = {value_text(value)}\n" for key, value in data.items()]
    return f"[{name}]\n" + "".join(lines)


def _inline_table_text(table: Mapping[str, Any]) -> str:
    pairs = ", ".join(f"{key_text(key)} = {value_text(item, alone=False)}" for key, item in table.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def _list_text(values: Sequence[Any], *, alone: bool) -> str:
    items = [value_text(value, alone=alone and isinstance(value, str)) for value in values]
    one_line = f"[{', '.join(items)}]"
    fits = len(one_line) <= _WIDEST_LIST and "\n" not in one_line
    if fits or not alone:
        return one_line
    lines = "".join(f"  {item},\n" for item in items)
    return f"[\n{lines}]"


def _is_drawing(text: str) -> bool:
    """Whether a text has several lines, and nothing in them that needs an escape."""
    needs_escapes = '"' in text or "\\" in text or not text.replace("\n", "").isprintable()
    return "\n" in text and not needs_escapes
