"""JSON Schemas for text editors. Any key may be inherited, so none of a definition's own is required."""

from collections.abc import Mapping
from typing import Any

from schemas.base import Definition
from schemas.pack import Manifest, Patch
from schemas.shapes import Shape, shape_of

Json = dict[str, Any]
_TEXT: Json = {"type": "string"}
_TEXTS: Json = {"type": "array", "items": _TEXT}


def file_schema(games: Mapping[str, Mapping[str, type[Definition]]]) -> Json:
    """What a TOML file that uses these games may hold."""
    tables: Json = {"pack": _value(shape_of(Manifest)), "patch": {"type": "array", "items": _value(shape_of(Patch))}}
    for verb in ("set", "append", "remove"):
        tables["patch"]["items"]["properties"][verb] = {"type": "object", "additionalProperties": True}
    definitions = {}
    for game, types in games.items():
        for kind, model in types.items():
            definitions[f"{game}.{kind}"] = table = _value(shape_of(model))
            table["properties"]["extends"] = {**_TEXT, "description": "Another of its type, whose keys it starts from."}
        refs = {kind: {"$ref": f"#/definitions/{game}.{kind}"} for kind in types}
        named = {kind: {"type": "object", "additionalProperties": ref} for kind, ref in refs.items()}
        tables[game] = _table({**named, "defaults": _table(refs)})
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A file of a Tumblebox pack"}
    return {**head, **_table(tables), "definitions": definitions}


def _table(keys: Json) -> Json:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _value(shape: Shape) -> Json:
    items = [_value(item) for item in shape.items]
    bounds = {name: bound for name, bound in (("minimum", shape.low), ("maximum", shape.high)) if bound is not None}
    schemas: dict[str, Json] = {
        "flag": {"type": "boolean"},
        "number": {"type": "integer" if shape.whole else "number", **bounds},
        "choice": {"type": "string", "enum": list(shape.options)},
        "tint": {**_TEXT, "pattern": "^#?([0-9a-fA-F]{3}){1,2}$"},
        "words": {"anyOf": [_TEXT, _TEXTS]},
        "drawing": {"anyOf": [_TEXT, _TEXTS]},
        "tuple": {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)},
    }
    if shape.kind == "list":
        schema: Json = {"type": "array", "items": items[0]}
    elif shape.kind == "weights":
        schema = {"anyOf": [{"type": "object", "additionalProperties": items[0]}, items[0] if shape.lone else _TEXTS]}
    elif shape.kind == "table":
        schema = _table({name: _value(key) for name, key in shape.keys.items()})
    elif shape.kind == "effect":
        schema = {"anyOf": [_value(effect) | {"required": ["do"]} for effect in shape.keys.values()]}
    else:
        schema = schemas.get(shape.kind, _TEXT)
    return {**schema, "description": shape.help} if shape.help else schema
