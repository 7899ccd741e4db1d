"""Chords as a lead sheet writes them: `C | Am7 | Dm/F G7`."""

import re
from typing import NamedTuple

from schemas.faults import Fault, Faulty, listed, quoted
from schemas.music.bars import OCTAVE, Written, bars_in, semitones_above_c, steps_in, uneven

_CHORD = re.compile(r"(?P<root>[A-G][#b]?)(?P<kind>[^/]*)(?:/(?P<bass>[A-G][#b]?))?")
_HOLD = "-"
KINDS = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "dim": (0, 3, 6),
    "aug": (0, 4, 8),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
    "6": (0, 4, 7, 9),
    "m6": (0, 3, 7, 9),
    "7": (0, 4, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m7": (0, 3, 7, 10),
    "m7b5": (0, 3, 6, 10),
    "dim7": (0, 3, 6, 9),
    "7sus4": (0, 5, 7, 10),
    "9": (0, 4, 7, 10, 14),
    "maj9": (0, 4, 7, 11, 14),
    "m9": (0, 3, 7, 10, 14),
}
"""The notes of each, in semitones above its root."""


class Chord(NamedTuple):
    """Its root and its bass note are in semitones above C."""

    root: int
    notes: tuple[int, ...]
    bass: int

    def transposed(self, semitones: int) -> "Chord":
        """The same chord in another key."""
        return Chord((self.root + semitones) % OCTAVE, self.notes, (self.bass + semitones) % OCTAVE)


def read_chords(text: str, *, beats: int) -> list[list[Chord]]:
    """The chord of each step of each bar. Raises Faulty."""
    bars: list[list[Chord]] = []
    faults: list[Fault] = []
    sounding: Chord | None = None
    for bar in bars_in(text):
        faults += uneven(bar, beats=beats)
        bars.append([])
        for step in steps_in(bar):
            try:
                sounding = sounding if step.text == _HOLD and sounding else _chord(step)
                bars[-1].append(sounding)
            except Faulty as error:
                faults += error.faults
    if faults:
        raise Faulty(*faults)
    return bars


def _chord(step: Written) -> Chord:
    found = _CHORD.fullmatch(step.text)
    if found is None:
        hint = "begin with a capital from A to G, as in C, F#m, Bb7 or G/B"
        raise Faulty(step.fault(f"{quoted(step.text)} is not a chord", hint))
    if found["kind"] not in KINDS:
        hint = f"after {found['root']}, write nothing, {listed(filter(None, KINDS))}"
        raise Faulty(step.fault(f"there is no kind of chord called {quoted(found['kind'])}", hint))
    root = semitones_above_c(found["root"])
    bass = semitones_above_c(found["bass"] or found["root"])
    return Chord(root % OCTAVE, KINDS[found["kind"]], bass % OCTAVE)
