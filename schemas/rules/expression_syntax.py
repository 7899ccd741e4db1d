"""From an expression's text to Python's tree of it. Nothing is ever run."""

import ast
import re
import warnings
from typing import NamedTuple

from schemas.faults import Fault, Faulty, quoted

LONGEST = 400
"""Characters in one expression."""
DEEPEST = 24
"""Operations inside one another."""

_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_SLIPS = [
    (r"&&?", 'write "and"'),
    (r"\|\|?", 'write "or"'),
    (r"={3,}", 'write "=="'),
    (r"!==|<>|≠", 'write "!="'),
    (r"=>|≥", 'write ">="'),
    (r"=<|≤", 'write "<="'),
    (r"[-+*/:]=", "an expression changes nothing: use the effect add or set"),
    (r"(?<![=!<>])=(?!=)", 'write "==" to compare'),
    (r"!(?!=)", 'write "not"'),
    (r"\*\*|\^", "there are no powers: multiply with *"),
    (r"×", 'write "*"'),
    (r"÷", 'write "/"'),
    (r"[−–—]", 'write "-"'),  # noqa: RUF001
    (r"[“”‘’]", "use straight quotation marks"),
    (r"\?", 'write "a if condition else b"'),
    (r"#", "put the comment after the expression's closing quotation mark"),
    (r"[\\\x00-\x08\x0e-\x1f]", "take it away"),
]
_SLIP = re.compile("|".join(f"({pattern})" for pattern, _ in _SLIPS))

Span = tuple[int, int]


class Parsed(NamedTuple):
    """Python's tree of an expression."""

    root: ast.expr
    source: str
    """What was parsed: the text in lower case, on one line, with each character where it was."""
    indent: int

    def span(self, node: ast.expr) -> Span:
        """Where a node stands in the text. Python counts bytes."""
        encoded = self.source.encode()
        start = len(encoded[: node.col_offset].decode())
        end = len(encoded[: node.end_col_offset].decode())
        return start + self.indent, end + self.indent


def parse(text: str) -> Parsed:
    """Raises Faulty for text that is not an expression, or is past a limit."""
    if len(text) > LONGEST:
        hint = "keep part of it in a counter, with the effect set"
        raise Faulty(Fault(f"this expression has {len(text):,} characters; the limit is {LONGEST}", hint))
    flat = "".join(_plain(character) for character in text)
    source = flat.strip()
    indent = len(flat) - len(flat.lstrip())
    if not source:
        raise Faulty(Fault("this expression is empty", 'write one, such as "moves < 5"'))
    _refuse_slips(flat)
    try:
        with warnings.catch_warnings(action="error"):
            root = ast.parse(source, mode="eval").body
    except SyntaxError as error:
        raise Faulty(_syntax_fault(error, source=source, indent=indent)) from None
    except (MemoryError, RecursionError):
        raise Faulty(_TOO_DEEP) from None
    if _depth(root) > DEEPEST:
        raise Faulty(_TOO_DEEP)
    return Parsed(root, source, indent)


_TOO_DEEP = Fault(f"this expression is nested more than {DEEPEST} deep", "keep part of it in a counter")


def _plain(character: str) -> str:
    """Letter case and line breaks do not count."""
    if character.isspace():
        return " "
    lower = character.lower()
    return lower if len(lower) == 1 and not "\ud800" <= lower <= "\udfff" else "�"


def _refuse_slips(text: str) -> None:
    """What other languages write, and what a word processor does to a line."""
    outside_quotes = _QUOTED.sub(lambda match: "_" * len(match[0]), text)
    faults = [
        Fault(f"an expression cannot have {quoted(slip[0])}", _SLIPS[(slip.lastindex or 1) - 1][1], span=slip.span())
        for slip in _SLIP.finditer(outside_quotes)
    ]
    if faults:
        raise Faulty(*faults[:5])


def _syntax_fault(error: SyntaxError, *, source: str, indent: int) -> Fault:
    if "nested" in error.msg or "complex" in error.msg:
        return _TOO_DEEP
    start = (error.offset or len(source) + 1) - 1
    ends_early = start >= len(source)
    start = min(max(start, 0), len(source) - 1)
    span = (indent + start, indent + start + 1)
    if "never closed" in error.msg or "unmatched" in error.msg or "does not match" in error.msg:
        return Fault("this bracket has no partner", "give each ( its )", span=span)
    if "string literal" in error.msg:
        return Fault("this quotation mark has no partner", "close the name with the same mark", span=span)
    if "'else'" in error.msg:
        return Fault('this "if" has no "else"', 'write "a if condition else b"', span=span)
    if ends_early:
        return Fault("this expression stops too soon", "put a value after the last operator", span=span)
    return Fault("this expression cannot be read from here on", "put one operator between two values", span=span)


def _depth(root: ast.AST) -> int:
    depth = 0
    level = [root]
    while level:
        depth += 1
        level = [child for node in level for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    return depth
