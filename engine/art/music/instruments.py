"""One note of an instrument or a drum, added up from the partials and noise that `instruments.toml` gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import tau
from pathlib import Path
from random import Random

import numpy as np
import tomli
from numpy.typing import NDArray

from engine.art.wav import RATE

Samples = NDArray[np.float32]

_HIGHEST_PARTIAL = 0.45 * RATE
"""A higher one would fold back as a false note."""
_VIBRATO_HERTZ = 5.2
_VIBRATO_GROWS_IN = 0.4
_BEND_SECONDS = 0.025
_SECOND_PLAYER = 0.3
"""Its share of a chorus. With half, the two would cancel each other at times."""
_NOISE_SLOPE = 4


@dataclass(frozen=True)
class Timbre:
    """`instruments.toml` explains each key."""

    attack: float
    release: float
    partials: Sequence[tuple[float, float, float]] = ()
    noise: tuple[float, float, float, float] | None = None
    vibrato: float = 0
    chorus: float = 0
    strum: float = 0
    pitch: float = 0
    bend: float = 0

    def note(self, hertz: float, seconds: float) -> Samples:
        """It is held for this long, and then dies away to silence."""
        times = times_in(seconds + self.release)
        cycles = hertz * self._wavering(times)
        samples = np.zeros_like(times)
        for multiple, level, lasts in self.partials:
            if multiple * hertz < _HIGHEST_PARTIAL:
                samples += level * self._wave(tau * multiple * cycles) * _dying(times, lasts)
        if self.noise:
            low, high, level, lasts = self.noise
            samples += level * noise(len(times), low=low, high=high) * _dying(times, lasts)
        samples *= np.minimum(1, times / self.attack)
        samples *= np.clip(1 - (times - seconds) / self.release, 0, 1) ** 2
        return samples

    def _wavering(self, times: Samples) -> Samples:
        """Time as the pitch feels it: it passes faster while the note is sharp."""
        felt = times.copy()
        if self.bend:
            felt += self.bend * _BEND_SECONDS * (1 - np.exp(-times / _BEND_SECONDS))
        if self.vibrato:
            pace = tau * _VIBRATO_HERTZ
            felt += self.vibrato / pace * np.sin(pace * times) * np.minimum(1, times / _VIBRATO_GROWS_IN)
        return felt

    def _wave(self, phases: Samples) -> Samples:
        wave: Samples = np.sin(phases)
        if self.chorus:
            wave += _SECOND_PLAYER * (np.sin(phases * (1 + self.chorus)) - wave)
        return wave


@cache
def timbres() -> dict[str, Timbre]:
    """Every instrument and drum."""
    recipes = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Timbre(**recipe) for name, recipe in recipes.items()}


def times_in(seconds: float) -> Samples:
    """The moment of each sample."""
    return np.arange(round(seconds * RATE), dtype=np.float32) / np.float32(RATE)


def noise(count: int, *, low: float, high: float, seed: int = 0) -> Samples:
    """Hiss between two pitches, with a mean square of 1. It is the same each time."""
    padded = 1 << count.bit_length()  # The transform is quick only for round sizes.
    white = np.frombuffer(Random(seed).randbytes(padded), dtype=np.int8)
    hertz = np.fft.rfftfreq(padded, 1 / RATE)
    above_low = 1 - 1 / (1 + (hertz / low) ** _NOISE_SLOPE)
    below_high = 1 / (1 + (hertz / high) ** _NOISE_SLOPE)
    hiss = np.fft.irfft(np.fft.rfft(white) * above_low * below_high)[:count]
    samples: Samples = (hiss / hiss.std()).astype(np.float32)
    return samples


def _dying(times: Samples, lasts: float) -> Samples | float:
    return np.exp(-times / lasts) if lasts else 1.0
