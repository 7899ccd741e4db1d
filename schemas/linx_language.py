"""Linx's part of the rule language: its own effects, its facts, its numbers and its triggers."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from schemas.base import Number, Whole
from schemas.rules.effect_lists import Effect, Effects, Under, Writes
from schemas.rules.expression_tree import Expression
from schemas.rules.language import DIRECTION, KIND, NUMBER, TRUTH, Fact, Language, Trigger, Tunable, one_of
from schemas.rules.late_effects import SHARED_EFFECTS
from schemas.rules.scope import SpeaksLanguage
from schemas.rules.values import Formula, HowMany

MOST_BALLS = 5000
MOST_POINTS = 10_000_000

BALL_LAYER = "ball"
PROP_LAYER = "prop"
SHOT_LAYER = "shot"
HELD_LAYER = "held"
ONWARD = "onward"
"""Towards a path's end or, for a shot, along its flight."""
HOMEWARD = "homeward"


class Blast(Effect):
    """Removes the ball, and more balls on each side of what was removed, within its section."""

    wording: ClassVar[str] = "blast {target} and {reach} more on each side"
    do: Literal["blast"]
    reach: Whole = Field(ge=0, le=MOST_BALLS, description="How many balls on each side.")
    needs_piece: ClassVar[bool] = True
    in_first_release: ClassVar[bool] = True


class ClearColour(Effect):
    """Removes every ball on the field that has the colour of the run or, where there is no run, of the ball."""

    wording: ClassVar[str] = "clear every ball of that colour"
    do: Literal["clear-colour"]
    needs_piece: ClassVar[bool] = True
    in_first_release: ClassVar[bool] = True


class ChangeSpeed(Effect):
    """Changes the speed of the string for a time, replacing any such change that is running."""

    wording: ClassVar[str] = "run the string at {factor} times its speed for {seconds} s"
    do: Literal["speed"]
    factor: Number = Field(ge=-20, le=20, description="Times the level's speed. Below 0, it rolls back.")
    seconds: Number = Field(gt=0, le=600, description="How long it lasts, in seconds.")
    writes: ClassVar[Writes] = frozenset({"numbers"})
    in_first_release: ClassVar[bool] = True


class Blind(Effect):
    """Hides the colour of the loaded ball."""

    wording: ClassVar[str] = "hide the loaded colour for {shots} shots"
    do: Literal["blind"]
    shots: Whole = Field(1, ge=1, le=100, description="For how many shots.")
    in_first_release: ClassVar[bool] = True


class Recolour(Effect):
    """Gives balls of the string, or of its target, a random colour of the level. Specials are spared."""

    wording: ClassVar[str] = "recolour balls at random"
    do: Literal["recolour"]
    every: Whole = Field(ge=1, le=100, description="2 changes the 2nd, 4th, … ball from the lead.")
    in_first_release: ClassVar[bool] = True


class Award(Effect):
    """Adds to the score."""

    wording: ClassVar[str] = "score {points} points"
    do: Literal["score"]
    points: Annotated[Expression | float, Formula(NUMBER, low=-MOST_POINTS, high=MOST_POINTS)] = Field(
        description="How much."
    )
    writes: ClassVar[Writes] = frozenset({"score"})
    in_first_release: ClassVar[bool] = True

    @property
    def is_classic(self) -> bool:
        return super().is_classic and not isinstance(self.points, Expression)


class Feed(Effect):
    """Adds balls of the level's colours to those that are still to enter."""

    wording: ClassVar[str] = "feed {balls} more balls in"
    do: Literal["feed"]
    balls: HowMany = Field(1, description="How many, for each path.")
    path: HowMany | None = Field(None, description="Only this path, counted from 0.")


class Pass(Effect):
    """The shot flies on through what it has struck, and never meets that again."""

    wording: ClassVar[str] = "let the shot fly on"
    do: Literal["pass"]


