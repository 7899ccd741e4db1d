"""Changing one thing in a TOML text, and leaving every other byte alone."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Table

from engine.core.errors import UserError
from engine.packs.toml_positions import places_in
from engine.packs.toml_writing import key_text, table_text, value_text
from schemas.faults import KeyPath


def dig(data: Any, path: KeyPath) -> Any:
    """The value at a path, or None."""
    for step in path:
        inside = isinstance(data, list) and isinstance(step, int) and step < len(data)
        data = data[step] if inside else data.get(step) if isinstance(data, dict) else None
    return data


def planted(data: Any, path: KeyPath, value: Any) -> Any:
    """A copy of `data` with a value at a path. None takes it away, as TOML has no such value."""
    if not path:
        return deepcopy(value)
    step = path[0]
    if isinstance(step, int):
        item = planted(dig(data, (step,)), path[1:], value)
        return [*data[:step], *([] if item is None else [item]), *data[step + 1 :]]
    table = dict(data) if isinstance(data, dict) else {}
    table[step] = planted(table.get(step), path[1:], value)
    return {key: item for key, item in table.items() if item is not None}


def edited(text: str, path: KeyPath, value: Any) -> str:
    """The text with a value set or, for None, taken away. The result is parsed, and compared with what was meant."""
    data = tomli.loads(text)
    if value is None and dig(data, path) is None:
        return text
    meant = planted(data, path, value)
    if len(path) == 3 and isinstance(value, dict) and dig(data, path) is None:
        appended = (
            text + "\n" * (bool(text) + (text[-1:] not in ("", "\n"))) + table_text([str(step) for step in path], value)
        )
        if _says(appended, meant):
            return appended
    for whole in (False, True):
        try:
            result = text
            for at, new in [(path, value)] if whole else list(_differences(dig(data, path), value, path)):
                result = _changed(result, at, new)
        except (TOMLKitError, ValueError, KeyError, TypeError, IndexError):
            continue
        if _says(result, meant):
            return result
    raise UserError("this file's layout cannot take that change; edit it as text")


def renamed(text: str, path: KeyPath, name: str) -> str:
    """The text with a `[GAME.TYPE.NAME]` table called something else, in its own place."""
    data = tomli.loads(text)
    game, kind, old = (re.escape(key_text(str(step))) for step in path)
    headers = re.compile(rf"^([ \t]*\[+[ \t]*{game}\.{kind}\.){old}(?=[ \t]*[.\]])", re.MULTILINE)
    result = headers.sub(lambda match: match[1] + key_text(name), text)
    if _says(result, planted(planted(data, path, None), (*path[:2], name), dig(data, path))):
        return result
    return edited(edited(text, (*path[:2], name), dig(data, path)), path, None)


def _says(text: str, meant: Any) -> bool:
    def bare(data: Any, depth: int) -> Any:
        """A game or a type with nothing left in it may as well be gone."""
        if not isinstance(data, dict) or depth == 2:
            return data
        return {key: inner for key, item in data.items() if (inner := bare(item, depth + 1)) != {}}

    try:
        return not any(_differences(bare(tomli.loads(text), 0), bare(meant, 0), ()))
    except tomli.TOMLDecodeError:
        return False


def _differences(old: Any, new: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _differences(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, (*path, index))
    elif (old != new and repr(old) != repr(new)) or isinstance(old, bool) != isinstance(new, bool):
        yield path, new


def _changed(text: str, path: KeyPath, value: Any) -> str:
    old = dig(tomli.loads(text), path)
    if old is None and isinstance(path[-1], int):
        return _changed(text, path[:-1], [*dig(tomli.loads(text), path[:-1]), value])
    if old is not None and value is not None and not isinstance(old, list | dict):
        # tomlkit reorders some arrays of tables even with no edit, so a plain value is put straight in its place.
        start, end = places_in(text)[path].value
        return text[:start] + value_text(value) + text[end:]
    document = tomlkit.parse(text)
    parent: Any = document
    for depth, step in enumerate(path[:-1]):
        if isinstance(step, str) and step not in parent:
            return _changed(text, path[: depth + 1], planted(None, path[depth + 1 :], value))
        parent = parent[step]
    step = path[-1]
    if value is None:
        del parent[step]
    elif isinstance(old, list) and isinstance(value, list) and old and value and abs(len(old) - len(value)) == 1:
        _resize(parent[step], old, value)
    elif isinstance(parent, InlineTable) and old is None:
        start, end = places_in(text)[path[:-1]].value
        return text[:start] + value_text({**parent.unwrap(), step: value}) + text[end:]
    else:
        parent[step] = tomlkit.value(value_text(value, not isinstance(parent, InlineTable)))
    return tomlkit.dumps(document)


def _resize(items: Any, old: list[Any], new: list[Any]) -> None:
    """Adds or removes one item, so that comments among the others stay."""
    index = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    if len(new) < len(old):
        del items[index]
    elif isinstance(items, AoT):
        table: Table = tomlkit.table()
        table.update({key: tomlkit.value(value_text(item)) for key, item in new[index].items()})
        items.insert(index, table)
    else:
        items.insert(index, tomlkit.value(value_text(new[index], isinstance(new[index], str))))
    for number, item in enumerate(new):
        if items[number] != item:
            items[number] = item if isinstance(items, AoT) else tomlkit.value(value_text(item, False))
