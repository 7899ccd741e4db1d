"""Telling rules from what is only words, art, sound or listing. Scores and reloads depend on the rules alone."""

from functools import cache

from pydantic import BaseModel


class _CosmeticMark:
    """The type of `Cosmetic`."""


Cosmetic = _CosmeticMark()
"""Annotates a whole field that changes no move, state or score. A field without it is a rule."""


@cache
def rule_fields(model: type[BaseModel]) -> tuple[str, ...]:
    """The names of a model's fields that are rules."""
    return tuple(name for name, field in model.model_fields.items() if Cosmetic not in field.metadata)


def rules_in(value: object) -> object:
    """A validated value without its cosmetic fields, to compare with another."""
    if isinstance(value, BaseModel):
        return type(value), [rules_in(getattr(value, name)) for name in rule_fields(type(value))]
    if isinstance(value, tuple | list):
        return [rules_in(item) for item in value]
    if isinstance(value, dict):
        # A list, because the order of a table of weights can decide what a random draw gives.
        return [(key, rules_in(item)) for key, item in value.items()]
    return value
