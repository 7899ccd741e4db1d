"""One TOML file: decoding it as people save it, parsing it, and placing faults in it."""

import codecs
import re
from dataclasses import replace
from functools import cached_property
from typing import Any

import tomli

from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.toml_positions import Place, Span, cell_span, places_in, word_span
from schemas.faults import Fault, KeyPath, quoted

LARGEST_TOML = 4 * 2**20
DEEPEST = 32

_HEADER = re.compile(r"^[ \t]*\[[ \t]*(\w+)\.(\w+)\.([\w-]+)[ \t]*\]", re.MULTILINE)
_PACK_OR_PATCH = re.compile(r"""^[ \t\[]*(["']?pa(ck|tch)|"[^"\n]*\\)""", re.MULTILINE)
_TOO_DEEP = Fault(f"this file is nested more than {DEEPEST} deep, which is the limit")


class Document:
    """A file, parsed when first asked. One that does not parse has no data, and an error among its diagnostics."""

    def __init__(self, file: str, raw: bytes) -> None:
        self.file = file
        self.text = ""
        self._diagnostics: list[Diagnostic] = []
        if len(raw) > LARGEST_TOML:
            self.refuse(Fault("this file is larger than the limit of 4 MB for one TOML file", "split it up"))
        else:
            self.text = self._decode(raw).replace("\r\n", "\n").replace("\r", "\n")

    @property
    def data(self) -> dict[str, Any]:
        """Its tables."""
        return self._parsing[0] or {}

    @property
    def parsed(self) -> bool:
        """Whether it is TOML, and within the limits."""
        return self._parsing[0] is not None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """What is wrong with it as a file."""
        return self._diagnostics + self._parsing[1]

    @cached_property
    def may_affect_others(self) -> bool:
        """Whether it could hold a manifest or a patch, judged without parsing it."""
        return bool(_PACK_OR_PATCH.search(self.text))

    @cached_property
    def _parsing(self) -> tuple[dict[str, Any] | None, list[Diagnostic]]:
        if errors_in(self._diagnostics):
            return None, []
        span = (0, 0)
        try:
            data = tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            fault, span = _explain(self.text, error)
        except RecursionError:
            fault = _TOO_DEEP
        except ValueError:
            fault = Fault("this file holds a number with far too many digits")
        else:
            if not _deeper_than(data, DEEPEST):
                return data, []
            fault = _TOO_DEEP
        return None, [self._diagnostic(fault, span)]

    def headers(self) -> list[tuple[str, str, str]]:
        """The definitions that a file seems to hold, for one that does not parse."""
        return _HEADER.findall(self.text)

    def place(self, fault: Fault, table: KeyPath = ()) -> Diagnostic:
        """Places a fault whose path starts at `table`, or as near to that as the file goes."""
        path = (*table, *fault.at)
        whole = path in self._places
        while path and path not in self._places:
            path = path[:-1]
        if not path:
            return self._diagnostic(fault, (0, 0))
        key, span = self._places[path]
        if whole and fault.on_key:
            span = key
        elif whole and fault.word is not None:
            span = self._places.get((*path, fault.word), Place(key, word_span(self.text, span, fault.word))).value
        elif whole and fault.cell is not None:
            row = self._places.get((*path, fault.cell[0]))
            span = row.value if row else cell_span(self.text, span, *fault.cell)
        return replace(self._diagnostic(fault, span), path=(*table, *fault.at), cell=fault.cell)

    @cached_property
    def _places(self) -> dict[KeyPath, Place]:
        return places_in(self.text) if self.parsed else {}

    def _diagnostic(self, fault: Fault, span: Span) -> Diagnostic:
        start, end = span
        line_start = self.text.rfind("\n", 0, start) + 1
        line_end = self.text.find("\n", start)
        return Diagnostic(
            "warning" if fault.warning else "error",
            self.file,
            fault.message,
            fault.hint,
            line=self.text.count("\n", 0, start) + 1,
            column=start - line_start + 1,
            width=end - start,
            source=self.text[line_start : line_end if line_end >= 0 else None] if end else "",
        )

    def refuse(self, fault: Fault) -> None:
        """Has it count as broken, before it is parsed."""
        self._diagnostics.append(self._diagnostic(fault, (0, 0)))

    def _decode(self, raw: bytes) -> str:
        encoding = encoding_of(raw)
        text = raw.decode(encoding, "replace").removeprefix("\ufeff").removeprefix("ï»¿")
        if encoding == "cp1252":
            message = "this file is not UTF-8, so it was read as Windows-1252"
            line = next(n for n, words in enumerate(raw.split(b"\n"), 1) if not words.isascii())
            self._diagnostics.append(Diagnostic("warning", self.file, message, "save it as UTF-8", line))
        return text


def encoding_of(raw: bytes) -> str:
    """The encoding that a file was saved in. A byte order mark decodes to a character of its own."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in raw[:2]:
        return "utf-16-be" if raw[0] in (0, 0xFE) else "utf-16-le"
    try:
        raw.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _deeper_than(value: dict[str, Any] | list[Any], depth: int) -> bool:
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list) and (depth == 0 or _deeper_than(item, depth - 1)):
            return True
    return False


def _explain(text: str, error: tomli.TOMLDecodeError) -> tuple[Fault, Span]:
    """Names the usual causes of a file that does not parse."""
    at = min(error.pos, len(text.rstrip()))
    start = text.rfind("\n", 0, at) + 1
    line = text[start:].partition("\n")[0]
    rest = text[at : start + len(line)]
    here = (at, at + 1)
    if curly := re.search("[“”‘’„]", rest[:1] or line):
        found = (at if rest else start) + curly.start()
        return Fault("these are curly quotes, which TOML does not take", 'type straight ones: "'), (found, found + 1)
    if line.lstrip().startswith("```"):
        return Fault("this line is a Markdown fence, copied with the text", "delete it"), (start, start + len(line))
    if rest[:1].isspace() and rest[0] not in " \t":
        return Fault("this is a no-break space, or another unusual one", "type an ordinary space"), here
    if re.match(r",\d", rest) and text[at - 1 : at].isdigit():
        return Fault("this number has a decimal comma", "write a point, as in 1.5"), here
    if error.msg.startswith(("Cannot overwrite", "Duplicate inline", "Cannot declare")):
        name = line.partition("=")[0].strip()
        first = start + len(line) - len(line.lstrip())
        if error.msg.startswith("Duplicate"):
            return Fault(f"a key is repeated in this table: {error.msg.split()[-1]}", "keep one of them"), here
        return Fault(f"{quoted(name)} is repeated: it is given twice", "keep one of them"), (first, first + len(name))
    if error.msg == "Invalid value" and (word := re.match(r"(#|[^\W\d])[\w./-]*", rest)):
        flag = word[0].lower() in ("true", "false")
        hint = f"write {word[0].lower()}" if flag else f"text needs quotes: {quoted(word[0])}"
        return Fault(f"{word[0][:60]} is not a value", hint), (at, at + word.end())
    if error.msg.startswith(("Illegal character '\\n'", "Unterminated string")):
        return Fault("this text is never closed", "end it with the quotes that began it"), here
    if error.msg.startswith(("Unescaped '\\'", "Invalid hex")):
        return Fault("a backslash in text starts an escape", "in a path, write / instead"), here
    if error.msg.startswith("Unclosed"):
        return Fault("this list or table is not closed", "look for a missing comma or bracket up to here"), here
    return Fault(f"this is not valid TOML: {error.msg[0].lower()}{error.msg[1:]}"), here
