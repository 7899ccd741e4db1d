"""Gathering all of a level's rules into its Rulebook."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from engine.core.game import TICKS
from engine.core.level import Level
from engine.rules.compiler import Compiler, Maker, Makers
from engine.rules.expressions import compile_node
from engine.rules.rulebook import CompiledCriterion, CompiledTimer, CounterSlot, KindKey, Rulebook, Source
from engine.rules.tracing import current_listener, trigger_words
from engine.rules.world import Book, Frame, Step
from schemas.base import Definition
from schemas.rules.definitions import Counter, Criterion, GeneralRules, LevelRules, PieceRules, triggers_of
from schemas.rules.effect_lists import Effect
from schemas.rules.expression_tree import Name, readings_in
from schemas.rules.language import name_of

Types = Mapping[str, type[Definition]]


def compile_level(
    level: Level, *, types: Types, own_effects: Makers, in_its_own_way: Mapping[str, Maker] | None = None
) -> Book:
    """Everything is compiled here, once, so that play only calls functions.

    `in_its_own_way` replaces the makers of shared effects, by their `do`, so that a game need not import those.
    """
    spec = level.spec
    assert isinstance(spec, LevelRules)
    book: Book = Rulebook(language=spec.language)
    pieces = list(_kinds(level, types, book))
    book.kinds = {kind: definition for kind, definition, _ in pieces}
    _add_counters(book, level)
    maker_for = partial(_maker_for, own_effects, in_its_own_way or {})
    listener = current_listener()
    for kind, definition, source in pieces:
        _add_rules(Compiler(book, maker_for, source, listener), definition, kind)
    for ref in spec.mechanics:
        mechanic = level.get(types["mechanic"], ref)
        assert isinstance(mechanic, GeneralRules)
        _add_rules(Compiler(book, maker_for, Source("mechanic", ref), listener), mechanic, kind=None)
    _add_rules(Compiler(book, maker_for, Source("level", level.id), listener), spec, kind=None)
    book.active |= bool(book.counters or book.own_counters or book.goals or book.fails or spec.mechanics)
    return book


def _maker_for(own_effects: Makers, by_name: Mapping[str, Maker], model: type[Effect]) -> Maker:
    if model in own_effects:
        return own_effects[model]
    if maker := by_name.get(name_of(model)):
        return maker
    shared = _shared_makers()
    for ancestor in model.__mro__:
        if maker := own_effects.get(ancestor) or shared.get(ancestor):
            return maker
    raise LookupError(f"nothing compiles {model.__name__}")


@cache
def _shared_makers() -> Makers:
    # They are slow to import, and no released level has one.
    from engine.rules.general_effects import GENERAL_EFFECTS
    from engine.rules.piece_effects import PIECE_EFFECTS

    return {**GENERAL_EFFECTS, **PIECE_EFFECTS}


def _kinds(level: Level, types: Types, book: Book) -> Iterator[tuple[KindKey, PieceRules, Source]]:
    for layer, type_names in book.language.layers.items():
        for type_name in type_names:
            for ref, definition in level.every(types[type_name]).items():
                assert isinstance(definition, PieceRules)
                yield (layer, ref), definition, Source(type_name, ref)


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


def _add_rules(compiler: Compiler, definition: PieceRules | GeneralRules, kind: KindKey | None) -> None:
    book = compiler.book
    for name, trigger in triggers_of(type(definition)).items():
        if effects := getattr(definition, name):
            rule = _rule(compiler.inside(name), name, effects)
            book.active |= kind is None or not trigger.classic
            if kind is None:
                book.general.setdefault(name, []).append(rule)
            else:
                book.of_kinds.setdefault(name, {})[kind] = rule
    for index, timer in enumerate(definition.timers):
        book.active = True
        book.timers.append(
            CompiledTimer(
                first=_ticks(timer.after or timer.every or 0),
                every=_ticks(timer.every) if timer.every else None,
                kind=kind,
                run=_rule(compiler.inside("timers", index, "effects"), "timer", timer.effects),
            )
        )
    if isinstance(definition, GeneralRules):
        book.goals += [compile_criterion(book, goal) for goal in definition.goals]
        book.fails += [compile_criterion(book, fail) for fail in definition.fails]


def _ticks(seconds: float) -> int:
    return max(1, round(seconds * TICKS))


def _rule(compiler: Compiler, name: str, effects: tuple[Effect, ...]) -> Step:
    run = compiler.effects(effects)
    if compiler.listener is None:
        return run

    def traced(frame: Frame) -> None:
        compiler.trace(trigger_words(name, frame))
        run(frame)

    return traced


def compile_criterion(book: Book, criterion: Criterion) -> CompiledCriterion[Frame]:
    """A goal, a fail, or a condition of a game's own that is shown and measured as they are."""
    from engine.rules.progress import compile_gap, compile_tally  # No released level has goals or fails.

    tree = criterion.condition.tree
    book.judging_reads |= {reading.name if isinstance(reading, Name) else "count" for reading in readings_in(tree)}
    return CompiledCriterion(
        criterion, holds=compile_node(tree, book), gap=compile_gap(tree, book), tally=compile_tally(tree, book)
    )
