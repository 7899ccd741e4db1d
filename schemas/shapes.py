"""The models as TOML is written for them. The editor's forms, the JSON Schemas and the reference come from this."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from schemas.base import File, Ref, Words
from schemas.cosmetics import Cosmetic
from schemas.rules.effect_lists import ANY_EFFECT, Under
from schemas.rules.language import NO_PIECE, NUMBER, Language, Trigger
from schemas.rules.scope import SpeaksLanguage
from schemas.rules.selector import Selector
from schemas.rules.values import Formula, KindNames

Kind = Literal[
    "flag", "number", "text", "choice", "tint", "file", "ref", "words", "drawing", "tile",
    "tuple", "list", "table", "weights", "effect", "expression", "kinds", "phrases",
]  # fmt: skip

_UNIT = re.compile(r"\bin ((?:units|cells|floors|seconds|hertz|degrees|moves|points)(?: a second)?(?: each second)?)")


@dataclass(frozen=True)
class Shape:
    """What one value may be. A table may hold itself, so follow `keys` and `items` only as far as a value goes."""

    kind: Kind
    help: str = ""
    default: Any = None
    optional: bool = False
    low: float | None = None
    high: float | None = None
    whole: bool = False
    options: tuple[str, ...] = ()
    """A choice's words, a reference's types, or a file's media."""
    items: tuple["Shape", ...] = ()
    """A tuple's parts, or the one shape of a list's items or a table's weights."""
    keys: dict[str, "Shape"] = field(default_factory=dict)
    """A table's keys, or the tables that an effect may be."""
    lone: bool = False
    """A table of weights that may also be one number, from `low` to `high`."""
    excludes_low: bool = False
    excludes_high: bool = False
    step: float | None = None
    """What a number must be a multiple of."""
    shortest: int | None = None
    longest: int | None = None
    """The most items of a list or a table of weights, or characters of a text."""
    model: type[BaseModel] | None = None
    """The model of a table."""
    cosmetic: bool = False
    """It is only words, art, sound or listing."""
    caption: bool = False
    """It is text that players read, and so may be translated."""
    language: Language | None = None
    """The rule language that it is part of."""
    under: Under | None = None
    """For a list of effects or of timers: the trigger that it stands under."""
    formula: Formula | None = None
    """For an expression: what it gives, and about which piece."""
    may_be_text: bool = False
    """A table that may be just a name, or a list that may be just one word."""

    @property
    def unit(self) -> str:
        """What it is measured in, if its help says or it is a share."""
        if match := _UNIT.search(self.help):
            return match[1]
        is_share = self.kind == "number" and not self.whole and self.low == 0 and self.high == 1
        return "0 to 1" if is_share else ""

    def within(self) -> Iterator["Shape"]:
        """Every shape inside this one, however deep. The keys of each table are given once."""
        opened: set[type[BaseModel]] = set()
        waiting = [*self.keys.values(), *self.items]
        for shape in waiting:
            yield shape
            if shape.model not in opened:
                waiting += [*shape.keys.values(), *shape.items]
            if shape.model is not None:
                opened.add(shape.model)

    @property
    def nests_itself(self) -> bool:
        """Whether it is a table that can hold another of its own model."""
        return self.model is not None and any(inner.model is self.model for inner in self.within())


_NAMED_SHAPES = {
    "tint": Shape("tint"),
    "caption": Shape("text", caption=True),
    "phrases": Shape("phrases"),
    "drawing": Shape("drawing"),
    "tile": Shape("tile", options=("terrain", "resource")),
}
"""What a plain string among a field's annotations stands for."""

_tables: dict[tuple[type[BaseModel], Language | None], Shape] = {}


def shape_of(model: type[BaseModel], language: Language | None = None) -> Shape:
    """A model's table. One that games share, such as an effect, is given the language of the game that is meant."""
    language = model.language if issubclass(model, SpeaksLanguage) else language
    if (model, language) not in _tables:
        if not model.__pydantic_fields_complete__:
            model.model_rebuild()  # It names a type that was defined after it.
        # It is kept before its keys are filled in, so that a key which leads back to it finds it.
        help_text = " ".join((model.__doc__ or "").split())
        table = Shape("table", help=help_text, model=model, language=language, may_be_text=model is Selector)
        _tables[model, language] = table
        for name, info in model.model_fields.items():
            if "needs a clock" not in info.metadata or (language and language.has_clock):
                table.keys[info.alias or name] = _key_shape(info, language)
    return _tables[model, language]


def _key_shape(info: FieldInfo, language: Language | None) -> Shape:
    shape = _shape(info.annotation, info.metadata, language)
    default = None if info.is_required() else to_jsonable_python(info.get_default(call_default_factory=True))
    under = next((mark for mark in info.metadata if isinstance(mark, Under)), None)
    if under and language and shape.items and shape.items[0].kind == "effect":
        shape = replace(shape, items=(_effects(language, language.meaning_of(under.trigger)),))
    return replace(shape, help=info.description or "", default=default, cosmetic=Cosmetic in info.metadata, under=under)


