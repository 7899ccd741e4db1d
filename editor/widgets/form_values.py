"""The values that a form makes of what is typed or clicked."""

from collections.abc import Callable
from typing import Any

from schemas.shapes import Shape


def moved_up(index: int, items: list[Any]) -> list[Any]:
    """With one item a place earlier. The first goes to the end."""
    rest = items[:index] + items[index + 1 :]
    rest.insert(index - 1 if index else len(rest), items[index])
    return rest


def typed_number(text: str, shape: Shape) -> Any:
    """A typed number, kept within its range. What is no number stays text, so that its fault is explained."""
    has_decimal_comma = text.count(",") == 1 and not shape.whole
    try:
        number = float(text.replace(",", ".") if has_decimal_comma else text)
    except ValueError:
        return text if text.strip() else None
    if shape.low is not None:
        number = max(shape.low, number)
    if shape.high is not None:
        number = min(shape.high, number)
    return round(number) if float(number).is_integer() else number


def wrapped(text: str, room: int, width_of: Callable[[str], int]) -> str:
    """A text in lines that fit. One that has line breaks of its own is left as it is."""
    if "\n" in text:
        return text
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def unwrapped(typed: str, *, original: str) -> str:
    """What is meant by what was typed over a `wrapped` text."""
    return typed if "\n" in original else typed.replace("\n", " ")
