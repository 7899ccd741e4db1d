"""Brood's part of the rule language: its layers, facts, numbers, triggers and barriers."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from schemas.brood_effects import Become, BreakEggs, ChangeEggs, Lay, Leave, Lose, PushEggs, TakeEggs, Turn, Warm
from schemas.grids import LARGEST_BOARD
from schemas.rules.effect_lists import Effects, Under
from schemas.rules.language import DIRECTION, NUMBER, TRUTH, Fact, Language, Trigger, Tunable, one_of
from schemas.rules.late_effects import SHARED_EFFECTS
from schemas.rules.scope import SpeaksLanguage, current_scope, within
from schemas.rules.values import Condition

_ON_THE_BOARD = (PushEggs, Leave)
_CAUSES = ("flight", "push", "step", "jump", "appear", "clear")
_WAY = {
    "direction": Fact(DIRECTION, 'The way that it goes, or `"none"` if that is no straight line.'),
    "length": Fact(NUMBER, "How many cells it goes, a diagonal step counting as one."),
}
_JOURNEY = {
    **_WAY,
    "cause": Fact(
        one_of(*_CAUSES),
        "The player's `flight` or leap, a landing bird's `push`, a `step` or a `jump` by a rule, or that it has just "
        "come into play (`appear`) or gone out of it (`clear`).",
    ),
}

LANGUAGE = Language(
    title="Brood",
    layers={"bird": ("bird",), "egg": ("egg",), "thing": ("thing",), "cell": ("cell",)},
    main_layers=("bird", "egg", "thing"),
    directions=("north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"),
    move=Trigger(
        piece="the bird that flew, unless the player waited",
        facts={**_WAY, "waited": Fact(TRUTH, "Whether the player passed the turn.")},
        effects=_ON_THE_BOARD,
    ),
    effects=(*SHARED_EFFECTS, BreakEggs, ChangeEggs, Lay, Turn, Become, Lose, Warm),
    has_chance=False,
    level_facts={
        "hatched": Fact(NUMBER, "How many eggs have hatched."),
        "hatch": Fact(NUMBER, "How many must hatch, for `done`."),
    },
    piece_facts={
        "facing": Fact(DIRECTION, "The way that a bird, a thing or a cell faces."),
        "cell_facing": Fact(DIRECTION, "The way that the cell at its place faces."),
        "turns": Fact(NUMBER, "The brooding that an egg still needs. For anything else, the first egg at its place."),
        "eggs": Fact(NUMBER, "How many eggs lie at its place."),
        "gap": Fact(TRUTH, "Whether its place is a gap."),
    },
    numbers={
        "hatch": Tunable(1, 10_000, "How many eggs must hatch."),
        "reach": Tunable(0, LARGEST_BOARD, "The most cells that each bird flies."),
        "strength": Tunable(0, LARGEST_BOARD, "How many things in a line each bird can push."),
        "warmth": Tunable(0, 99, "How many turns one brooding takes off an egg's count. It is 1."),
    },
)

TAKING_OFF = Trigger(piece="the bird", facts=_WAY, effects=(TakeEggs, PushEggs), classic=True)
LANDING = Trigger(piece="the bird", facts=_WAY, effects=_ON_THE_BOARD, classic=True)
BROODING = Trigger(
    piece="the egg or, in a bird's own list, the bird",
    other="the brooder or, in a bird's own list, the egg",
    effects=(Leave,),
    classic=True,
)
_GROUND = "the piece itself or, in a mechanic or a level, the cell"
_BEFALLING = Trigger(piece="the piece", effects=_ON_THE_BOARD)
_ARRIVING = Trigger(piece="the piece that has moved", facts=_JOURNEY, effects=_ON_THE_BOARD)
_HIT = Trigger(piece="the piece that is hit", other="what hit it", facts=_JOURNEY, effects=_ON_THE_BOARD)
_VISITED = Trigger(piece=_GROUND, other="the bird or the thing that moves", facts=_JOURNEY, effects=_ON_THE_BOARD)
_FLOWN_OVER = Trigger(piece=_GROUND, other="the bird", facts=_JOURNEY, effects=_ON_THE_BOARD)
_BARRING = Trigger(piece=_GROUND, other="the piece that would move", facts=_JOURNEY)


class _Asked(Under):
    """Marks a condition, which knows what a trigger would."""

    def _read(self, value: object, validate: Callable[[object], object]) -> object:
        with within(self.scope_within(current_scope())):
            return validate(value)


Barrier = Annotated[Condition | None, _Asked(_BARRING)]


class PieceTriggers(SpeaksLanguage):
    """What can happen to a piece of any layer."""

    language = LANGUAGE

    on_appear: Annotated[Effects, Under(_BEFALLING)] = Field(
        (), description="What happens when it is hatched, laid or spawned."
    )
    on_clear: Annotated[Effects, Under(_BEFALLING)] = Field(
        (), description="What happens when it has been removed or broken, or has left the board or fallen."
    )
    on_pass: Annotated[Effects, Under(_FLOWN_OVER)] = Field((), description="What happens when a bird flies over it.")


class MoverTriggers(PieceTriggers):
    """What can happen to a bird, an egg or a thing."""

    on_arrive: Annotated[Effects, Under(_ARRIVING)] = Field(
        (), description="What happens when it has moved to a cell, by any means, and that cell has let it stay."
    )
    on_hit: Annotated[Effects, Under(_HIT)] = Field(
        (), description="What happens when a landing bird pushes it, or it stops a piece that a rule is moving."
    )
    on_fall: Annotated[Effects, Under(_BEFALLING)] = Field(
        (), description="What happens when it has fallen into a gap, before its `on_clear`."
    )


class GroundTriggers(PieceTriggers):
    """What can happen to a cell, and to an egg or a thing that lies on one."""

    on_enter: Annotated[Effects, Under(_VISITED)] = Field(
        (), description="What happens when a bird or a thing has come onto its cell."
    )
    on_leave: Annotated[Effects, Under(_VISITED)] = Field(
        (), description="What happens when a bird or a thing has gone off its cell."
    )


class Barriers(SpeaksLanguage):
    """What a cell or a thing forbids. In a mechanic or a level, each is asked of every cell."""

    bars_entry: Barrier = Field(None, description="While this holds, nothing may land on its cell or come there.")
    bars_exit: Barrier = Field(None, description="While this holds, nothing may fly from its cell or be moved off it.")
    bars_flight: Barrier = Field(None, description="While this holds, no bird may fly over it. A leap still may.")


class Triggers(Barriers, GroundTriggers, MoverTriggers):
    """All that a mechanic or a level can act on."""

    on_land: Annotated[Effects, Under(LANDING)] = Field((), description="What happens as any bird lands.")
    on_brood: Annotated[Effects, Under(BROODING)] = Field((), description="What happens at each brooding.")
    on_hatch: Annotated[Effects, Under(BROODING)] = Field((), description="What happens at each hatching.")
