"""What the skills and the recipes of Monsters may say."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from schemas.base import Model, Number, Ref, Share, Whole, Words
from schemas.common import GuideRef
from schemas.faults import Fault, Faulty, quoted
from schemas.grids import Side
from schemas.monsters_drawings import BLANK, HOLE, Letters
from schemas.playtest import BaseRecipe, BaseSkill

ROW_END = "/"
"""It parts the rows of a cut."""

_Seconds = Annotated[Number, Field(ge=1, le=10_000)]
_Count = Annotated[Whole, Field(ge=0, le=1000)]
_Positive = Annotated[Whole, Field(ge=1, le=10_000)]
_KindCount = Annotated[Whole, Field(ge=3, le=32)]


class Skill(BaseSkill):
    """How a bot plays Monsters."""

    reaction: Number = Field(ge=0.02, le=60, description="How long a look over the board usually takes, in seconds.")
    unevenness: Share = Field(description="A look takes up to this share more or less than that.")
    sight: Number = Field(
        gt=0, le=1, description="The chance that a look finds any one matching move. Each further look adds as much."
    )
    notices: Whole = Field(ge=1, le=1000, description="It stops looking once it has found so many moves.")
    patience: Whole = Field(ge=1, le=100, description="After so many looks that find nothing, it moves on a guess.")
    slips: Share = Field(
        description="The chance that it makes a move beside the one that it meant: mostly a false one."
    )
    memory: Share = Field(description="The chance that it still knows a monster behind the frame after each move.")
    vigilance: Number = Field(
        ge=0, le=10_000, description="It tries to save a monster that has fewer seconds left than this."
    )
    focus: Number = Field(
        ge=0, le=100, description="How many plain matches it would give for one of the kind that the goal needs most."
    )
    set_ups: _Count = Field(description="How many false moves it weighs for the match after them, when it needs one.")
    trials: Whole = Field(
        ge=1,
        le=1000,
        description="How many moves it plays out in its head, in a level with goals or effects of its own.",
    )
    foresight: Whole = Field(ge=1, le=100, description="How many waves of such a move it foresees.")
    stamina: _Positive = Field(description="It gives up after so many moves in a row that bring the goal no nearer.")


def _check_cut(cut: str) -> str:
    if HOLE not in cut or set(cut) - {HOLE, BLANK, ROW_END}:
        hint = f'draw it with {HOLE} for a hole, {BLANK} for a cell and {ROW_END} between rows, like "##/#."'
        raise Faulty(Fault(f"{quoted(cut)} is not a cut", hint))
    return cut


_Cuts = Annotated[tuple[Annotated[str, Field(max_length=400), AfterValidator(_check_cut)], ...], Field(max_length=200)]


class Cuts(Model):
    """Small drawings of holes, such as `"##/#."`, by where they are cut from a board. Each is mirrored."""

    corner: _Cuts = Field((), description="Those for the top left corner.")
    top: _Cuts = Field((), description="Those for the middle of the top edge. Draw their left half.")
    side: _Cuts = Field((), description="Those for the middle of the left edge. Draw their top half.")
    centre: _Cuts = Field((), description="Those for the centre. Draw their top left quarter.")
    inside: _Cuts = Field((), description="Those for anywhere away from the edges.")


class Scatter(Model):
    """Pieces of one sort to lay on a board, mirrored as far as their number allows."""

    kind: Annotated[str, Ref("kind")] | None = Field(None, description="A kind of monster.")
    special: Annotated[str, Ref("special")] | None = Field(None, description="Or a special.")
    cell: Annotated[str, Ref("cell")] | None = Field(None, description="Or a kind of cell.")
    count: tuple[_Count, _Count] = Field(description="How many, in the easiest level and in the hardest.")
    band: tuple[Share, Share] = Field((0, 1), description="The rows that they may be in, from 0 at the top to 1.")
    clump: Share = Field(0, description="The chance that each lies beside another.")

    @model_validator(mode="after")
    def _names_one_piece(self) -> Self:
        named = [ref for ref in (self.kind, self.special, self.cell) if ref]
        if len(named) != 1:
            raise Faulty(Fault("this must name just one piece", "give a kind, a special or a cell"))
        return self


class Recipe(BaseRecipe):
    """What Monsters levels are made from. A dial is a pair: its value in the easiest level, and in the hardest."""

    rules: Annotated[str, Ref("rules")] = Field(description="Its levels' rule set.")
    guide: GuideRef | None = Field(None, description="Their how-to-play card.")
    themes: Annotated[tuple[str, ...], Words("theme")] = Field(min_length=1, description="One of these is drawn.")
    sizes: tuple[tuple[Side, Side], ...] = Field(min_length=1, description="One of these `[rows, cols]` is drawn.")
    cuts: Cuts = Field(description="The holes that shape a board.")
    cut_count: tuple[_Count, _Count] = Field(description="The fewest and the most cuts in a board.")
    holes: tuple[Share, Share] = Field(description="The least and the most of a board that is holes.")
    upright: Share = Field(description="The chance that a board is mirrored only left to right, and not top to bottom.")
    kinds: Annotated[tuple[str, ...], Letters("kind")] = Field(
        min_length=3, description="The kinds that its random monsters are drawn from."
    )
    kind_count: tuple[_KindCount, _KindCount] = Field(description="A dial: how many of them a level has.")
    hunted: _Count = Field(description="Only so many kinds count for the goal. With 0, it is as the rules say.")
    matches: tuple[_Positive, _Positive] = Field(description="A dial: the level's `matches`.")
    seconds: tuple[_Seconds, _Seconds] = Field(
        description="A dial that turns by equal factors: the shortest life, or what the gauge starts with."
    )
    stretch: Number = Field(ge=1, le=100, description="The longest life, or the full gauge, is so many times that.")
    bonus: tuple[Annotated[Number, Field(ge=0, le=1000)], Annotated[Number, Field(ge=0, le=1000)]] = Field(
        description="A dial: the seconds that each match adds."
    )
    allowance: tuple[_Count, _Count] = Field(description="A dial: the false moves that the player starts with.")
    counters: dict[Annotated[str, Ref("counter")], tuple[_Positive, _Positive]] = Field(
        {}, description="Dials that turn by equal factors: what counters of its mechanics start at."
    )
    pieces: tuple[Scatter, ...] = Field((), max_length=32, description="What is laid on the board.")
