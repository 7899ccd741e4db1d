"""One piece of music at the speakers: it fades in, plays round and round, and fades out."""

from collections.abc import Callable, Iterator

import arcade  # noqa: F401 - it sets pyglet's options, so it must come before pyglet's parts.
import pyglet.media
from pyglet.media.codecs import AudioData, AudioFormat

from engine.art.sound_files import Stream

FADE_SECONDS = 0.9


class EndlessSource(pyglet.media.StreamingSource):
    """Gives a sound's start straight after its end. pyglet's own looping stops the player, which leaves a gap.

    pyglet asks for samples from a thread of its own, so a file is decoded there, a block at a time.
    """

    def __init__(self, stream: Stream) -> None:
        layout = AudioFormat(stream.channels, sample_size=8 * stream.sample_bytes, sample_rate=stream.rate)
        self.audio_format = layout  # type: ignore[assignment]
        self._blocks = _round_and_round(stream.blocks)
        self._ready = bytearray()

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        while len(self._ready) < num_bytes and (block := next(self._blocks, None)):
            self._ready += block
        data = bytes(self._ready[:num_bytes])
        del self._ready[:num_bytes]
        return AudioData(data, len(data)) if data else None

    def seek(self, timestamp: float) -> None:
        """pyglet rewinds a source that has ended, which only an empty one does."""


class MusicPlayer:
    """Starts in silence."""

    def __init__(self, stream: Stream, *, gain: float) -> None:
        self.presence = 0.0
        """How far it has faded in, from 0 to 1."""
        self._gain = gain
        self._player = pyglet.media.Player()
        self._player.volume = 0.0
        self._player.queue(EndlessSource(stream))
        self._player.play()

    def fade(self, seconds: float, *, wanted: bool, volume: float) -> None:
        """Lets time pass."""
        change = seconds / FADE_SECONDS
        self.presence = min(1.0, self.presence + change) if wanted else max(0.0, self.presence - change)
        loudness = self._gain * volume * self.presence
        if self._player.volume != loudness:
            self._player.volume = loudness

    def stop(self) -> None:
        """Lets go of the device."""
        self._player.delete()


def _round_and_round(blocks: Callable[[], Iterator[bytes]]) -> Iterator[bytes]:
    """It ends only if there is nothing to play."""
    has_samples = True
    while has_samples:
        has_samples = False
        for block in blocks():
            has_samples = True
            yield block
