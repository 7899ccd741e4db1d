"""The effects that every game has."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from schemas.base import Caption, Choice, Flag, Number, Ref, Tint, Whole
from schemas.common import SoundRef
from schemas.cosmetics import Cosmetic
from schemas.faults import Fault, Faulty, quoted, suggest
from schemas.rules.basic_effects import Become as Become
from schemas.rules.basic_effects import Lose as Lose
from schemas.rules.basic_effects import Makes as Makes
from schemas.rules.basic_effects import Remove as Remove
from schemas.rules.basic_effects import require_one_of
from schemas.rules.effect_lists import Afterwards, Effect, Effects
from schemas.rules.effect_lists import Writes as Writes
from schemas.rules.scope import RuleModel, current_scope
from schemas.rules.scope import require_clock as require_clock
from schemas.rules.selector import Selector
from schemas.rules.values import Amount, Heading, HowMany, require_direction

CounterRef = Annotated[str, Ref("counter")]
Offset = tuple[Annotated[Number, Field(ge=-5000, le=5000)], Annotated[Number, Field(ge=-5000, le=5000)]]


class Add(Effect):
    """Adds to a counter. One that is a piece's own is the piece's, or with no piece that of all that have it."""

    wording: ClassVar[str] = "add {amount} to {counter}[ of {target}]"
    do: Literal["add"]
    counter: CounterRef = Field(description="Which counter.")
    amount: Amount = Field(1, description="How much. Below 0, it takes away.")
    writes: ClassVar[Writes] = frozenset({"counters"})


class Set(Effect):
    """Sets a counter."""

    wording: ClassVar[str] = "set {counter}[ of {target}] to {to}"
    do: Literal["set"]
    counter: CounterRef = Field(description="Which counter.")
    to: Amount = Field(description="Its new value.")
    writes: ClassVar[Writes] = frozenset({"counters"})


class Score(Effect):
    """Adds to the score."""

    wording: ClassVar[str] = "score {points} points"
    do: Literal["score"]
    points: Amount = Field(description="How much.")
    writes: ClassVar[Writes] = frozenset({"score"})
    needs_points: ClassVar[bool] = True


class Win(Effect):
    """The game is won, once the move has run."""

    wording: ClassVar[str] = "win the game"
    do: Literal["win"]
    writes: ClassVar[Writes] = frozenset({"verdict"})


class Spawn(Makes):
    """Puts a new piece at a place, if there is room. Its target gives places, whatever they hold."""

    wording: ClassVar[str] = "put a new [{kind}][one like {like}] at {target}"
    do: Literal["spawn"]


class Move(Effect):
    """Moves a piece. It stays where it is, or stops short, if something is in the way."""

    wording: ClassVar[str] = "move {target}[ {direction}][ by {by}][ to {to}][ towards {toward}][ away from {away}]"
    do: Literal["move"]
    direction: Heading | None = Field(
        None, description="Step by step this way: a direction, `forward`, `back`, `left`, `right`, or an expression."
    )
    by: Offset | None = Field(None, description="In one leap, `[down, across]`.")
    to: Selector | None = Field(None, description="In one leap, to the first of these places that will take it.")
    toward: Selector | None = Field(None, description="Step by step, the shortest way to the nearest of these.")
    away: Selector | None = Field(None, description="Step by step, away from the nearest of these.")
    steps: HowMany = Field(1, description="How many steps at the most.")
    push: Flag = Field(default=False, description="A step pushes on the pieces that are in the way, if they can go.")
    needs_piece: ClassVar[bool] = True

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        ways = ("direction", "by", "to", "toward", "away")
        require_one_of(self, ways, least=0)
        if all(getattr(self, way) is None for way in ways):
            require_direction(current_scope(), "this move goes nowhere")
        return self


class Exchange(Effect):
    """A piece changes places with another. With no `with`, each piece of the target takes the next one's place."""

    wording: ClassVar[str] = "have {target} change places[ with {with}]"
    do: Literal["exchange"]
    partner: Selector | None = Field(None, alias="with", description="The other piece: the first of these.")
    backwards: Flag = Field(default=False, description="Each takes the place of the one before it.")
    needs_piece: ClassVar[bool] = True

    @model_validator(mode="after")
    def _has_a_partner(self) -> Self:
        if self.partner is None and self.target is None:
            raise Faulty(Fault("one piece cannot change places with itself", "add with, or a target of several"))
        return self


class Signal(Effect):
    """Sets off the `on_signal` of a piece. The piece that sent it is the other piece there."""

    wording: ClassVar[str] = "send a signal to {target}"
    do: Literal["signal"]
    value: Amount = Field(0, description="The fact `value` there.")
    writes: ClassVar[Writes] = frozenset()
    needs_piece: ClassVar[bool] = True


