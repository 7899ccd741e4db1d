"""Turning a piece's form, chords and parts into the notes that each voice plays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

from schemas.music.bars import OCTAVE
from schemas.music.chords import Chord
from schemas.music.lines import Hit, Step
from schemas.music.piece import Music
from schemas.music.reading import Passage

_FULL_SWING = 1 / 6
"""How late half a beat comes in a full shuffle, in beats."""
_OFF_THE_BAR = 0.9
_OFF_THE_BEAT = 0.78
"""How much softer a note is there than at the start of a bar."""
_DECIMALS = 6
"""Shares of a bar, such as thirds, add up to a whole one only when they are rounded."""
_TRIAD = 3
_NINTH = 14
_VOICING_STARTS = -5
"""A whole chord is played between the G below a voice's octave and the F sharp in it, so its notes move little."""


@dataclass
class Note:
    """One stroke of a voice. Times are in seconds."""

    start: float
    end: float
    pitches: tuple[int, ...]
    """In semitones above C0, from the lowest."""
    drums: tuple[str, ...]
    loudness: float


def notes_of(music: Music, voice: str) -> list[Note]:
    """All that a voice plays, once through the form."""
    notes: list[Note] = []
    sounding: Note | None = None
    for passage, chord, step, bars in _steps_of(music, voice):
        end = _seconds(music, bars + step.share)
        if step.holds and sounding:
            sounding.end = end
        elif step.hits:
            octave = music.voices[voice].octave
            pitches = {pitch for hit in step.hits for pitch in _pitches(hit, chord, octave, passage.transpose)}
            sounding = Note(
                start=_seconds(music, bars),
                end=end,
                pitches=tuple(sorted(pitches)),
                drums=tuple(hit.drum for hit in step.hits if hit.drum),
                loudness=passage.volume * step.stress * _weight(bars, beats=music.beats),
            )
            notes.append(sounding)
        else:
            sounding = None
    return notes


def _steps_of(music: Music, voice: str) -> Iterator[tuple[Passage, Chord, Step, float]]:
    """Each step with its section, its chord, and the bars that come before it."""
    whole_bars = 0
    silence = [(Step(share=1),)]
    for passage in music.passages():
        part = islice(cycle(passage.parts.get(voice) or silence), len(passage.chords))
        for chords, bar in zip(passage.chords, part, strict=True):
            share = 0.0
            for step in bar:
                chord = chords[int(round(share * len(chords), _DECIMALS))]
                yield passage, chord.transposed(passage.transpose), step, whole_bars + share
                share += step.share
            whole_bars += 1


def _seconds(music: Music, bars: float) -> float:
    """Swing stretches the first half of each beat, and squeezes the second."""
    beats = round(bars * music.beats, _DECIMALS)
    nearness_to_half = 1 - abs(2 * (beats % 1) - 1)
    return (beats + music.swing * _FULL_SWING * nearness_to_half) * 60 / music.tempo


def _weight(bars: float, *, beats: int) -> float:
    if round(bars, _DECIMALS).is_integer():
        return 1.0
    return _OFF_THE_BAR if round(bars * beats, _DECIMALS).is_integer() else _OFF_THE_BEAT


def _pitches(hit: Hit, chord: Chord, octave: int, transpose: int) -> list[int]:
    low_c = OCTAVE * octave
    match hit.kind:
        case "note":
            return [hit.number + transpose]
        case "degree":
            return [low_c + (chord.root + _above_root(hit.number, chord) if hit.number else chord.bass)]
        case "chord":
            # A rich chord leaves its root to the bass.
            notes = chord.notes if len(chord.notes) == _TRIAD else chord.notes[1:]
            lowest = low_c + _VOICING_STARTS
            return [lowest + (chord.root + note - lowest) % OCTAVE for note in notes]
        case "drum":
            return []


def _above_root(degree: int, chord: Chord) -> int:
    _, third, fifth, *more = chord.notes
    seventh = more[0] if more else OCTAVE
    within_the_octave = {1: 0, 3: third, 5: fifth, 7: seventh}
    above_it = {8: OCTAVE, 9: _NINTH, 10: OCTAVE + third, 12: OCTAVE + fifth, 15: 2 * OCTAVE}
    return (within_the_octave | above_it)[degree]
