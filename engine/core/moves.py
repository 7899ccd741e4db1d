"""Reading the text of moves."""

import math
import re
from collections.abc import Collection, Mapping

from engine.core.errors import IllegalMove
from schemas.faults import listed, quoted, suggest

_NUMBER = re.compile(r"[+-]?(\d{1,12}(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?", re.ASCII)


def split_moves(text: str) -> list[str]:
    """The moves in `"a; b"`, or in lines."""
    return [move.strip() for move in re.split(r"[;\n]", text) if move.strip()]


def words_of(text: str) -> list[str]:
    """A move's words. Letter case, and spaces round a comma or a plus, do not count."""
    return " ".join(text.lower().split()).replace(" ,", ",").replace(", ", ",").replace(" + ", "+").split()


def read_move(text: str, forms: Mapping[str, str]) -> tuple[str, list[str]]:
    """A move's verb and arguments. `forms` gives each verb's arguments, like `{"shoot": "X,Y"}`."""
    verb, *arguments = words_of(text) or [""]
    if verb not in forms:
        usage = listed(f"{name} {form}".strip() for name, form in forms.items())
        raise IllegalMove(f"there is no move {quoted(verb)}; the moves are {usage}")
    if len(arguments) != len(forms[verb].split()):
        raise IllegalMove(f"write it as {quoted(f'{verb} {forms[verb]}'.strip())}")
    return verb, arguments


def read_number(word: str) -> float:
    """A finite number."""
    if not _NUMBER.fullmatch(word) or not math.isfinite(number := float(word)):
        raise IllegalMove(f"{quoted(word)} is not a number")
    return number


def read_point(word: str) -> tuple[float, float]:
    """`X,Y`."""
    if word.count(",") != 1:
        raise IllegalMove(f"{quoted(word)} is not two numbers with a comma between them")
    first, second = word.split(",")
    return read_number(first), read_number(second)


def read_whole(word: str) -> int:
    """A whole number."""
    if not (number := read_number(word)).is_integer():
        raise IllegalMove(f"{quoted(word)} is not a whole number")
    return int(number)


def read_cell(word: str) -> tuple[int, int]:
    """`ROW,COL`."""
    read_point(word)
    row, column = word.split(",")
    return read_whole(row), read_whole(column)


def read_choice(word: str, choices: Collection[str], what: str) -> str:
    """One of a few words."""
    if word not in choices:
        raise IllegalMove(f"{quoted(word)} is not a {what}; {suggest(word, choices)}")
    return word
