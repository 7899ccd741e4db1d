"""Sounds and music from recipes."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from math import exp, sin, tanh, tau
from pathlib import Path
from typing import Literal, NamedTuple

from engine.art.cache import cached, keep, recall
from engine.art.wav import RATE, raised, transposed, wav_file
from engine.core.jobs import Job, Work
from engine.core.streams import Stream
from schemas.common import Music, Tone

__all__ = ["compose", "composing", "synthesise", "transposed"]

_INSTRUMENTS = Path(__file__).parent / "music" / "instruments.toml"
_LOUDEST = 32_000
_ATTACK_SAMPLES = 0.004 * RATE
_SPARE_SAMPLES = 2
"""A tone's start and length are each rounded."""
_NOISE_REACH = 1.5
_BASS_LOUDNESS = 0.9
_NOTE_RINGS_FOR = 2.5
"""In the steps of its line."""
_LONGEST_NOTE = 2
"""In seconds."""

_WAVES: dict[str, Callable[[float, float], float]] = {
    "sine": lambda phase, age: sin(phase),
    "triangle": lambda phase, age: 0.85 * (sin(phase) - sin(3 * phase) / 9 + sin(5 * phase) / 25),
    "square": lambda phase, age: tanh(3 * sin(phase)),
    "bell": lambda phase, age: 0.7 * sin(phase) + 0.3 * sin(2.76 * phase) * exp(-6 * age),
}
"""Each timbre's level, from the phase in radians and the share of the tone that has passed."""


class _Voice(NamedTuple):
    semitones: Sequence[int]
    root: float
    wave: Literal["sine", "triangle", "bell"]
    volume: float


class _Note(NamedTuple):
    first_sample: int
    tone: Tone


def synthesise(tones: Sequence[Tone]) -> bytes:
    """A WAV file of the tones, mixed."""
    recipe = repr(tuple(tones)).encode()
    return cached(recipe, lambda: wav_file(_mix(tones).tobytes(), rate=RATE))


def compose(music: Music) -> bytes:
    """A WAV file that loops without a seam: what rings on past the end is added to the start."""
    return Job(composing(music)).finish()


def composing(music: Music) -> Work[float, bytes]:
    """The work of `compose`. It reports the share that is done."""
    recipe = music.model_dump_json().encode() + _INSTRUMENTS.read_bytes()
    if stored := recall(recipe):
        return stored
    if music.is_composed:
        from engine.art.music.mixing import mixing  # Music that is in the cache needs no numpy.

        wav = yield from mixing(music)
    else:
        wav = yield from _looping(music)
    keep(recipe, wav)
    return wav


def _looping(music: Music) -> Work[float, bytes]:
    """A short loop in mono. It reports the share of the notes that are done."""
    if not (music.root and music.beat and music.tune and music.bass):
        raise ValueError("this music is only a file, so there is nothing to compose")
    length = round(len(music.tune) * music.beat * RATE)
    tune = _Voice(music.tune, music.root, music.wave, music.volume)
    bass = _Voice(music.bass, music.root / 2, "sine", music.volume * _BASS_LOUDNESS)
    notes = [*_notes_of(tune, length), *_notes_of(bass, length)]
    loop = [0] * length
    samples_of: dict[Tone, array[int]] = {}
    for done, note in enumerate(notes, start=1):
        if note.tone not in samples_of:
            samples_of[note.tone] = _mix([note.tone])
        for place, sample in enumerate(samples_of[note.tone], start=note.first_sample):
            loop[place % length] += sample
        yield done / len(notes)
    clipped = array("h", (max(-_LOUDEST, min(_LOUDEST, sample)) for sample in loop))
    return wav_file(clipped.tobytes(), rate=RATE)


def _notes_of(voice: _Voice, length: int) -> Iterator[_Note]:
    """A voice's notes, spread evenly over `length` samples. One that repeats the last is held, not struck."""
    step = length / len(voice.semitones)
    seconds = min(_LONGEST_NOTE, _NOTE_RINGS_FOR * step / RATE)
    for index, semitones in enumerate(voice.semitones):
        if index == 0 or semitones != voice.semitones[index - 1]:
            pitch = raised(voice.root, semitones)
            # A note may lie outside the pitches that a recipe's tone is held to.
            tone = Tone.model_construct(wave=voice.wave, pitch=pitch, seconds=seconds, volume=voice.volume)
            yield _Note(round(index * step), tone)


def _mix(tones: Sequence[Tone]) -> "array[int]":
    seconds = max((tone.start + tone.seconds for tone in tones), default=0)
    mixed = [0.0] * (int(seconds * RATE) + _SPARE_SAMPLES)
    for tone in tones:
        _add_tone(mixed, tone)
    return array("h", (round(_LOUDEST * tanh(sample)) for sample in mixed))


def _add_tone(mixed: list[float], tone: Tone) -> None:
    first = int(tone.start * RATE)
    count = int(tone.seconds * RATE)
    last_pitch = tone.to or tone.pitch
    slide = (last_pitch / tone.pitch) ** (1 / count)
    phase_step = tau * tone.pitch / RATE
    wave = _WAVES.get(tone.wave)
    noise = Stream(first)
    phase = 0.0
    level = 0.0
    for index in range(count):
        age = index / count
        if wave:
            level = wave(phase, age)
        else:
            # The lower the pitch, the more slowly noise follows its random numbers, and so the duller it is.
            level += (noise.between(-_NOISE_REACH, _NOISE_REACH) - level) * min(1.0, phase_step)
        attack = min(1.0, index / _ATTACK_SAMPLES)
        decay = (1 - age) ** 2
        mixed[first + index] += level * tone.volume * attack * decay
        phase += phase_step
        phase_step *= slide
