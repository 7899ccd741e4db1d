"""What one game adds to the rule language: its layers of pieces, its facts, its numbers and its own effects."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Literal, NamedTuple, get_args

from schemas.base import Model

NONE = "none"
"""The kind where there is no piece, and the direction of what has none."""


class ValueType(NamedTuple):
    """What a value in an expression is."""

    name: Literal["number", "truth", "kind", "direction", "word"]
    words: tuple[str, ...] = ()
    """The words that a word may be."""


NUMBER = ValueType("number")
TRUTH = ValueType("truth")
KIND = ValueType("kind")
DIRECTION = ValueType("direction")


def one_of(*words: str) -> ValueType:
    """The type of a fact that is one of a few words."""
    return ValueType("word", words)


class Fact(NamedTuple):
    """Something that an expression can read by name."""

    type: ValueType
    help: str


class Tunable(NamedTuple):
    """A number of a game's rules that the effect `change` can alter, within these bounds."""

    low: float
    high: float
    help: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Trigger:
    """Annotates a list of effects with what they can know. The field's name is the trigger's."""

    piece: str = ""
    """What the effects act on unless they have a target, in words. With nothing, there is no such piece."""
    other: str = ""
    """The other piece concerned, in words, if there is one."""
    involved: str = ""
    """What the area `involved` holds, in words, if anything."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    effects: tuple[type[Model], ...] = ()
    """The game's effects that can stand only here."""
    classic: bool = False
    """The first release had it, so the game's bot and solver know it without the rule language."""


ITSELF = "the piece itself"
NO_PIECE = Trigger()
OWN_PIECE = Trigger(piece=ITSELF)
EACH_MOVE = Trigger()
"""Stands for a game's own `Language.move`, in a level or a mechanic."""
EACH_MOVE_OF_A_PIECE = Trigger(piece=ITSELF)
"""The same in a kind of piece, for which what was moved is the other piece."""

EVERYWHERE = {
    "moves": Fact(NUMBER, "How many moves have been made, this one included."),
    "score": Fact(NUMBER, "The score so far."),
    "seconds": Fact(NUMBER, "How long the game has run. It is 0 where there is no clock."),
    "done": Fact(TRUTH, "Whether the game's own goal is met."),
}


LateEffects = Callable[[], tuple[type[Model], ...]]
"""Imports some effects, and gives them."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Language:
    """One game's part of the rule language."""

    title: str
    layers: Mapping[str, tuple[str, ...]]
    """The things that can lie at one place, each with the types of definition that give its kinds."""
    main_layers: tuple[str, ...]
    """Those that a selector takes unless it names a kind."""
    directions: tuple[str, ...]
    move: Trigger
    """What `on_move` knows."""
    effects: tuple[type[Model] | LateEffects, ...]
    """Every effect that can stand under any trigger: the shared ones, and its own. A later one replaces a namesake."""
    has_clock: bool = False
    has_chance: bool = True
    has_points: bool = False
    level_facts: Mapping[str, Fact] = field(default_factory=dict)
    """What any expression can read."""
    piece_facts: Mapping[str, Fact] = field(default_factory=dict)
    """What can be read of a piece or of its place."""
    numbers: Mapping[str, Tunable] = field(default_factory=dict)

    @cached_property
    def piece_types(self) -> tuple[str, ...]:
        """The types of definition of all its layers."""
        return tuple(kind for types in self.layers.values() for kind in types)

    @cached_property
    def all_level_facts(self) -> dict[str, Fact]:
        """Its own, and those of every game."""
        return {**EVERYWHERE, **self.level_facts}

    @cached_property
    def all_piece_facts(self) -> dict[str, Fact]:
        """Its own, and those of every game."""
        return {
            "kind": Fact(KIND, "The piece's kind."),
            "layer": Fact(one_of(*self.layers, NONE), "What sort of thing the piece is."),
            "row": Fact(NUMBER, "The row of its place, from 0."),
            "col": Fact(NUMBER, "The column of its place, from 0."),
            "distance": Fact(NUMBER, "How many steps it is from the piece that selected it."),
            **{layer: Fact(KIND, f'The kind of {layer} at its place, or `"{NONE}"`.') for layer in self.layers},
            **self.piece_facts,
        }

    def meaning_of(self, trigger: Trigger) -> Trigger:
        """A trigger, with one that stands for the game's move filled in."""
        if trigger is EACH_MOVE:
            return self.move
        if trigger is EACH_MOVE_OF_A_PIECE:
            return replace(self.move, piece=ITSELF, other=self.move.piece)
        return trigger

    def effects_from_last(self, trigger: Trigger) -> Iterator[type[Model]]:
        """A trigger's effects and then its own, each before any that it replaces. None is imported until its turn."""
        for listed in reversed((*self.effects, *trigger.effects)):
            yield from (listed,) if isinstance(listed, type) else reversed(listed())

    def effects_under(self, trigger: Trigger) -> dict[str, type[Model]]:
        """The effects that may be written under a trigger, by their `do`."""
        named = {name_of(model): model for model in reversed(list(self.effects_from_last(trigger)))}
        return {name: model for name, model in named.items() if not self.objection_to(model)}

    def objection_to(self, model: type[Model]) -> str:
        """Why this game cannot have an effect, or nothing."""
        if getattr(model, "needs_points", False) and not self.has_points:
            return f"{self.title} has no points"
        if getattr(model, "needs_chance", False) and not self.has_chance:
            return f"{self.title} has no chance, so that its solver can be exact"
        return ""


@cache
def name_of(model: type[Model]) -> str:
    """An effect's `do`."""
    name: str = get_args(model.model_fields["do"].annotation)[0]
    return name
