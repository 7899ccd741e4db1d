"""What one voice plays: `c5 - (d5 e5) . | 1 5 x x | k . s h | @theme`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from schemas.faults import Fault, Faulty, listed, quoted, suggest
from schemas.music.bars import OCTAVE, Written, bars_in, semitones_above_c, steps_in, uneven

DRUMS = {
    "k": "kick",
    "s": "snare",
    "h": "hat",
    "z": "shaker",
    "w": "woodblock",
    "l": "low-drum",
    "m": "high-drum",
    "t": "triangle",
}
DEGREES = (0, 1, 3, 5, 7, 8, 9, 10, 12, 15)
"""The notes of a chord that a line can ask for. 0 is its bass note."""

_NOTE = re.compile(r"(?P<name>[a-gA-G][#b]?)(?P<octave>[1-7])")
_PHRASE = re.compile(r"@(?P<name>[^\s',]+)(?P<octaves>'{0,2}|,{0,2})")
_STRESSES = {"!": 1.35, "?": 0.55}
_DEGREE_WORDS = tuple(map(str, DEGREES))
_HOLD = "-"
_REST = "."
_MOST_IN_A_GROUP = 4


class Hit(NamedTuple):
    """One thing that is struck: a note by its semitones above C0, a note of the chord, the whole chord, or a drum."""

    kind: Literal["note", "degree", "chord", "drum"]
    number: int = 0
    drum: str = ""


class Step(NamedTuple):
    """A share of a bar. With no hits it is a rest, unless it holds what came before."""

    share: float
    hits: tuple[Hit, ...] = ()
    holds: bool = False
    stress: float = 1.0


Bar = tuple[Step, ...]


def read_line(text: str, *, beats: int, phrases: Mapping[str, list[Bar]] | None, drums: bool | None) -> list[Bar]:
    """A line's bars. A phrase itself is read with no `phrases`, and may be for drums or not. Raises Faulty."""
    bars: list[Bar] = []
    faults: list[Fault] = []
    for written in bars_in(text):
        try:
            found = _phrase(written, phrases) if "@" in written.text else [_bar(written, beats)]
        except Faulty as error:
            faults += error.faults
        else:
            faults += _unplayable(written, found, drums=drums)
            bars += found
    if faults:
        raise Faulty(*faults)
    return bars


def _unplayable(written: Written, bars: list[Bar], *, drums: bool | None) -> Iterator[Fault]:
    kinds = {hit.kind for bar in bars for step in bar for hit in step.hits}
    if drums and kinds - {"drum"}:
        yield written.fault("this has notes, but its voice is drums", f"drums are {listed(DRUMS, 'and')}")
    elif drums is False and "drum" in kinds:
        yield written.fault("this has drums, but its voice plays notes", 'give it to a voice of instrument = "drums"')


def _phrase(written: Written, phrases: Mapping[str, list[Bar]] | None) -> list[Bar]:
    if phrases is None:
        raise Faulty(written.fault("a phrase cannot name another", "name both in the section's part"))
    found = _PHRASE.fullmatch(written.text)
    if found is None:
        raise Faulty(written.fault("a phrase stands for whole bars", "put | before and after it: c5 d5 | @theme"))
    if found["name"] not in phrases:
        hint = suggest(found["name"], phrases) or "write it under phrases"
        raise Faulty(written.fault(f"there is no phrase called {quoted(found['name'])}", hint))
    semitones = OCTAVE * (found["octaves"].count("'") - found["octaves"].count(","))
    bars = phrases[found["name"]]
    return [tuple(_raised(step, semitones) for step in bar) for bar in bars] if semitones else bars


def _raised(step: Step, semitones: int) -> Step:
    hits = (hit._replace(number=hit.number + semitones) if hit.kind == "note" else hit for hit in step.hits)
    return step._replace(hits=tuple(hits))


@lru_cache(maxsize=1024)
def _bar(written: Written, beats: int) -> Bar:
    faults: list[Fault] = []
    steps = []
    groups = steps_in(written)
    for group in groups:
        words = _words_in(group)
        for word in words:
            try:
                steps.append(_step(word, share=1 / (len(groups) * len(words))))
            except Faulty as error:
                faults += error.faults
    if faults := faults or list(uneven(written, beats=beats)):
        raise Faulty(*faults)
    return tuple(steps)


def _words_in(group: Written) -> list[Written]:
    if group.text in ("(", ")"):
        raise Faulty(group.fault("this bracket has no partner in its bar", "write (c5 d5), with no brackets inside"))
    if not group.text.startswith("("):
        return [group]
    words = steps_in(Written(group.text[1:-1], group.start + 1))
    if not 1 <= len(words) <= _MOST_IN_A_GROUP:
        raise Faulty(group.fault(f"brackets hold from 1 to {_MOST_IN_A_GROUP} steps", "write (c5 d5)"))
    return words


def _step(word: Written, *, share: float) -> Step:
    if word.text in (_HOLD, _REST):
        return Step(share, holds=word.text == _HOLD)
    mark = word.text[-1] if word.text[-1] in _STRESSES else ""
    hits = dict.fromkeys(_hit(name, word) for name in word.text.removesuffix(mark).split("+"))
    return Step(share, tuple(hits), stress=_STRESSES.get(mark, 1.0))


def _hit(name: str, word: Written) -> Hit:
    if note := _NOTE.fullmatch(name):
        return Hit("note", OCTAVE * int(note["octave"]) + semitones_above_c(note["name"]))
    if name in _DEGREE_WORDS:
        return Hit("degree", int(name))
    if name == "x":
        return Hit("chord")
    if name in DRUMS:
        return Hit("drum", drum=DRUMS[name])
    raise Faulty(word.fault(f"{quoted(word.text)} is not a note", _hint_for(name)))


def _hint_for(name: str) -> str:
    if name.isdigit():
        return f"the notes of a chord are {listed(_DEGREE_WORDS, 'and')}"
    if _NOTE.fullmatch(f"{name.rstrip('0123456789')}4"):
        return f"give it an octave from 1 to 7, as in {name.rstrip('0123456789')}4"
    return "write a note such as f#4 or bb3, a number or x for the chord, a drum's letter, - to hold or . to rest"
