"""Playing sounds. With no audio device, nothing is heard and nothing goes wrong."""

import io
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import Event

import arcade  # noqa: F401 - it sets pyglet's options, so it must come before pyglet's parts.
import pyglet.media
import tomli

from engine.art.file_kinds import Unusable
from engine.art.sound_files import playable
from engine.art.synth import composing, synthesise
from engine.art.wav import transposed
from engine.core.jobs import Job
from schemas.common import Music, Sound

_SHELL_SOUNDS = Path(__file__).parent / "sounds.toml"
_SOONEST_AGAIN = 0.04
"""In seconds. A sound that starts many times at once is only louder."""
_MOST_SEMITONES = 14


class Composer:
    """Composes one piece of music, in a thread of its own."""

    def __init__(self, music: Music) -> None:
        self.job = Job(composing(music))
        self._unwanted = Event()
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._running = self._thread.submit(self._run)

    def finished_wav(self) -> bytes | None:
        """The music, once it is ready. An error in composing it is raised here."""
        if not self._running.done():
            return None
        self._running.result()
        return self.job.result

    def cancel(self) -> None:
        """Stops the work after the note that it is on, and waits for that."""
        self._unwanted.set()
        self._thread.shutdown()
        self.job.cancel()

    def _run(self) -> None:
        for _ in self.job:
            if self._unwanted.is_set():
                return


class Audio:
    """Plays recipes and sound files, each made once for a pitch."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self.volume = 1.0
        self.notices: list[str] = []
        """What went wrong, for the player to be told."""
        self._read = read
        self._wavs: dict[Sound, bytes] = {}
        self._sources: dict[tuple[Sound, int], pyglet.media.Source] = {}
        self._last_played: dict[Sound, float] = {}
        self._music: Music | None = None
        self._composer: Composer | None = None
        self._music_player: pyglet.media.Player | None = None
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
        self._has_device = driver is not None and type(driver).__name__ != "SilentDriver"

    def prepare(self, sounds: Iterable[Sound]) -> None:
        """Makes a level's sounds before play, so that none causes a hitch."""
        if self._has_device:
            for sound in (*sounds, *self._shell_sounds.values()):
                self.wav(sound)

    def play(self, sound: Sound | str, semitones: int = 0) -> None:
        """Plays a pack's sound, or one of the shell's by name."""
        if not self._audible:
            return
        if isinstance(sound, str):
            sound = self._shell_sounds[sound]
        now = time.monotonic()
        if now - self._last_played.get(sound, 0) < _SOONEST_AGAIN:
            return
        self._last_played[sound] = now
        source = self._source(sound, min(semitones, _MOST_SEMITONES))
        with self._using_device():
            player = source.play()
            player.volume = self.volume

    def loop(self, music: Music | None) -> None:
        """Has this play behind everything, or nothing. It is asked in every frame, and starts once it is composed."""
        wanted = music if self._audible else None
        if wanted != self._music:
            self._stop_music()
            self._music = wanted
            self._composer = Composer(wanted) if wanted else None
        if self._composer and (wav := self._composer.finished_wav()):
            self._composer = None
            self._start_music(wav)
        if self._music_player and self._music_player.volume != self.volume:
            self._music_player.volume = self.volume

    def forget(self) -> None:
        """Has every sound made again, as content has changed."""
        self._wavs.clear()
        self._sources.clear()
        self._last_played.clear()

    def wav(self, sound: Sound) -> bytes:
        """A sound as a WAV file."""
        if sound not in self._wavs:
            self._wavs[sound] = self._decoded_file(sound) or synthesise(sound.tones)
        return self._wavs[sound]

    def _decoded_file(self, sound: Sound) -> bytes | None:
        file = self._read(sound.file) if sound.file else None
        try:
            return playable(file) if file else None
        except Unusable as flaw:
            self.notices.append(f"The sound {sound.file} cannot be played: {flaw}")
            return None

    @property
    def _audible(self) -> bool:
        return self._has_device and self.volume > 0

    @cached_property
    def _shell_sounds(self) -> dict[str, Sound]:
        recipes = tomli.loads(_SHELL_SOUNDS.read_text(encoding="utf-8"))
        return {name: Sound.model_validate(recipe) for name, recipe in recipes.items()}

    def _source(self, sound: Sound, semitones: int) -> pyglet.media.Source:
        if (sound, semitones) not in self._sources:
            self._sources[sound, semitones] = _loaded(transposed(self.wav(sound), semitones))
        return self._sources[sound, semitones]

    def _start_music(self, wav: bytes) -> None:
        source = _loaded(wav)
        with self._using_device():
            self._music_player = pyglet.media.Player()
            self._music_player.queue(source)
            self._music_player.loop = True
            self._music_player.play()

    def _stop_music(self) -> None:
        if self._composer:
            self._composer.cancel()
        if self._music_player:
            self._music_player.delete()
            self._music_player = None

    @contextmanager
    def _using_device(self) -> Iterator[None]:
        """If the device fails, the game goes on in silence, and says so."""
        try:
            yield
        except Exception as error:  # Each driver has errors of its own for a device that has gone.
            self._has_device = False
            self.notices.append(f"Sound has stopped, as the audio device failed: {error}")


def _loaded(wav: bytes) -> pyglet.media.Source:
    return pyglet.media.load("sound.wav", file=io.BytesIO(wav), streaming=False)