class Group(Effect):
    """Several effects, under one `if` or one `target`."""

    wording: ClassVar[str] = "do this[ {times} times][ for {target}]"
    do: Literal["group"]
    effects: Effects = Field((), description="What it does.")
    times: HowMany = Field(1, description="How many times over.")
    otherwise: Effects = Field((), alias="else", description="What it does if its `if` fails, or its target is empty.")
    writes: ClassVar[Writes] = frozenset()

    @property
    def inner_effects(self) -> tuple[Effect, ...]:
        return self.effects + self.otherwise


class Option(RuleModel):
    """One of the things that `one-of` may do."""

    weight: HowMany = Field(1, description="How often it is drawn, against the others.")
    effects: Effects = Field((), description="What it does.")


class OneOf(Effect):
    """Does one of several things, drawn by weight."""

    wording: ClassVar[str] = "do one of these, by chance"
    do: Literal["one-of"]
    options: tuple[Option, ...] = Field(min_length=1, max_length=32, description="What it may do.")
    writes: ClassVar[Writes] = frozenset()
    needs_chance: ClassVar[bool] = True

    @property
    def inner_effects(self) -> tuple[Effect, ...]:
        return tuple(effect for option in self.options for effect in option.effects)


class Lasts(Effect):
    """What the effects that have a time share."""

    seconds: HowMany | None = Field(None, description="The time, in seconds. Only where there is a clock.")
    moves: HowMany | None = Field(None, description="The time, in moves, not counting the present one.")

    @model_validator(mode="after")
    def _has_one_time(self) -> Self:
        require_one_of(self, ("seconds", "moves"), least=1 if self.do == "later" else 0)
        if self.seconds is not None:
            require_clock("seconds", at=("seconds",))
        return self


class Later(Lasts):
    """Does something after a time, to whatever is then at the piece's place."""

    wording: ClassVar[str] = "[{seconds} s ][{moves} moves ]later[, for {target}]"
    do: Literal["later"]
    effects: Annotated[Effects, Afterwards()] = Field(description="What it does then.")
    writes: ClassVar[Writes] = frozenset({"waiting effects"})

    @property
    def inner_effects(self) -> tuple[Effect, ...]:
        return self.effects


def _tunable(name: str) -> str:
    language = current_scope().language
    if name not in language.numbers:
        raise Faulty(Fault(f"{language.title} has no number called {quoted(name)}", suggest(name, language.numbers)))
    return name


class Change(Lasts):
    """Changes a number of the rules for a time or, with none, for good. The same effect again renews its change."""

    wording: ClassVar[str] = (
        "change {number}[ to {to}][ by {by}][ to {times} times as much][ for {seconds} s][ for {moves} moves]"
    )
    do: Literal["change"]
    number: Annotated[str, Choice, AfterValidator(_tunable), "tunable"] = Field(description="Which number.")
    to: Amount | None = Field(None, description="What it becomes.")
    by: Amount | None = Field(None, description="What is added to it.")
    times: Amount | None = Field(None, description="What it is multiplied by.")
    title: Caption = Field("", max_length=40, description="What the HUD calls the change. With none, it is not shown.")
    writes: ClassVar[Writes] = frozenset({"numbers"})

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        require_one_of(self, ("to", "by", "times"), least=1)
        return self


class Say(Effect):
    """Shows a few words, at the piece if there is one."""

    wording: ClassVar[str] = "say {text}"
    do: Literal["say"]
    text: Caption = Field(max_length=120, description="The words.")
    writes: ClassVar[Writes] = frozenset()


class Sound(Effect):
    """Plays a sound."""

    wording: ClassVar[str] = "play the sound {sound}"
    do: Literal["sound"]
    sound: SoundRef = Field(description="Which sound.")
    semitones: Annotated[Whole, Cosmetic] = Field(0, ge=0, le=14, description="How much higher than it is written.")
    writes: ClassVar[Writes] = frozenset()


class Burst(Effect):
    """Throws out a ring and sparks."""

    wording: ClassVar[str] = "throw out sparks[ at {target}]"
    do: Literal["burst"]
    tint: Tint = Field("#ffb938", description="Their colour.")
    size: Annotated[Number, Cosmetic] = Field(1, ge=0.1, le=20, description="How far they go, in widths of a piece.")
    writes: ClassVar[Writes] = frozenset()
    needs_piece: ClassVar[bool] = True


SHARED_EFFECTS = (
    *(Add, Set, Score, Win, Lose),
    *(Remove, Become, Spawn, Move, Exchange, Signal),
    *(Group, OneOf, Later, Change),
    *(Say, Sound, Burst),
)
