"""A piece of music: composed in sections, a short loop, or a file."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from schemas.base import Choice, CosmeticDefinition, File, Number, Share, Whole
from schemas.faults import Fault, Faulty, listed, quoted
from schemas.music.reading import Passage, Reader
from schemas.music.tables import MOST_VOICES, Notation, Section, Voice

LONGEST_MINUTES = 5

Semitones = Annotated[Whole, Field(ge=-24, le=36)]
Notes = Annotated[tuple[Semitones, ...], Field(min_length=1, max_length=128)]

_KEYS_OF_A_LOOP = ("root", "beat", "tune", "bass")


class Music(CosmeticDefinition):
    """Music that plays round and round: a `file`, or else a `form` of sections, or else a short loop with a `tune`."""

    file: Annotated[str, File("sound")] = Field("", description="A WAV, Ogg Vorbis, MP3 or FLAC file.")
    volume: Share = Field(0.1, description="How loud it is, from 0 to 1. At 0.1 it stays under the sounds.")

    form: Notation = Field("", description="Its sections in the order of play: `verse chorus verse`.")
    tempo: Number = Field(100, ge=30, le=300, description="Beats in a minute.")
    beats: Whole = Field(4, ge=2, le=12, description="Beats in a bar.")
    swing: Share = Field(0, description="How late the second half of each beat comes, from 0 to 1 for a full shuffle.")
    echo: Share = Field(0.3, description="How much the room rings, from 0 to 1.")
    voices: dict[str, Voice] = Field(default_factory=dict, max_length=MOST_VOICES, description="Its players, by name.")
    phrases: dict[str, Notation] = Field(
        default_factory=dict, max_length=64, description="Bars that a part can play by name, as `@name`."
    )
    sections: dict[str, Section] = Field(default_factory=dict, max_length=64, description="Its sections, by name.")

    root: Number | None = Field(
        None, ge=55, le=880, description="For a loop: the pitch that notes are counted from, in hertz."
    )
    beat: Number | None = Field(
        None, ge=0.15, le=1, description="For a loop: from one note of the tune to the next, in seconds."
    )
    wave: Annotated[Literal["sine", "triangle", "bell"], Choice] = Field(
        "bell", description="For a loop: the tune's timbre."
    )
    tune: Notes | None = Field(
        None, description="For a loop: semitones from the root, one to a beat. A repeated note is held."
    )
    bass: Notes | None = Field(
        None, description="For a loop: semitones from the octave below, spread evenly under the tune."
    )

    def __hash__(self) -> int:
        return hash(repr(self))  # pydantic's own fails on a dict.

    @property
    def is_composed(self) -> bool:
        """Whether it has a form."""
        return bool(self.form.strip())

    @property
    def bar_seconds(self) -> float:
        """How long a bar lasts."""
        return self.beats * 60 / self.tempo

    def passages(self) -> list[Passage]:
        """Its sections in the order of its form."""
        return Reader(beats=self.beats, voices=self.voices, phrases=self.phrases).passages(self.sections, self.form)

    def seconds(self) -> float:
        """How long its form lasts."""
        return self.bar_seconds * sum(len(passage.chords) for passage in self.passages())

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.sections and not self.is_composed:
            hint = f"add form = {quoted(' '.join(self.sections))}"
            raise Faulty(
                Fault("this music does not say in which order its sections are played", hint, ("form",), missing=True)
            )
        if not self.is_composed and not self.file:
            self._check_loop()
        if self.is_composed and (minutes := self.seconds() / 60) > LONGEST_MINUTES:
            message = f"this lasts {minutes:.1f} minutes; the limit is {LONGEST_MINUTES}"
            raise Faulty(Fault(message, "shorten the form, which is played round and round anyway", ("form",)))
        return self

    def _check_loop(self) -> None:
        lacking = [key for key in _KEYS_OF_A_LOOP if getattr(self, key) is None]
        if len(lacking) == len(_KEYS_OF_A_LOOP):
            hint = f"give it a file, or sections and a form, or for a short loop {listed(lacking, 'and')}"
            raise Faulty(Fault("this music has nothing to play", hint, ("form",), missing=True))
        if lacking:
            raise Faulty(*map(self._missing, lacking))

    def _missing(self, key: str) -> Fault:
        return Fault(
            f"the key {quoted(key)} is missing", f"a loop has {listed(_KEYS_OF_A_LOOP, 'and')}", (key,), missing=True
        )
