"""A fault placed in a file, and how it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from engine.core.errors import UserError, plain
from schemas.faults import KeyPath

_WIDEST_EXCERPT = 100
_LATEST_START = 70
"""In a line that is too wide, a fault that starts later than this is brought forward."""
_SHOWN_BEFORE = 40
"""How much of the line is then kept in front of it."""


@dataclass(frozen=True)
class Diagnostic:
    """One fault. Lines and columns count from 1."""

    severity: Literal["error", "warning"]
    file: str
    message: str
    hint: str = ""
    line: int = 1
    column: int = 1
    width: int = 1
    source: str = ""
    path: KeyPath = field(default=(), compare=False)
    """The keys that lead to it in its file."""
    cell: tuple[int, int] | None = field(default=None, compare=False)

    @property
    def place(self) -> str:
        """`file:line:column`, with the file named from the current folder if it is below it."""
        return f"{short_path(self.file)}:{self.line}:{self.column}"

    def excerpt(self) -> tuple[str, int, int]:
        """The line, cut down round the fault if it is long, with where the fault starts and its width."""
        text = plain(self.source.replace("\t", " "))
        start = self.column - 1
        if start > _LATEST_START and len(text) > _WIDEST_EXCERPT:
            text = "…" + text[start - _SHOWN_BEFORE :]
            start = len("…") + _SHOWN_BEFORE
        if len(text) > _WIDEST_EXCERPT:
            text = text[:_WIDEST_EXCERPT] + "…"
        width = max(1, min(self.width, len(text) - start))
        return text, start, width

    def render(self) -> str:
        """The message, its place, and the line with the fault underlined."""
        margin = " " * len(str(self.line))
        lines = [f"{self.severity}: {plain(self.message)}", f"{margin}--> {plain(self.place)}"]
        if self.source:
            text, start, width = self.excerpt()
            underline = f"{' ' * start}{'^' * width} {plain(self.hint)}".rstrip()
            lines += [f"{margin} |", f"{self.line} | {text}", f"{margin} | {underline}"]
        elif self.hint:
            lines.append(f"{margin} = {plain(self.hint)}")
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        """As `check --format json` prints it. The message ends with the suggestion."""
        message = f"{self.message}; {self.hint}" if self.hint else self.message
        place = {"file": short_path(self.file), "line": self.line, "column": self.column}
        return {"severity": self.severity, **place, "message": message}


class ContentError(UserError):
    """Content that was asked for is broken."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = in_order(diagnostics)
        super().__init__("\n\n".join(diagnostic.render() for diagnostic in self.diagnostics))


def errors_in(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Those that are more than warnings."""
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """By place, each once: a parent's fault is found again in every definition that extends it."""
    return sorted(dict.fromkeys(diagnostics), key=lambda found: (found.file, found.line, found.column))


def short_path(file: str) -> str:
    """A path from the current folder, if it is below it."""
    try:
        return str(Path(file).relative_to(Path.cwd()))
    except (ValueError, OSError):
        return file
