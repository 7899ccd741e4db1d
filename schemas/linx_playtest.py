"""What Linx's skills and recipes may say."""

from typing import Annotated, Literal

from pydantic import Field

from schemas.base import Choice, Flag, Number, Ref, Share, Whole, Words
from schemas.playtest import BaseRecipe, BaseSkill

Shape = Literal["spiral", "flower", "serpent", "meander", "loops", "eight", "ramble", "coils", "horns"]

_ColourCount = Annotated[Whole, Field(ge=1, le=32)]
_BallCount = Annotated[Whole, Field(ge=10, le=2000)]
_Pace = Annotated[Number, Field(ge=0.05, le=20)]
_TunnelCount = Annotated[Whole, Field(ge=0, le=4)]


class Skill(BaseSkill):
    """The traits of a bot that plays Linx like a person."""

    aim_error: Number = Field(ge=0, le=30, description="How far its aim usually strays, in degrees.")
    still_aim: Share = Field(description="The share of that error which is left when the string does not roll.")
    leading: Share = Field(description="How much of the string's roll it allows for, while a shot flies.")
    notices: Share = Field(description="The chance that it notices each thing that it could shoot at.")
    swaps: Share = Field(description="The chance that it thinks of the next ball too, at each shot.")
    discards: Share = Field(description="The chance that it throws a useless ball away, and not into the string.")
    foresight: Whole = Field(ge=0, le=20, description="How many steps of a chain reaction it sees coming.")
    uses_gaps: Flag = Field(description="Whether it shoots through gaps in the string.")
    bank_tries: Whole = Field(
        ge=0, le=200, description="How many places it thinks of for a deflector. With 0, it never banks a shot."
    )
    placing: Number = Field(ge=0, le=60, description="How long it takes to place a deflector, in seconds.")
    trials: Whole = Field(
        ge=1, le=100, description="How many shots of each sort it imagines, in a level with rules of its own."
    )
    lookahead: Whole = Field(ge=1, le=20, description="How many shots ahead it plans a still puzzle.")
    positions: Whole = Field(ge=1, le=1000, description="How many positions it thinks through for such a plan.")


class Recipe(BaseRecipe):
    """What `generate` makes levels of Linx from. A pair of numbers is `[easiest, hardest]`."""

    shapes: tuple[Annotated[Shape, Choice], ...] = Field(
        min_length=1, description="The families of path to draw from. `coils` and `horns` have two paths."
    )
    themes: Annotated[tuple[str, ...], Words("theme")] = Field(min_length=1, description="The themes to draw from.")
    palette: Annotated[tuple[str, ...], Words("colour")] = Field(
        min_length=1, max_length=32, description="The colours to draw from."
    )
    colours: tuple[_ColourCount, _ColourCount] = Field(description="How many of them a level has.")
    balls: tuple[_BallCount, _BallCount] = Field(description="How many balls it has, on all its paths.")
    clump: tuple[Share, Share] = Field(description="The chance that a ball repeats the colour before it.")
    pace: tuple[_Pace, _Pace] = Field(
        description="How many balls a player must clear each second. The speed follows from this and the path."
    )
    tunnels: tuple[_TunnelCount, _TunnelCount] = Field((0, 0), description="How many tunnels each path has.")
    deflectors: Whole = Field(0, ge=0, le=16, description="How many deflectors the player may place.")
    specials: Annotated[tuple[str, ...], Words("special")] = Field(
        max_length=64, description="The specials that long runs earn."
    )
    strung: Annotated[tuple[str, ...], Words("colour", "special")] = Field(
        (), max_length=16, description="Balls that each string holds from the start. Name one twice for two."
    )
    ammo: Annotated[tuple[str, ...], Words("colour", "special")] = Field(
        (), max_length=64, description="The balls that the shooter deals first."
    )
    props: Annotated[tuple[str, ...], Words("prop")] = Field(
        (), max_length=12, description="Props to stand on the field, clear of the paths. Name one twice for two."
    )
    rules: Annotated[str, Ref("rules")] = Field(description="The numbers that its levels play by.")
    brisk_rules: Annotated[str, Ref("rules")] = Field(
        description="Those of its hardest levels, which the usual bot can prove only by shooting faster."
    )
    brisk_from: Share = Field(description="Where those begin, from 0 for the easiest level to 1 for the hardest.")
