"""Playing sounds and music. With no audio device, nothing is heard and nothing goes wrong."""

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
from engine.art.sound_files import Stream, playable, streamed
from engine.art.synth import composing, synthesise
from engine.art.wav import transposed
from engine.core.jobs import Job, Work
from engine.core.words import tr
from engine.shell.platform.music_player import MusicPlayer
from schemas.common import Music, Sound

_SHELL_SOUNDS = Path(__file__).parent / "sounds.toml"
_SOONEST_AGAIN = 0.04
"""In seconds. A sound that starts many times at once is only louder."""
_MOST_SEMITONES = 14
_VOLUME_AS_RECORDED = 0.3
"""A music file of this `volume` or more is played as loud as it is."""


class Composer:
    """Gets one piece of music ready in a thread of its own: it reads its file, or else composes it."""

    def __init__(self, music: Music, read: Callable[[str], bytes | None]) -> None:
        self.job = Job(self._work(music, read))
        self._unwanted = Event()
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._running = self._thread.submit(self._run)

    def finished(self) -> Stream | None:
        """The music, once it is ready. An error in making it is raised here: Unusable, for a file."""
        if not self._running.done():
            return None
        self._running.result()
        return self.job.result

    def cancel(self, *, wait: bool = True) -> None:
        """Stops the work after the note that it is on."""
        self._unwanted.set()
        self._thread.shutdown(wait=wait)

    def _work(self, music: Music, read: Callable[[str], bytes | None]) -> Work[float, Stream]:
        data = read(music.file) if music.file else (yield from composing(music))
        if data is None:
            raise Unusable("it is missing or damaged")
        return streamed(data)

    def _run(self) -> None:
        for _ in self.job:
            if self._unwanted.is_set():
                self.job.cancel()


class Audio:
    """Plays recipes and sound files, each made once for a pitch."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self.volume = 1.0
        """That of the sounds."""
        self.music_volume = 1.0
        self.notices: list[str] = []
        """What went wrong, for the player to be told."""
        self._read = read
        self._wavs: dict[Sound, bytes] = {}
        self._sources: dict[tuple[Sound, int], pyglet.media.Source] = {}
        self._last_played: dict[Sound, float] = {}
        self._music: Music | None = None
        self._composer: Composer | None = None
        self._music_player: MusicPlayer | None = None
        self._fading: list[MusicPlayer] = []
        self._music_file_changed = False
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

    def loop(self, music: Music | None, seconds: float = 0.0) -> None:
        """Has this play behind everything, or nothing. It is asked in every frame, and fades in once it is ready."""
        wanted = music if self.plays_music else None
        if self._music_file_changed or (wanted is not self._music and wanted != self._music):
            self._change_music(wanted)
        self._music = wanted
        self._start_music_if_ready()
        with self._using_device():
            if self._music_player:
                self._music_player.fade(seconds, wanted=True, volume=self.music_volume)
            for player in list(self._fading):
                player.fade(seconds, wanted=False, volume=self.music_volume)
                if not player.presence:
                    self._fading.remove(player)
                    player.stop()

    def close(self) -> None:
        """Gives up any music that is being made, which would otherwise keep the program from ending."""
        self._change_music(None)

    def forget(self) -> None:
        """Has every sound made again, as content has changed."""
        self._music_file_changed = self._music is not None and bool(self._music.file)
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
            self.notices.append(tr("The sound {file} cannot be played: {cause}", file=sound.file, cause=str(flaw)))
            return None

    @property
    def plays_music(self) -> bool:
        """Whether music would be heard."""
        return self._has_device and self.music_volume > 0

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

    def _change_music(self, music: Music | None) -> None:
        if self._composer:
            self._composer.cancel(wait=False)
        if self._music_player:
            self._fading.append(self._music_player)
        self._music_player = None
        self._music_file_changed = False
        self._composer = Composer(music, self._read) if music else None

    def _start_music_if_ready(self) -> None:
        music = self._music
        if self._composer is None or music is None:
            return
        try:
            stream = self._composer.finished()
        except Unusable as flaw:
            self._composer = None
            self.notices.append(tr("The music {file} cannot be played: {cause}", file=music.file, cause=str(flaw)))
            return
        if stream:
            self._composer = None
            gain = min(1.0, music.volume / _VOLUME_AS_RECORDED) if music.file else 1.0
            with self._using_device():
                self._music_player = MusicPlayer(stream, gain=gain)

    @contextmanager
    def _using_device(self) -> Iterator[None]:
        """If the device fails, the game goes on in silence, and says so."""
        try:
            yield
        except Exception as error:  # Each driver has errors of its own for a device that has gone.
            self._has_device = False
            self.notices.append(tr("Sound has stopped, as the audio device failed: {cause}", cause=str(error)))


def _loaded(wav: bytes) -> pyglet.media.Source:
    return pyglet.media.load("sound.wav", file=io.BytesIO(wav), streaming=False)
