"""Brood's skills."""

from pydantic import Field

from schemas.base import Number, Share, Whole
from schemas.playtest import BaseSkill


class Skill(BaseSkill):
    """The traits of a bot that puzzles like a person."""

    foresight: Whole = Field(ge=1, le=100, description="How many moves ahead it can follow a line.")
    imagines: Whole = Field(ge=1, le=100_000, description="How many moves it tries in its head, before it makes one.")
    notices: Number = Field(gt=0, le=1, description="The chance that it thinks of a given move.")
    misjudges: Share = Field(description="By what share of the goal it may misjudge how well a line stands.")
    patience: Whole = Field(ge=1, le=10_000, description="It gives up after so many moves with no win in sight.")
