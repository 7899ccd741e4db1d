"""Valid TOML, cut into pieces that join up to the very same text.

A piece owns the comments on the lines right above it, and the one that ends its line. A comment that a blank line
sets apart is a heading, or speaks of the whole file, and so stays when the piece below it goes.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

import tomli

from engine.packs.toml_writing import key_text
from schemas.faults import KeyPath

_STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}'
    r"|'''[\s\S]*?'{3,5}"
    r'|"(?:[^"\\]++|\\.)*+"'
    r"|'[^']*'"
)
_WORD = r"""[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_FILLER = r"(?:[ \t\r\n]++|#[^\n]*+)*+"

_LEAD = re.compile(_FILLER)
_KEY_WORD = re.compile(f"({_WORD})")
_KEY = re.compile(rf"(?:{_WORD})(?:[ \t]*\.[ \t]*(?:{_WORD}))*")
_EQUALS = re.compile(r"[ \t]*=[ \t]*")
_HEADER_OPENING = re.compile(r"\[\[?[ \t]*")
_HEADER_CLOSING = re.compile(r"[ \t]*\]\]?")
_SCALAR = re.compile(rf"{_STRING}|[^,\]}}\n#]*[^,\]}}\s#]")
_UP_TO_BRACKET = re.compile(rf"""(?:[^\[\]{{}}"'#]++|#[^\n]*+|{_STRING})*+(.)""")
_COMMA = re.compile(f"(?:{_FILLER},)?")
_LINE_END = re.compile(r"(?:[ \t]*(?:#[^\n]*)?\r?\n)?")
_APART = re.compile(r"(?:.*\n)*(?:[ \t]*|#:schema.*)\n")
_BLANK_LINES = re.compile(r"(?:[ \t]*\n)*")


@dataclass(eq=False, kw_only=True, slots=True)
class Piece:
    """A header, a key with its value, or an item of a list. Its fields are its text, in order."""

    lead: str = ""
    """The blank lines, comments and indent before it."""
    opening: str = ""
    """A header's first brackets."""
    key: str = ""
    closing: str = ""
    """A header's last brackets, or a key's equals sign."""
    value: str = ""
    comma: str = ""
    """Within brackets, its comma with whatever stands before that."""
    trail: str = ""
    """The rest of its line, if it is the last piece on it."""

    def __str__(self) -> str:
        return self.lead + self.opening + self.key + self.closing + self.value + self.comma + self.trail

    @property
    def names(self) -> tuple[str, ...]:
        """The names that its dotted key is made of."""
        words = _KEY_WORD.findall(self.key)
        return tuple(tomli.loads(f"name = {word}")["name"] if word[0] in "\"'" else word for word in words)

    @property
    def indent(self) -> str:
        """The space before it on its line."""
        return self.lead.rpartition("\n")[2]

    @property
    def apart(self) -> str:
        """The start of its lead, which is not its own."""
        match = _APART.match(self.lead)
        return match[0] if match else ""

    def rename(self, index: int, name: str) -> None:
        """Changes one name of its key."""
        dots_and_words = _KEY_WORD.split(self.key)
        dots_and_words[2 * index + 1] = key_text(name)
        self.key = "".join(dots_and_words)

    def first_names(self, count: int) -> str:
        """The start of its key, as it is spelt, with the dot that follows."""
        return "".join(_KEY_WORD.split(self.key)[: 2 * count + 1])


@dataclass(eq=False, kw_only=True, slots=True)
class Statement(Piece):
    """A piece outside all brackets: a header, or a key with its value."""

    path: KeyPath
    section: KeyPath
    """The path of the header that it stands under. A header stands under itself."""

    @property
    def is_header(self) -> bool:
        """Whether it begins a table."""
        return bool(self.opening)


@dataclass(kw_only=True)
class Brackets:
    """A list or an inline table."""

    head: str
    """The first bracket, and the rest of its line if no piece is on it."""
    pieces: list[Piece] = field(default_factory=list)
    tail: str = ""
    """All that follows the last piece."""

    def __str__(self) -> str:
        return self.head + "".join(map(str, self.pieces)) + self.tail


def statements_in(text: str) -> tuple[list[Statement], str]:
    """The statements of a text that ends in a line end, and what follows the last of them."""
    reader = _Reader(text)
    statements: list[Statement] = []
    section: KeyPath = ()
    lengths = Counter[KeyPath]()
    while True:
        lead = reader.take(_LEAD)
        if not reader.next_character:
            return statements, lead
        statement = Statement(lead=lead, path=(), section=section)
        if reader.next_character == "[":
            reader.read_header(statement)
            section = _table_begun_by(statement, lengths)
            statement.section = section
            statement.path = section
        else:
            reader.read_pair(statement)
            statement.path = section + statement.names
        statement.trail = reader.take(_LINE_END)
        statements.append(statement)


def _table_begun_by(header: Statement, lengths: Counter[KeyPath]) -> KeyPath:
    """A header's path. `lengths` counts the tables so far in each array of tables."""
    path: KeyPath = ()
    for name in header.names:
        if path in lengths:
            path += (lengths[path] - 1,)
        path += (name,)
    if header.opening.startswith("[["):
        lengths[path] += 1
        path += (lengths[path] - 1,)
    return path


def brackets_in(value: str) -> Brackets:
    """The pieces of a list or an inline table."""
    reader = _Reader(value, at=1)
    brackets = Brackets(head=value[0] + reader.take(_LINE_END))
    while True:
        piece = Piece(lead=reader.take(_LEAD))
        if reader.next_character in "]}":
            brackets.tail = piece.lead + reader.next_character
            return brackets
        if value[0] == "{":
            reader.read_pair(piece)
        else:
            piece.value = reader.take_value()
        piece.comma = reader.take(_COMMA)
        piece.trail = reader.take(_LINE_END)
        brackets.pieces.append(piece)


def closed_up(apart: str, lead: str) -> str:
    """What leads a piece once the one before it, which had `apart` above it, is gone. Blank lines do not pile up."""
    blank_lines = _Reader(lead).take(_BLANK_LINES)
    if not apart.strip() and blank_lines:
        return lead
    if apart.endswith("\n\n"):
        return apart + lead.removeprefix(blank_lines)
    return apart + lead


class _Reader:
    def __init__(self, text: str, at: int = 0) -> None:
        self.text = text
        self.at = at

    @property
    def next_character(self) -> str:
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.at)
        assert match is not None, "the text was parsed first"
        self.at = match.end()
        return match[0]

    def take_value(self) -> str:
        if self.next_character not in "[{":
            return self.take(_SCALAR)
        start = self.at
        depth = 0
        for match in _UP_TO_BRACKET.finditer(self.text, start):
            depth += 1 if match[1] in "[{" else -1
            if depth == 0:
                self.at = match.end()
                break
        return self.text[start : self.at]

    def read_header(self, piece: Piece) -> None:
        piece.opening = self.take(_HEADER_OPENING)
        piece.key = self.take(_KEY)
        piece.closing = self.take(_HEADER_CLOSING)

    def read_pair(self, piece: Piece) -> None:
        piece.key = self.take(_KEY)
        piece.closing = self.take(_EQUALS)
        piece.value = self.take_value()
