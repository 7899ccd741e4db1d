"""The parts that Falldown's solids are put together from."""

from typing import Annotated, Literal

from pydantic import Field

from schemas.base import Choice, Flag, Model, Number, Picture, Tint, Whole
from schemas.cosmetics import Cosmetic

PartShape = Literal["box", "cylinder", "cone", "sphere", "ring", "gem"]

_Length = Annotated[Number, Field(ge=0.005, le=3)]
_Offset = Annotated[Number, Field(ge=-3, le=3)]
_Degrees = Annotated[Number, Field(ge=-360, le=360)]
_Rate = Annotated[Number, Field(ge=-10, le=10)]


class Part(Model):
    """One shape of a solid. Lengths are in cells, from the middle of the cell's floor."""

    shape: Annotated[PartShape, Choice] = Field("box", description="What it is. Each stands upright, until turned.")
    size: tuple[_Length, _Length, _Length] = Field(description="Its width, its height and its depth, in cells.")
    at: tuple[_Offset, _Offset, _Offset] = Field(
        (0, 0, 0), description="Where its middle is: to the right, up, and down the screen, in cells."
    )
    turn: tuple[_Degrees, _Degrees, _Degrees] = Field(
        (0, 0, 0),
        description="Degrees that its top leans to the player, then to the left, and then that it turns left.",
    )
    copies: Whole = Field(1, ge=1, le=12, description="How many stand evenly round the middle of the cell.")
    tint: Annotated[Tint | None, Cosmetic] = Field(None, description="Its colour. By default, its piece's.")
    glows: Flag = Field(default=False, description="It is as bright in the shade as in the light.")
    painted: Flag = Field(default=False, description="Its piece's `art` is painted on its top.")
    art: Picture = Field("", description="A picture of its own for its top, 128 by 128.")
    slide: tuple[_Rate, _Rate] = Field(
        (0, 0), description="How its picture runs, `[down, across]`, in widths a second."
    )
    spin: _Rate = Field(0, description="How fast it goes round the middle of the cell, in turns a second.")
    sway: _Degrees = Field(0, description="How far it swings to and fro about the middle of the cell, in degrees.")
    bob: Number = Field(0, ge=0, le=1, description="How far it floats up and down, in cells.")
    pose: str = Field("", max_length=80, description="It rises out of the floor only in this pose, such as `lit-1`.")
    unless: str = Field("", max_length=80, description="It sinks into the floor in this pose, such as `open`.")


Parts = Annotated[tuple[Part, ...], Field(max_length=24), Cosmetic]
