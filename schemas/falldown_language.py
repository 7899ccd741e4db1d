"""Falldown's part of the rule language: its layers, facts, numbers, triggers and own effects."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from schemas.base import Flag
from schemas.faults import Fault, Faulty, quoted
from schemas.rules.effect_lists import Effect, Effects, Under, Writes
from schemas.rules.expression_tree import Expression
from schemas.rules.language import DIRECTION, NUMBER, TRUTH, Fact, Language, Trigger, Tunable, one_of
from schemas.rules.late_effects import SHARED_EFFECTS
from schemas.rules.scope import SpeaksLanguage, current_scope
from schemas.rules.selector import Selector
from schemas.rules.values import Formula, Heading, require_direction

TILE = "tile"
THING = "thing"
BALL = "ball"
THE_HOLE = "hole"
"""The layers. The last two have one piece each, whose kind is the layer's name."""

FASTEST_BALL = 60
LONGEST_JUMP = 3
LONGEST_LIFT = 100


class Impulse(Effect):
    """Knocks the ball sideways, or up into the air, where it passes over tiles and over things that are not solid."""

    wording: ClassVar[str] = "knock the ball[ at speed {speed}][ {direction}][ towards {toward}][ away from {away}]"
    do: Literal["impulse"]
    speed: Annotated[Expression | float, Formula(NUMBER, low=-FASTEST_BALL, high=FASTEST_BALL)] = Field(
        0, description="What it adds, in cells a second. For a moment the ball may pass its top speed."
    )
    direction: Heading | None = Field(None, description="Which way. By default, the trigger's.")
    toward: Selector | None = Field(None, description="Straight at the nearest of these.")
    away: Selector | None = Field(None, description="Straight away from the nearest of these.")
    jump: Annotated[Expression | float, Formula(NUMBER, low=0, high=LONGEST_JUMP)] = Field(
        0, description="How long it stays in the air, in seconds."
    )
    stop: Flag = Field(default=False, description="The ball first loses the speed that it had.")

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        ways = [key for key in ("direction", "toward", "away") if getattr(self, key) is not None]
        if len(ways) > 1:
            message = f"this has both {quoted(ways[0])} and {quoted(ways[1])}"
            raise Faulty(Fault(message, "keep one of them", at=(ways[1],), on_key=True))
        if not (self.speed or self.jump or self.stop):
            raise Faulty(Fault("this impulse does nothing", "add speed, jump or stop"))
        if self.speed and not ways:
            require_direction(current_scope(), "this impulse goes nowhere")
        return self


class Lift(Effect):
    """Raises the panel."""

    wording: ClassVar[str] = "raise the panel by {floors} floors"
    do: Literal["lift"]
    floors: Annotated[Expression | float, Formula(NUMBER, low=-LONGEST_LIFT, high=LONGEST_LIFT)] = Field(
        1, description="How far, in floors. Below 0, it lowers it."
    )
    writes: ClassVar[Writes] = frozenset({"numbers"})


_CROSSING = {
    "direction": Fact(DIRECTION, "Which way it was going."),
    "cause": Fact(one_of("roll", "air", "rule"), "Whether it rolled, jumped or landed, or was moved by a rule."),
}
_ENTERED = Trigger(piece="the tile or thing", other="the ball, or the thing that came", facts=_CROSSING)
_LEFT = Trigger(piece="the tile or thing", other="the ball, or the thing that went", facts=_CROSSING)
_KNOCK = {
    "direction": Fact(DIRECTION, "Which way whatever moved was going."),
    "speed": Fact(NUMBER, "How hard the knock was, in cells a second."),
}
_HIT = Trigger(
    piece="the thing",
    other="the ball",
    facts={**_KNOCK, "cause": Fact(one_of("ball", "thing"), "Which of the two ran into the other.")},
)
_APPEARED = Trigger(
    piece="the tile or thing",
    facts={"cause": Fact(one_of("floor", "rule"), "Whether it came with its floor, or was spawned.")},
)
_OF_THE_BALL = Trigger(piece="the ball")

