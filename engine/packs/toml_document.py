"""One TOML file: parsing it when it is first needed, and placing faults in it.

What only a fault needs is imported when there is one, so that sound content starts sooner.
"""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

import tomli

from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.text_files import TextFile, decode
from engine.packs.text_files import encoding_of as encoding_of
from schemas.faults import Fault, KeyPath
from schemas.gameless import GAMELESS_TYPES

if TYPE_CHECKING:
    from engine.packs.toml_positions import Place, Span

LARGEST_TOML = 4 * 2**20
DEEPEST = 32

_WHOLE_FILE = (0, 0)
_NESTING = (dict, list)
_DEFINITION_HEADER = re.compile(r"^[ \t]*\[[ \t]*(\w+)\.(\w+)\.([\w-]+)[ \t]*\]", re.MULTILINE)
# Every file is searched for two of these at the start, and a newline is found several times faster than `^`.
_GAMELESS_OPENING = re.compile(
    rf"""\n[ \t\[]*(?:["']?({"|".join(GAMELESS_TYPES)})["']?[ \t]*(?:[.\]]|=[ \t]*{{)|"[^"\n]*\\)""",
    re.IGNORECASE,
)
"""A line that opens a table of one of those types, which it captures, or with a key whose escapes could spell one."""
_GAMELESS_HEADER = re.compile(r"^[ \t]*\[[ \t]*(\w+)\.([\w-]+)[ \t]*\]", re.MULTILINE)
_PACK_OR_PATCH = re.compile(r"""\n[ \t\[]*(["']?pa(ck|tch)|"[^"\n]*\\)""")
"""A line that begins with one of those keys, or with a key whose escapes could spell one."""
_TOO_DEEP = Fault(f"this file is nested more than {DEEPEST} deep, which is the limit")
_NOT_TEXT = Fault(
    "this file is not plain text, so it is not TOML",
    "a pack is a folder, a .zip or a .toml file: unpack any other archive, and save a document as plain UTF-8 text",
)
_OPENING_LENGTH = 100
"""Archives, pictures and word processors' files have a zero byte within this many."""
_NOT_UTF_8 = Fault(
    "this file is not UTF-8, so it was read as Windows-1252",
    "save it as UTF-8; if only this character is not, delete it",
    warning=True,
)


class _Parsing(NamedTuple):
    data: dict[str, Any] | None
    diagnostics: list[Diagnostic]


