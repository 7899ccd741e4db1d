"""Turning pydantic's errors into a designer's words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.packs.raw_values import kind_of as kind_of
from engine.packs.raw_values import value_at
from schemas.base import Definition
from schemas.faults import (
    VERY_LIKE,
    Fault,
    Faulty,
    KeyPath,
    counted,
    did_you_mean,
    listed,
    nearest,
    one_of_type,
    quoted,
    suggest,
)
from schemas.shapes import Shape, shape_of

Types = Mapping[str, type[BaseModel]]

_MOST_FAULTS = 100
_KEY_STEP = "[key]"
"""Ends pydantic's location, when a table's key is at fault and not its value."""
_EXPECTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in [ ]",
    "list_type": "a list in [ ]",
    "dict_type": "a table",
    "model_type": "a table",
    "model_attributes_type": "a table",
}
_BOUNDS = {
    "greater_than": ("more than", "gt"),
    "greater_than_equal": ("at least", "ge"),
    "less_than": ("less than", "lt"),
    "less_than_equal": ("at most", "le"),
}


def faults_in(
    error: ValidationError, model: type[BaseModel], data: Mapping[str, Any], types: Types | None = None
) -> list[Fault]:
    """Every fault that validating `data` found. Given its game's `types`, it says where a stray key belongs."""
    details = error.errors(include_url=False)[:_MOST_FAULTS]
    details = [_without_union_steps(detail) for detail in details if not _is_of_wrong_member(detail)]
    faults = []
    for detail in details:
        if not _follows_from_its_items(detail, details):
            faults += _Refusal.at_location(detail, shape_of(model), data, types or {}).faults()
    return _without_consequences(faults)


def may_be_inherited(fault: Fault) -> bool:
    """Whether it is a missing key that a parent could give. The items of a list inherit nothing."""
    return fault.missing and all(isinstance(step, str) for step in fault.at)


def _without_consequences(faults: list[Fault]) -> list[Fault]:
    """A misspelt key is one fault, not an unknown key and a missing one. Nor is all that a lost parent has missing."""
    meant = {(fault.at[:-1], fault.hint) for fault in faults if fault.on_key}
    if ((), did_you_mean("extends")) in meant:
        faults = [fault for fault in faults if not may_be_inherited(fault)]
    return [fault for fault in faults if not (fault.missing and (fault.at[:-1], did_you_mean(fault.at[-1])) in meant)]


def _follows_from_its_items(detail: ErrorDetails, details: list[ErrorDetails]) -> bool:
    """A list is too short, to pydantic, when its items were refused."""
    here = detail["loc"]
    inside = (other["loc"] for other in details if len(other["loc"]) > len(here))
    return detail["type"] == "too_short" and any(location[: len(here)] == here for location in inside)


def _names_union_member(step: str | int) -> bool:
    """Whether a step of pydantic's location names a member of a plain union, like `dict[str,int]`."""
    return isinstance(step, str) and step.startswith(("function-", "dict[", "constrained-"))


def _is_of_wrong_member(detail: ErrorDetails) -> bool:
    """A key that takes a number or a table is judged as whichever it was given."""
    last = detail["loc"][-1] if detail["loc"] else ""
    return _names_union_member(last) and str(last).startswith("dict[") != isinstance(detail["input"], dict)


def _without_union_steps(detail: ErrorDetails) -> ErrorDetails:
    return {**detail, "loc": tuple(step for step in detail["loc"] if not _names_union_member(step))}


