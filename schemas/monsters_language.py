"""What Monsters adds to the rule language: its layers, triggers, facts, numbers and effects."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from schemas.base import Number, Whole
from schemas.faults import Fault, Faulty
from schemas.rules.effect_lists import Aspect, Effect, Effects, Under
from schemas.rules.language import DIRECTION, KIND, NUMBER, TRUTH, Fact, Language, Trigger, Tunable, one_of
from schemas.rules.late_effects import SHARED_EFFECTS
from schemas.rules.scope import SpeaksLanguage
from schemas.rules.values import Condition

MONSTER = "monster"
SPECIAL = "special"
CELL = "cell"


class Blast(Effect):
    """Also clears the monsters round the match, or the piece. They count for nothing, and their effects do not act."""

    wording: ClassVar[str] = "blast round {target}, {rows} up and down and {cols} across"
    do: Literal["blast"]
    rows: Whole = Field(1, ge=0, le=64, description="How far up and down.")
    cols: Whole = Field(1, ge=0, le=64, description="How far left and right.")
    needs_piece: ClassVar[bool] = True
    in_first_release: ClassVar[bool] = True


class AddTime(Effect):
    """Adds time to the clocks, or takes it away. With a target, it changes the lives of just those monsters."""

    wording: ClassVar[str] = "add {seconds} s to the clock[ of {target}]"
    do: Literal["time"]
    seconds: Number = Field(ge=-1000, le=1000, description="How much, in seconds.")
    writes: ClassVar[frozenset[Aspect]] = frozenset({"numbers"})
    in_first_release: ClassVar[bool] = True


LANGUAGE = Language(
    title="Monsters",
    layers={MONSTER: ("kind",), SPECIAL: ("special",), CELL: ("cell",)},
    main_layers=(MONSTER,),
    directions=("north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"),
    move=Trigger(
        piece="the first monster that was moved",
        involved="all the monsters that were moved",
        facts={
            "direction": Fact(DIRECTION, "The way that the first monster went."),
            "waves": Fact(NUMBER, "How many waves of matches the move made. It is 0 for a false move."),
            "cleared": Fact(NUMBER, "How many monsters it cleared."),
        },
    ),
    effects=(*SHARED_EFFECTS, Blast, AddTime),
    has_clock=True,
    has_points=True,
    level_facts={
        "matches": Fact(NUMBER, "How many matches have been made in all."),
        "allowance": Fact(NUMBER, "How many false moves are left."),
        "time_left": Fact(NUMBER, "The seconds left on the gauge, or to the monster nearest its end. 0 with no timer."),
        "rows": Fact(NUMBER, "The height of the board."),
        "cols": Fact(NUMBER, "The width of the board."),
    },
    piece_facts={
        MONSTER: Fact(KIND, "The kind of monster at its place, or that a special rode on when it was cleared."),
        SPECIAL: Fact(KIND, 'The special at its place, or that rode on a monster when it was cleared; or `"none"`.'),
        "can_match": Fact(TRUTH, "Whether the monster at its place can be in a match."),
        "can_move": Fact(TRUTH, "Whether the player can move the monster at its place."),
        "life": Fact(NUMBER, "The seconds left to the monster at its place. It is 0 where monsters have no lives."),
        "matched": Fact(NUMBER, "How many matches have been made of its kind of monster."),
    },
    numbers={
        "points": Tunable(0, 100_000, "The score for each monster, times the number of its wave."),
        "bonus": Tunable(0, 1000, "The seconds that each match adds."),
        "clock_speed": Tunable(0, 10, "How fast the gauge and the lives run down. It is 1, and 0 stops them."),
        "full_gauge": Tunable(0.05, 100_000, "The most seconds that the gauge holds."),
        "shortest_life": Tunable(0.05, 100_000, "The shortest life of a new monster, in seconds."),
        "longest_life": Tunable(0.05, 100_000, "The longest life of a new monster, in seconds."),
        "long_run": Tunable(3, 64, "A run of this many earns a false move."),
        "long_cascade": Tunable(1, 64, "A cascade of this many waves earns a false move."),
        "calm_after": Tunable(0, 50, "After this many waves, random monsters avoid matches."),
    },
)

_WAVE = Fact(NUMBER, "The number of the move's latest wave, from 1. It is 0 before any.")
_LIE = Fact(DIRECTION, "`east` for a run across, `south` for one down, and otherwise `none`.")
_TRAVEL = {
    "direction": Fact(DIRECTION, "The way that the monster went, or `none`."),
    "cause": Fact(one_of("move", "fall", "rule"), "Whether the player, a refill or an effect moved it."),
}

MATCHED = Trigger(
    piece="the monster that was moved into the match, or else its middle one. It has just been cleared",
    involved="the monsters of the match",
    facts={
        "length": Fact(NUMBER, "The length of its longest run. It is 2 for a square alone."),
        "size": Fact(NUMBER, "How many monsters are in it."),
        "shape": Fact(one_of("line", "l", "t", "cross", "square"), "How its runs meet, or else if it holds a square."),
        "direction": _LIE,
        "wave": _WAVE,
    },
)
CLEARED = Trigger(
    piece="what was cleared",
    involved="its run, or all that the `remove` took",
    facts={
        "cause": Fact(one_of("match", "remove"), "What cleared it."),
        "length": Fact(NUMBER, "The length of its run. It is 1 for a `remove`."),
        "direction": _LIE,
        "wave": _WAVE,
    },
    classic=True,
)
HIT = Trigger(
    piece="what was hit",
    other="the monster that was cleared beside it or on it",
    facts={
        "cause": Fact(one_of("match", "remove"), "What made the clear."),
        "direct": Fact(TRUTH, "Whether the clear was at its own place: on a cell, or on a sturdy monster."),
        "direction": Fact(DIRECTION, "From the cleared monster to it, or `none` for a direct hit."),
        "wave": _WAVE,
    },
)
SWAPPED = Trigger(
    piece="the monster that the player moved",
    other="the monster whose place it took",
    facts={"direction": Fact(DIRECTION, "The way that it went.")},
)
CLICKED = Trigger(piece="the monster that was clicked")
CROSSED = Trigger(piece="the monster, or in a cell's rule the cell", other="the other of the two", facts=_TRAVEL)
AT_BOTTOM = Trigger(piece="the monster", facts=_TRAVEL)
APPEARED = Trigger(
    piece="the new piece",
    facts={"cause": Fact(one_of("drop", "deal", "spawn"), "Whether it dropped in, was dealt, or came of an effect.")},
)


def _not_a_list(value: object) -> object:
    if isinstance(value, list):
        raise Faulty(Fault("this cannot be a list", "give just one, with no [ ] round it"))
    return value


JUST_ONE = BeforeValidator(_not_a_list)


class Triggers(SpeaksLanguage):
    """All that happens in Monsters. A special hears what happens to the monster that it rides on."""

    language: ClassVar[Language] = LANGUAGE

    on_match: Annotated[Effects, Under(MATCHED)] = Field(
        (), description="What happens at each match, once it is cleared. Runs that meet are one match here."
    )
    on_clear: Annotated[Effects, Under(CLEARED)] = Field(
        (), description="What happens for each piece that a match or a `remove` takes."
    )
    on_hit: Annotated[Effects, Under(HIT)] = Field(
        (), description="What happens when a clear is beside a monster, on a cell, or on a sturdy monster."
    )
    on_swap: Annotated[Effects, Under(SWAPPED)] = Field(
        (), description="What happens, before any match, for each monster that a move puts in another's place."
    )
    stands_if: Annotated[Condition | None, Under(SWAPPED), JUST_ONE] = Field(
        None, description="A move stands with no match if this holds, just before it, of a monster that it moves."
    )
    clicks_if: Annotated[Condition | None, Under(CLICKED), JUST_ONE] = Field(
        None, description="While this holds of a monster, a click on it is a move: `click R,C`."
    )
    on_click: Annotated[Effects, Under(CLICKED)] = Field((), description="What such a click does.")
    on_enter: Annotated[Effects, Under(CROSSED)] = Field((), description="What happens when a monster comes to a cell.")
    on_leave: Annotated[Effects, Under(CROSSED)] = Field((), description="What happens when a monster moves off one.")
    on_bottom: Annotated[Effects, Under(AT_BOTTOM)] = Field(
        (), description="What happens when a monster comes to the last cell that it could fall to."
    )
    on_appear: Annotated[Effects, Under(APPEARED)] = Field(
        (), description="What happens when a piece drops in, is dealt or is spawned."
    )