class Document:
    """A file, parsed when first asked. One that does not parse has no data, and an error among its diagnostics."""

    def __init__(self, file: str, raw: bytes) -> None:
        self.file = file
        self.text = ""
        self._diagnostics: list[Diagnostic] = []
        if len(raw) > LARGEST_TOML:
            self.refuse(Fault("this file is larger than the limit of 4 MB for one TOML file", "split it up"))
            return
        stored = decode(raw)
        self.text = _with_lf(stored.text)
        if _is_binary(self.text):
            self.refuse(_NOT_TEXT)
        else:
            self._warn_of_encoding(stored)

    @property
    def name(self) -> str:
        """Its file's name, without the folders and in lower case."""
        return PurePath(self.file).name.lower()

    @property
    def data(self) -> dict[str, Any]:
        """Its tables."""
        return self._parsing.data or {}

    @property
    def parsed(self) -> bool:
        """Whether it is TOML, and within the limits."""
        return self._parsing.data is not None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """What is wrong with it as a file."""
        return self._diagnostics + self._parsing.diagnostics

    @cached_property
    def may_affect_others(self) -> bool:
        """Whether it could hold a manifest or a patch, judged without parsing it."""
        return bool(_PACK_OR_PATCH.search(f"\n{self.text}"))

    @cached_property
    def possible_gameless_types(self) -> frozenset[str]:
        """The types of which it could hold a `[TYPE.NAME]`, judged without parsing it."""
        types = {opening.lower() for opening in _GAMELESS_OPENING.findall(f"\n{self.text}")}
        has_escaped_key = "" in types
        return frozenset(GAMELESS_TYPES if has_escaped_key else types)

    def gameless_headers(self) -> list[tuple[str, str]]:
        """The `[TYPE.NAME]` tables that a file seems to hold, for one that does not parse."""
        return _GAMELESS_HEADER.findall(self.text)

    def headers(self) -> list[tuple[str, str, str]]:
        """The definitions that a file seems to hold, for one that does not parse."""
        return _DEFINITION_HEADER.findall(self.text)

    def place(self, fault: Fault, table: KeyPath = ()) -> Diagnostic:
        """Places a fault whose path starts at `table`, or as near to that as the file goes."""
        path = (*table, *fault.at)
        nearest = path
        while nearest and nearest not in self._places:
            nearest = nearest[:-1]
        if not nearest:
            return self._diagnostic(fault, _WHOLE_FILE)
        span = self._span_within(path, fault) if nearest == path else self._places[nearest].value
        return replace(self._diagnostic(fault, span), path=path, cell=fault.cell)

    def refuse(self, fault: Fault) -> None:
        """Has it count as broken, before it is parsed."""
        self._diagnostics.append(self._diagnostic(fault, _WHOLE_FILE))

    def _warn_of_encoding(self, stored: TextFile) -> None:
        stray = stored.first_not_utf_8()
        if stray is not None:
            at = len(_with_lf(stored.text[:stray]))
            self._diagnostics.append(self._diagnostic(_NOT_UTF_8, (at, at + 1)))

    @cached_property
    def _parsing(self) -> _Parsing:
        if errors_in(self._diagnostics):
            return _Parsing(None, [])
        try:
            data = tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            from engine.packs.toml_syntax_errors import explain

            return self._failure(*explain(self.text, error))
        except RecursionError:
            return self._failure(_TOO_DEEP)
        except ValueError:
            return self._failure(Fault("this file holds a number with far too many digits"))
        return self._failure(_TOO_DEEP) if _deeper_than(data, DEEPEST) else _Parsing(data, [])

    def _failure(self, fault: Fault, span: "Span" = _WHOLE_FILE) -> _Parsing:
        return _Parsing(None, [self._diagnostic(fault, span)])

    @cached_property
    def _places(self) -> "dict[KeyPath, Place]":
        from engine.packs.toml_positions import places_in

        return places_in(self.text) if self.parsed else {}

    def _span_within(self, path: KeyPath, fault: Fault) -> "Span":
        """The part of a key and its value that a fault is about. Words and rows may be a list's items, or a string."""
        from engine.packs.toml_positions import cell_span, characters_span, word_span

        place = self._places[path]
        if fault.on_key:
            return place.key
        if fault.word is not None:
            item = self._places.get((*path, fault.word))
            return item.value if item else word_span(self.text, place.value, fault.word)
        if fault.span is not None:
            return characters_span(self.text, place.value, fault.span)
        if fault.cell is not None:
            row, column = fault.cell
            item = self._places.get((*path, row))
            return item.value if item else cell_span(self.text, place.value, row, column)
        return place.value

    def _diagnostic(self, fault: Fault, span: "Span") -> Diagnostic:
        start, end = span
        line_start = self.text.rfind("\n", 0, start) + 1
        line_end = self.text.find("\n", start)
        line = self.text[line_start:line_end] if line_end >= 0 else self.text[line_start:]
        return Diagnostic(
            "warning" if fault.warning else "error",
            self.file,
            fault.message,
            fault.hint,
            line=self.text.count("\n", 0, start) + 1,
            column=start - line_start + 1,
            width=end - start,
            source="" if span == _WHOLE_FILE else line,
        )


def _is_binary(text: str) -> bool:
    """A file that begins as TOML does is not, so that a stray zero in it is shown where it stands."""
    opening = text[:_OPENING_LENGTH]
    return "\0" in opening and not opening.lstrip().startswith(("[", "#"))


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _deeper_than(data: dict[str, Any], depth: int) -> bool:
    """This sees every value of every file, so it takes all those of one depth at a time."""
    holders: list[Any] = [data]
    for _ in range(depth + 1):
        contents = [holder.values() if isinstance(holder, dict) else holder for holder in holders]
        holders = [item for items in contents for item in items if isinstance(item, _NESTING)]
        if not holders:
            return False
    return True