_ALONG = {"direction": Fact(DIRECTION, "Always `onward`: towards the end or, for a shot, along its flight.")}
_OF_A_SHOT = {
    "through_gap": Fact(TRUTH, "Whether the shot flew through a gap in the string."),
    "bounces": Fact(NUMBER, "How often the shot has bounced."),
}
_OF_A_RUN = {
    **_ALONG,
    "length": Fact(NUMBER, "How many balls counted towards the run. It is 0 if there was no run."),
    "wave": Fact(NUMBER, "1 for a shot's run, 2 for the first step of a chain reaction, and so on. Otherwise 0."),
    "through_gap": _OF_A_SHOT["through_gap"],
    "run_colour": Fact(KIND, 'The colour of the run, or `"none"`.'),
}

LANGUAGE = Language(
    title="Linx",
    # Shots and held balls have the kinds of the string's balls, so a kind's name alone means those in the string.
    layers={BALL_LAYER: ("colour", "special"), PROP_LAYER: ("prop",), SHOT_LAYER: (), HELD_LAYER: ()},
    main_layers=(BALL_LAYER,),
    directions=(ONWARD, HOMEWARD, "north", "east", "south", "west"),
    move=Trigger(
        piece="the ball that was shot, where it ended",
        facts={
            **_ALONG,
            **_OF_A_SHOT,
            "landed": Fact(TRUTH, "Whether it went into the string."),
            "hits": Fact(NUMBER, "How many balls and props it struck."),
            "cleared": Fact(NUMBER, "How many balls it removed, before any chain reaction."),
        },
    ),
    effects=(*SHARED_EFFECTS, Blast, ClearColour, ChangeSpeed, Blind, Recolour, Award, Feed),
    has_clock=True,
    has_points=True,
    level_facts={
        "balls": Fact(NUMBER, "How many balls are on the field."),
        "waiting": Fact(NUMBER, "How many balls are still to enter."),
        "gaps": Fact(NUMBER, "How many gaps the strings have."),
        "lead": Fact(NUMBER, "How much of its path the furthest lead ball has gone, from 0 to 1."),
        "to_go": Fact(NUMBER, "How near a lead ball is to its end, in widths of a ball."),
        "speed": Fact(NUMBER, "How fast the string rolls now, in units a second."),
        "rushing": Fact(TRUTH, "Whether the opening rush goes on."),
        "loaded": Fact(KIND, 'The kind of the loaded ball, or `"none"`.'),
        "next": Fact(KIND, 'The kind of the next ball, or `"none"`.'),
    },
    piece_facts={
        "x": Fact(NUMBER, "How far it is from the left of the field, in units."),
        "y": Fact(NUMBER, "How far it is from the top of the field, in units."),
        "path": Fact(NUMBER, "Which path it is on, from 0."),
        "along": Fact(NUMBER, "How far it is from home, in widths of a ball."),
        "special": Fact(TRUTH, "Whether it is a special ball."),
        "in_tunnel": Fact(TRUTH, "Whether it is in a tunnel, or under a bridge."),
        "on_bridge": Fact(TRUTH, "Whether it is on a bridge."),
    },
    numbers={
        "speed": Tunable(-100_000, 100_000, "How fast the string rolls. Below 0, it rolls back."),
        "shot_speed": Tunable(50, 1_000_000, "How fast shots fly."),
        "pull_speed": Tunable(1, 100_000, "How fast a gap is pulled shut."),
        "rush_speed": Tunable(1, 100_000, "How fast the opening rush goes."),
        "run": Tunable(2, 20, "How many of a colour make a run."),
        "special_run": Tunable(2, 100, "How many of a colour earn a special."),
        "bounces": Tunable(0, 100, "How often a shot may bounce."),
        "shots": Tunable(0, 100_000, "How many shots the level gives in all, if it limits them."),
        "ball_points": Tunable(0, MOST_POINTS, "The score for each ball removed."),
        "chain_points": Tunable(0, MOST_POINTS, "The score for each step of a chain reaction."),
        "gap_points": Tunable(0, MOST_POINTS, "The score for a clearing shot through a gap."),
    },
)

