"""Sounds from recipes."""

import io
import wave
from array import array
from collections.abc import Callable, Sequence
from math import exp, sin, tanh, tau

from engine.art.cache import cached
from engine.core.streams import Stream
from schemas.common import Music, Tone

RATE = 22_050
_ATTACK = 0.004 * RATE

_WAVES: dict[str, Callable[[float, float], float]] = {
    "sine": lambda turn, age: sin(turn),
    "triangle": lambda turn, age: 0.85 * (sin(turn) - sin(3 * turn) / 9 + sin(5 * turn) / 25),
    "square": lambda turn, age: tanh(3 * sin(turn)),
    "bell": lambda turn, age: 0.7 * sin(turn) + 0.3 * sin(2.76 * turn) * exp(-6 * age),
}


def synthesise(tones: Sequence[Tone]) -> bytes:
    """A WAV file of the tones, mixed."""
    return cached(repr(tuple(tones)).encode(), lambda: _wav(_mix(tones).tobytes(), 1, 2, RATE))


def compose(music: Music) -> bytes:
    """A WAV file that loops without a seam: what rings on past the end is added to the start."""

    def make() -> bytes:
        length = round(len(music.tune) * music.beat * RATE)
        loop, notes = [0] * length, dict[Tone, "array[int]"]()
        for line, root, wave_, loudness in (
            (music.tune, music.root, music.wave, 1),
            (music.bass, music.root / 2, "sine", 0.9),
        ):
            step = length / len(line)
            for index in (n for n in range(len(line)) if line[n] != line[n - 1] or not n):
                pitch, seconds = root * 2 ** (line[index] / 12), min(2, 2.5 * step / RATE)
                tone = Tone.model_construct(wave=wave_, pitch=pitch, seconds=seconds, volume=music.volume * loudness)  # type: ignore[arg-type]
                if tone not in notes:
                    notes[tone] = _mix([tone])
                for offset, sample in enumerate(notes[tone], round(index * step)):
                    loop[offset % length] += sample
        return _wav(array("h", (max(-32_000, min(32_000, sample)) for sample in loop)).tobytes(), 1, 2, RATE)

    return cached(repr(music).encode(), make)


def transposed(wav: bytes, semitones: int) -> bytes:
    """The same sound, higher and quicker. Not every audio driver can change pitch, but all resample."""
    with wave.open(io.BytesIO(wav)) as sound:
        rate = round(sound.getframerate() * 2 ** (semitones / 12))
        return _wav(sound.readframes(sound.getnframes()), sound.getnchannels(), sound.getsampwidth(), rate)


def _mix(tones: Sequence[Tone]) -> "array[int]":
    mixed = [0.0] * (int(max((tone.start + tone.seconds for tone in tones), default=0) * RATE) + 2)
    for tone in tones:
        first, count = int(tone.start * RATE), int(tone.seconds * RATE)
        step, slide = tau * tone.pitch / RATE, ((tone.to or tone.pitch) / tone.pitch) ** (1 / count)
        shape, noise = _WAVES.get(tone.wave), Stream(first)
        turn = level = 0.0
        for index in range(count):
            age = index / count
            if shape:
                level = shape(turn, age)
            else:
                level += (noise.between(-1.5, 1.5) - level) * min(1.0, step)
            mixed[first + index] += level * tone.volume * min(1.0, index / _ATTACK) * (1 - age) ** 2
            turn, step = turn + step, step * slide
    return array("h", (round(32_000 * tanh(sample)) for sample in mixed))


def _wav(frames: bytes, channels: int, width: int, rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(channels)
        sound.setsampwidth(width)
        sound.setframerate(rate)
        sound.writeframes(frames)
    return file.getvalue()
