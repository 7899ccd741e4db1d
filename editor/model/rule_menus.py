"""Which keys a form of rules shows, and how its menus offer the rest. It knows no game, and no effect by name."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from editor.model.first_values import is_required
from editor.model.slots import COMMON_KEYS, Slot
from engine.packs.pack import title_from
from schemas.faults import listed
from schemas.rules.definitions import LevelRules, PieceRules
from schemas.rules.effect_lists import Effect
from schemas.rules.effects import SHARED_EFFECTS
from schemas.rules.language import TRUTH, name_of
from schemas.rules.scope import OTHER, RuleModel
from schemas.shapes import Shape

_RULES = "Rules"
_TRIGGERS = "When something happens"
_LOOKS = "Looks and sounds"
_NUMBERS = "Counters and numbers"
_PIECES = "Pieces"
_OWN = "This game's own"
_ENDS = "Winning and losing"
_ORDER = "Groups, time and signals"
_HEADINGS = (_RULES, _TRIGGERS, _NUMBERS, _PIECES, _OWN, _ENDS, _ORDER, _LOOKS)

_EVERYDAY = ("mechanics", "goals", "fails", "on_move", "if", "target", "kind", "where", "within")
_SELDOM = ("on_signal", "offsets")
_ALWAYS_SHOWN = ("area", "effects")
_RULE_KEYS = {*LevelRules.model_fields, *PieceRules.model_fields}
_SHARED = {name_of(model) for model in SHARED_EFFECTS}


class Entry(NamedTuple):
    """One line of a menu."""

    id: str
    help: str
    heading: str

    @property
    def label(self) -> str:
        """What it is called."""
        return title_from(self.id)


def holds_effects(key: Shape) -> bool:
    """Whether it is a list of effects."""
    return key.kind == "list" and key.items[0].kind == "effect"


def holds_rules(key: Shape) -> bool:
    """Whether it is a list of effects, or of such tables as goals and timers."""
    return key.kind == "list" and (holds_effects(key) or Slot(key.items[0]).is_a(RuleModel))


def rule_keys(definition: Slot) -> list[str]:
    """The keys of a definition that are shown only once they are set."""
    shared = _RULE_KEYS if definition.scope else set()
    names = [
        name
        for name, key in definition.shape.keys.items()
        if name in shared or holds_rules(key) or _is_a_condition(key)
    ]
    return [entry.id for entry in key_entries(definition, names)]


def keys_always_shown(table: Slot) -> list[str]:
    """What a table of rules needs, and its one other key if it has only one, such as the amount to add."""
    keys = table.shape.keys
    shown = [name for name, key in keys.items() if is_required(key) or name in _ALWAYS_SHOWN]
    common = COMMON_KEYS if table.is_a(Effect) else set()
    others = [name for name in keys if name not in shown and name not in common]
    return shown + others if len(others) == 1 else shown


def key_entries(table: Slot, names: Collection[str]) -> list[Entry]:
    """A menu of some of a table's keys."""
    keys = table.shape.keys
    everyday_first = sorted(names, key=lambda name: _rank(name, keys[name]))
    return _by_heading(
        Entry(name, help_for(table.key(name)), _key_heading(name, keys[name])) for name in everyday_first
    )


def effect_entries(slot: Slot) -> list[Entry]:
    """A menu of the effects that may stand in a list."""
    return _by_heading(Entry(name, table.help, _effect_heading(name, table)) for name, table in slot.effects.items())


def help_for(key: Slot) -> str:
    """A key's help. A trigger's goes on to say what its effects can know."""
    lines = [key.shape.help]
    if key.shape.under and key.scope:
        trigger = key.scope.trigger
        lines.append(f"\nIts piece is {trigger.piece}." if trigger.piece else "\nIt has no piece of its own.")
        if trigger.other:
            lines.append(f"The other piece is {trigger.other}: read it as {OTHER}kind, and so on.")
        if trigger.involved:
            lines.append(f"The area involved holds {trigger.involved}.")
        if trigger.facts:
            lines.append("\nIts facts:")
        for name, fact in trigger.facts.items():
            words = f" It is {listed(map(repr, fact.type.words))}." if fact.type.words else ""
            lines.append(f"{name}: {fact.help}{words}")
    return "\n".join(lines).replace("`", "")


def _is_a_condition(key: Shape) -> bool:
    return key.formula is not None and key.formula.gives == TRUTH and not is_required(key)


def _rank(name: str, key: Shape) -> int:
    """The triggers that a game's own pieces are built on come before all others."""
    if key.under and key.under.trigger.classic:
        return -1
    if name in _EVERYDAY:
        return _EVERYDAY.index(name)
    return len(_EVERYDAY) + 1 if name in _SELDOM else len(_EVERYDAY)


def _by_heading(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: _HEADINGS.index(entry.heading))


def _key_heading(name: str, key: Shape) -> str:
    if key.cosmetic:
        return _LOOKS
    return _TRIGGERS if name.startswith("on_") else _RULES


def _effect_heading(name: str, table: Shape) -> str:
    """By what it says that it changes."""
    if name not in _SHARED:
        return _OWN
    writes: frozenset[str] = getattr(table.model, "writes", frozenset())
    if "pieces" in writes:
        return _PIECES
    if "verdict" in writes:
        return _ENDS
    if writes & {"counters", "score", "numbers"}:
        return _NUMBERS
    only_shows = all(key.cosmetic for key_name, key in table.keys.items() if key_name not in COMMON_KEYS)
    return _LOOKS if only_shows else _ORDER
