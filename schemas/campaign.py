"""A campaign: levels of any games, in chapters that stars open."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from schemas.base import Caption, CosmeticDefinition, Model, Picture, Ref, Tint, Whole
from schemas.faults import Fault, Faulty

STARS_A_LEVEL = 3

LevelRef = Annotated[str, Ref("level")]


def _with_a_level(levels: object) -> object:
    if levels == []:
        raise Faulty(Fault("this chapter has no level", "give it one, or take the chapter out"))
    return levels


class Chapter(Model):
    """A stretch of a campaign's map."""

    title: Caption = Field("", max_length=200, description="The name that players see. By default, its number.")
    about: Caption = Field("", max_length=1000, description="A sentence that sets the scene.")
    levels: Annotated[tuple[LevelRef, ...], BeforeValidator(_with_a_level)] = Field(
        min_length=1,
        max_length=1000,
        description="Its levels in the order of play, of any game: `name` or `pack:name`.",
    )
    stars: Whole = Field(0, ge=0, le=100_000, description="How many of the campaign's stars open it.")
    scene: Picture = Field("", description="The picture behind its part of the map, 1280 by 720.")
    tint: Tint | None = Field(None, description="The colour of its path. By default, that of its first level's game.")


class Campaign(CosmeticDefinition):
    """Levels of any games, in chapters. It shows on the launcher, and opens as a map."""

    cover: Picture = Field("", description="Its picture on the launcher, 480 by 270. By default, its pack's cover.")
    ending: Caption = Field("", max_length=1000, description="What players read when they have won its last level.")
    credits: tuple[Annotated[Caption, Field(max_length=200)], ...] = Field(
        (), max_length=40, description="Lines that follow the ending, after the pack's author."
    )
    chapters: tuple[Chapter, ...] = Field(min_length=1, max_length=200, description="Its chapters, in order.")
