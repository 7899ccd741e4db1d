"""What a level's rules can do, found without compiling their effects, which takes several times as long."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.core.level import Level
from engine.rules.expressions import compile_node
from engine.rules.rulebook import CompiledCriterion, CounterSlot, KindKey, Rulebook, Source
from engine.rules.world import Book, Frame
from schemas.base import Definition
from schemas.rules.definitions import Counter, Criterion, GeneralRules, LevelRules, PieceRules, triggers_of
from schemas.rules.effect_lists import Effect
from schemas.rules.expression_tree import Name, readings_in

Types = Mapping[str, type[Definition]]


class RuleHolder(NamedTuple):
    """A kind of piece, a mechanic, or the level itself."""

    definition: PieceRules | GeneralRules
    source: Source
    kind: KindKey | None = None


def outline_level(level: Level, *, types: Types) -> Book:
    """A Rulebook that is enough to check a level by, but not to play it: it lacks its triggers and timers."""
    return outline_of(level, rule_holders(level, types))


def rule_holders(level: Level, types: Types) -> list[RuleHolder]:
    """All that can have rules in a level, in the order in which they act."""
    spec = level.spec
    assert isinstance(spec, LevelRules)
    holders = list(_kinds(level, spec, types))
    for ref in spec.mechanics:
        mechanic = level.get(types["mechanic"], ref)
        assert isinstance(mechanic, GeneralRules)
        holders.append(RuleHolder(mechanic, Source("mechanic", ref)))
    return [*holders, RuleHolder(spec, Source("level", level.id))]


def outline_of(level: Level, holders: Sequence[RuleHolder]) -> Book:
    """The outline of a level whose holders of rules have been listed."""
    spec = level.spec
    assert isinstance(spec, LevelRules)
    book: Book = Rulebook(language=spec.language)
    book.kinds = {kind: definition for definition, _, kind in holders if kind and isinstance(definition, PieceRules)}
    _add_counters(book, level)
    for definition, _, _ in holders:
        _note_rules(book, definition)
    book.active |= bool(book.counters or book.own_counters or book.goals or book.fails or spec.mechanics)
    return book


def compile_criterion(book: Book, criterion: Criterion) -> CompiledCriterion[Frame]:
    """A goal, a fail, or a condition of a game's own that is shown and measured as they are."""
    from engine.rules.progress import compile_gap, compile_tally  # No released level has goals or fails.

    tree = criterion.condition.tree
    book.judging_reads |= {reading.name if isinstance(reading, Name) else "count" for reading in readings_in(tree)}
    return CompiledCriterion(
        criterion, holds=compile_node(tree, book), gap=compile_gap(tree, book), tally=compile_tally(tree, book)
    )


def _kinds(level: Level, spec: LevelRules, types: Types) -> Iterator[RuleHolder]:
    for layer, type_names in spec.language.layers.items():
        for type_name in type_names:
            for ref, definition in level.every(types[type_name]).items():
                assert isinstance(definition, PieceRules)
                yield RuleHolder(definition, Source(type_name, ref), kind=(layer, ref))


def _add_counters(book: Book, level: Level) -> None:
    for ref, counter in level.every(Counter).items():
        table = book.own_counters if counter.own else book.counters
        table[ref] = CounterSlot(ref, label=level.label(Counter, ref), definition=counter, index=len(table))
    for kind, definition in book.kinds.items():
        if definition.counters:
            book.first_own[kind] = tuple(
                slot.held(slot.definition.start if (first := definition.counters.get(ref)) is None else first)
                for ref, slot in book.own_counters.items()
            )


def _note_rules(book: Book, definition: PieceRules | GeneralRules) -> None:
    is_general = isinstance(definition, GeneralRules)
    for name, trigger in triggers_of(type(definition)).items():
        if effects := getattr(definition, name):
            book.active |= is_general or not trigger.classic
            _note_effects(book, effects)
    for timer in definition.timers:
        book.active = True
        _note_effects(book, timer.effects)
    if isinstance(definition, GeneralRules):
        book.goals += [compile_criterion(book, goal) for goal in definition.goals]
        book.fails += [compile_criterion(book, fail) for fail in definition.fails]


def _note_effects(book: Book, effects: Sequence[Effect]) -> None:
    for effect in effects:
        if not effect.is_classic:
            book.active = True
            book.writes |= effect.writes
        if inner := effect.inner_effects:
            _note_effects(book, inner)
