"""Reading a piece's phrases, sections and form, and finding every fault in them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from schemas.faults import MOST_ALIKE, Fault, Faulty, KeyPath, counted, quoted, suggest
from schemas.music.chords import Chord, read_chords
from schemas.music.lines import Bar, read_line
from schemas.music.tables import Section, Voice


@dataclass(frozen=True)
class Passage:
    """A section as it is played, with all that it takes from the one that it is like."""

    chords: list[list[Chord]] = field(default_factory=list)
    parts: Mapping[str, list[Bar]] = field(default_factory=dict)
    transpose: int = 0
    volume: float = 1.0


class Reader:
    """Reads one piece. What has a fault is left empty, so that it causes no second one."""

    def __init__(self, *, beats: int, voices: Mapping[str, Voice], phrases: Mapping[str, str]) -> None:
        self._beats = beats
        self._voices = voices
        self._faults: list[Fault] = []
        self._passages: dict[str, Passage] = {}
        self._phrases: dict[str, list[Bar]] = {name: [] for name in phrases}
        for name, text in phrases.items():
            with self._at("phrases", name):
                self._phrases[name] = read_line(text, beats=beats, phrases=None, drums=None)
        self._faulty_phrases = bool(self._faults)

    def passages(self, sections: Mapping[str, Section], form: str) -> list[Passage]:
        """The sections in the order of the form. Raises Faulty."""
        for name, section in sections.items():
            self._passages[name] = self._passage(section, at=("sections", name))
        for place, name in enumerate(form.split()):
            if name not in sections:
                hint = suggest(name, sections) or "write it under sections"
                self._faults.append(Fault(f"there is no section called {quoted(name)}", hint, ("form",), word=place))
        if self._faults:
            raise Faulty(*self._faults[:MOST_ALIKE])
        return [self._passages[name] for name in form.split()]

    @contextmanager
    def _at(self, *at: str | int) -> Iterator[None]:
        try:
            yield
        except Faulty as error:
            self._faults += [replace(fault, at=at) for fault in error.faults]

    def _passage(self, section: Section, *, at: KeyPath) -> Passage:
        model = self._passages.get(section.like, Passage())
        if section.like and section.like not in self._passages:
            message = f"there is no section called {quoted(section.like)} above this one"
            self._faults.append(Fault(message, suggest(section.like, self._passages), (*at, "like")))
        parts = {voice: self._part(voice, text, at=(*at, "parts", voice)) for voice, text in section.parts.items()}
        passage = Passage(
            chords=model.chords if section.like and not section.chords else self._chords(section, at=at),
            parts={**model.parts, **parts},
            transpose=model.transpose if section.transpose is None else section.transpose,
            volume=model.volume if section.volume is None else section.volume,
        )
        self._faults += self._misfits(section, passage, at=at)
        return passage

    def _chords(self, section: Section, *, at: KeyPath) -> list[list[Chord]]:
        with self._at(*at, "chords"):
            if chords := read_chords(section.chords, beats=self._beats):
                return chords
            self._faults.append(Fault("this section has no bars", 'give it chords, such as "C | F | G | C"', at))
        return []

    def _part(self, voice: str, text: str, *, at: KeyPath) -> list[Bar]:
        if voice not in self._voices:
            hint = suggest(voice, self._voices) or "write it under voices"
            self._faults.append(Fault(f"there is no voice called {quoted(voice)}", hint, at, on_key=True))
            return []
        with self._at(*at):
            drums = self._voices[voice].instrument == "drums"
            bars = read_line(text, beats=self._beats, phrases=self._phrases, drums=drums)
            return [] if self._faulty_phrases and "@" in text else bars
        return []

    def _misfits(self, section: Section, passage: Passage, *, at: KeyPath) -> Iterator[Fault]:
        length = len(passage.chords)
        for voice, bars in passage.parts.items():
            is_own = voice in section.parts
            if bars and length % len(bars) and (is_own or section.chords):
                message = f"{quoted(voice)} plays {counted(len(bars), 'bar')}, but the chords have {length}"
                hint = f"give it {counted(length, 'bar')}, or a number that goes into {length}"
                yield Fault(message, hint, (*at, "parts", voice) if is_own else (*at, "chords"))
