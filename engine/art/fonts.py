"""Which font draws which letters: the game's own, those that packs bring, and one for Cyrillic and Greek."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from hashlib import blake2b
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

import font_fredoka_one
import font_lato
from PIL import ImageFont

from engine.art.file_kinds import Unusable

Face = Literal["title", "text", "bold"]

FONT_FILES: dict[Face, str] = {
    "title": font_fredoka_one.font_files["FredokaOne"],
    "text": font_lato.font_files["Lato"],
    "bold": font_lato.font_files["LatoBold"],
}

_LIBERATION_IN_ARCADE = "resources/system/fonts/ttf/Liberation"
_NOT_A_LETTER = "\uffff"
_PROBED_AT = 24
_NAME_BYTES = 12


@dataclass(frozen=True)
class Font:
    """A font's file, or the bytes of one from a pack."""

    name: str
    """It tells the font from every other, in any run."""
    source: str | bytes = field(compare=False, repr=False)

    @classmethod
    def from_pack(cls, data: bytes) -> "Font":
        """The font in a file's bytes."""
        return cls(blake2b(data, digest_size=_NAME_BYTES).hexdigest(), data)

    def has(self, char: str) -> bool:
        """A font gives one and the same glyph for all the letters that it lacks."""
        if char.isascii() and isinstance(self.source, str):
            return True
        return _glyph(self, char) != _glyph(self, _NOT_A_LETTER)


class Run(NamedTuple):
    """A stretch of a line that is all in one font."""

    font: Font
    text: str


OWN_FONTS = {face: Font(face, file) for face, file in FONT_FILES.items()}


@cache
def liberation(face: Face) -> Font:
    """Liberation Sans, which comes with Arcade. It has Cyrillic, Greek, and the Latin letters that Lato lacks."""
    arcade = find_spec("arcade")  # It is not imported, as that needs a screen.
    assert arcade is not None and arcade.origin is not None
    name = "Liberation_Sans_Regular" if face == "text" else "Liberation_Sans_Bold"
    return Font(name, str(Path(arcade.origin).parent / _LIBERATION_IN_ARCADE / f"{name}.ttf"))


class PackFonts(NamedTuple):
    """The fonts that languages name."""

    preferred: Sequence[Font] = ()
    """Those of the language in use, which come before Liberation Sans."""
    others: Sequence[Font] = ()


def runs_of(text: str, face: Face, pack_fonts: Callable[[], PackFonts]) -> list[Run]:
    """A line is set in the first font that has all its letters. Only if there is none is it in several."""
    tried = []
    for font in fonts_for(face, pack_fonts):
        if all(map(font.has, text)):
            return [Run(font, text)]
        tried.append(font)

    def first_that_has(char: str) -> Font:
        return next((font for font in tried if font.has(char)), OWN_FONTS["bold"])

    return [Run(font, "".join(chars)) for font, chars in groupby(text, first_that_has)]


def fonts_for(face: Face, pack_fonts: Callable[[], PackFonts]) -> Iterator[Font]:
    """The best first. The packs are asked only once the game's own fonts have been found wanting."""
    yield OWN_FONTS[face]
    if face == "title":
        yield OWN_FONTS["bold"]
    preferred, others = pack_fonts()
    yield from (*preferred, liberation(face), *others)


@lru_cache(maxsize=96)
def at_size(font: Font, size: float) -> ImageFont.FreeTypeFont:
    """A pack's font joins and reorders its letters, if Pillow can do that on this system."""
    if isinstance(font.source, bytes):
        return ImageFont.truetype(io.BytesIO(font.source), size)
    return ImageFont.truetype(font.source, size, layout_engine=ImageFont.Layout.BASIC)


def check_font(data: bytes) -> None:
    """Raises Unusable unless letters can be drawn from these bytes."""
    try:
        _glyph(Font.from_pack(data), _NOT_A_LETTER)
    except OSError as error:
        raise Unusable(f"it is damaged ({error}); copy it in again") from None


@lru_cache(maxsize=16384)
def _glyph(font: Font, char: str) -> tuple[float, bytes]:
    sized = at_size(font, _PROBED_AT)
    return sized.getlength(char), bytes(sized.getmask(char))
