"""Playing sounds. With no audio device, nothing is heard and nothing goes wrong."""

import io
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

import pyglet.media
import tomli

from engine.art.synth import synthesise, transposed
from schemas.common import Sound

_SOONEST_AGAIN = 0.04


class Audio:
    """Plays recipes and WAV files, each made once for a pitch."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self.volume = 1.0
        self._read = read
        self._sources: dict[tuple[Sound, int], pyglet.media.Source] = {}
        self._played: dict[Sound, float] = {}
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
        self._working = type(driver).__name__ not in ("SilentDriver", "NoneType")

    @cached_property
    def _own(self) -> dict[str, Sound]:
        recipes = tomli.loads((Path(__file__).parent / "sounds.toml").read_text(encoding="utf-8"))
        return {name: Sound.model_validate(recipe) for name, recipe in recipes.items()}

    def prepare(self, sounds: Iterable[Sound]) -> None:
        """Makes a level's sounds before play, so that none causes a hitch."""
        if self._working:
            for sound in (*sounds, *self._own.values()):
                self.wav(sound)

    def forget(self) -> None:
        """Has every sound made again, as content has changed."""
        self._sources.clear()
        self._played.clear()

    def wav(self, sound: Sound) -> bytes:
        """A sound as a WAV file."""
        return (self._read(sound.file) if sound.file else None) or synthesise(sound.tones)

    def play(self, sound: Sound | str, semitones: int = 0) -> None:
        """Plays a pack's sound, or one of the shell's by name."""
        if not self._working or not self.volume:
            return
        sound = self._own[sound] if isinstance(sound, str) else sound
        if time.monotonic() - self._played.get(sound, 0) < _SOONEST_AGAIN:
            return
        self._played[sound] = time.monotonic()
        key = (sound, min(semitones, 14))
        try:
            if key not in self._sources:
                file = io.BytesIO(transposed(self.wav(sound), key[1]))
                self._sources[key] = pyglet.media.load("sound.wav", file=file, streaming=False)
            self._sources[key].play().volume = self.volume
        except Exception:  # Each driver has errors of its own for a device that has gone.
            self._working = False
