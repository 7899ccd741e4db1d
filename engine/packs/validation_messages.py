"""Turning pydantic's errors into a designer's words."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from schemas.faults import Fault, Faulty, KeyPath, counted, quoted, suggest

_MOST_FAULTS = 100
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


def faults_in(error: ValidationError, model: type[BaseModel], data: Mapping[str, Any]) -> list[Fault]:
    """Every fault that validating `data` found."""
    details = error.errors(include_url=False)[:_MOST_FAULTS]
    details = [_in_union(detail) for detail in details if not _wrong_member(detail)]
    # A list is too short, to pydantic, when its items were refused.
    parents = {detail["loc"][:cut] for detail in details for cut in range(len(detail["loc"]))}
    faults = [
        fault
        for detail in details
        if not (detail["type"] == "too_short" and detail["loc"] in parents)
        for fault in _worded(detail, model, data)
    ]
    # A misspelt key is one fault, not an unknown key and a missing one.
    meant = {(fault.at[:-1], fault.hint) for fault in faults if fault.on_key}
    return [f for f in faults if not f.at or (f.at[:-1], f"did you mean {quoted(f.at[-1])}?") not in meant]


def _member(step: str | int) -> bool:
    """Whether a step of pydantic's location names a member of a plain union, like `dict[str,int]`."""
    return isinstance(step, str) and step.startswith(("function-", "dict[", "constrained-"))


def _wrong_member(detail: ErrorDetails) -> bool:
    """A key that takes a number or a table is judged as whichever it was given."""
    last = detail["loc"][-1] if detail["loc"] else ""
    return _member(last) and str(last).startswith("dict[") != isinstance(detail["input"], dict)


def _in_union(detail: ErrorDetails) -> ErrorDetails:
    return {**detail, "loc": tuple(step for step in detail["loc"] if not _member(step))}


def kind_of(value: object) -> str:
    """What a TOML value is, in words."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, int) and abs(value) > 10**18:
        return "a huge number"
    if isinstance(value, int | float):
        return f"{value:,}" if math.isfinite(value) else str(value)
    return "a list" if isinstance(value, list) else "a table" if isinstance(value, dict) else "a date or time"


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _follow(loc: KeyPath, model: type[BaseModel], data: Any) -> tuple[KeyPath, type[BaseModel]]:
    """The path in the file that pydantic's location means, and the model of the table that holds its end."""
    path: list[str | int] = []
    choices, holder = [model], model
    for step in loc:
        tagged = [m for m in choices if "do" in m.model_fields and step in get_args(m.model_fields["do"].annotation)]
        if tagged and len(choices) > 1:
            choices = tagged
            continue
        if step == "[key]":
            break
        if isinstance(data, list) and isinstance(step, str):
            step = data.index(step) if step in data else 0  # A list of names, read as a table.
        elif isinstance(step, str) and choices:
            holder = choices[0]
            field = holder.model_fields.get(step)
            choices = list(_models_in(field.annotation)) if field else []
        path.append(step)
        inside = isinstance(data, list) and isinstance(step, int) and step < len(data)
        data = data[step] if inside else data.get(step) if isinstance(data, dict) else None
    return tuple(path), holder


def _worded(detail: ErrorDetails, model: type[BaseModel], data: Mapping[str, Any]) -> Iterator[Fault]:
    at, holder = _follow(detail["loc"], model, data)
    kind, value, context = detail["type"], detail["input"], detail.get("ctx", {})
    key = next((step for step in reversed(at) if isinstance(step, str)), "")
    name = f"an item of {quoted(key)}" if at and isinstance(at[-1], int) else quoted(key)
    field = holder.model_fields.get(key)
    help_text = f"{key}: {field.description}" if field and field.description else ""
    if isinstance(cause := context.get("error"), Faulty):
        on_key = detail["loc"][-1:] == ("[key]",)
        yield from (replace(fault, at=(*at, *fault.at), on_key=on_key) for fault in cause.faults)
    elif kind == "extra_forbidden":
        hint = suggest(key, holder.model_fields)
        yield Fault(f"there is no key {quoted(key)} here", hint, at, on_key=True)
    elif kind == "missing" and isinstance(at[-1], int):
        yield Fault(f"this list in {quoted(key)} is too short", help_text, at[:-1])
    elif kind == "missing":
        yield Fault(f"the key {name} is missing", f"add {help_text or key}", at)
    elif kind in _EXPECTED:
        hint = "take the quotes away" if _is_quoted_value(value, kind) else help_text
        yield Fault(f"{name} must be {_EXPECTED[kind]}, not {kind_of(value)}", hint, at)
    elif kind in _BOUNDS:
        words, bound = _BOUNDS[kind]
        limit = context[bound]
        limit = int(limit) if limit == int(limit) else limit
        yield Fault(f"{name} must be {words} {limit:,}, not {kind_of(value)}", help_text, at)
    elif kind == "multiple_of":
        yield Fault(f"{name} must be a multiple of {context['multiple_of']}, not {value}", help_text, at)
    elif kind == "finite_number":
        yield Fault(f"{name} must be a finite number, not {value}", help_text, at)
    elif kind == "too_short":
        least = context["min_length"]
        message = f"{name} is empty, and needs at least one" if least == 1 else f"{name} needs at least {least} items"
        yield Fault(message, help_text, at)
    elif kind in ("too_long", "string_too_long"):
        limit = counted(context["max_length"], "item" if kind == "too_long" else "character")
        yield Fault(f"{name} is longer than the limit of {limit}", help_text, at)
    elif kind == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        yield Fault(f"{name} cannot be {kind_of(value)}", suggest(str(value), choices), at)
    elif kind == "union_tag_invalid":
        choices = context["expected_tags"].replace("'", "").split(", ")
        message = f"there is no effect {quoted(context['tag'])} for {quoted(key)}"
        yield Fault(message, suggest(context["tag"], choices), (*at, "do"))
    elif kind == "union_tag_not_found":
        yield Fault("this effect does not say what it does", 'give it a key do = "…"', at)
    elif kind == "string_pattern_mismatch":
        yield Fault(f"{name} cannot be {kind_of(value)}", "use letters, digits and hyphens", at)
    else:
        yield Fault(f"{name} is not valid: {detail['msg']}", help_text, at)


def _is_quoted_value(value: object, kind: str) -> bool:
    if not isinstance(value, str):
        return False
    if kind == "bool_type":
        return value in ("true", "false")
    return kind in ("int_type", "float_type") and value.lstrip("-").replace(".", "", 1).isdigit()
