"""Each file in `sounds/` is half a second of 440 Hz at half volume, from sox and the format's usual encoder."""

import io
import struct
import wave
from array import array
from itertools import pairwise
from math import sin, tau
from pathlib import Path
from random import Random

import pytest

from engine.art.media_checks import doubts_about, flaw_in
from engine.art.sound_files import playable

RATE = 22_050
PCM = 1
FLOAT = 3
EXTENSIBLE = 0xFFFE
GUID_TAIL = bytes.fromhex("000000001000800000aa00389b71")


def encoded(ending):
    return (Path(__file__).parent / "sounds" / f"tone.{ending}").read_bytes()


def sample_bytes(level, encoding, bits):
    if encoding == FLOAT:
        return struct.pack("<f" if bits == 32 else "<d", level)
    return round(level * 2 ** (bits - 1)).to_bytes(bits // 8, "little", signed=True)


def wav(bits, encoding=PCM, *, channels=1, extensible=False):
    levels = (0.5 * sin(tau * 440 * index / RATE) for index in range(RATE // 2))
    frames = b"".join(sample_bytes(level, encoding, bits) * channels for level in levels)
    frame = channels * bits // 8
    header = struct.pack("<HHIIHH", EXTENSIBLE if extensible else encoding, channels, RATE, RATE * frame, frame, bits)
    if extensible:
        header += struct.pack("<HHIH", 22, bits, 0, encoding) + GUID_TAIL
    body = b"WAVEfmt " + struct.pack("<I", len(header)) + header + b"data" + struct.pack("<I", len(frames)) + frames
    return b"RIFF" + struct.pack("<I", len(body)) + body


TONES = {
    "16-bit": lambda: wav(16),
    "24-bit": lambda: wav(24, channels=2),
    "32-bit": lambda: wav(32),
    "float": lambda: wav(32, FLOAT),
    "double": lambda: wav(64, FLOAT),
    "extensible": lambda: wav(16, extensible=True),
    "extensible float": lambda: wav(32, FLOAT, extensible=True),
    "vorbis": lambda: encoded("ogg"),
    "mp3": lambda: encoded("mp3"),
    "flac": lambda: encoded("flac"),
}


@pytest.mark.parametrize("name", TONES)
def test_each_format_plays_at_its_pitch_and_loudness(name):
    data = TONES[name]()
    assert flaw_in("sound", data) == ""
    assert doubts_about("sound", data) == ()
    with wave.open(io.BytesIO(playable(data))) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(0.5, abs=0.1)
        sound.setpos(sound.getframerate() // 8)
        left = array("h", sound.readframes(sound.getframerate() // 4))[:: sound.getnchannels()]
    assert sum(before < 0 <= after for before, after in pairwise(left)) == pytest.approx(110, abs=1)
    assert max(left) == pytest.approx(2**14, rel=0.15)


def test_a_plain_wav_is_played_untouched():
    assert playable(wav(16)) == wav(16)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (encoded("opus"), "an Opus sound; save it as WAV, Ogg Vorbis, MP3 or FLAC"),
        (b"\0\0\0\x20ftypM4A ", "M4A"),
        (b"MThd\0\0\0\6", "MIDI"),
        (b"\x89PNG\r\n\x1a\n", "a PNG picture, and a sound is needed"),
        (b"", "empty"),
        (encoded("ogg")[:100], "starts as an Ogg Vorbis sound, but is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_file_is_named_for_what_it_is(data, words):
    assert words in flaw_in("sound", data)


@pytest.mark.parametrize("name", ["16-bit", "24-bit", "vorbis", "flac"])
def test_a_sound_that_is_cut_short_is_reported(name):
    data = TONES[name]()
    cut = data[: len(data) - 100] if name == "vorbis" else data[: len(data) // 2]
    assert "export it again" in flaw_in("sound", cut) + "".join(doubts_about("sound", cut))


def test_a_sound_that_is_too_long_is_refused_by_its_header():
    flac = bytearray(encoded("flac"))
    flac[22:26] = (RATE * 601).to_bytes(4)  # The count of samples.
    assert "limit of 10 minutes" in flaw_in("sound", bytes(flac))


@pytest.mark.parametrize("name", ["16-bit", "24-bit", "vorbis", "flac", "mp3"])
def test_a_damaged_sound_is_reported_or_plays(name):
    random = Random(name)
    whole = TONES[name]()
    for _ in range(20):
        data = bytearray(whole[: random.randrange(60, len(whole))])
        data[random.randrange(60)] = random.randrange(256)
        if not flaw_in("sound", bytes(data)) and not doubts_about("sound", bytes(data)):
            assert playable(bytes(data)).startswith(b"RIFF")
