"""A fault in content, worded for a designer, and not yet placed in a file."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Fault:
    """What is wrong, how to mend it, and where it is within one definition."""

    message: str
    hint: str = ""
    at: KeyPath = ()
    word: int | None = None
    """Which word of a string is meant, from 0."""
    cell: tuple[int, int] | None = None
    """Which row and character of a drawn grid is meant."""
    on_key: bool = False
    warning: bool = False


class Faulty(ValueError):
    """Carries faults out of a validator. Their paths start at the value being validated."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__("; ".join(fault.message for fault in faults))
        self.faults = faults


def quoted(text: object, longest: int = 60) -> str:
    """Someone's text in quotation marks, cut short if need be."""
    words = str(text)
    return f'"{words if len(words) <= longest else words[:longest] + "…"}"'


def listed(words: Iterable[str], last: str = "or") -> str:
    """`a, b or c`."""
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 ball`, `2 balls`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def suggest(word: str, known: Iterable[str]) -> str:
    """The nearest known word, or else the choice."""
    choices = list(dict.fromkeys(known))
    if close := get_close_matches(word[:80].lower(), choices, n=1):
        return f"did you mean {quoted(close[0])}?"
    if not choices:
        return ""
    return f"choose from {listed(choices)}" if len(choices) <= 16 else f"try {', '.join(choices[:12])}, …"
