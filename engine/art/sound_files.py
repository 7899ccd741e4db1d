"""WAV, Ogg Vorbis, MP3 and FLAC files as the plain WAV that is played. miniaudio is imported only when needed."""

import io
import struct
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from engine.art.file_kinds import FLAC, MP3, VORBIS, WAV, Unusable, kind_of, readable_kind
from engine.art.wav import wav_file

LONGEST_MINUTES = 10

_LONGEST_SECONDS = 60 * LONGEST_MINUTES
_RATE = 44_100
_CHANNELS = 2
_SAMPLE_BYTES = 2
_BYTES_A_SECOND = _RATE * _CHANNELS * _SAMPLE_BYTES
_FRAMES_AT_ONCE = 16_384
_TOO_LONG = f"it is longer than the limit of {LONGEST_MINUTES} minutes; shorten it"
_SECONDS_OF_SLACK = 0.1
_RIFF_LENGTH = slice(4, 8)
_UNKNOWN_LENGTH = 0x7FFF_0000
"""A WAV that was written to a pipe claims to be at least this long."""
_OGG_PAGE_HEADER = struct.Struct("5xB20xB")
"""Its flags, and how many segments follow."""
_OGG_LAST_PAGE = 4


class Stream(NamedTuple):
    """A sound that is decoded as it is played."""

    rate: int
    channels: int
    sample_bytes: int
    blocks: Callable[[], Iterator[bytes]]
    """Gives its samples from the start, a fraction of a second at a time."""


def streamed(data: bytes) -> Stream:
    """A sound of any length, of which nothing is decoded yet. Raises Unusable."""
    if _is_plain_wav(data):
        with wave.open(io.BytesIO(data)) as sound:
            return Stream(sound.getframerate(), sound.getnchannels(), sound.getsampwidth(), partial(_wav_blocks, data))
    check_header(data)
    return Stream(_RATE, _CHANNELS, _SAMPLE_BYTES, partial(_stream, data))


def _wav_blocks(data: bytes) -> Iterator[bytes]:
    with wave.open(io.BytesIO(data)) as sound:
        frame_bytes = sound.getnchannels() * sound.getsampwidth()
        while len(block := sound.readframes(_FRAMES_AT_ONCE)) >= frame_bytes:
            yield block[: len(block) - len(block) % frame_bytes]  # A file may be cut short within a frame.


def check_header(data: bytes) -> None:
    """Raises Unusable for a file that is no sound, or says that it is too long. Nothing is decoded."""
    readable_kind("sound", data)
    if _is_plain_wav(data):
        return
    with _decoding(data):
        _stream(data)
        if _declared_seconds(data) > _LONGEST_SECONDS:
            raise Unusable(_TOO_LONG)


def playable(data: bytes) -> bytes:
    """A sound as a WAV of 8 or 16 bits, in mono or stereo. Raises Unusable."""
    if _is_plain_wav(data):
        return data
    check_header(data)
    frames = bytearray()
    with _decoding(data):
        for block in _stream(data):
            frames += block
            if len(frames) > _LONGEST_SECONDS * _BYTES_A_SECOND:  # A header may say less than there is.
                raise Unusable(_TOO_LONG)
    return wav_file(bytes(frames), rate=_RATE, channels=_CHANNELS, sample_bytes=_SAMPLE_BYTES)


def doubts_in(data: bytes) -> list[str]:
    """Each way in which a sound will not be played as it was recorded. Raises Unusable."""
    with wave.open(io.BytesIO(playable(data))) as sound:
        seconds = sound.getnframes() / sound.getframerate()
    if _lacks_its_end(data) or seconds < _declared_seconds(data) - _SECONDS_OF_SLACK:
        return ["it is cut short, so only its start is played; copy or export it again"]
    if not seconds:
        return ["it holds no sound; export it again"]
    return []


def _is_plain_wav(data: bytes) -> bool:
    try:
        with wave.open(io.BytesIO(data)) as sound:
            fits: bool = sound.getsampwidth() <= _SAMPLE_BYTES and sound.getnchannels() <= _CHANNELS
            return fits and bool(sound.getframerate())
    except (wave.Error, EOFError, RuntimeError):
        return False


@contextmanager
def _decoding(data: bytes) -> Iterator[None]:
    import miniaudio

    try:
        yield
    except miniaudio.MiniaudioError as error:
        what = readable_kind("sound", data).called
        cause = "damaged, or in an encoding that is not read"
        raise Unusable(f"it starts as {what}, but is {cause}; export it again as a 16-bit WAV") from error


def _stream(data: bytes) -> Iterator[bytes]:
    """Opens a decoder at once, and gives its samples in blocks."""
    import miniaudio

    blocks = miniaudio.stream_memory(data, nchannels=_CHANNELS, sample_rate=_RATE, frames_to_read=_FRAMES_AT_ONCE)
    return (block.tobytes() for block in blocks)


def _declared_seconds(data: bytes) -> float:
    """How long a compressed sound says that it is. A WAV is no larger than its file, and counts as nothing."""
    kind = readable_kind("sound", data)
    if kind is WAV:
        return 0
    import miniaudio

    readers = {VORBIS: miniaudio.vorbis_get_info, FLAC: miniaudio.flac_get_info, MP3: miniaudio.mp3_get_info}
    return float(readers[kind](data).duration)


def _lacks_its_end(data: bytes) -> bool:
    if data.startswith(b"RIFF"):
        return len(data) < int.from_bytes(data[_RIFF_LENGTH], "little") < _UNKNOWN_LENGTH
    return kind_of(data) is VORBIS and not _is_whole_last_page(data[data.rfind(b"OggS") :])


def _is_whole_last_page(page: bytes) -> bool:
    if len(page) < _OGG_PAGE_HEADER.size:
        return False
    flags, count = _OGG_PAGE_HEADER.unpack_from(page)
    body = page[_OGG_PAGE_HEADER.size :]
    segment_lengths = body[:count]
    return bool(flags & _OGG_LAST_PAGE) and len(body) >= count + sum(segment_lengths)
