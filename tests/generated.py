"""The files that are made from the models: `python run.py docs` writes them, and a test keeps them current."""

import json

from engine.packs.pack import DEFAULTS, Name
from engine.packs.toml_writing import value_text
from engine.registry import GAMES
from schemas.common import COMMON_TYPES, BaseLevel
from schemas.json_schema import file_schema
from schemas.pack import Manifest, Patch
from schemas.shapes import shape_of
from tests.content import SHIPPED
from tests.desk import ROOT

INTRO = """# Reference

Every type, key, trigger and effect. This page is made from the models by `python run.py docs`.

Every definition also takes `extends`, `title` and `about`. A key with no default is required, unless it is marked
optional. Keys that begin with `on_` are triggers: lists of effects, each a table with a `do`.
"""
TABLE_HEAD = ["| key | value | default | meaning |", "|---|---|---|---|"]
KEYS_OF_ALL = ("title", "about", "do")
"""The introduction covers these."""


def span(low, high):
    """Bounds that are themselves allowed."""
    if low is not None and high is not None:
        return [f"{low:,} to {high:,}"]
    if low is not None:
        return [f"at least {low:,}"]
    return [] if high is None else [f"at most {high:,}"]


def number_words(shape):
    bounds = span(None if shape.excludes_low else shape.low, None if shape.excludes_high else shape.high)
    if shape.excludes_low:
        bounds.insert(0, f"more than {shape.low:,}")
    if shape.excludes_high:
        bounds.append(f"less than {shape.high:,}")
    if shape.step:
        bounds.append(f"in steps of {shape.step:,}")
    return ", ".join(["whole number" if shape.whole else "number", *bounds])


def weights_words(shape):
    names = " or ".join(shape.options)
    if not names:
        return "table"
    weight = number_words(shape.items[0])
    if shape.lone:
        return f"{number_words(shape)}; or table by {names} ({weight})"
    return f"{names} names, or table of weights ({weight})"


def kind_words(shape):
    names = " or ".join(shape.options)
    match shape.kind:
        case "number":
            return number_words(shape)
        case "weights":
            return weights_words(shape)
        case "tuple":
            parts = dict.fromkeys(value_words(item) for item in shape.items)
            return f"[{'; '.join(parts)}] × {len(shape.items)}"
        case "list":
            return f"list of {value_words(shape.items[0])}"
    return {
        "flag": "true or false",
        "choice": ", ".join(f"`{word}`" for word in shape.options),
        "tint": "hex colour",
        "file": f"{names} file",
        "ref": f"{names} name",
        "words": f"{names} names",
        "effect": "effects: " + ", ".join(f"`{name}`" for name in shape.keys),
    }.get(shape.kind, shape.kind)


def value_words(shape):
    """What a value may be, with every bound that `check` holds it to."""
    unit = "character" if shape.kind == "text" else "item"
    plural = "" if (shape.longest or shape.shortest) == 1 else "s"
    lengths = [f"({bounds} {unit}{plural})" for bounds in span(shape.shortest, shape.longest)]
    return " ".join([kind_words(shape), *lengths])


def innermost(shape):
    return shape.items[0] if shape.kind == "list" else shape


def default_words(key, default):
    if default is None:
        return "optional" if key.optional else ""
    if default not in ("", []) and innermost(key).kind != "table":
        return f"`{value_text(default, alone=False)}`"
    return "" if default else "none"


def rows(table, defaults, skip=(), prefix="", enclosing=None):
    """A row for each key, and for those of the tables in it. `enclosing` names the tables that are being listed."""
    enclosing = {**(enclosing or {}), table.model: f"`{prefix.rstrip('.')}`" if prefix else "this one"}
    for name, key in table.keys.items():
        if name in skip:
            continue
        inner = innermost(key)
        default = defaults.get(name, key.default)
        words = value_words(key)
        if inner.model in enclosing:
            words += f", with the keys of {enclosing[inner.model]}"
        meaning = key.help.replace("|", "&#124;")
        yield f"| `{prefix}{name}` | {words} | {default_words(key, default)} | {meaning} |"
        if inner.kind == "table" and inner.model not in enclosing:
            inner_defaults = default if isinstance(default, dict) else {}
            yield from rows(inner, inner_defaults, prefix=f"{prefix}{name}.", enclosing=enclosing)


def section(title, table, defaults=None, skip=KEYS_OF_ALL):
    lines = list(rows(table, defaults or {}, skip))
    head = TABLE_HEAD if lines else []
    return "\n".join([f"### {title}", "", table.help, "", *head, *lines]).rstrip() + "\n"


def effect_sections(models):
    """One for each effect that these types take, even if only inside another effect."""
    effects = {}
    for model in models:
        for shape in shape_of(model).within():
            if shape.kind == "effect":
                effects.update(shape.keys)
    return [section(f'Effect `do = "{name}"`', effect) for name, effect in effects.items()]


def game_sections(game, types):
    tables = SHIPPED.packs[game].tables
    own_types = {kind: model for kind, model in types.items() if kind not in COMMON_TYPES}
    for kind, model in own_types.items():
        title = f"`[{game}.{kind}.NAME]`"
        defaults_table = tables.get(Name(game, DEFAULTS, kind))
        defaults = defaults_table.data if defaults_table else {}
        if kind == "level":
            yield section(title, shape_of(model), defaults, skip=shape_of(BaseLevel).keys)
        else:
            yield section(title, shape_of(model), defaults)
            yield "Built in: " + ", ".join(f"`{name.name}`" for name in tables if name.type == kind) + ".\n"
    yield from effect_sections(own_types.values())


def reference():
    parts = [
        INTRO,
        "## Packs\n",
        section("`[pack]`", shape_of(Manifest), skip=()),
        section("`[[patch]]`", shape_of(Patch)),
        "## In every game\n",
        section("`[GAME.level.NAME]`", shape_of(BaseLevel)),
    ]
    parts += [section(f"`[GAME.{kind}.NAME]`", shape_of(model)) for kind, model in COMMON_TYPES.items()]
    for game, entry in GAMES.items():
        parts.append(f"## {entry.title}\n")
        parts += game_sections(game, entry.types)
    return "\n".join(parts)


def schema_text(games):
    schema = file_schema({game: GAMES[game].types for game in games})
    return json.dumps(schema, indent=1) + "\n"


def files():
    folder = ROOT / "schemas" / "json"
    return {
        folder / "tumblebox.json": schema_text(GAMES),
        **{folder / f"{game}.json": schema_text([game]) for game in GAMES},
        ROOT / "docs" / "reference.md": reference(),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
