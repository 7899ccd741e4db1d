"""The models as TOML is written for them. The editor's forms, the JSON Schemas and the reference come from this."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from schemas.base import File, Ref, Words

Kind = Literal[
    "flag", "number", "text", "choice", "tint", "file", "ref", "words", "drawing", "tile",
    "tuple", "list", "table", "weights", "effect",
]  # fmt: skip

_UNIT = re.compile(r"\bin ((?:units|cells|floors|seconds|hertz|degrees|moves|points)(?: a second)?(?: each second)?)")


@dataclass(frozen=True)
class Shape:
    """What one value may be."""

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
    """A table of weights that may also be one number."""

    @property
    def unit(self) -> str:
        """What it is measured in, if its help says or it is a share."""
        share = (self.kind, self.low, self.high, self.whole) == ("number", 0, 1, False)
        return match[1] if (match := _UNIT.search(self.help)) else "0 to 1" * share


@cache
def shape_of(model: type[BaseModel]) -> Shape:
    """A model's table."""
    keys = {}
    for name, info in model.model_fields.items():
        shape = _shape(info.annotation, info.metadata)
        default = None if info.is_required() else to_jsonable_python(info.default)
        keys[name] = replace(shape, help=info.description or "", default=default, optional=shape.optional)
    return Shape("table", " ".join((model.__doc__ or "").split()), keys=keys)


def _shape(annotation: Any, marks: list[Any]) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        more = [mark for part in parts[1:] for mark in (part.metadata if isinstance(part, FieldInfo) else [part])]
        return _shape(parts[0], [*more, *marks])
    if origin in (Union, UnionType):
        return _union([_shape(part, marks) for part in parts if part is not NoneType], NoneType in parts)
    for mark in marks:
        if isinstance(mark, str):
            return {
                "tint": Shape("tint"),
                "drawing": Shape("drawing"),
                "tile": Shape("tile", options=("terrain", "resource")),
            }[mark]
        if isinstance(mark, Ref):
            return Shape("words" if isinstance(mark, Words) else "ref", options=mark.types)
        if isinstance(mark, File):
            return Shape("file", options=(mark.media,))
    if origin is Literal:
        return Shape("choice", options=parts)
    if origin is dict:
        return Shape("weights", options=_shape(parts[0], []).options, items=(_shape(parts[1], []),))
    if origin in (tuple, list):
        many = origin is list or parts[-1] is ...
        return Shape(
            "list" if many else "tuple", items=tuple(_shape(part, []) for part in parts[: 1 if many else None])
        )
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return shape_of(annotation)
    if annotation in (int, float):
        low, high = (
            [getattr(m, n) for m in marks for n in names if hasattr(m, n)] for names in (("ge", "gt"), ("le", "lt"))
        )
        return Shape("number", low=max(low, default=None), high=min(high, default=None), whole=annotation is int)
    return Shape("flag" if annotation is bool else "text")


def _union(shapes: list[Shape], optional: bool) -> Shape:
    if all("do" in shape.keys for shape in shapes):
        return Shape("effect", keys={shape.keys["do"].options[0]: shape for shape in shapes})
    return replace(shapes[-1], optional=optional, lone=len(shapes) > 1)
