"""WAV files in memory, the one form in which sound goes to the speakers."""

import io
import wave

RATE = 22_050
"""Samples in a second of all that is synthesised."""
SEMITONES_IN_OCTAVE = 12


def wav_file(frames: bytes, *, rate: int, channels: int = 1, sample_bytes: int = 2) -> bytes:
    """Samples with a header."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(channels)
        sound.setsampwidth(sample_bytes)
        sound.setframerate(rate)
        sound.writeframes(frames)
    return file.getvalue()


def raised(frequency: float, semitones: int) -> float:
    """A frequency that is this much higher."""
    return frequency * 2 ** (semitones / SEMITONES_IN_OCTAVE)


def transposed(wav: bytes, semitones: int) -> bytes:
    """The same sound, higher and quicker. Not every audio driver can change pitch, but all resample."""
    with wave.open(io.BytesIO(wav)) as sound:
        return wav_file(
            sound.readframes(sound.getnframes()),
            rate=round(raised(sound.getframerate(), semitones)),
            channels=sound.getnchannels(),
            sample_bytes=sound.getsampwidth(),
        )
