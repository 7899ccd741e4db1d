"""Gathering all of a level's rules into its Rulebook."""

from collections.abc import Mapping
from functools import cache, partial

from engine.core.game import TICKS
from engine.core.level import Level
from engine.rules.compiler import Compiler, Maker, Makers
from engine.rules.outline import Types, outline_of, rule_holders
from engine.rules.rulebook import CompiledTimer, KindKey
from engine.rules.tracing import current_listener, trigger_words
from engine.rules.world import Book, Frame, Step
from schemas.rules.definitions import GeneralRules, PieceRules, triggers_of
from schemas.rules.effect_lists import Effect
from schemas.rules.language import name_of


def compile_level(
    level: Level, *, types: Types, own_effects: Makers, in_its_own_way: Mapping[str, Maker] | None = None
) -> Book:
    """Everything is compiled here, once, so that play only calls functions.

    `in_its_own_way` replaces the makers of shared effects, by their `do`, so that a game need not import those.
    """
    holders = rule_holders(level, types)
    book = outline_of(level, holders)
    maker_for = partial(_maker_for, own_effects, in_its_own_way or {})
    listener = current_listener()
    for definition, source, kind in holders:
        _add_rules(Compiler(book, maker_for, source, listener), definition, kind)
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


def _add_rules(compiler: Compiler, definition: PieceRules | GeneralRules, kind: KindKey | None) -> None:
    book = compiler.book
    for name in triggers_of(type(definition)):
        if effects := getattr(definition, name):
            rule = _rule(compiler.inside(name), name, effects)
            if kind is None:
                book.general.setdefault(name, []).append(rule)
            else:
                book.of_kinds.setdefault(name, {})[kind] = rule
    for index, timer in enumerate(definition.timers):
        book.timers.append(
            CompiledTimer(
                first=_ticks(timer.after or timer.every or 0),
                every=_ticks(timer.every) if timer.every else None,
                kind=kind,
                run=_rule(compiler.inside("timers", index, "effects"), "timer", timer.effects),
            )
        )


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
