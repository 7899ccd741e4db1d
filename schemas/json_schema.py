"""JSON Schemas for text editors. Any key may be inherited, so none of a definition's own is required."""

from collections.abc import Mapping
from typing import Any

from schemas.base import Definition
from schemas.gameless import GAMELESS_TYPES
from schemas.pack import Manifest, Patch
from schemas.rules.language import NO_PIECE
from schemas.shapes import Shape, shape_of

Json = dict[str, Any]

_TEXT: Json = {"type": "string"}
_TEXTS: Json = {"type": "array", "items": _TEXT}
_PLURAL_FORMS: Json = {"type": "object", "additionalProperties": _TEXT}
_EXTENDS: Json = {**_TEXT, "description": "Another of its type, whose keys it starts from."}
_FIXED_SCHEMAS: dict[str, Json] = {
    "flag": {"type": "boolean"},
    "tint": {**_TEXT, "pattern": "^#?([0-9a-fA-F]{3}){1,2}$"},
    "drawing": {"anyOf": [_TEXT, _TEXTS]},
    "kinds": {"anyOf": [_TEXT, _TEXTS]},
    "phrases": {"type": "object", "additionalProperties": {"anyOf": [_TEXT, _PLURAL_FORMS]}},
}


def file_schema(games: Mapping[str, Mapping[str, type[Definition]]]) -> Json:
    """What a TOML file that uses these games may hold."""
    writer = _Writer()
    tables = {"pack": writer.value(shape_of(Manifest)), "patch": {"type": "array", "items": writer.patch()}}
    for kind, model in GAMELESS_TYPES.items():
        tables[kind] = {"type": "object", "additionalProperties": writer.definition(model)}
    for game, types in games.items():
        tables[game] = writer.game(game, types)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A file of a Tumblebox pack",
        **_closed_table(tables),
        "definitions": writer.definitions,
    }


class _Writer:
    """Turns shapes into schemas, and gathers the definitions that they refer to."""

    def __init__(self) -> None:
        self.definitions: Json = {}

    def patch(self) -> Json:
        """A `[[patch]]`, whose tables take the keys of whatever it aims at."""
        shape = shape_of(Patch)
        schema = self.value(shape)
        for verb, key in shape.keys.items():
            if key.kind == "weights":
                schema["properties"][verb] = _described({"type": "object", "additionalProperties": True}, key)
        return schema

    def game(self, game: str, types: Mapping[str, type[Definition]]) -> Json:
        """All that stands under a game's name."""
        references = {}
        for kind, model in types.items():
            self.definitions[f"{game}.{kind}"] = self.definition(model)
            references[kind] = _reference(f"{game}.{kind}")
        named = {kind: {"type": "object", "additionalProperties": ref} for kind, ref in references.items()}
        return _closed_table({**named, "defaults": _closed_table(references)})

    def definition(self, model: type[Definition]) -> Json:
        """The table of one type of definition."""
        table = _described(self._table(shape_of(model)), shape_of(model))
        table["properties"]["extends"] = _EXTENDS
        return table

    def value(self, shape: Shape) -> Json:
        """One value, with its help."""
        return _described(self._undescribed(shape), shape)

    def _undescribed(self, shape: Shape) -> Json:
        items = [self.value(item) for item in shape.items]
        match shape.kind:
            case "table":
                table = self._shared_table(shape) if shape.nests_itself else self._table(shape)
                return {"anyOf": [table, _TEXT]} if shape.may_be_text else table
            case "effect":
                return self._any_effect(shape)
            case "tuple":
                return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
            case "list":
                array = {"type": "array", "items": items[0], **_lengths(shape, "Items")}
                return {"anyOf": [array, items[0]]} if shape.may_be_text else array
            case "weights":
                table = {"type": "object", "additionalProperties": items[0], **_lengths(shape, "Properties")}
                return {"anyOf": [table, *([_number(shape)] if shape.lone else [_names(shape), _TEXT])]}
            case _:
                return _simple_value(shape)

    def _table(self, shape: Shape) -> Json:
        table = _closed_table({name: self.value(key) for name, key in shape.keys.items()})
        return {**table, "required": ["do"]} if "do" in shape.keys else table

    def _any_effect(self, shape: Shape) -> Json:
        """A game's many triggers take the same effects, so the choice is written once."""
        if shape.language is None:
            return {"anyOf": [self.value(effect) for effect in shape.keys.values()]}
        usual = shape.language.effects_under(NO_PIECE)
        name = ".".join([_prefix(shape), "effect", *(do for do in shape.keys if do not in usual)])
        if name not in self.definitions:
            self.definitions[name] = {}
            choices = [_described(self._shared_table(effect), effect) for effect in shape.keys.values()]
            self.definitions[name] = {"anyOf": choices}
        return _reference(name)

    def _shared_table(self, shape: Shape) -> Json:
        """A table that holds itself is written once, and referred to."""
        assert shape.model is not None
        name = f"{_prefix(shape)}.{shape.model.__name__}"
        if name not in self.definitions:
            self.definitions[name] = {}  # Claimed first, for its own keys to refer to.
            self.definitions[name] = self._table(shape)
        return _reference(name)


def _prefix(shape: Shape) -> str:
    """What sets a shared definition apart from those of other games."""
    if shape.language:
        return shape.language.title.split()[0].lower()
    return shape.model.__module__ if shape.model else ""


def _simple_value(shape: Shape) -> Json:
    match shape.kind:
        case "expression" if shape.low is not None:
            return {"anyOf": [_number(shape), _TEXT]}
        case "expression":
            return {"type": ["string", "boolean"]}
        case "number":
            return _number(shape)
        case "choice":
            return {**_TEXT, "enum": list(shape.options)}
        case "words":
            return {"anyOf": [_TEXT, _names(shape)]}
        case "text":
            return {**_TEXT, **_lengths(shape, "Length")}
        case _:
            return _FIXED_SCHEMAS.get(shape.kind, _TEXT)


def _number(shape: Shape) -> Json:
    bounds = {
        "exclusiveMinimum" if shape.excludes_low else "minimum": shape.low,
        "exclusiveMaximum" if shape.excludes_high else "maximum": shape.high,
        "multipleOf": shape.step,
    }
    return {"type": "integer" if shape.whole else "number", **_without_none(bounds)}


def _names(shape: Shape) -> Json:
    return {**_TEXTS, **_lengths(shape, "Items")}


def _lengths(shape: Shape, counted: str) -> Json:
    return _without_none({f"min{counted}": shape.shortest, f"max{counted}": shape.longest})


def _without_none(schema: Json) -> Json:
    return {keyword: value for keyword, value in schema.items() if value is not None}


def _described(schema: Json, shape: Shape) -> Json:
    return {**schema, "description": shape.help} if shape.help else schema


def _closed_table(keys: Json) -> Json:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}
