"""Brood's own effects."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from schemas.base import Ref, Whole
from schemas.faults import Fault, Faulty
from schemas.grids import Cell
from schemas.rules import basic_effects as effects
from schemas.rules.effect_lists import Effect
from schemas.rules.values import Amount

MOST_TURNS = 99

BirdRef = Annotated[str, Ref("bird")]
EggRef = Annotated[str, Ref("egg")]
Turns = Annotated[Whole, Field(ge=0, le=MOST_TURNS)]


class _Released(Effect):
    in_first_release: ClassVar[bool] = True
    needs_piece: ClassVar[bool] = True


class TakeEggs(_Released):
    """The bird takes the eggs of the cell that it leaves, and puts them after any where it lands."""

    wording: ClassVar[str] = "take {count} eggs along"
    do: Literal["take-eggs"]
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class PushEggs(_Released):
    """The eggs of the bird's cell go into the cell that it faces, if that is active."""

    wording: ClassVar[str] = "push {count} eggs on"
    do: Literal["push-eggs"]
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class BreakEggs(_Released):
    """Destroys eggs of the bird's cell. While brooding, it means the egg that is being brooded."""

    wording: ClassVar[str] = "break {count} eggs"
    do: Literal["break-eggs"]
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class ChangeEggs(_Released):
    """Eggs of the bird's cell become another kind. While brooding, it means the egg that is being brooded."""

    wording: ClassVar[str] = "change {count} eggs into {into}"
    do: Literal["change-eggs"]
    into: EggRef = Field(description="What they become. They keep their counts.")
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class Lay(_Released):
    """The bird lays an egg, in its cell or near it."""

    wording: ClassVar[str] = "lay a {egg} egg"
    do: Literal["lay"]
    egg: EggRef = Field(description="What it lays.")
    turns: Turns = Field(1, description="How many turns of brooding the egg needs.")
    at: Cell = Field((0, 0), description="Where, as `[rows, columns]` from the bird. Nothing is laid on a gap.")


class Turn(_Released):
    """A bird, a thing or a cell turns. For an egg, it means the bird on it."""

    wording: ClassVar[str] = "turn {target} by {quarters} quarters"
    do: Literal["turn"]
    quarters: Whole = Field(1, ge=-3, le=3, description="How many quarter turns clockwise.")


class Become(effects.Become):
    """A piece becomes another kind, with that kind's own counters. A kind of another layer is put at its place."""

    bird: BirdRef | None = Field(None, description="In place of `kind`: what the bird becomes, even from its egg.")
    in_first_release: ClassVar[bool] = True

    @property
    def is_classic(self) -> bool:
        return super().is_classic and self.bird is not None

    def require_a_kind(self) -> None:
        if self.bird is None:
            super().require_a_kind()
        elif self.kind or self.like:
            raise Faulty(Fault("this names its new kind twice", "keep one of bird, kind and like", at=("bird",)))


class Leave(_Released):
    """The bird leaves the board, and broods nothing more."""

    wording: ClassVar[str] = "the bird leaves"
    do: Literal["leave"]


class Lose(effects.Lose):
    """The game is lost, once the turn has run."""

    in_first_release: ClassVar[bool] = True


class Warm(Effect):
    """Counts down an egg, or the eggs of a piece's cell. One that reaches 0 hatches when it is next brooded."""

    wording: ClassVar[str] = "warm {target} by {turns}"
    do: Literal["warm"]
    turns: Amount = Field(1, description="By how many turns. Below 0, it cools them.")
    needs_piece: ClassVar[bool] = True