@dataclass(frozen=True)
class _Refusal:
    """One of pydantic's errors, with its place in the file."""

    detail: ErrorDetails
    at: KeyPath
    table: Shape
    """The innermost table with known keys on the way there."""
    shape: Shape | None
    """What the value may be, if that is known."""
    types: Types
    root: type[BaseModel] | None
    """The model of the whole definition."""

    @classmethod
    def at_location(cls, detail: ErrorDetails, table: Shape, data: Any, types: Types) -> "_Refusal":
        """Follows pydantic's location, which also has steps that no file has."""
        path: list[str | int] = []
        root = table.model
        shape: Shape | None = table
        for step in detail["loc"]:
            if step == _KEY_STEP:
                break
            if shape is not None and shape.kind == "effect":
                shape = shape.keys.get(str(step))
                continue
            if shape is not None and shape.kind == "table":
                table = shape
            shape = _shape_inside(shape, step)
            if isinstance(data, list) and isinstance(step, str):
                step = data.index(step) if step in data else 0  # A list of names, read as a table.
            path.append(step)
            data = value_at(data, (step,))
        return cls(detail, at=tuple(path), table=table, shape=shape, types=types, root=root)

    @property
    def key(self) -> str:
        """The last key on the way to the value."""
        return next((step for step in reversed(self.at) if isinstance(step, str)), "")

    @property
    def subject(self) -> str:
        """What a message calls the value."""
        is_item = bool(self.at) and isinstance(self.at[-1], int)
        return f"an item of {quoted(self.key)}" if is_item else quoted(self.key)

    @property
    def help(self) -> str:
        """What its key is for."""
        shape = self.table.keys.get(self.key)
        return f"{self.key}: {shape.help}" if shape and shape.help else ""

    def faults(self) -> list[Fault]:
        """In a designer's words."""
        cause = self.detail.get("ctx", {}).get("error")
        if isinstance(cause, Faulty):
            on_key = self.detail["loc"][-1:] == (_KEY_STEP,)
            return [replace(fault, at=(*self.at, *fault.at), on_key=on_key or fault.on_key) for fault in cause.faults]
        return [self._fault()]

    def _fault(self) -> Fault:
        match self.detail["type"]:
            case "extra_forbidden":
                hint = self._unknown_key_hint()
                return Fault(f"there is no key {quoted(self.key)} here", hint, self.at, on_key=True)
            case "missing" if isinstance(self.at[-1], int):
                return Fault(f"this list in {quoted(self.key)} is too short", self.help, self.at[:-1])
            case "missing":
                return Fault(
                    f"the key {self.subject} is missing", f"add {self.help or self.key}", self.at, missing=True
                )
            case "union_tag_invalid":
                return self._unknown_effect()
            case "union_tag_not_found" if isinstance(self.detail["input"], dict):
                return Fault("this effect does not say what it does", 'give it a key do = "…"', self.at)
            case _:
                return Fault(f"{self.subject} {self._complaint()}", self._value_hint(), self.at)

    def _complaint(self) -> str:
        """What is wrong with a value, to follow its name."""
        kind = self.detail["type"]
        value = self.detail["input"]
        context = self.detail.get("ctx", {})
        if kind in _EXPECTED:
            return f"must be {_EXPECTED[kind]}, not {kind_of(value)}"
        if kind in _BOUNDS:
            words, bound = _BOUNDS[kind]
            limit = context[bound]
            return f"must be {words} {int(limit) if limit == int(limit) else limit:,}, not {kind_of(value)}"
        match kind:
            case "multiple_of":
                return f"must be a multiple of {context['multiple_of']}, not {value}"
            case "finite_number":
                return f"must be a finite number, not {value}"
            case "too_short":
                least = context["min_length"]
                return "is empty, and needs at least one" if least == 1 else f"needs at least {least} items"
            case "too_long" | "string_too_long":
                limit = counted(context["max_length"], "item" if kind == "too_long" else "character")
                return f"is longer than the limit of {limit}"
            case "literal_error" | "string_pattern_mismatch":
                return f"cannot be {kind_of(value)}"
            case _:
                return f"is not valid: {self.detail['msg']}"

    def _value_hint(self) -> str:
        kind = self.detail["type"]
        value = self.detail["input"]
        if _is_quoted_value(value, kind):
            return "take the quotes away"
        if kind == "literal_error" and self.shape is not None:
            return suggest(str(value), self.shape.options)
        if kind == "string_pattern_mismatch":
            return "use letters, digits and hyphens"
        if kind == "tuple_type" and isinstance(value, dict) and value and all(key.isdecimal() for key in value):
            return "to change one item of a list by its number, use a [[patch]] with change, not set"
        return self.help

    def _unknown_key_hint(self) -> str:
        keys = list(self.table.keys)
        if len(self.at) > 1 or self.table.model is None or not issubclass(self.table.model, Definition):
            return suggest(self.key, keys)
        if self.key == "extends":
            return "a patch cannot give a definition another parent"
        keys.append("extends")
        owners = [one_of_type(kind) for kind, model in self.types.items() if self.key in shape_of(model).keys]
        if owners and nearest(self.key, keys, VERY_LIKE) is None:
            return f"it is a key of {listed(owners)}"
        return suggest(self.key, keys)

    def _unknown_effect(self) -> Fault:
        written = self.detail["input"]["do"]
        at = (*self.at, "do")
        choices = list(self.shape.keys) if self.shape else []
        if not isinstance(written, str):
            return Fault(f'"do" must be text in quotes, not {kind_of(written)}', suggest("", choices), at)
        effect = self.detail["ctx"]["tag"]
        hint = self._where_it_can_stand(effect) or suggest(effect, choices)
        return Fault(f"there is no effect {quoted(effect)} for {quoted(self.key)}", hint, at)

    def _where_it_can_stand(self, effect: str) -> str:
        """Under which triggers of this definition's type or, if it has none that take the effect, of the others."""
        places = []
        for kind, model in self.types.items():
            triggers = [name for name, key in shape_of(model).keys.items() if _takes_effect(key, effect)]
            if triggers and model is self.root:
                return f"in {one_of_type(kind)}, it can stand only under {listed(triggers)}"
            if triggers:
                places.append(f"{one_of_type(kind)}'s {listed(triggers)}")
        return f"it can stand only under {listed(places)}" if places else ""


def _shape_inside(shape: Shape | None, step: str | int) -> Shape | None:
    if shape is None:
        return None
    if shape.kind == "table":
        return shape.keys.get(str(step))
    if shape.kind == "tuple" and isinstance(step, int) and step < len(shape.items):
        return shape.items[step]
    return shape.items[0] if shape.items else None


def _takes_effect(key: Shape, effect: str) -> bool:
    return any(item.kind == "effect" and effect in item.keys for item in key.items)


def _is_quoted_value(value: object, kind: str) -> bool:
    if not isinstance(value, str):
        return False
    if kind == "bool_type":
        return value in ("true", "false")
    return kind in ("int_type", "float_type") and value.lstrip("-").replace(".", "", 1).isdigit()
