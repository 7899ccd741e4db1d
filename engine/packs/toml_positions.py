"""Where each key and value stands in a TOML text. No parser keeps that, so it is worked out for faults."""

import re
from typing import NamedTuple

import tomli

from schemas.faults import KeyPath

Span = tuple[int, int]

_BLANK = re.compile(r"(?:[ \t\n]+|#[^\n]*)*")
_KEY_PART = re.compile(r"""[ \t]*(?P<name>[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*""")
_SCALAR_FORMS = (
    r'"""(?:[^"\\]+|\\.|"(?!""))*+"{3,5}',  # Text of several lines, which may end in up to two quotes of its own.
    r"'{3}.*?'{3,5}",  # The same, without escapes.
    r'"(?:[^"\\]+|\\.)*+"',
    r"'[^']*'",
    r"[^,\]}\n#]*[^,\]}\s#]",  # A number, a truth or a date, which may have a space in it.
)
_SCALAR = re.compile("|".join(_SCALAR_FORMS), re.DOTALL)
_CHARACTER = re.compile(r".", re.DOTALL)
_CHARACTER_OR_ESCAPE = re.compile(r"\\(\n\s*|x..|u.{4}|U.{8}|.)|.", re.DOTALL)
_WORD = re.compile(r"[^\s\\,]+")
_GRID_ROW = re.compile(r"(?P<indent>[ \t]*)(?P<cells>\S(?:(?!\\n)[^\n])*)(?:\\n)?")
"""A row ends with its line, or with an escaped line end."""
_QUOTES = ('"""', "'''", '"', "'")


class Place(NamedTuple):
    """Where a key stands, and where its value does."""

    key: Span
    value: Span


def places_in(text: str) -> dict[KeyPath, Place]:
    """The place of every table, key and item in valid TOML whose lines end in LF."""
    return _Scanner(text).scan()


def word_span(text: str, value: Span, number: int) -> Span:
    """Where a word of a string stands."""
    start, end = _between_quotes(text, value)
    for count, word in enumerate(_WORD.finditer(text, start, end)):
        if count == number:
            return word.span()
    return value


def characters_span(text: str, value: Span, characters: Span) -> Span:
    """Where some characters of a string stand. An escape is one character, and a first line break is none."""
    start, end = _between_quotes(text, value)
    opening = text[value[0] : start]
    if len(opening) == len('"""') and text.startswith("\n", start):
        start += 1
    character = _CHARACTER_OR_ESCAPE if opening.startswith('"') else _CHARACTER
    spans = [match.span() for match in character.finditer(text, start, end) if not match[0].startswith("\\\n")]
    meant = spans[characters[0] : characters[1]]
    return (meant[0][0], meant[-1][1]) if meant else value


def cell_span(text: str, value: Span, row: int, column: int) -> Span:
    """Where a character of a drawn grid stands. Blank lines and the common indent do not count."""
    start, end = _between_quotes(text, value)
    rows = list(_GRID_ROW.finditer(text, start, end))
    if row >= len(rows):
        return value
    common_indent = min(len(match["indent"]) for match in rows)
    last_cell = rows[row].end("cells") - 1
    at = min(rows[row].start() + common_indent + column, last_cell)
    return at, at + 1


def _between_quotes(text: str, value: Span) -> Span:
    """The inside of a string. Any other value has none."""
    start, end = value
    for quotes in _QUOTES:
        if text.startswith(quotes, start):
            return start + len(quotes), end - len(quotes)
    return start, start


class _Scanner:
    """Walks through valid TOML once, and notes each place as it passes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.places: dict[KeyPath, Place] = {}
        self.last_index: dict[KeyPath, int] = {}
        """For each `[[list]]` of tables, which item later headers belong to."""

    def scan(self) -> dict[KeyPath, Place]:
        table: KeyPath = ()
        while character := self._next_character():
            if character == "[":
                table = self._read_header()
            else:
                self._read_pair(table)
        return self.places

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self.at)
        assert match is not None
        self.at = match.end()
        return match

    def _next_character(self) -> str:
        """Passes over spaces and comments, and shows what follows without taking it."""
        self._take(_BLANK)
        return self.text[self.at : self.at + 1]

    def _read_key(self, path: KeyPath) -> tuple[KeyPath, Span]:
        """Reads a dotted key, and gives its whole path and where its last part stands."""
        while True:
            part = self._take(_KEY_PART)
            span = part.span("name")
            path = (*path, _unquoted(part["name"]))
            self.places.setdefault(path, Place(key=span, value=span))
            if self.text[self.at] != ".":
                return path, span
            self.at += len(".")
            if path in self.last_index:
                path = (*path, self.last_index[path])

    def _read_header(self) -> KeyPath:
        start = self.at
        is_list_item = self.text.startswith("[[", start)
        brackets = 2 if is_list_item else 1
        self.at += brackets
        path, key = self._read_key(())
        self.at += brackets
        if is_list_item:
            self.last_index[path] = self.last_index.get(path, -1) + 1
            path = (*path, self.last_index[path])
        self.places[path] = Place(key=key, value=(start, self.at))
        return path

    def _read_pair(self, table: KeyPath) -> None:
        path, key = self._read_key(table)
        self.at += len("=")
        self.places[path] = Place(key=key, value=self._read_value(path))

    def _read_value(self, path: KeyPath) -> Span:
        opening = self._next_character()
        if opening not in "[{":
            return self._take(_SCALAR).span()
        start = self.at
        self.at += len(opening)
        index = 0
        while (character := self._next_character()) not in "]}":
            if character == ",":
                self.at += len(",")
            elif opening == "{":
                self._read_pair(path)
            else:
                span = self._read_value((*path, index))
                self.places[(*path, index)] = Place(key=span, value=span)
                index += 1
        self.at += len(character)
        return start, self.at


def _unquoted(key: str) -> str:
    return str(tomli.loads(f"key = {key}")["key"]) if key.startswith(_QUOTES) else key
