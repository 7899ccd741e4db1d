"""Text to pixels, and fitting it into a width. Text is only ever text, never markup."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from math import ceil, floor
from typing import NamedTuple
from unicodedata import normalize

from PIL import Image, ImageDraw

from engine.art.cache import cached
from engine.art.fonts import FONT_FILES as FONT_FILES
from engine.art.fonts import Face as Face
from engine.art.fonts import Font, PackFonts, Run, at_size, fonts_for, runs_of

SIDE_MARGIN = 2
"""The clear pixels at each end of a lettered line."""

_MEASURED_AT = 200
"""Widths are measured at this one size, and scaled."""
_SMALL_SIZE = 14
_SMALL_ENLARGEMENT = 3
_HALF_HEIGHT = 0.72
"""From the middle of the capitals to the top of a mask, as a share of the size."""
_BASELINE_DROP = 0.35
"""From the middle of the capitals to the baseline, as a share of the size."""
_OPAQUE = 255
_WIDTH_BYTES = 4
"""A cached mask starts with its width."""
_LONGEST_LINE = 400
_SPARE_LETTERS = 8
"""Letters differ in width, so a guess at how many fit is made this much too long, and then trimmed."""
_ELLIPSIS = "…"
_UNSEEN_JOINERS = "\u200c\u200d"
_SET_WITHOUT_SPACES = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_CLOSING_MARKS = "\u3001\u3002\u300d\u30fc\uff01\uff09\uff0c\uff1a\uff1f"
_NO_BREAK_SPACES = "\xa0\u202f"
_WORD = rf"(\s*)([{_SET_WITHOUT_SPACES}][{_CLOSING_MARKS}]*|(?:[^\s{_SET_WITHOUT_SPACES}]|[{_NO_BREAK_SPACES}])+)"
"""What a line never breaks within, and the space before it. In Chinese and Japanese that is one letter."""
_ASCII_WORD = r"(\s*)(\S+)"
"""The same for most text. It spares the first frame some milliseconds of compiling."""
_MOST_SHRINKING = 0.66
_SMALLEST_SHRUNK = 11
_LINE_SPACING = 1.32

_pack_fonts: Callable[[], PackFonts] = PackFonts


class Fitted(NamedTuple):
    """Text as it fits its room."""

    lines: tuple[str, ...]
    size: float

    @property
    def pitch(self) -> int:
        """From one line to the next."""
        return round(self.size * _LINE_SPACING)

    @property
    def height(self) -> int:
        """Of all its lines."""
        return self.pitch * len(self.lines)


def use_pack_fonts(find: Callable[[], PackFonts]) -> None:
    """Says how to find the packs' fonts, should a letter be met that the game's own lack."""
    global _pack_fonts
    _pack_fonts = cache(find)
    for measure in (width_of, shortened, wrapped, fitted_line, fitted_lines):
        measure.cache_clear()


def _runs(text: str, face: Face) -> list[Run]:
    # The fonts have "é", but no accent to put on an "e".
    return runs_of(normalize("NFC", text), face, _pack_fonts)


def undrawn_letters(text: str, pack_fonts: Callable[[], PackFonts] = PackFonts) -> str:
    """The letters that no font has. Each comes once."""
    letters = filter(str.isprintable, dict.fromkeys(normalize("NFC", text)))
    return "".join(char for char in letters if not any(font.has(char) for font in fonts_for("bold", pack_fonts)))


@lru_cache(maxsize=4096)
def width_of(text: str, face: Face, size: float) -> float:
    """How wide a line is."""
    return sum(map(_measured, _runs(text, face))) * size / _MEASURED_AT


def _measured(run: Run) -> float:
    """Pillow loads every letter anew for each measure. In our own fonts, a letter's room depends on the last alone."""
    font, text = run
    if isinstance(font.source, bytes):
        return _length([run], _MEASURED_AT)
    return sum(_advance(font, text[max(0, place - 1) : place], char) for place, char in enumerate(text))


@lru_cache(maxsize=16384)
def _advance(font: Font, before: str, char: str) -> float:
    """How much longer a line gets by a letter, with its kerning against the one before."""
    length = at_size(font, _MEASURED_AT).getlength(before + char)
    return length - _advance(font, "", before) if before else length


def _length(runs: list[Run], size: float) -> float:
    return sum(at_size(font, size).getlength(text) for font, text in runs)


