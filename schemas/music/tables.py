"""The tables inside a piece: its voices and its sections."""

from typing import Annotated, Literal

from pydantic import Field

from schemas.base import Choice, Model, Number, Whole

Instrument = Literal[
    "bass",
    "bassoon",
    "bell",
    "clarinet",
    "drums",
    "flute",
    "guitar",
    "harp",
    "harpsichord",
    "kalimba",
    "keys",
    "marimba",
    "organ",
    "pad",
    "pizzicato",
    "steel-pan",
    "strings",
    "synth",
    "theremin",
]
Notation = Annotated[str, Field(max_length=2000)]
MOST_VOICES = 12


class Voice(Model):
    """One player of a piece."""

    instrument: Annotated[Instrument, Choice] = Field(description="What it plays.")
    octave: Whole = Field(4, ge=1, le=6, description="Where it plays the notes of chords. Middle C begins octave 4.")
    volume: Number = Field(1, ge=0, le=2, description="How loud it is beside the other voices.")
    pan: Number = Field(0, ge=-1, le=1, description="Where it stands, from -1 on the left to 1 on the right.")


class Section(Model):
    """Some bars of a piece, such as a verse."""

    like: str = Field("", description="An earlier section, which gives all that this one does not.")
    chords: Notation = Field("", description="Its bars and their chords: `C | Am7 | F G7`.")
    parts: dict[str, Notation] = Field(
        default_factory=dict,
        max_length=MOST_VOICES,
        description="What each voice plays. A part with fewer bars than the chords is repeated.",
    )
    transpose: Whole | None = Field(None, ge=-12, le=12, description="Moves it to another key, in semitones.")
    volume: Number | None = Field(None, ge=0, le=2, description="How loud it is beside the other sections, or 1.")
