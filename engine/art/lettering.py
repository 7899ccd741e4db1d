"""Text to pixels, and fitting it into a width. Text is only ever text, never markup."""

from functools import lru_cache
from typing import Literal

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
_MEASURED_AT = 200
_SMALL = 14


@lru_cache(maxsize=64)
def _font(face: Face, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[face], size, layout_engine=ImageFont.Layout.BASIC)


def _able(face: Face, text: str) -> Face:
    """Fredoka One has only Western European letters. Lato has many more."""
    return "bold" if face == "title" and any(char > "ÿ" and char not in "…’–" for char in text) else face


@lru_cache(maxsize=4096)
def width_of(text: str, face: Face, size: float) -> float:
    """How wide a line is."""
    return _font(_able(face, text), _MEASURED_AT).getlength(text) * size / _MEASURED_AT


def letter(text: str, face: Face, size: float, stroke: float = 0) -> Image.Image:
    """A line as a mask, centred on the middle of its capitals. Sizes are in pixels."""

    def drawn() -> bytes:
        mask = _lettered(text, face, size, stroke)
        return mask.width.to_bytes(4) + mask.tobytes()

    stored = cached(f"letters {face} {size} {stroke} {text}".encode(errors="replace"), drawn)
    width = int.from_bytes(stored[:4])
    return Image.frombytes("L", (width, (len(stored) - 4) // width), stored[4:])


def _lettered(text: str, face: Face, size: float, stroke: float) -> Image.Image:
    # Each letter is put on a whole pixel, which closes up the spaces of small text unless that is drawn larger.
    times = 3 if size < _SMALL else 1
    font = _font(_able(face, text), max(1.0, size * times))
    width, half = round(font.getlength(text) / times + 2 * stroke) + 4, round(size * 0.72 + stroke) + 1
    mask = Image.new("L", (width * times, 2 * half * times))
    origin = ((round(stroke) + 2) * times, (half + round(size * 0.35)) * times)
    ImageDraw.Draw(mask).text(origin, text, 255, font, anchor="ls", stroke_width=stroke * times, stroke_fill=255)
    return mask.reduce(times)


@lru_cache(maxsize=1024)
def shortened(text: str, face: Face, size: float, width: float) -> str:
    """One line that fits, ending in an ellipsis if it was cut."""
    text = "".join(char if char.isprintable() else " " for char in text[:400])
    if width_of(text, face, size) <= max(0, width):
        return text
    text = text[: int(len(text) * width / width_of(text, face, size)) + 8]
    while text and width_of(text + "…", face, size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, face: Face, size: float, width: float, most: int) -> tuple[str, ...]:
    """At most `most` lines that fit."""
    lines, used = [""], 0.0
    for word in text.split():
        room = width_of(word, face, size) + width_of(" ", face, size)
        if lines[-1] and len(lines) < most and used + room > width:
            lines.append(word)
            used = room
        else:
            lines[-1], used = f"{lines[-1]} {word}".lstrip(), used + room
    return tuple(shortened(line, face, size, width) for line in lines)
