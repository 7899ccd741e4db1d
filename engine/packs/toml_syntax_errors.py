"""Why a file is not TOML, in a designer's words."""

import re
from dataclasses import dataclass

import tomli

from engine.packs.toml_positions import Span
from schemas.faults import Fault, quoted

_LONGEST_WORD_SHOWN = 60

Explanation = tuple[Fault, Span]

_REWORDED = {
    ("Illegal character '\\n'", "Unterminated string"): Fault(
        "this text is never closed", "end it with the quotes that began it"
    ),
    ("Unescaped '\\'", "Invalid hex"): Fault("a backslash in text starts an escape", "in a path, write / instead"),
    ("Unclosed",): Fault("this list or table is not closed", "look for a missing comma or bracket up to here"),
}
"""By how the parser's own message begins."""


@dataclass(frozen=True)
class _Stop:
    """Where the parser stopped, and what it said."""

    message: str
    at: int
    line_start: int
    line: str

    @property
    def before(self) -> str:
        return self.line[: self.at - self.line_start]

    @property
    def rest(self) -> str:
        return self.line[self.at - self.line_start :]

    @property
    def span(self) -> Span:
        return self.at, self.at + 1


def explain(text: str, error: tomli.TOMLDecodeError) -> Explanation:
    """Names the usual causes of a file that does not parse."""
    at = min(error.pos, len(text.rstrip()))
    line_start = text.rfind("\n", 0, at) + 1
    line, _, _ = text[line_start:].partition("\n")
    stop = _Stop(error.msg, at, line_start, line)
    return _curly_quotes(stop) or _foreign_text(stop) or _repeated_key(stop) or _bare_word(stop) or _reworded(stop)


def _curly_quotes(stop: _Stop) -> Explanation | None:
    curly = re.search("[“”‘’„]", stop.rest[:1] or stop.line)
    if curly is None:
        return None
    at = stop.at if stop.rest else stop.line_start + curly.start()
    return Fault("these are curly quotes, which TOML does not take", 'type straight ones: "'), (at, at + 1)


def _foreign_text(stop: _Stop) -> Explanation | None:
    """What comes with copying from a web page, or with another country's way to write numbers."""
    if stop.line.lstrip().startswith("```"):
        whole_line = (stop.line_start, stop.line_start + len(stop.line))
        return Fault("this line is a Markdown fence, copied with the text", "delete it"), whole_line
    if stop.rest[:1].isspace() and stop.rest[0] not in " \t":
        return Fault("this is a no-break space, or another unusual one", "type an ordinary space"), stop.span
    if re.match(r",\d", stop.rest) and stop.before[-1:].isdigit():
        return Fault("this number has a decimal comma", "write a point, as in 1.5"), stop.span
    return None


def _repeated_key(stop: _Stop) -> Explanation | None:
    hint = "keep one of them"
    if stop.message.startswith("Duplicate inline"):
        key = stop.message.split()[-1]
        return Fault(f"a key is repeated in this table: {key}", hint), stop.span
    if stop.message.startswith(("Cannot overwrite", "Cannot declare")):
        key = stop.line.partition("=")[0].strip()
        indent = len(stop.line) - len(stop.line.lstrip())
        start = stop.line_start + indent
        return Fault(f"{quoted(key)} is repeated: it is given twice", hint), (start, start + len(key))
    return None


def _bare_word(stop: _Stop) -> Explanation | None:
    match = re.match(r"(#|[^\W\d])[\w./-]*", stop.rest)
    if stop.message != "Invalid value" or match is None:
        return None
    word = match[0]
    is_flag = word.lower() in ("true", "false")
    hint = f"write {word.lower()}" if is_flag else f"text needs quotes: {quoted(word)}"
    return Fault(f"{word[:_LONGEST_WORD_SHOWN]} is not a value", hint), (stop.at, stop.at + len(word))


def _reworded(stop: _Stop) -> Explanation:
    for beginnings, fault in _REWORDED.items():
        if stop.message.startswith(beginnings):
            return fault, stop.span
    reason = stop.message[0].lower() + stop.message[1:]
    return Fault(f"this is not valid TOML: {reason}"), stop.span
