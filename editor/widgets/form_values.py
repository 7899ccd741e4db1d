"""The values that a form starts from, and those that it makes of what is typed."""

from typing import Any

from editor.model.subject import Subject
from editor.model.toml_edits import dig
from schemas.base import fold
from schemas.shapes import Shape

_FIRST_TINT = "#ffb938"


def fresh(shape: Shape, subject: Subject) -> Any:
    """A value to start from. It holds only what is required, so it ends even where a shape nests itself."""
    if shape.default not in (None, "", []):
        return shape.default
    match shape.kind:
        case "number":
            return max(shape.low or 0, 1 if shape.high is None else min(1, shape.high))
        case "tuple":
            return [fresh(item, subject) for item in shape.items]
        case "table":
            return {name: fresh(key, subject) for name, key in _required(shape).items()}
        case "effect":
            return fresh(min(shape.keys.values(), key=_needs_an_effect), subject)
        case "ref" | "tile":
            return next(iter(subject.names(shape.options[0])), "")
        case "choice":
            return shape.options[0]
    empty: dict[str, Any] = {"flag": False, "list": [], "words": [], "weights": {}, "tint": _FIRST_TINT}
    return empty.get(shape.kind, "")


def _required(table: Shape) -> dict[str, Shape]:
    return {name: key for name, key in table.keys.items() if key.default is None and not key.optional}


def _needs_an_effect(table: Shape) -> bool:
    return any(key.kind == "effect" for key in _required(table).values())


def effect_name(value: Any) -> str:
    """What an effect's `do` says, as it is compared."""
    return fold(str(dig(value, ("do",)) or ""))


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
