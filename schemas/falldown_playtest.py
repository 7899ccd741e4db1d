"""The skills of Falldown's bots, and the recipes that its levels are made from."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from schemas.base import Choice, Flag, Model, Number, Share, Whole, Words
from schemas.falldown_language import LANGUAGE
from schemas.faults import Fault, Faulty
from schemas.playtest import BaseRecipe, BaseSkill
from schemas.rules.scope import SpeaksLanguage
from schemas.rules.values import ExactKinds

Where = Literal["route", "short-cuts", "overshoots", "dead-ends", "both-ends", "off-route", "anywhere"]

_Count = Annotated[Number, Field(ge=0, le=100)]
_Floors = Annotated[Whole, Field(ge=1, le=20)]
_Side = Annotated[Whole, Field(ge=3, le=16)]
_Slack = Annotated[Number, Field(ge=1, le=20)]
_Gap = Annotated[Number, Field(ge=0.3, le=20)]


class Skill(BaseSkill):
    """How a bot plays Falldown 3D. Its `reaction` is how long it takes to mend a slip, or to start on a new errand."""

    glance: Number = Field(ge=0, le=60, description="How long it stops to look at a maze, in seconds.")
    sight: Whole = Field(
        ge=1, le=10_000, description="How many cells it traces in a glance. Beyond them, it guesses the way."
    )
    lateness: Number = Field(ge=0, le=2, description="The most by which it steers late at a turn, in seconds.")
    hesitation: Share = Field(description="The share of forks at which it lets go of the keys for a moment.")
    heed: Share = Field(description="The share of hazards, slippery turns and bonuses that it notices in time.")
    wary_gap: Number = Field(ge=0, le=1000, description="It fetches what lifts the panel within this many floors.")
    patience: Number = Field(ge=0, le=600, description="How many seconds it is stuck before it puzzles a floor out.")
    positions: Whole = Field(ge=0, le=100_000, description="How many positions it then thinks through.")
    rehearses: Flag = Field(description="Where there are rules, it first crosses each floor in its head.")


class Placing(Model):
    """Tiles or things of a recipe, and where on each floor they go."""

    kind: ExactKinds = Field(
        min_length=1, description="Their kind. Of several, one is drawn; on the route, one that pushes along it."
    )
    count: tuple[_Count, _Count] = Field(description="How many on a floor, as far as there is room.")
    where: Annotated[Where, Choice] = Field(
        "anywhere",
        description="`route`: on the way to the hole. `short-cuts`: on it too, but with a way round. "
        "`overshoots`: straight on from its turns. `dead-ends`: off it, and within reach. "
        "`both-ends`: in pairs of dead ends, one early and one late.",
    )
    run: Whole = Field(1, ge=1, le=16, description="On the route: how many lie in a row, for each that is counted.")
    opened_by: ExactKinds = Field(
        (), max_length=1, description="On the route: a kind that is put in a dead end before the first of them."
    )

    @model_validator(mode="after")
    def _suits_its_place(self) -> Self:
        for key in ("run", "opened_by"):
            if key in self.model_fields_set and self.where != "route":
                raise Faulty(Fault(f"{key} is only for pieces on the route", 'add where = "route"', at=(key,)))
        return self


class Recipe(SpeaksLanguage, BaseRecipe):
    """What `generate` draws a level of Falldown 3D from. A pair of numbers is [easiest, hardest]."""

    language = LANGUAGE

    floors: tuple[_Floors, _Floors] = Field(description="How many floors.")
    side: tuple[_Side, _Side] = Field(description="The last floor's width and height, in cells.")
    growth: Whole = Field(ge=0, le=12, description="How many cells narrower the first floor is.")
    winding: Share = Field(description="From 0 for mazes of many short branches, to 1 for long corridors.")
    loops: Share = Field(description="The share of a maze's inner walls that are opened.")
    halls: Whole = Field(ge=0, le=8, description="How many open rooms a floor has.")
    pieces: tuple[Placing, ...] = Field((), max_length=12, description="What is placed on each floor, in this order.")
    gap: tuple[_Gap, _Gap] = Field(description="How far above the ball the panel starts at the least, in floors.")
    slack: tuple[_Slack, _Slack] = Field(
        description="The panel just spares a player who takes this many times as long as the usual bot."
    )
    themes: Annotated[tuple[str, ...], Words("theme")] = Field(
        min_length=1, description="The looks that its floors are drawn from."
    )
