"""Where each key and value stands in a TOML text. No parser keeps that, so it is worked out for faults."""

import re
from typing import NamedTuple

import tomli

from schemas.faults import KeyPath

Span = tuple[int, int]

_BLANK = re.compile(r"(?:[ \t\n]+|#[^\n]*)*")
_KEY_PART = re.compile(r"""[ \t]*([\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*""")
_SCALAR = re.compile(
    r'''"""(?:[^"\\]+|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]+|\\.)*+"|'[^']*'|[^,\]}\n#]*[^,\]}\s#]''',
    re.DOTALL,
)


class Place(NamedTuple):
    """Where a key stands, and where its value does."""

    key: Span
    value: Span


def places_in(text: str) -> dict[KeyPath, Place]:
    """The place of every table, key and item in valid TOML whose lines end in LF."""
    return _Scanner(text).scan()


def word_span(text: str, value: Span, number: int) -> Span:
    """Where a word of a string stands."""
    start, end = _inside(text, value)
    for count, match in enumerate(re.compile(r"[^\s\\,]+").finditer(text, start, end)):
        if count == number:
            return match.span()
    return value


def cell_span(text: str, value: Span, row: int, column: int) -> Span:
    """Where a character of a drawn grid stands. Blank lines and the common indent do not count."""
    start, end = _inside(text, value)
    rows = list(re.compile(r"([ \t]*)(\S(?:(?!\\n)[^\n])*)(?:\\n)?").finditer(text, start, end))
    if row >= len(rows):
        return value
    indent = min(len(match[1]) for match in rows)
    at = min(rows[row].start() + indent + column, rows[row].end(2) - 1)
    return at, at + 1


def _inside(text: str, value: Span) -> Span:
    start, end = value
    quotes = 3 if text.startswith(('"""', "'''"), start) else 1
    return (start + quotes, end - quotes) if text[start] in "\"'" else (start, start)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.places: dict[KeyPath, Place] = {}
        self.lengths: dict[KeyPath, int] = {}

    def scan(self) -> dict[KeyPath, Place]:
        table: KeyPath = ()
        while self._peek():
            if self._peek() == "[":
                table = self._header()
            else:
                self._pair(table)
        return self.places

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self.at)
        assert match is not None
        self.at = match.end()
        return match

    def _peek(self) -> str:
        self._take(_BLANK)
        return self.text[self.at : self.at + 1]

    def _key(self, path: KeyPath) -> tuple[KeyPath, Span]:
        while True:
            match = self._take(_KEY_PART)
            name = tomli.loads(f"key = {match[1]}")["key"] if match[1][0] in "\"'" else match[1]
            path = (*path, name)
            self.places.setdefault(path, Place(match.span(1), match.span(1)))
            if self.text[self.at] != ".":
                return path, match.span(1)
            self.at += 1
            if path in self.lengths:
                path = (*path, self.lengths[path] - 1)

    def _header(self) -> KeyPath:
        start = self.at
        brackets = 2 if self.text.startswith("[[", start) else 1
        self.at += brackets
        path, name = self._key(())
        self.at += brackets
        if brackets == 2:
            self.lengths[path] = self.lengths.get(path, 0) + 1
            path = (*path, self.lengths[path] - 1)
        self.places[path] = Place(name, (start, self.at))
        return path

    def _pair(self, table: KeyPath) -> None:
        path, name = self._key(table)
        self.at += 1
        self.places[path] = Place(name, self._value(path))

    def _value(self, path: KeyPath) -> Span:
        opening = self._peek()
        start = self.at
        if opening not in "[{":
            return self._take(_SCALAR).span()
        self.at += 1
        count = 0
        while self._peek() not in "]}":
            if self._peek() == ",":
                self.at += 1
            elif opening == "{":
                self._pair(path)
            else:
                span = self._value((*path, count))
                self.places[(*path, count)] = Place(span, span)
                count += 1
        self.at += 1
        return start, self.at
