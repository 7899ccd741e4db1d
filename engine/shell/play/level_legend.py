"""Everything in a level that has something to say of itself, for the card that explains it all."""

from collections.abc import Iterable, Iterator

from engine.core.level import Level
from engine.shell.widgets.legend_card import LegendEntry
from schemas.base import CosmeticDefinition, Definition, Model
from schemas.rules.definitions import BaseMechanic, Counter, PieceRules
from schemas.rules.expression_tree import Expression
from schemas.rules.selector import Selector


def legend_of(level: Level, features: Iterable[LegendEntry] = ()) -> list[LegendEntry]:
    """Its view's `features`, its kinds of piece, its mechanics and its counters. What reads alike is said once."""
    explained = [definition for definition in _met_in(level) if _is_explained(definition)]
    mechanics = [definition for definition in explained if isinstance(definition, BaseMechanic)]
    counters = [definition for definition in explained if isinstance(definition, Counter)]
    kinds = [definition for definition in explained if not isinstance(definition, BaseMechanic | Counter)]
    entries = [*features, *map(_entry_for, [*kinds, *mechanics, *counters])]
    by_words: dict[tuple[str, str], LegendEntry] = {}
    for entry in entries:
        by_words.setdefault((entry.title, entry.about), entry)
    return list(by_words.values())


def _met_in(level: Level) -> list[Definition]:
    """All that a level uses, less the kinds that are only asked about by other kinds, as a rocket asks about a bomb."""
    kinds = [(ref, definition) for (_, ref), definition in level.uses.items() if isinstance(definition, PieceRules)]
    met = [level.spec, *(definition for definition in level.uses.values() if not isinstance(definition, PieceRules))]
    named: set[str] = set()
    for definition in met:
        is_a_kind = isinstance(definition, PieceRules)
        new = set(_names_in(definition, with_questions=not is_a_kind)) - named
        named |= new
        met += [kind for ref, kind in kinds if ref in new]
    return [used for (_, ref), used in level.uses.items() if ref in named or not isinstance(used, PieceRules)]


def _names_in(value: object, *, with_questions: bool) -> Iterator[str]:
    """Whatever may be a kind's `pack:name`. Expressions and selectors are questions: they only look for kinds."""
    parts: Iterable[object] = ()
    match value:
        case str():
            yield from value.split()
        case Expression() | Selector() if not with_questions:
            pass
        case Expression():
            parts = value.links
        case Model():
            parts = vars(value).values()
        case dict():
            parts = value.items()
        case tuple() | list():
            parts = value
    for part in parts:
        yield from _names_in(part, with_questions=with_questions)


def _is_explained(definition: Definition) -> bool:
    is_a_rule = not isinstance(definition, CosmeticDefinition)
    return is_a_rule and bool(definition.title and definition.about)


def _entry_for(definition: Definition) -> LegendEntry:
    art = getattr(definition, "art", "") or getattr(definition, "cover", "")
    return LegendEntry(definition.title, definition.about, art=art or "", tint=getattr(definition, "tint", "") or "")