def _shape(annotation: Any, marks: list[Any], language: Language | None) -> Shape:
    origin = get_origin(annotation)
    parts = get_args(annotation)
    if origin is Annotated:
        inner, *own_marks = parts
        return _shape(inner, [*_unpacked(own_marks), *marks], language)
    if language and (shape := _shape_in_language(marks, language)):
        return shape
    if origin in (Union, UnionType):
        members = [_shape(part, marks, language) for part in parts if part is not NoneType]
        return replace(_union(members), optional=NoneType in parts)
    shape = _marked_shape(marks) or _unmarked_shape(annotation, marks, language)
    return replace(
        _with_lengths(shape, marks), may_be_text=shape.may_be_text or "one or more" in marks or "or a name" in marks
    )


def _shape_in_language(marks: list[Any], language: Language) -> Shape | None:
    for mark in marks:
        if mark is ANY_EFFECT:
            return _effects(language, NO_PIECE)
        if isinstance(mark, Formula):
            low, high = (mark.low, mark.high) if mark.gives == NUMBER else (None, None)
            return Shape("expression", low=low, high=high, language=language, formula=mark)
        if isinstance(mark, KindNames):
            return Shape("kinds", options=language.piece_types, language=language, may_be_text=True)
        if mark == "tunable":
            return Shape("choice", options=tuple(language.numbers))
    return None


def _effects(language: Language, trigger: Trigger) -> Shape:
    tables = {name: shape_of(model, language) for name, model in language.effects_under(trigger).items()}
    return Shape("effect", keys=tables, language=language)


def _unpacked(marks: list[Any]) -> Iterator[Any]:
    for mark in marks:
        yield from mark.metadata if isinstance(mark, FieldInfo) else [mark]


def _marked_shape(marks: list[Any]) -> Shape | None:
    for mark in marks:
        if isinstance(mark, str) and mark in _NAMED_SHAPES:
            return _NAMED_SHAPES[mark]
        if isinstance(mark, Words):
            return Shape("words", options=mark.types, longest=mark.most)
        if isinstance(mark, Ref):
            return Shape("ref", options=mark.types)
        if isinstance(mark, File):
            return Shape("file", options=(mark.media,))
    return None


def _unmarked_shape(annotation: Any, marks: list[Any], language: Language | None) -> Shape:
    origin = get_origin(annotation)
    parts = get_args(annotation)
    if origin is Literal:
        return Shape("choice", options=parts)
    if origin is dict:
        name, weight = (_shape(part, [], language) for part in parts)
        return Shape("weights", options=name.options, items=(weight,))
    if origin is list or (origin is tuple and parts[-1] is ...):
        return Shape("list", items=(_shape(parts[0], [], language),))
    if origin is tuple:
        return Shape("tuple", items=tuple(_shape(part, [], language) for part in parts))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return shape_of(annotation, language)
    if annotation in (int, float):
        return _number(marks, whole=annotation is int)
    return Shape("flag" if annotation is bool else "text")


def _limits(marks: list[Any], name: str) -> list[Any]:
    """The values of one of pydantic's constraints, such as `ge`."""
    return [getattr(mark, name) for mark in marks if hasattr(mark, name)]


def _number(marks: list[Any], *, whole: bool) -> Shape:
    above = _limits(marks, "gt")
    below = _limits(marks, "lt")
    if whole:
        above = [bound + 1 for bound in above]
        below = [bound - 1 for bound in below]
    low = max(_limits(marks, "ge") + above, default=None)
    high = min(_limits(marks, "le") + below, default=None)
    return Shape(
        "number",
        low=low,
        high=high,
        whole=whole,
        excludes_low=not whole and low in above,
        excludes_high=not whole and high in below,
        step=max(_limits(marks, "multiple_of"), default=None),
    )


def _with_lengths(shape: Shape, marks: list[Any]) -> Shape:
    shortest = max(_limits(marks, "min_length"), default=shape.shortest)
    longest = min(_limits(marks, "max_length"), default=shape.longest)
    return replace(shape, shortest=shortest, longest=longest)


def _union(members: list[Shape]) -> Shape:
    if len(members) == 1:
        return members[0]
    effects = [_effects_in(member) for member in members]
    if all(effects):
        return Shape("effect", keys={do: table for tables in effects for do, table in tables.items()})
    number = members[0]
    return replace(members[-1], lone=True, low=number.low, high=number.high, whole=number.whole)


def _effects_in(shape: Shape) -> dict[str, Shape]:
    """The effects that a member of a union stands for, by their `do`."""
    if shape.kind == "effect":
        return shape.keys
    # The model is asked, because the keys of a table that holds itself may not be filled in yet.
    if shape.model is None or "do" not in shape.model.model_fields:
        return {}
    return dict.fromkeys(get_args(shape.model.model_fields["do"].annotation), shape)
