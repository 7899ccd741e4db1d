"""A fault in content, worded for a designer, and not yet placed in a file."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

KeyPath = tuple[str | int, ...]

MOST_ALIKE = 20
"""How many faults are reported in one drawing or one list of names."""

LIKE = 0.6
VERY_LIKE = 0.8
"""How alike two words are, from 0 to 1, when one may be a slip for the other, and when it surely is."""

_LONGEST_COMPARED = 80
_MOST_CHOICES = 16
_SAMPLE_OF_CHOICES = 12


@dataclass(frozen=True)
class Unlisted:
    """A letter in a drawing, which would do if a definition with that letter were in one of the level's lists."""

    letter: str
    key: str
    """The list."""
    other_keys: tuple[str, ...] = ()
    """Any more lists that would do."""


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
    missing: bool = False
    """It is about a key that is not there."""
    unlisted: Unlisted | None = None
    """Lets the packs name the definition that was meant, which a level's own rules cannot see."""
    span: tuple[int, int] | None = None
    """Which characters of a string are meant: the first, and the one after the last."""


class Faulty(ValueError):
    """Carries faults out of a validator. Their paths start at the value being validated."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__("; ".join(fault.message for fault in faults))
        self.faults = faults


def quoted(text: object, longest: int = 60) -> str:
    """Someone's text in quotation marks, cut short if need be."""
    words = str(text)
    if len(words) > longest:
        words = words[:longest] + "…"
    return f'"{words}"'


def listed(words: Iterable[str], last: str = "or") -> str:
    """`a, b or c`."""
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 ball`, `2 balls`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def one_of_type(kind: str) -> str:
    """`a bird`, `an egg`, `a set of rules`."""
    if kind.endswith("s"):
        return f"a set of {kind}"
    return f"an {kind}" if kind.startswith(tuple("aeiou")) else f"a {kind}"


def nearest(word: str, known: Iterable[str], likeness: float = LIKE) -> str | None:
    """The known word that this one may be a slip for."""
    close = get_close_matches(word[:_LONGEST_COMPARED].lower(), list(known), n=1, cutoff=likeness)
    return close[0] if close else None


def did_you_mean(word: object) -> str:
    """The hint that offers one word."""
    return f"did you mean {quoted(word)}?"


def suggest(word: str, known: Iterable[str]) -> str:
    """The nearest known word, or else the choice."""
    choices = list(dict.fromkeys(known))
    if (close := nearest(word, choices)) is not None:
        return did_you_mean(close)
    if not choices:
        return ""
    if len(choices) <= _MOST_CHOICES:
        return f"choose from {listed(choices)}"
    return f"try {', '.join(choices[:_SAMPLE_OF_CHOICES])}, …"
