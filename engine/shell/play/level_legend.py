"""Everything in a level that has something to say of itself, for the card that explains it all."""

from collections.abc import Iterable

from engine.core.level import Level
from engine.shell.widgets.legend_card import LegendEntry
from schemas.base import CosmeticDefinition, Definition
from schemas.rules.definitions import BaseMechanic, Counter


def legend_of(level: Level, features: Iterable[LegendEntry] = ()) -> list[LegendEntry]:
    """Its view's `features`, its kinds of piece, its mechanics and its counters. What reads alike is said once."""
    explained = [definition for definition in level.uses.values() if _is_explained(definition)]
    mechanics = [definition for definition in explained if isinstance(definition, BaseMechanic)]
    counters = [definition for definition in explained if isinstance(definition, Counter)]
    kinds = [definition for definition in explained if not isinstance(definition, BaseMechanic | Counter)]
    entries = [*features, *map(_entry_for, [*kinds, *mechanics, *counters])]
    by_words: dict[tuple[str, str], LegendEntry] = {}
    for entry in entries:
        by_words.setdefault((entry.title, entry.about), entry)
    return list(by_words.values())


def _is_explained(definition: Definition) -> bool:
    is_a_rule = not isinstance(definition, CosmeticDefinition)
    return is_a_rule and bool(definition.title and definition.about)


def _entry_for(definition: Definition) -> LegendEntry:
    art = getattr(definition, "art", "") or getattr(definition, "cover", "")
    return LegendEntry(definition.title, definition.about, art=art or "", tint=getattr(definition, "tint", "") or "")
