"""Edits to whole definitions: adding, copying, renaming with their references, deleting and reordering."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from editor.model import naming
from editor.model.line_ends import with_lf
from editor.model.references import references_to
from editor.model.toml_edits import dig, edited, excerpt, joined, parsed, renamed
from editor.model.workspace import DETAILS, Workspace
from engine.core.errors import UserError
from engine.core.windows_files import is_reserved
from engine.packs.bundling import starter
from engine.packs.catalog import Catalog
from engine.packs.names import Key
from engine.packs.pack import Name, Pack, Table, title_from
from engine.packs.pack_files import file_key
from engine.packs.pack_tables import types_of
from engine.packs.raw_values import dotted
from schemas.faults import quoted
from schemas.gameless import GAMELESS_TYPES, NO_GAME
from schemas.language import Language
from schemas.rules.definitions import BaseMechanic, Counter

_LONGEST_TITLE = 200
_COPY_ENDINGS = re.compile(r"(?:[ _-]copy(?:[ _-]\d+)?)+$")


def keys_of(catalog: Catalog, game: str, *types: str) -> list[Key]:
    """Every definition of these types, in load order. What belongs to no game can name those of any game."""
    return [
        Key(pack.id, name)
        for pack in catalog.packs.values()
        for name in (pack.all_tables if game == NO_GAME else pack.tables)
        if game in (name.game, NO_GAME) and name.type in types
    ]


def add(work: Workspace, pack_id: str, game: str, kind: str, title: str, data: dict[str, Any] | None = None) -> Key:  # noqa: PLR0917
    """Adds a definition under a free name. Without `data`, it starts from one that works."""
    key = _new_key(work, pack_id, Name(game, kind, title))
    naming.require_fit_name(work, key)
    if data is None:
        data = {"title": title[:_LONGEST_TITLE], **_template(work.catalog, key)}
    path = _file_for(work, key)
    work.write(path, edited(work.file(path).text, key.name.header, data))
    return key


def copied(work: Workspace, key: Key) -> str:
    """A definition as TOML, with its comments, for the clipboard."""
    table = work.written(key)
    if table.data is None:
        raise UserError("its file is not valid TOML, so mend that as text first")
    return _respelt(excerpt(table.document.text, table.path), table.path, key.name)


def paste(work: Workspace, pack_id: str, text: str) -> Key:
    """Adds the first definition of a TOML text, with its comments."""
    text = with_lf(text)
    try:
        source = next(_definitions_in(parsed(text), work.catalog), None)
    except UserError as error:
        raise UserError(f"that text holds no definition: {error}") from None
    if source is None:
        raise UserError("that text holds no definition")
    key = _new_key(work, pack_id, source)
    text = renamed(excerpt(text, source.header), source.header, key.name.name)
    title = dig(parsed(text), (*key.name.header, "title"))
    titles = {
        title_of(work, other) for other in keys_of(work.catalog, source.game, source.type) if other.pack == pack_id
    }
    if isinstance(title, str) and title in titles:
        stem = _COPY_ENDINGS.sub("", title)
        candidates = naming.numbered(stem, " copy", joiner=" ", longest=_LONGEST_TITLE)
        free = next(other for other in candidates if other not in titles)
        text = edited(text, (*key.name.header, "title"), free)
    _add_text(work, key, text)
    return key


def duplicate(work: Workspace, key: Key, pack_id: str) -> Key:
    """Copies a definition: `pond-copy`, then `pond-copy-2`, beside itself, or `my-pond` into another pack."""
    text = copied(work, key)
    if pack_id == key.pack or naming.is_counter(work, key.name):  # In expressions, `my_` has a meaning.
        stem = _COPY_ENDINGS.sub("", key.name.name)
        name = naming.free_name(work, pack_id, key.name._replace(name=stem), ending="copy")
        title = (work.written(key).data or {}).get("title")
        if isinstance(title, str):
            ending = " " + title_from(name[name.rindex("copy") :]).lower()
            title = _COPY_ENDINGS.sub("", title)[: _LONGEST_TITLE - len(ending)] + ending
            text = edited(text, (*key.name.header, "title"), title)
    else:
        stem = "my-" + key.name.name.removeprefix("my-")
        name = naming.free_name(work, pack_id, key.name._replace(name=stem))
    copy = Key(pack_id, key.name._replace(name=name))
    _add_text(work, copy, renamed(text, key.name.header, name))
    return copy


def changed_since(work: Workspace, before: Catalog) -> list[Key]:
    """The definitions that are new, or are written otherwise than they were."""
    changed = []
    for pack in work.catalog.packs.values():
        old_pack = before.packs.get(pack.id)
        if old_pack is pack:
            continue
        old_tables = old_pack.all_tables if old_pack else {}
        for name, table in pack.all_tables.items():
            if name not in old_tables or old_tables[name].data != table.data:
                changed.append(Key(pack.id, name))
        if old_pack and old_pack.manifest != pack.manifest:
            changed.append(Key(pack.id, DETAILS))
    return changed


def users_of(work: Workspace, key: Key) -> list[str]:
    """What refers to a definition."""
    references = references_to(work, key, new_name="?")
    return [user_label(user.pack, user.table) for user in references]


def user_label(pack_id: str, table: Table) -> str:
    """How that list names one of them."""
    return f"{pack_id}: {dotted(table.path)}"


def rename(work: Workspace, key: Key, title: str) -> Key:
    """Gives a definition another title, and the name that goes with it in every reference."""
    table = work.written(key)
    written = table.data or {}
    name = naming.name_for(work, key.name, title)
    if not name or name in _rival_names(work.catalog.packs[key.pack], key.name):
        raise UserError(f"{quoted(title)} is empty, or is taken in this pack")
    title = title.strip()
    new_key = Key(key.pack, key.name._replace(name=name))
    users = references_to(work, key, name)
    if new_key != key:
        naming.require_fit_name(work, new_key)
    if naming.is_counter(work, key.name):
        naming.require_no_rival_counter(work, key, name, [key.pack, *(user.pack for user in users)])
    with work.step():
        for user in users:
            path = user.table.document.file
            work.write(path, edited(work.file(path).text, user.table.path, user.respelt))
        is_named_by_its_letter = len(key.name.name) == 1 and "letter" in work.shape_of(key.name).keys
        if is_named_by_its_letter:
            work.put(key, ("letter",), written.get("letter", key.name.name))
        needs_a_title = naming.model_of(work, key.name).titled_by_name and title not in (name, title_from(name))
        if "title" in written or needs_a_title:
            work.put(key, ("title",), title)
        path = table.document.file
        work.write(path, renamed(work.file(path).text, table.path, name))
        _rename_its_file(work, key, path, name)
    return new_key


def delete(work: Workspace, key: Key) -> None:
    """Takes a definition out of its file."""
    work.put(key, (), None)


def title_of(work: Workspace, key: Key) -> str:
    """What a definition is called in lists."""
    if key.name == DETAILS:
        return work.catalog.packs[key.pack].title
    return str((work.written(key).data or {}).get("title") or title_from(key.name.name))


def move(work: Workspace, key: Key, by: int) -> None:
    """Moves a level earlier or later among those of its pack."""
    listings = [row for row in work.catalog.listings if row.pack == key.pack and row.game == key.name.game]
    names = [row.id.rpartition(":")[2] for row in listings]
    if key.name.name not in names:
        raise UserError("that is not among its pack's levels, so it cannot be moved")
    place = names.index(key.name.name)
    if not 0 <= place + by < len(names):
        return
    names.insert(place + by, names.pop(place))
    with work.step():
        for order, name in enumerate(names, 1):
            work.put(Key(key.pack, key.name._replace(name=name)), ("order",), order)


def _rival_names(pack: Pack, own: Name) -> set[str]:
    """The names that a definition cannot take. `pack:name` names a level whatever its game."""
    return {
        other.name
        for other in pack.all_tables
        if other != own and other.type == own.type and (other.game == own.game or own.type == "level")
    }


def _new_key(work: Workspace, pack_id: str, titled: Name) -> Key:
    """A free name that goes with the title which stands in for one."""
    stem = naming.name_for(work, titled, titled.name) or titled.type
    name = naming.free_name(work, pack_id, titled._replace(name=stem))
    return Key(pack_id, titled._replace(name=name))


def _template(catalog: Catalog, key: Key) -> dict[str, Any]:
    """The keys of a new definition that works."""
    game, kind, name = key.name
    if kind == "level":
        return starter(game)
    others = keys_of(catalog, game, kind)
    if not others or issubclass(types_of(catalog.games, game)[kind], Language | Counter | BaseMechanic):
        return {}
    parent = catalog.names.spelling(key.pack, others[0])
    return {"extends": others[0].ref if parent == name else parent}


def _file_for(work: Workspace, key: Key) -> str:
    """Where a new definition goes: in a pack of one file, that file, and otherwise one of its own."""
    pack = work.catalog.packs[key.pack]
    if pack.root.is_file():
        return str(pack.root)
    folder = "levels" if key.name.type == "level" else key.name.game or f"{key.name.type}s"
    names = (f"{folder}/{stem}.toml" for stem in naming.numbered(key.name.name))
    return str(pack.root / next(name for name in names if _is_free(work, pack, name)))


def _rename_its_file(work: Workspace, key: Key, path: str, name: str) -> None:
    """Only a file that holds this definition alone, and is called after it, follows its name."""
    pack = work.catalog.packs[key.pack]
    old = Path(path)
    holds_others = any(other != key.name and table.document.file == path for other, table in pack.all_tables.items())
    if old == pack.root or holds_others or name == key.name.name or old.stem.lower() != key.name.name:
        return
    candidates = (old.with_stem(stem) for stem in naming.numbered(name))
    new = next(file for file in candidates if _is_free(work, pack, file.relative_to(pack.root).as_posix()))
    work.move_file(path, str(new))


def _is_free(work: Workspace, pack: Pack, name: str) -> bool:
    """Whether a file of a pack holds nothing, and has no twin in another letter case."""
    if is_reserved(name):
        return False
    path = pack.root / name
    listed = pack.files.get(file_key(name))
    if listed is None and os.path.lexists(path):
        return False
    if listed is not None and listed.name != name:
        return False
    file = work.file(str(path))
    return not file.text and not file.fault


def _add_text(work: Workspace, key: Key, text: str) -> None:
    path = _file_for(work, key)
    work.write(path, joined(work.file(path).text, key.name.header, text))


def _definitions_in(data: dict[str, Any], catalog: Catalog) -> Iterator[Name]:
    for game, kinds in _tables_in(data):
        for kind, tables in _tables_in(kinds):
            if game in GAMELESS_TYPES:
                yield Name(NO_GAME, game, kind)
            if game in catalog.games and kind in catalog.games[game].types:
                yield from (Name(game, kind, name) for name, _ in _tables_in(tables))


def _tables_in(data: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    return [(name, value) for name, value in data.items() if isinstance(value, dict)]


def _respelt(text: str, written: tuple[str | int, ...], name: Name) -> str:
    """A definition's text with its header in lower case, as names are compared."""
    for depth, word in enumerate(name.header):
        text = renamed(text, (*name.header[:depth], written[depth]), word)
    return text
