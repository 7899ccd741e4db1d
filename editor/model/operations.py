"""Edits to whole definitions: adding, renaming with their references, deleting and reordering."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import tomli

from editor.model.toml_edits import edited, renamed
from editor.model.workspace import Workspace
from engine.core.errors import UserError
from engine.packs.bundling import name_from, starter
from engine.packs.catalog import Catalog
from engine.packs.names import Key
from engine.packs.pack import Name, Table, title_from
from engine.packs.toml_writing import table_text
from schemas.faults import Faulty, quoted
from schemas.shapes import Shape


def keys_of(catalog: Catalog, game: str, *types: str) -> list[Key]:
    """Every definition of these types, in load order."""
    return [
        Key(pack.id, name)
        for pack in catalog.packs.values()
        for name in pack.tables
        if name.game == game and name.type in types
    ]


def add(work: Workspace, pack_id: str, game: str, kind: str, title: str, data: dict[str, Any] | None = None) -> Key:
    """Adds a definition under a free name. Without `data`, it starts from one that works."""
    pack, stem = work.catalog.packs[pack_id], name_from(title) or kind
    taken = {name.name for name in pack.tables if name.type == kind}
    name = next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)
    if data is None:
        parents = [work.catalog.names.spelling(pack_id, key) for key in keys_of(work.catalog, game, kind)[:1]]
        data = {
            "title": title,
            **(
                starter(game)
                if kind == "level"
                else {"extends": f"{game}:{parents[0]}" if parents[0] == name else parents[0]}
            ),
        }
    path = pack.root if pack.root.is_file() else pack.root / ("levels" if kind == "level" else game) / f"{name}.toml"
    work.write(str(path), edited(work.file(str(path)).text, (game, kind, name), data))
    return Key(pack_id, Name(game, kind, name))


def copied(work: Workspace, key: Key) -> str:
    """A definition as TOML, for the clipboard."""
    return table_text(key.name, work.written(key).data or {})


def paste(work: Workspace, pack_id: str, text: str) -> Key:
    """Adds the first definition of a TOML text."""
    try:
        game, kinds = next(item for item in tomli.loads(text).items() if item[0] in work.catalog.games)
        kind, tables = next(item for item in kinds.items() if item[0] in work.catalog.games[game].types)
        name, data = next(iter(tables.items()))
        return add(work, pack_id, game, kind, name, dict(data))
    except (ValueError, StopIteration, AttributeError, TypeError):
        raise UserError("that text holds no definition") from None


def changed_since(work: Workspace, before: Catalog) -> list[Key]:
    """The definitions that are new, or are written otherwise than they were."""
    return [
        Key(pack.id, name)
        for pack in work.catalog.packs.values()
        if (old := before.packs.get(pack.id)) is not pack
        for name, table in pack.tables.items()
        if old is None or name not in old.tables or old.tables[name].data != table.data
    ]


def users_of(work: Workspace, key: Key) -> list[str]:
    """What refers to a definition."""
    return [f"{pack}: {'.'.join(map(str, table.path))}" for pack, table, _ in _rewrites(work, key, "?")]


def rename(work: Workspace, key: Key, title: str) -> Key:
    """Gives a definition another title, and the name that goes with it in every reference."""
    new, table = Key(key.pack, key.name._replace(name=name_from(title))), work.written(key)
    taken = (name for name in work.catalog.packs[key.pack].tables if name.type == key.name.type and name != key.name)
    if not new.name.name or any(
        name.name == new.name.name and (name.game == key.name.game or name.type == "level") for name in taken
    ):
        raise UserError(f"{quoted(title)} is empty, or is taken in this pack")
    with work.step():
        for _, user, data in list(_rewrites(work, key, new.name.name)):
            work.write(user.document.file, edited(work.file(user.document.file).text, user.path, data))
        if len(key.name.name) == 1 and "letter" in work.shape_of(key.name).keys:
            work.put(key, ("letter",), (table.data or {}).get("letter", key.name.name))
        if "title" in (table.data or {}) or title.strip() not in (new.name.name, title_from(new.name.name)):
            work.put(key, ("title",), title.strip())
        work.write(table.document.file, renamed(work.file(table.document.file).text, table.path, new.name.name))
    return new


def delete(work: Workspace, key: Key) -> None:
    """Takes a definition out of its file."""
    work.put(key, (), None)


def move(work: Workspace, key: Key, by: int) -> None:
    """Moves a level earlier or later among those of its pack."""
    names = [
        row.id.rpartition(":")[2] for row in work.catalog.listings if (row.pack, row.game) == (key.pack, key.name.game)
    ]
    place = names.index(key.name.name)
    if 0 <= place + by < len(names):
        names.insert(place + by, names.pop(place))
        with work.step():
            for order, name in enumerate(names, 1):
                work.put(Key(key.pack, key.name._replace(name=name)), ("order",), order)


def _rewrites(work: Workspace, key: Key, name: str) -> Iterator[tuple[str, Table, Any]]:
    """Each table that refers to a definition, with its keys as they would be under a new name."""
    catalog, game = work.catalog, key.name.game
    for pack in catalog.packs.values():

        def respelt(word: str, types: tuple[str, ...], owner: str = pack.id) -> str:
            try:
                meant = key.name.type in types and catalog.names.definition(owner, game, types, word) == key
            except Faulty:
                return word
            return word if not meant else f"{key.pack}:{name}" if ":" in word or owner != key.pack else name

        for other, table in pack.tables.items():
            if other.game == game and table.data:
                data = _mapped(table.data, work.shape_of(other), respelt)
                if isinstance(data.get("extends"), str):
                    data["extends"] = respelt(data["extends"], (other.type,))
                if data != table.data:
                    yield pack.id, table, data
        for patch, table in pack.patches:
            its_game, kind, target = (*patch.target.split(".", 2), "", "")[:3]
            if its_game == game and table.data:
                shape = work.shape_of(Name(game, kind, target))
                data = {verb: _mapped(value, shape, respelt) for verb, value in table.data.items()}
                if (data := data | {"target": f"{game}.{kind}.{respelt(target, (kind,))}"}) != table.data:
                    yield pack.id, table, data


def _mapped(value: Any, shape: Shape, respelt: Callable[[str, tuple[str, ...]], str]) -> Any:
    if isinstance(value, str) and shape.kind in ("ref", "words", "weights", "tile"):
        return (
            re.sub(r"\S+", lambda word: respelt(word[0], shape.options), value) if shape.options != ("kind",) else value
        )
    if isinstance(value, list):
        if shape.options == ("kind",):  # A string of these is letters, but a list of them is names.
            return [respelt(item, shape.options) if isinstance(item, str) else item for item in value]
        item_shape = shape.items[0] if shape.kind in ("list", "tuple") else shape
        return [_mapped(item, item_shape, respelt) for item in value]
    if isinstance(value, dict) and shape.kind == "weights":
        return {respelt(name, shape.options): weight for name, weight in value.items()}
    if isinstance(value, dict):
        keys = shape.keys.get(str(value.get("do")), shape).keys if shape.kind == "effect" else shape.keys
        return {name: _mapped(item, keys[name], respelt) if name in keys else item for name, item in value.items()}
    return value
