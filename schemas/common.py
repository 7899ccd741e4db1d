"""The types that every game has: sounds, how-to-play cards, and what all levels share."""

from typing import Annotated, Literal

from pydantic import Field

from schemas.base import (
    Caption,
    Choice,
    CosmeticDefinition,
    Definition,
    File,
    Model,
    Number,
    Picture,
    Ref,
    Share,
    Whole,
)
from schemas.cosmetics import Cosmetic
from schemas.music.piece import Music as Music

Hertz = Annotated[Number, Field(ge=20, le=10_000)]


class Tone(Model):
    """One note of a sound."""

    wave: Annotated[Literal["sine", "triangle", "square", "bell", "noise"], Choice] = Field(
        "sine", description="The note's timbre."
    )
    pitch: Hertz = Field(440, description="Where the note starts, in hertz. For noise, how bright it is.")
    to: Hertz | None = Field(None, description="The pitch that it slides to, in hertz.")
    start: Number = Field(0, ge=0, le=3, description="When it begins, in seconds.")
    seconds: Number = Field(0.15, ge=0.005, le=2, description="How long it takes to die away.")
    volume: Share = Field(0.4, description="How loud it is, from 0 to 1.")


class Sound(CosmeticDefinition):
    """A sound: a recipe of tones, or a file."""

    tones: tuple[Tone, ...] = Field((), max_length=16, description="The notes, mixed together.")
    file: Annotated[str, File("sound")] = Field("", description="A WAV, Ogg Vorbis, MP3 or FLAC file to play instead.")


SoundRef = Annotated[str, Ref("sound"), Cosmetic]
ThemeRef = Annotated[str, Ref("theme"), Cosmetic]
MusicRef = Annotated[str, Ref("music")]
GuideRef = Annotated[str, Ref("guide")]


class Step(Model):
    """One picture of a how-to-play card."""

    art: Picture = Field("", description="A picture, 240 by 150.")
    title: Caption = Field("", max_length=60, description="A few words in bold.")
    text: Caption = Field(
        max_length=300,
        description="What to do, in a sentence or two. `{arrows}`, `{confirm}`, `{other}`, `{tool}`, `{turn-left}`, "
        "`{turn-right}`, `{undo}` and `{hint}` stand for the player's keys.",
    )


class Guide(CosmeticDefinition):
    """A how-to-play card. It opens by itself the first time that a level names it."""

    steps: tuple[Step, ...] = Field(min_length=1, max_length=4, description="Its pictures, left to right.")


class BaseLevel(Definition):
    """What the levels of every game share."""

    seed: Whole | None = Field(None, ge=0, lt=2**63, description="Makes every run deal the same.")
    order: Annotated[Whole, Cosmetic] = Field(
        0, ge=-100_000, le=100_000, description="Levels are listed by this, then by file and place in it."
    )
    guide: Annotated[GuideRef | None, Cosmetic] = Field(None, description="Its how-to-play card.")
    music: Annotated[MusicRef | None, Cosmetic] = Field(None, description="What plays behind it.")


COMMON_TYPES: dict[str, type[Definition]] = {"sound": Sound, "music": Music, "guide": Guide}
