"""The files that are made from the models: `python run.py docs` writes them, and a test keeps them current."""

import json

from engine.packs.pack import DEFAULTS, Name
from engine.packs.toml_writing import value_text
from engine.registry import GAMES
from schemas.common import COMMON_TYPES, BaseLevel
from schemas.gameless import GAMELESS_TYPES
from schemas.json_schema import file_schema
from schemas.pack import Manifest, Patch
from schemas.rules.definitions import (
    SIGNALLED,
    BaseMechanic,
    Counter,
    GeneralRules,
    LevelRules,
    PieceRules,
    triggers_of,
)
from schemas.rules.effect_lists import Effect
from schemas.rules.effects import SHARED_EFFECTS
from schemas.rules.language import EVERYWHERE, Language, Trigger, name_of
from schemas.rules.scope import SpeaksLanguage
from schemas.rules.selector import Selector
from schemas.shapes import shape_of
from tests.content import SHIPPED
from tests.cookbook_page import cookbook_page
from tests.desk import ROOT

INTRO = """# Reference

Every type, key, trigger and effect. This page is made from the models by `python run.py docs`.

Every definition also takes `extends`, `title` and `about`. A key with no default is required, unless it is marked
optional. [The rule language](rules.md) explains triggers, effects, selectors and expressions.
"""
TABLE_HEAD = ["| key | value | default | meaning |", "|---|---|---|---|"]
KEYS_OF_ALL = ("title", "about", "do")
"""The introduction covers these."""
KEYS_OF_EFFECTS = ("do", "if", "target")
AMOUNTS = """A condition is an expression that is true or false. An amount is a number, or an expression that gives
one. A kind is `NAME`, or `NAME LAYER` where two layers share the name; in a selector and in `count`, `LAYER` alone
means all of it. Each game's own part lists its layers, facts and triggers.
"""
ANY_GAME = Language(
    title="Any game",
    layers={"LAYER": ("piece",)},
    main_layers=(),
    directions=(),
    move=Trigger(),
    effects=SHARED_EFFECTS,
    has_clock=True,
    has_points=True,
)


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


def expression_words(shape):
    if shape.low is None:
        return {"truth": "condition", "kind": "expression", "direction": "direction"}[shape.formula.gives.name]
    return "amount" if shape.low < 0 else f"amount, {span(shape.low, shape.high)[0]}"


