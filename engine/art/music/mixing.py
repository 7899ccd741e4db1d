"""Mixing a piece's voices into one stereo loop, in a room.

What rings on past the end is added to the start, so the loop has no seam. All heavy work is numpy's, which lets the
window's thread run meanwhile.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi, sin, sqrt

import numpy as np

from engine.art.music.arranging import Note, notes_of
from engine.art.music.instruments import Samples, noise, timbres, times_in
from engine.art.wav import RATE, raised, wav_file
from engine.core.jobs import Work
from schemas.music.piece import Music
from schemas.music.tables import Voice

_C0_HERTZ = 16.3516
_CHANNELS = 2
_HELD_SHARE = 0.92
"""A note lets go a little before the next is struck."""
_REMEMBERED_NOTES = 128
_ROOM_SECONDS = 1.8
_ROOM_DIES_IN = 0.3
_FIRST_ECHO = 0.025
_ROOM_BAND = (250, 3500)
"""The pitches that ring in the room. The bass does not, and so stays clear."""
_ROOM_STRENGTH = 0.7
_TRANSFORM = 2**17
_LEVEL_FOR_VOLUME = 0.36
"""The root mean square of a piece at a volume of 1, were there room for its peaks."""
_HIGHEST_PEAK = 0.95
_FULL_SCALE = 32_767


def mixing(music: Music) -> Work[float, bytes]:
    """A WAV file of the piece. It reports the share of the work that is done."""
    loop = np.zeros((_CHANNELS, round(music.seconds() * RATE)), dtype=np.float32)
    stages = len(music.voices) + 1
    for done, (name, voice) in enumerate(music.voices.items()):
        for _ in _playing(loop, voice, notes_of(music, name)):
            yield done / stages
    for _ in _ringing(loop, echo=music.echo):
        yield (stages - 1) / stages
    loop *= _FULL_SCALE * _gain(loop, volume=music.volume)
    frames = np.rint(loop.T).astype("<i2", order="C")
    return wav_file(frames.tobytes(), rate=RATE, channels=_CHANNELS)


def _playing(loop: Samples, voice: Voice, notes: list[Note]) -> Iterator[None]:
    @lru_cache(maxsize=_REMEMBERED_NOTES)
    def sounded(name: str, hertz: float, seconds: float) -> Samples:
        return timbres()[name].note(hertz, seconds)

    angle = (voice.pan + 1) * pi / 4
    sides = np.array([[cos(angle)], [sin(angle)]], dtype=np.float32) * voice.volume
    for note in notes:
        for drum in note.drums:
            _add(loop, sides * note.loudness * sounded(drum, timbres()[drum].pitch, 0), at=round(note.start * RATE))
        held = round(_HELD_SHARE * (note.end - note.start), 2)
        for place, pitch in enumerate(note.pitches):
            start = note.start + place * timbres()[voice.instrument].strum
            loudness = note.loudness / sqrt(len(note.pitches))
            samples = sounded(voice.instrument, raised(_C0_HERTZ, pitch), held)
            _add(loop, sides * loudness * samples, at=round(start * RATE))
        yield


def _ringing(loop: Samples, *, echo: float) -> Iterator[None]:
    """Adds the room. Each ear hears other echoes, which is what makes it wide."""
    dry = loop.mean(axis=0)
    room = np.fft.rfft(np.stack([_echoes(side) for side in range(_CHANNELS)]) * echo, _TRANSFORM)
    block = _TRANSFORM - round(_ROOM_SECONDS * RATE)
    for start in range(0, len(dry), block):
        wet = np.fft.irfft(np.fft.rfft(dry[start : start + block], _TRANSFORM) * room)
        _add(loop, wet.astype(np.float32), at=start)
        yield


def _echoes(side: int) -> Samples:
    """What one ear hears of a clap."""
    times = times_in(_ROOM_SECONDS)
    low, high = _ROOM_BAND
    echoes = noise(len(times), low=low, high=high, seed=side) * np.exp(-times / _ROOM_DIES_IN)
    echoes[times < _FIRST_ECHO] = 0
    levelled: Samples = echoes * _ROOM_STRENGTH / np.sqrt(np.square(echoes).sum())
    return levelled


def _add(loop: Samples, samples: Samples, *, at: int) -> None:
    """Adds samples from a place on, round and round."""
    length = loop.shape[1]
    while samples.size:
        at %= length
        fitting = samples[:, : length - at]
        loop[:, at : at + fitting.shape[1]] += fitting
        samples = samples[:, length - at :]
        at = 0


def _gain(loop: Samples, *, volume: float) -> float:
    """Pieces of one `volume` are equally loud, however many voices they have, and none clips."""
    peak = max(float(loop.max()), -float(loop.min()))
    if not peak:
        return 0.0
    level = sqrt(np.square(loop).mean())
    return min(volume * _LEVEL_FOR_VOLUME / level, _HIGHEST_PEAK / peak)
