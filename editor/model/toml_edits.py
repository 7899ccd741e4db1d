"""Changing one thing in a TOML text, and leaving every other byte alone.

Each result is parsed, and compared with what was meant, before it is given out.
"""

from typing import Any

import tomli

from editor.model.toml_tables import DEFINITION_DEPTH, Outline
from editor.model.toml_values import dig, planted, same
from engine.core.errors import UserError
from schemas.faults import KeyPath, quoted

__all__ = ["dig", "edited", "excerpt", "joined", "parsed", "planted", "renamed"]


def parsed(text: str) -> dict[str, Any]:
    """A text's data, or raises a UserError."""
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"this is not valid TOML, so mend it as text first: {error}") from None


def edited(text: str, path: KeyPath, value: Any) -> str:
    """The text with a value set or, for None, taken away."""
    data = parsed(text)
    if value is None and dig(data, path) is None:
        return text
    meant = planted(data, path, value)
    marked = meant
    if value is None and isinstance(path[-1], int):
        marked = _with_gap(data, path[:-1], path[-1])
    outline = Outline(text)
    outline.change((), data, marked)
    return _checked(str(outline), meant)


def renamed(text: str, path: KeyPath, name: str) -> str:
    """The text with a table or a key called something else, in its own place."""
    data = parsed(text)
    if name == path[-1] or dig(data, path) is None:
        return text
    siblings = dig(data, path[:-1])
    if name in siblings:
        raise UserError(f"this file already has {quoted(name)} there")
    meant = planted(data, path[:-1], {name if key == path[-1] else key: item for key, item in siblings.items()})
    outline = Outline(text)
    outline.change((), data, meant)
    return _checked(str(outline), meant)


def excerpt(text: str, path: KeyPath) -> str:
    """One table of a text as a text of its own, with its comments."""
    table = dig(parsed(text), path)
    return _checked(Outline(text).excerpt(path), planted({}, path, table))


def joined(text: str, path: KeyPath, addition: str) -> str:
    """The text with the `excerpt` of the table at a path added to its end."""
    table = dig(parsed(addition), path)
    meant = planted(parsed(text), path, table)
    is_set_apart = not text or text.endswith("\n\n")
    above = text if is_set_apart else text.removesuffix("\n") + "\n\n"
    result = above + addition
    # No header can add to a table that is written inline.
    return result if _says(result, meant) else edited(text, path, table)


def _with_gap(data: dict[str, Any], path: KeyPath, index: int) -> Any:
    """The data with None for an item of the list at a path. That tells which of several equal items is to go."""
    items = list(dig(data, path))
    items[index] = None
    return planted(data, path, items)


def _checked(text: str, meant: dict[str, Any]) -> str:
    if not _says(text, meant):
        raise UserError("this file's layout cannot take that change; edit it as text")
    return text


def _says(text: str, meant: dict[str, Any]) -> bool:
    try:
        return same(_without_empty_groups(tomli.loads(text)), _without_empty_groups(meant))
    except tomli.TOMLDecodeError:
        return False


def _without_empty_groups(data: Any, depth: int = 1) -> Any:
    """A game or a type with nothing left in it may as well be gone."""
    if not isinstance(data, dict) or depth == DEFINITION_DEPTH:
        return data
    groups = {name: _without_empty_groups(item, depth + 1) for name, item in data.items()}
    return {name: group for name, group in groups.items() if group != {}}