LANGUAGE = Language(
    title="Falldown",
    layers={TILE: ("tile",), THING: ("thing",), BALL: (), THE_HOLE: ()},
    main_layers=(THING, TILE),
    directions=("north", "east", "south", "west"),
    move=Trigger(piece="the ball", facts={"direction": Fact(DIRECTION, "Which way it rolled.")}),
    effects=(*SHARED_EFFECTS, Impulse, Lift),
    has_clock=True,
    level_facts={
        "depth": Fact(NUMBER, "How many floors the ball has dropped."),
        "gap": Fact(NUMBER, "How far above the ball the panel is, in floors."),
        "size": Fact(NUMBER, "The ball's size. Its usual size is 1."),
        "airborne": Fact(TRUTH, "Whether the ball is in the air."),
        "ball_row": Fact(NUMBER, "The row of the ball's cell, from 0."),
        "ball_col": Fact(NUMBER, "The column of the ball's cell, from 0."),
        "top_speed": Fact(NUMBER, "The ball's greatest speed, with any `change` to it."),
        "ball_speed": Fact(NUMBER, "How fast the ball is rolling, in cells a second."),
    },
    piece_facts={
        "solid": Fact(TRUTH, "Whether its cell is a wall to the ball."),
        "ball_distance": Fact(NUMBER, "How far the ball itself is from the middle of its cell, in cells."),
        "exits": Fact(NUMBER, "How many sides of its cell have no wall. A dead end has 1."),
    },
    numbers={
        "size": Tunable(0.1, 10, "The ball's size, which is usually 1. It never outgrows its corridors."),
        "acceleration": Tunable(-1000, 1000, "What a key adds. Below 0, the keys work backwards."),
        "top_speed": Tunable(0, FASTEST_BALL, "The ball's greatest speed, in cells a second."),
        "friction": Tunable(0, 1000, "What the ball loses with no key."),
        "steering": Tunable(0, 30, "How firmly a key draws the ball to the middle of an opening."),
        "rebound": Tunable(0, 1, "The share of its speed that the ball keeps off a wall."),
        "bounce": Tunable(0, 0.9, "The share of its speed that the ball keeps off the floor."),
        "gravity": Tunable(0.5, 200, "The pull on the ball, in floors a second each second."),
        "panel_speed": Tunable(-100, 100, "How fast the panel comes down, in floors a second."),
        "panel_acceleration": Tunable(0, 100, "The panel's gain in speed."),
    },
)


class Triggers(SpeaksLanguage):
    """What can happen to a tile or a thing. A mechanic or a level hears it of every one."""

    language = LANGUAGE

    on_enter: Annotated[Effects, Under(_ENTERED)] = Field(
        (), description="When the ball comes into its cell, on the ground; and when a thing comes onto a tile."
    )
    on_leave: Annotated[Effects, Under(_LEFT)] = Field(
        (), description="When the ball rolls or jumps out of its cell; and when a thing goes off a tile."
    )
    on_clear: Annotated[Effects, Under(Trigger(piece="the tile or thing"))] = Field(
        (), description="When it is removed, or used up by its `lift`."
    )
    on_appear: Annotated[Effects, Under(_APPEARED)] = Field(
        (), description="When its floor begins, or when it is spawned."
    )


class ThingTriggers(Triggers):
    """What can also happen to a thing."""

    on_hit: Annotated[Effects, Under(_HIT)] = Field(
        (),
        description="When a thing and the ball meet: the ball knocks it or rolls into it, or it comes onto the ball.",
    )


class GeneralTriggers(ThingTriggers):
    """What can also happen to the ball, which a mechanic or a level hears."""

    on_floor: Annotated[Effects, Under(_OF_THE_BALL)] = Field(
        (), description="When a floor begins, the first included."
    )
    on_land: Annotated[Effects, Under(_OF_THE_BALL)] = Field(
        (), description="When the ball comes down, from a jump or from the floor above."
    )
    on_knock: Annotated[Effects, Under(Trigger(piece="the ball", facts=_KNOCK))] = Field(
        (), description="When the ball rebounds from a wall of the maze."
    )
    on_bottom: Annotated[Effects, Under(_OF_THE_BALL)] = Field(
        (), description="When the ball sinks into the hole. Rules still see the floor that it is leaving."
    )
