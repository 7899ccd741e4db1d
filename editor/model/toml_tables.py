"""Rewriting a TOML text statement by statement: its headers, and the keys that stand under them."""

from dataclasses import replace
from typing import Any

from editor.model.toml_inline import rewritten
from editor.model.toml_pieces import Statement, brackets_in, closed_up, statements_in
from editor.model.toml_values import holds_tables, origins, renamed_keys, same, staying
from engine.packs.toml_writing import key_text, value_text
from schemas.faults import KeyPath

DEFINITION_DEPTH = 3
"""The length of the path `GAME.TYPE.NAME`. A new table gets a header down to here, and is inline below."""


class Outline:
    """A text's statements. One change can be made to them, after which their paths are out of date."""

    def __init__(self, text: str) -> None:
        self._lacks_last_line_end = bool(text) and not text.endswith("\n")
        self._statements, self._tail = statements_in(text + "\n" if self._lacks_last_line_end else text)
        self._pairs = {statement.path: statement for statement in self._statements if not statement.is_header}
        self._gone: set[Statement] = set()

    def __str__(self) -> str:
        parts: list[str] = []
        apart: str | None = None
        table_is_gone = False
        for statement in self._statements:
            if statement.is_header:
                table_is_gone = statement in self._gone
            if statement not in self._gone:
                lead = _lead_after(apart, statement.lead, is_first=not parts)
                parts.append(lead + str(statement).removeprefix(statement.lead))
                apart = None
            elif statement.is_header or not table_is_gone:
                apart = closed_up(apart or "", statement.apart)
        tail = _lead_after(apart, self._tail, is_first=not parts)
        if apart is not None and not self._tail:
            tail = tail.rstrip() + "\n" if tail.strip() else ""
        text = "".join(parts) + tail
        return text.removesuffix("\n") if self._lacks_last_line_end else text

    def change(self, path: KeyPath, old: Any, new: Any) -> None:
        """Makes the value at a path, which is `old`, say `new`. None stands for no value."""
        if same(old, new):
            return
        if new is None:
            self._gone.update(self._under(path))
        elif old is None:
            self._add(path, new)
        elif pair := self._pairs.get(path):
            pair.value = rewritten(pair.value, old, new)
        elif isinstance(old, dict) and isinstance(new, dict):
            self._change_table(path, old, new)
        elif isinstance(old, list) and holds_tables(new):
            self._change_array(path, old, new)
        else:
            replaced = self._under(path)
            self._add_pair(path, [] if new == [None] else new)
            self._gone.update(replaced)

    def excerpt(self, path: KeyPath) -> str:
        """A table as a text of its own, under a header, with its comments."""
        unfolded = [part for statement in self._statements for part in _unfolded(statement, path)]
        statements = [statement for statement in unfolded if statement.path[: len(path)] == path]
        first = statements[0]
        first.lead = first.lead.removeprefix(first.apart)
        dotted = [statement for statement in statements if len(statement.section) < len(path)]
        headed = [statement for statement in statements if len(statement.section) >= len(path)]
        for pair in dotted:
            pair.key = pair.key.removeprefix(pair.first_names(len(path) - len(pair.section)))
        header = [_header(path, lead="")] if dotted else []
        return "".join(map(str, header + dotted + headed))

    def _under(self, path: KeyPath) -> list[Statement]:
        """The statements that give a value, or any part of it."""
        depth = len(path)
        return [statement for statement in self._statements if statement.path[:depth] == path]

    def _change_table(self, path: KeyPath, old: dict[str, Any], new: dict[str, Any]) -> None:
        renames = renamed_keys(old, new)
        if not new and len(path) >= DEFINITION_DEPTH:
            self._keep_when_empty(path)
        for name in {**old, **new}:
            if name in renames:
                self._rename((*path, name), renames[name])
            elif name not in renames.values():
                self.change((*path, name), old.get(name), new.get(name))

    def _keep_when_empty(self, path: KeyPath) -> None:
        """A table that only its keys speak of would go with the last of them."""
        statements = self._under(path)
        first = statements[0]
        if not first.is_header:
            self._add_pair(path, {}, after=first)
        elif not any(statement.path == path for statement in statements):
            self._insert_before(first, [_header(path)])

    def _rename(self, path: KeyPath, name: str) -> None:
        for statement in self._under(path):
            if statement.is_header:
                statement.rename(len(_names_in(path)) - 1, name)
            elif len(statement.section) < len(path):
                statement.rename(len(path) - len(statement.section) - 1, name)

    def _change_array(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        """Changes the tables of a `[[header]]`, which may stand apart, among other tables."""
        sources = origins(old, new)
        items = [item for item in new if item is not None]
        for source, item in zip(sources, items, strict=True):
            if source is not None:
                self.change((*path, source), old[source], item)
        tables: dict[Any, list[Statement]] = {index: [] for index in range(len(old))}
        for statement in self._under(path):
            tables[statement.path[len(path)]].append(statement)
        unmoved = staying(sources)
        first = tables[0][0]
        last: Statement | None = None
        for place, (source, item) in enumerate(zip(sources, items, strict=True)):
            if source is None:
                table = _array_table(first, (*path, len(old) + place), item)
            else:
                table = tables[source] if source in unmoved else self._moved(tables[source])
            if source not in unmoved and last:
                self._insert_after(last, table)
            elif source not in unmoved:
                self._insert_before(first, table)
            last = table[-1]
        for index in tables.keys() - unmoved:
            self._gone.update(tables[index])

    def _moved(self, table: list[Statement]) -> list[Statement]:
        """A copy of a table for another place, with the comments that are its own."""
        copies = []
        for statement in table:
            if statement not in self._gone:
                own_lead = "\n" + statement.lead.removeprefix(statement.apart)
                copies.append(replace(statement, lead=own_lead if statement.is_header else statement.lead))
        return copies

    def _add(self, path: KeyPath, value: Any) -> None:
        if not isinstance(value, dict) or len(path) > DEFINITION_DEPTH or _names_in(path) != path:
            self._add_pair(path, value)
        elif len(path) < DEFINITION_DEPTH and value and all(isinstance(item, dict) for item in value.values()):
            for name, item in value.items():
                self._add((*path, name), item)
        else:
            is_set_apart = self._tail == "\n" or self._tail.endswith("\n\n")
            is_empty = not self._statements and not self._tail
            lead = self._tail if is_set_apart or is_empty else self._tail + "\n"
            self._tail = ""
            self._statements += [_header(path, lead), *_pairs_of(path, value)]

    def _add_pair(self, path: KeyPath, value: Any, after: Statement | None = None) -> None:
        """Adds a key after the last key of its table, and so above the comments of whatever comes next."""
        table = path[:-1]
        members = self._under(table)
        own = [statement for statement in members if len(statement.section) <= len(table)]
        [pair] = _pairs_of(table, {str(path[-1]): value})
        if own:
            after = after or own[-1]
            pair.lead = after.indent
            pair.section = after.section
            pair.key = after.first_names(len(table) - len(after.section)) + pair.key
            self._insert_after(after, [pair])
        elif members:
            self._insert_before(members[0], [_header(table), pair] if table else [pair])
        else:
            self._statements.append(pair)

    def _insert_after(self, statement: Statement, new: list[Statement]) -> None:
        index = self._statements.index(statement) + 1
        self._statements[index:index] = new

    def _insert_before(self, header: Statement, new: list[Statement]) -> None:
        """Puts statements above a header and its own comments, and below those that stand apart."""
        new[0].lead = header.apart + new[0].lead.removeprefix("\n")
        header.lead = "\n" + header.lead.removeprefix(header.apart)
        index = self._statements.index(header)
        self._statements[index:index] = new


def _lead_after(apart: str | None, lead: str, *, is_first: bool) -> str:
    """A lead, with what was left by any statements that have gone before it."""
    if apart is None:
        return lead
    lead = closed_up(apart, lead)
    return lead.lstrip("\n") if is_first else lead


def _unfolded(statement: Statement, path: KeyPath) -> list[Statement]:
    """An inline table that is, or holds, the table at a path, as a header and its keys. Anything else stays."""
    if statement.is_header or path[: len(statement.path)] != statement.path:
        return [statement]
    brackets = brackets_in(statement.value)
    header = _header(statement.path, statement.lead)
    header.trail = brackets.head[1:].rstrip() + statement.trail
    statements = [header]
    for piece in brackets.pieces:
        pair = Statement(
            lead=piece.lead.rstrip(" \t"),
            key=piece.key,
            closing=piece.closing,
            value=piece.value,
            trail=(piece.comma.removesuffix(",") + piece.trail).rstrip() + "\n",
            path=statement.path + piece.names,
            section=statement.path,
        )
        statements += _unfolded(pair, path)
    return statements


def _names_in(path: KeyPath) -> tuple[str, ...]:
    return tuple(step for step in path if isinstance(step, str))


def _header(path: KeyPath, lead: str = "\n") -> Statement:
    key = ".".join(map(key_text, _names_in(path)))
    return Statement(lead=lead, opening="[", key=key, closing="]", trail="\n", path=path, section=path)


def _pairs_of(section: KeyPath, table: dict[str, Any], indent: str = "") -> list[Statement]:
    return [
        Statement(
            lead=indent,
            key=key_text(name),
            closing=" = ",
            value=value_text(value),
            trail="\n",
            path=(*section, name),
            section=section,
        )
        for name, value in table.items()
    ]


def _array_table(sibling: Statement, path: KeyPath, table: dict[str, Any]) -> list[Statement]:
    """A new table of an array, under a header that is spelt as its sibling's is."""
    header = replace(sibling, lead="\n" + sibling.indent, trail="\n", path=path, section=path)
    return [header, *_pairs_of(path, table, sibling.indent)]
