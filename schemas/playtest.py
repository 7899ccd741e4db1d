"""What the skills and the recipes of every game share."""

from typing import Annotated

from pydantic import Field

from schemas.base import Definition, Number, Whole, Words

SKILLS = ("novice", "average", "expert")
"""Each game's own pack defines these. They are in order, from the weakest."""

Difficulty = Annotated[Whole, Field(ge=0, le=100)]


class BaseSkill(Definition):
    """The traits of a bot that plays like a person. No level uses one, so it changes no score or replay."""

    reaction: Number = Field(ge=0.02, le=60, description="How long it usually takes over a move, in seconds.")
    runs: Whole = Field(ge=1, le=1000, description="How many runs `rate` gives it, unless told.")


class BaseRecipe(Definition):
    """What `generate` makes levels from."""

    mechanics: Annotated[tuple[str, ...], Words("mechanic")] = Field(
        (), description="The mechanics that its levels take up."
    )
    difficulties: tuple[Difficulty, Difficulty] = Field(
        (0, 100), description="It is drawn for a difficulty from the first of these to the second."
    )
    tries: Whole = Field(
        16, ge=1, le=10_000, description="How many levels are tried for a difficulty, before `generate` gives up."
    )


def dialled(dial: tuple[float, float], hardness: float) -> float:
    """A recipe's `[easiest, hardest]` pair, at a hardness from 0 to 1."""
    easiest, hardest = dial
    return easiest + (hardest - easiest) * hardness