_SHOT = Trigger(piece="the shot", facts={**_ALONG, **_OF_A_SHOT})
_STRIKE = Trigger(piece="the shot", other="the ball or the prop that it struck", facts=_SHOT.facts, effects=(Pass,))
_HIT = Trigger(
    piece="the ball or the prop that was hit",
    other="the shot, or the neighbour that was cleared",
    facts={
        **_OF_A_SHOT,
        "cause": Fact(one_of("shot", "clear"), "Whether a shot struck it, or a ball that touched it was cleared."),
        "direction": Fact(DIRECTION, "The way that the blow pushes: along the path for a ball, a compass for a prop."),
    },
    effects=(Pass,),
)
_MATCH = Trigger(piece="the ball that completed the run", involved="the balls that went", facts=_OF_A_RUN)
_CLEAR = Trigger(
    piece="the piece that was removed",
    involved="all that went with it",
    facts={**_OF_A_RUN, "cause": Fact(one_of("match", "effect"), "Whether it went with a run, or by an effect.")},
    classic=True,
)
_ENTER = Trigger(
    piece="the ball",
    facts={**_ALONG, "run_colour": Fact(KIND, "The colour of the run that made it, or else of the ball ahead.")},
    classic=True,
)
_APPEAR = Trigger(
    piece="the new piece",
    facts={
        **_ALONG,
        "cause": Fact(one_of("dealt", "match", "effect"), "Dealt to the shooter, earned by a run, or spawned."),
    },
)
_JOIN = Trigger(
    piece="the ball behind the join", facts={**_ALONG, "pulled": Fact(TRUTH, "Whether a pull closed the gap.")}
)


class Triggers(SpeaksLanguage):
    """All that happens in Linx. Balls, props, mechanics and levels each have these."""

    language: ClassVar[Language] = LANGUAGE

    on_fire: Annotated[Effects, Under(_SHOT)] = Field((), description="What happens when a ball is fired.")
    on_bounce: Annotated[Effects, Under(_SHOT)] = Field((), description="What happens when a shot bounces.")
    on_strike: Annotated[Effects, Under(_STRIKE)] = Field(
        (), description="What happens when a shot strikes a ball or a prop. If that ball then goes, the shot flies on."
    )
    on_hit: Annotated[Effects, Under(_HIT)] = Field(
        (), description="What happens when a ball or a prop is struck, or a ball's neighbour is cleared."
    )
    on_land: Annotated[Effects, Under(_SHOT)] = Field(
        (), description="What happens when a shot has gone into the string, before any run is looked for."
    )
    on_miss: Annotated[Effects, Under(_SHOT)] = Field((), description="What happens when a shot flies off and is lost.")
    on_match: Annotated[Effects, Under(_MATCH)] = Field((), description="What happens when a run has been removed.")
    on_clear: Annotated[Effects, Under(_CLEAR)] = Field((), description="What happens when it is cleared.")
    on_enter: Annotated[Effects, Under(_ENTER)] = Field(
        (), description="What happens when a run makes it, or it first rolls out of home."
    )
    on_appear: Annotated[Effects, Under(_APPEAR)] = Field(
        (), description="What happens when it is dealt to the shooter, earned by a run, or spawned."
    )
    on_join: Annotated[Effects, Under(_JOIN)] = Field((), description="What happens when two sections meet.")
    on_bottom: Annotated[Effects, Under(Trigger(piece="the lead ball", facts=_ALONG))] = Field(
        (), description="What happens when a ball reaches the end. If it is still there afterwards, the game is lost."
    )
    on_win: Annotated[Effects, Under(Trigger(piece="the shooter's place"))] = Field(
        (), description="What happens once the game is won, such as a bonus. It cannot undo the win."
    )
    on_swap: Annotated[Effects, Under(Trigger(piece="the ball that is now loaded", other="the next ball"))] = Field(
        (), description="What happens when the player swaps the shooter's balls."
    )
