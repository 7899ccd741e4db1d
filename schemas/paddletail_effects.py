"""The effects that only Paddletail has."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from schemas.base import Choice, Flag
from schemas.rules.effect_lists import Effect


class Turn(Effect):
    """Turns tiles. For a resource, it turns the tile that holds it."""

    wording: ClassVar[str] = "turn {target}[ {to}]"
    do: Literal["turn"]
    to: Annotated[Literal["over", "up", "down"], Choice] = Field("over", description="Which way they end up.")
    needs_piece: ClassVar[bool] = True


class Gather(Effect):
    """Puts resources into the basket, face up or not. A tile goes with its resource, unless it is special."""

    wording: ClassVar[str] = "gather {target}"
    do: Literal["gather"]
    needs_piece: ClassVar[bool] = True


class Deal(Effect):
    """Deals tiles again: random ones take their places, face down. Special, anchored and joined ones stay."""

    wording: ClassVar[str] = "deal {target} again"
    do: Literal["deal"]
    needs_piece: ClassVar[bool] = True


class Spoil(Effect):
    """Changes the quality of a resource. For a tile, it changes what the tile holds."""

    wording: ClassVar[str] = "make {target} {to}"
    do: Literal["spoil"]
    to: Annotated[Literal["sound", "spoiled", "rotten"], Choice] = Field("spoiled", description="Its new quality.")
    needs_piece: ClassVar[bool] = True


class Join(Effect):
    """Joins tiles into one block, which falls as one and is removed as one."""

    wording: ClassVar[str] = "join {target}"
    do: Literal["join"]
    apart: Flag = Field(default=False, description="Takes each out of its block instead.")
    needs_piece: ClassVar[bool] = True


OWN_EFFECTS = (Turn, Gather, Deal, Spoil, Join)
