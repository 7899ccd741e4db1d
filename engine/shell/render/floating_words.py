"""Scores and words that float up from where they were earned, and never cover each other."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.art.lettering import width_of
from engine.art.palette import Colour
from engine.shell.render.easing import clamp, overshoot
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, text

_FLOATS_FOR = 1.1
_APPEARS_IN = 0.2
_FADES_IN = 0.25
_RISE = 42
"""In units a second. All rise at one pace, so those that are apart now stay apart."""
_OUTLINE = 3
_PADDING = 6
_SIDE_MARGIN = 24
_HIGHEST = 110
_LOWEST = HEIGHT - 20
_HALF_LINE = 0.55
"""From the middle of a word to its top, as a share of its size."""
_HAIR = 0.01
"""It keeps rounding from making a place beside a word count as on it."""


class _Word(NamedTuple):
    words: str
    start: Point
    colour: Colour
    size: float
    born: float

    def place(self, now: float) -> Point:
        x, y = self.start
        return x, y - _RISE * (now - self.born)


class _Band(NamedTuple):
    """Heights that are taken: those within `reach` of `y`."""

    y: float
    reach: float


class FloatingWords:
    """The words that are in the air."""

    def __init__(self) -> None:
        self._words: list[_Word] = []

    def __iter__(self) -> Iterator[_Word]:
        return iter(self._words)

    def add(self, words: str, at: Point, *, colour: Colour, size: float, now: float) -> None:
        """Starts a word at the nearest free place, if there is one."""
        if not words:  # A pack's `say` may be empty.
            return
        half_width = width_of(words, "title", size) / 2 + _PADDING
        x, y = at
        x = min(WIDTH - _SIDE_MARGIN - half_width, max(_SIDE_MARGIN + half_width, x))
        taken = []
        for other in self._words:
            other_x, other_y = other.place(now)
            if abs(other_x - x) < half_width + width_of(other.words, "title", other.size) / 2:
                taken.append(_Band(other_y, reach=(size + other.size) * _HALF_LINE))
        free_y = _nearest_free(min(_LOWEST, max(_HIGHEST, y)), taken)
        if free_y is not None:
            self._words.append(_Word(words, (x, free_y), colour, size, born=now))

    def draw(self, painter: Painter, now: float) -> None:
        """Draws those that are alive, and drops the rest."""
        self._words = [word for word in self._words if now - word.born < _FLOATS_FOR]
        for word in self._words:
            _draw_word(painter, word, now)


def _nearest_free(wanted: float, taken: list[_Band]) -> float | None:
    heights = [wanted]
    for band in taken:
        clearance = band.reach + _HAIR
        heights += [band.y - clearance, band.y + clearance]
    on_stage = [y for y in heights if _HIGHEST <= y <= _LOWEST]
    free = [y for y in on_stage if all(abs(y - band.y) >= band.reach for band in taken)]
    return min(free, key=lambda y: abs(y - wanted), default=None)


def _draw_word(painter: Painter, word: _Word, now: float) -> None:
    words, _, colour, size, born = word
    x, y = word.place(now)
    age = now - born
    alpha = clamp((_FLOATS_FOR - age) / _FADES_IN)
    scale = overshoot(age / _APPEARS_IN)
    is_number = words[-1].isdigit() and not words[0].isalpha()
    if is_number:
        figures(painter, words, x, y, size=size, colour=colour, alpha=alpha, outline=_OUTLINE, scale=scale)
    else:
        text(painter, words, x, y, size=size, colour=colour, face="title", alpha=alpha, outline=_OUTLINE, scale=scale)
