"""Playing sounds. With no audio device, nothing is heard and nothing goes wrong."""

import io
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import arcade  # noqa: F401 - it sets pyglet's options, so it must come before pyglet's parts.
import pyglet.media
import tomli

from engine.art.synth import compose, synthesise, transposed
from schemas.common import Music, Sound

_SOONEST_AGAIN = 0.04


class Audio:
    """Plays recipes and WAV files, each made once for a pitch."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self.volume = 1.0
        self._read = read
        self._sources: dict[tuple[Sound, int], pyglet.media.Source] = {}
        self._played: dict[Sound, float] = {}
        self._music: Music | None = None
        self._composing: Future[bytes] | None = None
        self._player: pyglet.media.Player | None = None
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

    def loop(self, music: Music | None) -> None:
        """Has this play behind everything, or nothing. It is composed in another thread, the first time."""
        music = music if self._working and self.volume else None
        if music != self._music:
            self._music, self._composing = music, ThreadPoolExecutor(1).submit(compose, music) if music else None
            if self._player:
                self._player.delete()
                self._player = None
        if self._composing and self._composing.done():
            wav, self._composing = self._composing.result(), None
            with self._guarded():
                self._player = pyglet.media.Player()
                self._player.queue(pyglet.media.load("music.wav", file=io.BytesIO(wav), streaming=False))
                self._player.loop = True
                self._player.play()
        if self._player and self._player.volume != self.volume:
            self._player.volume = self.volume

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # Each driver has errors of its own for a device that has gone.
            self._working = False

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
        with self._guarded():
            if key not in self._sources:
                file = io.BytesIO(transposed(self.wav(sound), key[1]))
                self._sources[key] = pyglet.media.load("sound.wav", file=file, streaming=False)
            self._sources[key].play().volume = self.volume
