"""Counters, goals and timers, and the keys that pieces, mechanics and levels have in every game."""

import keyword
from functools import cache
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from schemas.base import Caption, Choice, Definition, Flag, Number, Picture, Ref, Tint, Whole, Words, weighed
from schemas.cosmetics import Cosmetic
from schemas.faults import Fault, Faulty, quoted
from schemas.rules.effect_lists import Effects, Under
from schemas.rules.language import (
    EACH_MOVE,
    EACH_MOVE_OF_A_PIECE,
    EVERYWHERE,
    NO_PIECE,
    NUMBER,
    OWN_PIECE,
    Fact,
    Trigger,
)
from schemas.rules.scope import SHARED, RuleModel, SpeaksLanguage, require_clock
from schemas.rules.values import MOST, Condition

Value = Annotated[Whole, Field(ge=-MOST, le=MOST)]
_Seconds = Annotated[Number, Field(ge=0.01, le=86_400)]
_RESERVED = (*EVERYWHERE, "min", "max", "abs", "count", "true", "false")

SIGNALLED = Trigger(
    piece="the piece that got it", other="the piece that sent it", facts={"value": Fact(NUMBER, "The signal's value.")}
)


class Counter(Definition):
    """A whole number that rules change and read. The HUD shows one that has a title or art."""

    titled_by_name: ClassVar[bool] = False

    start: Value = Field(0, description="Its value at first.")
    least: Value = Field(-MOST, description="It never falls below this.")
    most: Value = Field(MOST, description="It never rises above this.")
    own: Flag = Field(
        default=False, description="Each piece has its own. With no piece in hand, it reads as the sum over all."
    )
    shown: Annotated[Literal["number", "pose", "hidden"], Choice, Cosmetic] = Field(
        "number", description="How a piece shows its own: as a number, by the pose `NAME-VALUE`, or not at all."
    )
    quiet: Annotated[Flag, Cosmetic] = Field(
        default=False, description="A change shows only in the HUD, and no number rises from the board."
    )
    art: Picture = Field("", description="Its icon in the HUD, square.")
    tint: Tint = Field("#ffb938", description="Its colour.")

    @classmethod
    def name_fault(cls, name: str) -> Fault | None:
        if name in _RESERVED or keyword.iskeyword(name):
            return Fault(f"{quoted(name)} has a meaning of its own in expressions", "call the counter something else")
        if not name.isidentifier():
            hint = "begin it with a letter, and join words with _, since - means minus in an expression"
            return Fault(f"a counter is named by one word, and {quoted(name)} is not one", hint)
        return None

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.least > self.most:
            raise Faulty(Fault(f"least is {self.least:,}, which is more than most", "swap the two", at=("least",)))
        return self


class Criterion(RuleModel):
    """A goal, or a way to fail."""

    condition: Condition = Field(alias="if", description="When it holds.")
    text: Caption = Field("", max_length=80, description="What the player is told.")


class Timer(RuleModel):
    """Effects that the clock sets off."""

    every: _Seconds | None = Field(None, description="How often, in seconds.")
    after: _Seconds | None = Field(None, description="When it goes off first, in seconds. With no `every`, just once.")
    effects: Effects = Field(description="What it does.")

    @model_validator(mode="after")
    def _has_a_time(self) -> Self:
        if self.every is None and self.after is None:
            raise Faulty(Fault("this timer never goes off", "add every = SECONDS, or after = SECONDS"))
        return self


def _with_a_clock(timers: object) -> object:
    if timers:
        require_clock("timers")
    return timers


_Timers = Annotated[
    tuple[Annotated[Timer, SHARED], ...], Field(max_length=16), BeforeValidator(_with_a_clock), "needs a clock"
]
_Criteria = Annotated[tuple[Annotated[Criterion, SHARED], ...], Field(max_length=16)]


class PieceRules(SpeaksLanguage):
    """What every kind of piece has."""

    counters: Annotated[dict[Annotated[str, Ref("counter")], Value | None], weighed(None)] = Field(
        default_factory=dict,
        max_length=8,
        description="The counters of its own that it shows: a table of their first values, or just their names.",
    )
    on_start: Annotated[Effects, Under(OWN_PIECE)] = Field((), description="What each does before the first move.")
    on_move: Annotated[Effects, Under(EACH_MOVE_OF_A_PIECE)] = Field((), description="What each does after any move.")
    on_signal: Annotated[Effects, Under(SIGNALLED)] = Field((), description="What it does when it gets a signal.")
    timers: Annotated[_Timers, Under(OWN_PIECE)] = Field((), description="What each does by the clock.")


class GeneralRules(SpeaksLanguage):
    """What a mechanic and a level share."""

    on_start: Annotated[Effects, Under(NO_PIECE)] = Field((), description="What happens before the first move.")
    on_move: Annotated[Effects, Under(EACH_MOVE)] = Field(
        (), description="What happens after each move, and all that it set off."
    )
    on_signal: Annotated[Effects, Under(SIGNALLED)] = Field(
        (), description="What happens when any piece gets a signal."
    )
    timers: Annotated[_Timers, Under(NO_PIECE)] = Field((), description="What happens by the clock.")
    goals: _Criteria = Field((), description="All must hold at once to win. They replace the game's own goal, `done`.")
    fails: _Criteria = Field((), description="Any that holds loses.")


class BaseMechanic(GeneralRules, Definition):
    """A rule that any level can take up."""

    art: Picture = Field("", description="A picture for the card that explains it, square.")


def _each_once(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


class LevelRules(GeneralRules):
    """A level has a mechanic's triggers, timers, goals and fails, and takes mechanics up."""

    mechanics: Annotated[tuple[str, ...], Words("mechanic"), AfterValidator(_each_once)] = Field(
        (), max_length=32, description="The mechanics that it takes up. They act in this order, and then the level."
    )


@cache
def triggers_of(model: type[SpeaksLanguage]) -> dict[str, Trigger]:
    """A type of definition's triggers, by the names of their keys."""
    return {
        name: model.language.meaning_of(mark.trigger)
        for name, field in model.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, Under) and name.startswith("on_")
    }
