"""Paddletail's skills, and the recipes of its islands."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from schemas.base import Choice, Flag, Number, Ref, Share, Whole, Words, weighed
from schemas.common import GuideRef
from schemas.faults import Fault, Faulty
from schemas.grids import grid_rows
from schemas.playtest import BaseRecipe, BaseSkill

LAND = "#"
_SEA = "."


def _read_outline(drawing: object) -> str:
    rows = grid_rows(drawing)
    marks = set("".join(rows))
    if LAND not in marks or not marks <= {LAND, _SEA}:
        raise Faulty(Fault("this outline is no island", f"draw it with {LAND} for land and {_SEA} for sea"))
    return "\n".join(rows)


_Outline = Annotated[str, BeforeValidator(_read_outline)]
_Terrain = Annotated[str, Ref("terrain")]
_Resource = Annotated[str, Ref("resource")]
_Weight = Annotated[Number, Field(gt=0, le=1_000_000)]
_Side = Annotated[Whole, Field(ge=5, le=24)]
_Count = Annotated[Whole, Field(ge=0, le=64)]
_Kinds = Annotated[Whole, Field(ge=1, le=64)]
_Basket = Annotated[Whole, Field(ge=1, le=1000)]
_Pace = Annotated[Number, Field(ge=0.05, le=100)]
_Factor = Annotated[Number, Field(ge=0.1, le=10)]


class Skill(BaseSkill):
    """The traits of a bot that forages like a person."""

    memory: Whole = Field(ge=0, le=4096, description="How many face-down tiles it keeps in mind. The oldest go first.")
    glimpses: Share = Field(description="How often it takes in what a tile holds, when it only turns as it falls.")
    muddles: Share = Field(description="How often it takes a forgotten tile to hold a resource that now shows.")
    notices: Number = Field(gt=0, le=1, description="The share of the possible clicks that it considers.")
    misjudges: Number = Field(ge=0, le=1000, description="By how many points it may misjudge a click, either way.")
    tries: Whole = Field(
        ge=1, le=64, description="How many clicks it plays out in its mind, if it foresees combos or there are rules."
    )
    guesses: Whole = Field(ge=1, le=16, description="On how many guesses at the hidden tiles it plays each one out.")
    foresees_combos: Flag = Field(description="It works out what a fall will turn up, and which click could follow.")
    plans: Whole = Field(
        ge=0, le=1_000_000, description="How many clicks it tries in search of a whole solution, where none is hidden."
    )
    patience: Whole = Field(
        ge=1,
        le=10_000,
        description="In a level with rules of its own, it gives up after so many moves that bring it no nearer.",
    )
    stamina: Number = Field(ge=1, le=10_000, description="A round of so many clicks is half of the most strain.")


class Recipe(BaseRecipe):
    """What `generate` makes islands from. A pair is `[easiest, hardest]`."""

    outlines: tuple[_Outline, ...] = Field(
        min_length=1,
        max_length=32,
        description="Rough drawings of the island, with `#` for land and `.` for sea. One is stretched over the board.",
    )
    ragged: Share = Field(description="How far the coast strays from its outline.")
    shape: Annotated[Literal["hex", "square"], Choice] = Field("hex", description="The shape of its tiles.")
    rows: _Side = Field(description="The board's height, with a rim of sea.")
    cols: _Side = Field(description="The board's width, with a rim of sea.")
    sea: _Terrain = Field(description="What lies round the island.")
    shore: _Terrain = Field(description="What its beaches are made of.")
    beaches: tuple[Share, Share] = Field(description="The share of the coast that is beach.")
    terrains: Annotated[dict[_Terrain, _Weight], weighed(1)] = Field(
        min_length=1, description="The terrains of its patches and of its new tiles, by weight."
    )
    patch: Whole = Field(ge=1, le=64, description="About how many tiles a patch of one terrain has.")
    pieces: dict[_Terrain, tuple[_Count, _Count]] = Field(
        default_factory=dict, description="Terrains that are set down singly, inland, and how many of each."
    )
    resources: Annotated[tuple[str, ...], Words("resource")] = Field(
        min_length=1, description="The resources that an island's own are drawn from."
    )
    kinds: tuple[_Kinds, _Kinds] = Field(description="How many of them it has.")
    finds: dict[_Resource, tuple[_Count, _Count]] = Field(
        default_factory=dict, description="Resources that are hidden on it besides, and how many of each."
    )
    rares: Annotated[tuple[str, ...], Words("resource")] = Field((), description="What the rare meter brings.")
    empty: tuple[Share, Share] = Field((0, 0), description="The share of clickable tiles that hold nothing.")
    spoiled: tuple[Share, Share] = Field((0, 0), description="The share of pieces that are spoiled.")
    rotten: tuple[Share, Share] = Field((0, 0), description="The share of pieces that are rotten.")
    basket: tuple[_Basket, _Basket] = Field(description="How many pieces end the round.")
    bottomless: Flag = Field(default=False, description="The basket never fills, so its mechanics must give goals.")
    scoring: Annotated[Literal["points", "harvest", "clicks"], Choice] = Field(
        "points", description="What its rounds are graded by."
    )
    pace: tuple[_Pace, _Pace] = Field(
        description="The clicks that a middling player needs for a piece. An island that is not rated is graded by it."
    )
    grades: tuple[_Factor, _Factor, _Factor] = Field(
        description="How many times better than that player the three best grades are."
    )
    themes: Annotated[tuple[str, ...], Words("theme")] = Field(min_length=1, description="One of these is drawn.")
    guide: GuideRef | None = Field(None, description="Its levels' how-to-play card.")