def letter(text: str, face: Face, size: float, stroke: float = 0) -> Image.Image:
    """A line as a mask, centred on the middle of its capitals. Sizes are in pixels."""

    def width_and_pixels() -> bytes:
        mask = _draw_mask(text, face, size, stroke)
        return mask.width.to_bytes(_WIDTH_BYTES) + mask.tobytes()

    fonts = face if text.isascii() else "+".join(run.font.name for run in _runs(text, face))
    recipe = f"letters {fonts} {size} {stroke} {text}".encode(errors="replace")
    stored = cached(recipe, width_and_pixels)
    width = int.from_bytes(stored[:_WIDTH_BYTES])
    pixels = stored[_WIDTH_BYTES:]
    return Image.frombytes("L", (width, len(pixels) // width), pixels)


def _draw_mask(text: str, face: Face, size: float, stroke: float) -> Image.Image:
    runs = _runs(text, face)
    # Each letter is put on a whole pixel, which closes up the spaces of small text unless that is drawn larger.
    zoom = _SMALL_ENLARGEMENT if size < _SMALL_SIZE else 1
    drawn_size = max(1.0, size * zoom)
    width = round(_length(runs, drawn_size) / zoom + 2 * stroke) + 2 * SIDE_MARGIN
    half_height = round(size * _HALF_HEIGHT + stroke) + 1
    left = round(stroke) + SIDE_MARGIN
    baseline = half_height + round(size * _BASELINE_DROP)
    mask = Image.new("L", (width * zoom, 2 * half_height * zoom))
    x: float = left * zoom
    for run in runs:
        ImageDraw.Draw(mask).text(
            (x, baseline * zoom),
            run.text,
            fill=_OPAQUE,
            font=at_size(run.font, drawn_size),
            anchor="ls",
            stroke_width=stroke * zoom,
            stroke_fill=_OPAQUE,
        )
        x += _length([run], drawn_size)
    return mask.reduce(zoom)


@lru_cache(maxsize=1024)
def shortened(text: str, face: Face, size: float, width: float) -> str:
    """One line that fits, ending in an ellipsis if it was cut."""
    text = "".join(char if char.isprintable() or char in _UNSEEN_JOINERS else " " for char in text[:_LONGEST_LINE])
    full_width = width_of(text, face, size)
    if full_width <= max(0, width):
        return text
    likely_to_fit = int(len(text) * width / full_width)
    text = text[: likely_to_fit + _SPARE_LETTERS]
    while text and width_of(text + _ELLIPSIS, face, size) > width:
        text = text[:-1]
    return text.rstrip() + _ELLIPSIS


@lru_cache(maxsize=256)
def wrapped(text: str, face: Face, size: float, width: float, most: int) -> tuple[str, ...]:
    """At most `most` lines that fit."""
    return tuple(shortened(line, face, size, width) for line in _broken(text, face, size, width, most))


def _broken(text: str, face: Face, size: float, width: float, most: int) -> list[str]:
    """The last line takes all that is left over, and a long word is left whole."""
    lines = [""]
    for space, word in re.findall(_ASCII_WORD if text.isascii() else _WORD, text):
        longer = f"{lines[-1]} {word}".lstrip() if space else lines[-1] + word
        # One letter may put a whole line in another font, so it is the line that is measured.
        if lines[-1] and len(lines) < most and width_of(longer, face, size) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


@lru_cache(maxsize=1024)
def fitted_line(text: str, face: Face, size: float, width: float) -> tuple[str, float]:
    """One line and its size. It is set smaller to fit, and is cut only if that is not enough."""
    for smaller in _sizes_down_from(size):
        if width_of(text[:_LONGEST_LINE], face, smaller) <= width:
            break
    return shortened(text, face, smaller, width), smaller


@lru_cache(maxsize=256)
def fitted_lines(text: str, face: Face, size: float, width: float, height: float) -> Fitted:
    """The same for lines that are wrapped into a box."""
    for smaller in _sizes_down_from(size):
        most = max(1, int(height // Fitted((), smaller).pitch))
        lines = _broken(text, face, smaller, width, most)
        if all(width_of(line[:_LONGEST_LINE], face, smaller) <= width for line in lines):
            break
    return Fitted(wrapped(text, face, smaller, width, most), smaller)


def _sizes_down_from(size: float) -> Iterator[float]:
    yield size
    smallest = max(_SMALLEST_SHRUNK, floor(size * _MOST_SHRINKING))
    yield from range(ceil(size) - 1, smallest - 1, -1)
