"""Compiling a list of effects: each effect's `if`, its target, and the limit on what one move sets off."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

from engine.rules.effect_traces import effect_words, target_words, telling_changes
from engine.rules.expressions import Reader, compile_node
from engine.rules.rulebook import Source
from engine.rules.selecting import Select, compile_amount, compile_selector
from engine.rules.tracing import Listener, TraceLine, explainer
from engine.rules.world import Book, Frame, Piece, Step
from schemas.rules.effect_lists import Effect
from schemas.rules.expression_tree import Expression
from schemas.rules.selector import Selector


class Action(NamedTuple):
    """What an effect does, where a plain Step for each piece is not enough."""

    each: Step | None = None
    together: Callable[[Frame, list[Piece]], None] | None = None
    """Acts on all the pieces at once, in place of `each`."""
    otherwise: Step | None = None
    """Runs if the `if` fails, or the target is empty."""
    on_places: bool = False
    """Whether its target means places, whatever they hold."""


Maker = Callable[[Any, "Compiler"], Step | Action]
Makers = Mapping[type[Effect], Maker]
"""For each model of effect, what compiles one. A model that has none is compiled as its parent is."""


class Compiler(NamedTuple):
    """Compiles what is written at one place."""

    book: Book
    maker_for: Callable[[type[Effect]], Maker]
    source: Source
    listener: Listener | None

    def inside(self, *steps: str | int) -> "Compiler":
        """The compiler of a part."""
        return Compiler(self.book, self.maker_for, self.source.inside(*steps), self.listener)

    def amount(self, amount: Expression | float) -> Reader:
        """A function that gives the value of a number or of any expression."""
        return compile_amount(amount, self.book)

    def selector(self, selector: Selector, *, places: bool = False) -> Select:
        """A function that finds what a selector means."""
        return compile_selector(selector, self.book, places=places)

    def effects(self, effects: Sequence[Effect]) -> Step:
        """Effects act in the order written, and each sees what the last did."""
        steps = [self.inside(index)._effect(effect) for index, effect in enumerate(effects)]

        def run(frame: Frame) -> None:
            world = frame.world
            for step in steps:
                world.steps_left -= 1
                if world.steps_left >= 0:
                    step(frame)
                if world.steps_left < 0:
                    world.run_away(str(self.source))
                    return

        return run

    def _effect(self, effect: Effect) -> Step:
        maker = self.maker_for(type(effect))
        made = maker(effect, self)
        action = made if isinstance(made, Action) else Action(each=made)
        act = self._on_target(effect, action) if effect.target else self._on_own_piece(effect, action)
        return self._guarded(effect, act, otherwise=action.otherwise) if effect.condition else act

    def _on_own_piece(self, effect: Effect, action: Action) -> Step:
        together = action.together

        def alone(frame: Frame) -> None:
            if together and frame.piece is not None:
                together(frame, [frame.piece])

        act = action.each or alone
        if self.listener is None:
            return act

        def traced(frame: Frame) -> None:
            self.trace(effect_words(effect))
            with telling_changes(effect, frame, [frame.piece] if frame.piece else [], self.trace):
                act(frame)

        return traced

    def _on_target(self, effect: Effect, action: Action) -> Step:
        assert effect.target is not None
        select = self.selector(effect.target, places=action.on_places)
        each, together, otherwise, _ = action

        def act_on(frame: Frame, pieces: list[Piece]) -> None:
            if not pieces:
                if otherwise:
                    otherwise(frame)
            elif together:
                together(frame, pieces)
            elif each:
                for piece in pieces:
                    frame.world.steps_left -= 1
                    if frame.world.steps_left >= 0:
                        each(frame.about(piece))

        if self.listener is None:
            return lambda frame: act_on(frame, select(frame))

        def traced(frame: Frame) -> None:
            pieces = select(frame)
            self.trace(target_words(effect, frame, pieces))
            with telling_changes(effect, frame, pieces, self.trace) if pieces else nullcontext():
                act_on(frame, pieces)

        return traced

    def _guarded(self, effect: Effect, act: Step, *, otherwise: Step | None) -> Step:
        assert effect.condition is not None
        holds = compile_node(effect.condition.tree, self.book)
        explain = explainer(effect.condition, self.book) if self.listener else None

        def guarded(frame: Frame) -> None:
            if holds(frame):
                act(frame)
                return
            if explain:
                self.trace(f"{effect.do} is skipped, as {explain(frame)}")
            if otherwise:
                otherwise(frame)

        return guarded

    def trace(self, words: str) -> None:
        """Tells the listener, if there is one, of something that happens here."""
        if self.listener:
            self.listener(TraceLine(self.source, words))
