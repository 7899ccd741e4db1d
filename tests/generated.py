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


def kind_of(shape):
    names = " or ".join(shape.options)
    if shape.kind == "number":
        span = f", {shape.low:,} to {shape.high:,}" if shape.low is not None and shape.high is not None else ""
        return ("whole number" if shape.whole else "number") + span
    if shape.kind == "tuple":
        return f"[{'; '.join(dict.fromkeys(map(kind_of, shape.items)))}] × {len(shape.items)}"
    if shape.kind == "list":
        return f"list of {kind_of(shape.items[0])}"
    return {
        "flag": "true or false",
        "choice": ", ".join(f"`{word}`" for word in shape.options),
        "tint": "hex colour",
        "file": f"{names} file",
        "ref": f"{names} name",
        "words": f"{names} names",
        "weights": "table"
        if not names
        else f"number, or table by {names}"
        if shape.lone
        else f"{names} names, or table of weights",
        "effect": "effects: " + ", ".join(f"`{name}`" for name in shape.keys),
    }.get(shape.kind, shape.kind)


def rows(shape, defaults, effects, prefix="", skip=("title", "about", "do")):
    for name, key in shape.keys.items():
        if prefix or name not in skip:
            inner, default = key.items[0] if key.kind == "list" else key, defaults.get(name, key.default)
            shown = "optional" if key.optional else ""
            if default not in (None, "", []) and inner.kind != "table":
                shown = f"`{value_text(default, False)}`"
            elif default is not None:
                shown = "" if default else "none"
            yield f"| `{prefix}{name}` | {kind_of(key)} | {shown} | {key.help.replace('|', '&#124;')} |"
            if inner.kind == "table":
                yield from rows(inner, default if isinstance(default, dict) else {}, effects, f"{prefix}{name}.")
            effects.update(inner.keys if inner.kind == "effect" else {})


def section(title, shape, defaults, effects, **more):
    lines = list(rows(shape, defaults, effects, **more))
    head = ["| key | value | default | meaning |", "|---|---|---|---|"] if lines else []
    return "\n".join([f"### {title}", "", shape.help, "", *head, *lines]).rstrip() + "\n"


def reference():
    parts = [
        INTRO,
        "## Packs\n",
        section("`[pack]`", shape_of(Manifest), {}, {}, skip=()),
        section("`[[patch]]`", shape_of(Patch), {}, {}),
    ]
    parts += ["## In every game\n", section("`[GAME.level.NAME]`", shape_of(BaseLevel), {}, {})]
    parts += [section(f"`[GAME.{kind}.NAME]`", shape_of(model), {}, {}) for kind, model in COMMON_TYPES.items()]
    for game, entry in GAMES.items():
        parts.append(f"## {entry.title}\n")
        effects, tables = {}, SHIPPED.packs[game].tables
        for kind, model in entry.types.items():
            if kind not in COMMON_TYPES:
                defaults = getattr(tables.get(Name(game, DEFAULTS, kind)), "data", {})
                skip = (*shape_of(BaseLevel).keys,) if kind == "level" else ("title", "about")
                parts.append(section(f"`[{game}.{kind}.NAME]`", shape_of(model), defaults, effects, skip=skip))
                if kind != "level":
                    parts.append(
                        "Built in: " + ", ".join(f"`{name.name}`" for name in tables if name.type == kind) + ".\n"
                    )
        parts += [section(f'Effect `do = "{name}"`', effect, {}, {}) for name, effect in effects.items()]
    return "\n".join(parts)


def files():
    schemas = {"tumblebox": GAMES, **{game: [game] for game in GAMES}}
    made = {
        ROOT / "schemas" / "json" / f"{name}.json": json.dumps(
            file_schema({game: GAMES[game].types for game in games}), indent=1
        )
        + "\n"
        for name, games in schemas.items()
    }
    return {**made, ROOT / "docs" / "reference.md": reference()}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
