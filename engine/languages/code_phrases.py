"""Finding the phrases that the program's source gives to `tr` and `phrase`. A standalone build ships it for this."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import UserError
from engine.core.words import COUNT, PLACEHOLDER

ENGINE_FOLDER = Path(__file__).parent.parent
_CALLS = ("tr", "phrase")
_MAY_CALL = re.compile(r"\b(tr|phrase)\(")


class Wanted(NamedTuple):
    """A phrase that is to be translated."""

    english: str
    where: str
    """What it belongs to, which tells a translator what it means."""
    one: str = ""
    """The English for a count of 1, if that differs."""

    @property
    def has_plurals(self) -> bool:
        """Whether a count chooses its form."""
        return bool(self.one) or f"{{{COUNT}}}" in self.english


def phrases_in_code() -> Iterator[Wanted]:
    """Those of the shell first, and then those of each game."""
    paths = sorted(ENGINE_FOLDER.rglob("*.py"), key=lambda path: ("games" in _parts(path), _parts(path)))
    if not paths:
        raise UserError(f"this Tumblebox was built without its source, which should be in {ENGINE_FOLDER}")
    for path in paths:
        source = path.read_text(encoding="utf-8")
        if _MAY_CALL.search(source):
            where = ", ".join(part.replace("_", " ") for part in _parts(path) if part not in ("games", "__init__"))
            yield from phrases_in_source(source, where=where)


def phrases_in_source(source: str, *, where: str) -> Iterator[Wanted]:
    """In the order that they are written."""
    calls = [node for node in ast.walk(ast.parse(source)) if is_translating_call(node)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):  # type: ignore[attr-defined]
        match call:
            case ast.Call(args=[ast.Constant(value=str(english))], keywords=keywords) if _has_words(english):
                ones = [ast.literal_eval(keyword.value) for keyword in keywords if _gives_one(keyword)]
                yield Wanted(english, where, *ones)


def is_translating_call(node: ast.AST) -> bool:
    """Whether it calls `tr` or `phrase`."""
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _CALLS


def _gives_one(keyword: ast.keyword) -> bool:
    return keyword.arg == "one" and isinstance(keyword.value, ast.Constant)


def _parts(path: Path) -> tuple[str, ...]:
    return path.relative_to(ENGINE_FOLDER).with_suffix("").parts


def _has_words(english: str) -> bool:
    """`{done}/{wanted}` is the same in every language. `{title}: {about}` is not."""
    return any(char.isalpha() or char.isspace() for char in PLACEHOLDER.sub("", english))
