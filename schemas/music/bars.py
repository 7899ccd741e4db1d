"""What chords and lines share: text that is cut into bars, and bars that are cut into equal steps."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schemas.faults import Fault, counted

OCTAVE = 12
"""In semitones."""

_BAR = re.compile(r"[^|\s](?:[^|\n]*[^|\s])?")
_STEP = re.compile(r"\([^()]*\)|[^\s()]+|[()]")
_LETTERS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
_MOST_STEPS_TO_A_BEAT = 8


class Written(NamedTuple):
    """A stretch of a string, which knows where it starts."""

    text: str
    start: int

    def fault(self, message: str, hint: str) -> Fault:
        """A fault that points at it."""
        return Fault(message, hint, span=(self.start, self.start + len(self.text)))


def bars_in(text: str) -> list[Written]:
    """A bar ends at a `|`, or at the end of a line."""
    return [Written(found[0], found.start()) for found in _BAR.finditer(text)]


def steps_in(bar: Written) -> list[Written]:
    """Its words. A group in brackets is one step."""
    return [Written(found[0], bar.start + found.start()) for found in _STEP.finditer(bar.text)]


def uneven(bar: Written, *, beats: int) -> Iterator[Fault]:
    """A bar whose steps do not fall on its beats has nearly always lost or gained one by mistake."""
    steps = len(steps_in(bar))
    message = f"this bar has {counted(steps, 'step')}"
    if steps % beats and beats % steps:
        hint = f"write {beats}, {2 * beats} or {3 * beats}; - holds a note, . rests, and (c5 d5) share one step"
        yield bar.fault(f"{message}, which do not fit {beats} beats", hint)
    elif steps > _MOST_STEPS_TO_A_BEAT * beats:
        yield bar.fault(f"{message}; the limit is {_MOST_STEPS_TO_A_BEAT} to a beat", "end it with |")


def semitones_above_c(name: str) -> int:
    """Of a note such as `F#` or `bb`. C flat is -1."""
    return _LETTERS[name[0].lower()] + _ACCIDENTALS[name[1:]]
