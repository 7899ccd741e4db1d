"""Text to pixels, and fitting it into a width. Text is only ever text, never markup."""

from functools import lru_cache
from typing import Literal
from unicodedata import normalize

import font_fredoka_one
import font_lato
from PIL import Image, ImageDraw, ImageFont

from engine.art.cache import cached

Face = Literal["title", "text", "bold"]

FONT_FILES: dict[Face, str] = {
    "title": font_fredoka_one.font_files["FredokaOne"],
    "text": font_lato.font_files["Lato"],
    "bold": font_lato.font_files["LatoBold"],
}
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
_NOT_A_LETTER = "\uffff"
_PROBED_AT = 24


@lru_cache(maxsize=64)
def _font(face: Face, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[face], size, layout_engine=ImageFont.Layout.BASIC)


def _face_for(text: str, wanted: Face) -> Face:
    """A title is set in Lato if Fredoka One lacks any of its letters, so that one line is never in two fonts."""
    if wanted == "title" and not all(_has(wanted, char) for char in text):
        return "bold"
    return wanted


def _has(face: Face, char: str) -> bool:
    """A font gives one and the same glyph for all the letters that it lacks."""
    return char.isascii() or _glyph(face, char) != _glyph(face, _NOT_A_LETTER)


@lru_cache(maxsize=4096)
def _glyph(face: Face, char: str) -> tuple[float, bytes]:
    font = _font(face, _PROBED_AT)
    return font.getlength(char), bytes(font.getmask(char))


def undrawn_letters(text: str) -> str:
    """The letters that Lato lacks, which every face falls back on. Each comes once."""
    letters = dict.fromkeys(normalize("NFC", text))
    return "".join(char for char in letters if char.isprintable() and not _has("bold", char))


@lru_cache(maxsize=4096)
def width_of(text: str, face: Face, size: float) -> float:
    """How wide a line is."""
    text = normalize("NFC", text)
    font = _font(_face_for(text, face), _MEASURED_AT)
    return font.getlength(text) * size / _MEASURED_AT


def letter(text: str, face: Face, size: float, stroke: float = 0) -> Image.Image:
    """A line as a mask, centred on the middle of its capitals. Sizes are in pixels."""

    def width_and_pixels() -> bytes:
        mask = _draw_mask(text, face, size, stroke)
        return mask.width.to_bytes(_WIDTH_BYTES) + mask.tobytes()

    recipe = f"letters {face} {size} {stroke} {text}".encode(errors="replace")
    stored = cached(recipe, width_and_pixels)
    width = int.from_bytes(stored[:_WIDTH_BYTES])
    pixels = stored[_WIDTH_BYTES:]
    return Image.frombytes("L", (width, len(pixels) // width), pixels)


def _draw_mask(text: str, face: Face, size: float, stroke: float) -> Image.Image:
    text = normalize("NFC", text)  # The fonts have "é", but no accent to put on an "e".
    # Each letter is put on a whole pixel, which closes up the spaces of small text unless that is drawn larger.
    zoom = _SMALL_ENLARGEMENT if size < _SMALL_SIZE else 1
    font = _font(_face_for(text, face), max(1.0, size * zoom))
    width = round(font.getlength(text) / zoom + 2 * stroke) + 2 * SIDE_MARGIN
    half_height = round(size * _HALF_HEIGHT + stroke) + 1
    left = round(stroke) + SIDE_MARGIN
    baseline = half_height + round(size * _BASELINE_DROP)
    mask = Image.new("L", (width * zoom, 2 * half_height * zoom))
    ImageDraw.Draw(mask).text(
        (left * zoom, baseline * zoom),
        text,
        fill=_OPAQUE,
        font=font,
        anchor="ls",
        stroke_width=stroke * zoom,
        stroke_fill=_OPAQUE,
    )
    return mask.reduce(zoom)


@lru_cache(maxsize=1024)
def shortened(text: str, face: Face, size: float, width: float) -> str:
    """One line that fits, ending in an ellipsis if it was cut."""
    text = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_LINE])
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
    space = width_of(" ", face, size)
    lines = [""]
    used = 0.0
    for word in text.split():
        needed = width_of(word, face, size) + space
        if lines[-1] and len(lines) < most and used + needed > width:
            lines.append(word)
            used = needed
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
            used += needed
    return tuple(shortened(line, face, size, width) for line in lines)