def kind_words(shape):
    names = " or ".join(shape.options)
    match shape.kind:
        case "number":
            return number_words(shape)
        case "weights":
            return weights_words(shape)
        case "expression":
            return expression_words(shape)
        case "table" if shape.model is Selector:
            return "selector"
        case "tuple":
            parts = dict.fromkeys(value_words(item) for item in shape.items)
            return f"[{'; '.join(parts)}] × {len(shape.items)}"
        case "list":
            return f"list of {value_words(shape.items[0])}"
    return {
        "flag": "true or false",
        "choice": ", ".join(f"`{word}`" for word in shape.options) or "one of its game's numbers",
        "tint": "hex colour",
        "file": f"{names} file",
        "ref": f"{names} name",
        "words": f"{names} names",
        "effect": "effects" if shape.language else "effects: " + ", ".join(f"`{name}`" for name in shape.keys),
        "kinds": "a kind, or a list of kinds",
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
    if default not in ("", []) and innermost(key).kind != "table" and default != {}:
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
        if inner.model in enclosing and inner.model is not Selector:
            words += f", with the keys of {enclosing[inner.model]}"
        meaning = key.help.replace("|", "&#124;")
        yield f"| `{prefix}{name}` | {words} | {default_words(key, default)} | {meaning} |"
        if inner.kind == "table" and inner.model not in (*enclosing, Selector):
            inner_defaults = default if isinstance(default, dict) else {}
            yield from rows(inner, inner_defaults, prefix=f"{prefix}{name}.", enclosing=enclosing)


def section(title, table, defaults=None, skip=KEYS_OF_ALL):
    lines = list(rows(table, defaults or {}, skip))
    head = TABLE_HEAD if lines else []
    return "\n".join([f"### {title}", "", table.help, "", *head, *lines]).rstrip() + "\n"


def effect_sections(models, language=None, skip=()):
    """One for each effect that these types take, even if only inside another effect."""
    effects = {}
    for model in models:
        for shape in shape_of(model, language).within():
            if shape.kind == "effect":
                effects.update(shape.keys)
    unlisted = {name: effect for name, effect in effects.items() if not is_listed_with(effect.model, skip)}
    return [section(f'Effect `do = "{name}"`', effect, skip=KEYS_OF_EFFECTS) for name, effect in unlisted.items()]


def is_listed_with(model, shared):
    """A game's own model of a shared effect is listed only if it adds a key."""
    return any(issubclass(model, other) and model.model_fields.keys() == other.model_fields.keys() for other in shared)


def markdown_table(head, lines):
    return "\n".join(
        [f"| {' | '.join(head)} |", "|---" * len(head) + "|", *(f"| {' | '.join(line)} |" for line in lines), ""]
    )


def type_words(fact):
    return ", ".join(f"`{word}`" for word in fact.type.words) or {"truth": "true or false"}.get(
        fact.type.name, fact.type.name
    )


def fact_table(facts):
    return markdown_table(
        ["fact", "value", "meaning"], [[f"`{name}`", type_words(fact), fact.help] for name, fact in facts.items()]
    )


def trigger_entry(name, trigger, help_words, holders, *, has_a_namesake=False):
    """Where a trigger may stand, its pieces, and its facts."""
    pieces = {"Its piece is": trigger.piece, "`other` is": trigger.other, "`involved` holds": trigger.involved}
    heading = f"`{name}`, on {', '.join(holders)}" if has_a_namesake else f"`{name}`"
    lines = [f"#### {heading}\n", " ".join([help_words, f"On: {', '.join(holders)}."])]
    lines[-1] += "".join(f" {label} {words.rstrip('.')}." for label, words in pieces.items() if words)
    if trigger.effects:
        lines[-1] += " It also takes " + ", ".join(f"`{name_of(effect)}`" for effect in trigger.effects) + "."
    return "\n".join([*lines, "", fact_table(trigger.facts)] if trigger.facts else [*lines, ""])


def language_sections(title, language, types):
    layers = [
        [f"`{layer}`", ", ".join(kinds), "yes" if layer in language.main_layers else ""]
        for layer, kinds in language.layers.items()
    ]
    yield f"### Layers and facts of {title}\n"
    yield markdown_table(["layer", "types of definition", "taken by a selector that names no kind"], layers)
    yield "Directions: " + ", ".join(f"`{direction}`" for direction in language.directions) + ".\n"
    if language.level_facts:
        yield "Anywhere:\n\n" + fact_table(language.level_facts)
    if language.piece_facts:
        yield "Of a piece, also with `my_` or `other_` before them:\n\n" + fact_table(language.piece_facts)
    if language.numbers:
        numbers = [[f"`{name}`", span(one.low, one.high)[0], one.help] for name, one in language.numbers.items()]
        yield "What `change` can change:\n\n" + markdown_table(["number", "range", "meaning"], numbers)
    yield f"### Triggers of {title}\n"
    holders = {}
    for kind, model in types.items():
        for name, trigger in triggers_of(model).items() if issubclass(model, SpeaksLanguage) else ():
            is_own = name not in PieceRules.model_fields or (name == "on_move" and not issubclass(model, PieceRules))
            if is_own:
                holders.setdefault((name, trigger, model.model_fields[name].description), []).append(kind)
    names = [name for name, _, _ in holders]
    for (name, trigger, help_words), kinds in holders.items():
        yield trigger_entry(name, trigger, help_words, kinds, has_a_namesake=names.count(name) > 1)


def shared_language_sections():
    def shape(model):
        return shape_of(type(model.__name__, (model,), {"language": ANY_GAME, "__doc__": model.__doc__}))

    yield "## The rule language\n"
    yield AMOUNTS
    yield section("`[GAME.counter.NAME]`", shape_of(Counter))
    yield section("`[GAME.mechanic.NAME]`", shape(BaseMechanic))
    yield section("A level's rules", shape(LevelRules), skip=GeneralRules.model_fields)
    yield section("A piece's rules", shape(PieceRules))
    yield "### Facts in every game\n"
    yield fact_table(EVERYWHERE)
    yield "Of a piece, also with `my_` or `other_` before them:\n\n" + fact_table(ANY_GAME.all_piece_facts)
    yield trigger_entry(
        "on_signal", SIGNALLED, "A `signal` effect has reached a piece.", ["any piece, mechanic, level"]
    )
    yield section("Selectors", shape_of(Selector, ANY_GAME))
    yield section("Every effect", shape_of(Effect, ANY_GAME), skip=("do",))
    for model in SHARED_EFFECTS:
        yield section(f'Effect `do = "{name_of(model)}"`', shape_of(model, ANY_GAME), skip=KEYS_OF_EFFECTS)


def built_in(definitions):
    """Each that says what it is for gets a row."""
    described = [[f"`{name}`", keys["about"]] for name, keys in definitions.items() if keys.get("about")]
    others = [f"`{name}`" for name, keys in definitions.items() if not keys.get("about")]
    if described:
        yield markdown_table(["built in", "about"], described)
    if others:
        yield f"{'Also built in' if described else 'Built in'}: {', '.join(others)}.\n"


def game_sections(game, entry):
    tables = SHIPPED.packs[game].tables
    own_types = {kind: model for kind, model in entry.types.items() if kind not in (*COMMON_TYPES, "counter")}
    for kind, model in own_types.items():
        defaults_table = tables.get(Name(game, DEFAULTS, kind))
        defaults = defaults_table.data if defaults_table else {}
        skip = {*KEYS_OF_ALL, *(name for name in model.model_fields if name.startswith("on_"))}
        for shared in (BaseLevel, LevelRules, BaseMechanic, PieceRules):
            skip |= shared.model_fields.keys() if issubclass(model, shared) else set()
        if model.model_fields.keys() - skip:
            yield section(f"`[{game}.{kind}.NAME]`", shape_of(model), defaults, skip=skip)
        if kind != "level":
            yield from built_in({name.name: table.data for name, table in tables.items() if name.type == kind})
    if issubclass(level := entry.types["level"], SpeaksLanguage):
        yield from language_sections(entry.title, level.language, own_types)
    yield from effect_sections(own_types.values(), skip=SHARED_EFFECTS)


def reference():
    parts = [
        INTRO,
        "## Packs\n",
        section("`[pack]`", shape_of(Manifest), skip=()),
        section("`[[patch]]`", shape_of(Patch)),
        *(section(f"`[{kind}.NAME]`", shape_of(model)) for kind, model in GAMELESS_TYPES.items()),
        "## In every game\n",
        section("`[GAME.level.NAME]`", shape_of(BaseLevel)),
    ]
    parts += [section(f"`[GAME.{kind}.NAME]`", shape_of(model)) for kind, model in COMMON_TYPES.items()]
    parts += shared_language_sections()
    for game, entry in GAMES.items():
        parts.append(f"## {entry.title}\n")
        parts += game_sections(game, entry)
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
        ROOT / "docs" / "cookbook.md": cookbook_page(),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
