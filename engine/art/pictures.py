"""Any picture to pixels of an exact size. The game and the editor both draw through here."""

from functools import lru_cache

import PIL
from PIL import Image, ImageOps

from engine.art.bitmap_headers import opened
from engine.art.bitmaps import decoded
from engine.art.cache import cached
from engine.art.file_kinds import BITMAPS, Unusable, readable_kind
from engine.art.palette import Colour, hexed
from engine.art.svg_drawing import RENDERER_VERSION, drawn_as_png
from engine.art.svg_reading import Drawing

MISSING = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect x="2" y="2" width="36"
height="36" rx="10" fill="currentColor" fill-opacity=".8" stroke="#1d1b2f" stroke-width="2"/></svg>"""
"""Stands in for a picture whose pack has gone, or that is damaged."""

_DECODERS = f"pillow {PIL.__version__} resvg {RENDERER_VERSION}"
"""It is a part of each recipe, so that the cache never serves what another version drew."""
_NEAR_ENOUGH = 2
"""A picture within this many pixels of its box is stretched to it, rather than given a margin."""
_THINNEST = 2
"""A picture that would be fewer pixels thick than this is a strip of colour, and is stretched over its box."""
_ALWAYS_PIXEL_ART = 32
_LARGEST_PIXEL_ART = 256
_MOST_PIXEL_ART_COLOURS = 64
_CLEAR = (0, 0, 0, 0)
_COLOUR_BLIND_MIX = (
    0.76, 0.4, -0.16, 0,
    -0.12, 1.2, -0.08, 0,
    -0.72, 0.24, 1.48, 0,
)  # fmt: skip
"""It was searched for: under each kind of colour blindness, balls and monsters stay apart, and no ball goes dark."""


def rasterise(data: bytes, width: int, height: int, pose: str = "", tint: str = "") -> Image.Image:
    """A picture fitted into exactly this size, as RGBA.

    Each word P of `pose` shows an SVG's elements of class `if-P`, and hides those of `unless-P`.
    `tint` is its `currentColor`, and takes the place of its `data-tint`.
    """

    def pixels() -> bytes:
        try:
            return _drawn(data, width, height, pose, tint).tobytes()
        except Unusable:  # `check` says why. A frame must be drawn all the same.
            return _drawn(MISSING, width, height, pose, tint).tobytes()

    # Pixels are kept as they are: unpacking a PNG of a whole scene takes as long as several frames.
    recipe = f"pixels {_DECODERS} {width} {height} {pose} {tint} ".encode() + data
    return Image.frombuffer("RGBA", (width, height), cached(recipe, pixels))


def for_colour_blindness(image: Image.Image) -> Image.Image:
    """Moves what tells red from green into lightness and into blue against yellow. Greys stay."""
    shifted = image.convert("RGB").convert("RGB", _COLOUR_BLIND_MIX)
    shifted.putalpha(image.getchannel("A"))
    return shifted


@lru_cache(maxsize=256)
def colour_for_colour_blindness(colour: Colour) -> Colour:
    """The same for one colour."""
    pixel = Image.new("RGBA", (1, 1), hexed(colour))
    red, green, blue, _ = for_colour_blindness(pixel).tobytes()
    return red / 255, green / 255, blue / 255


def _drawn(data: bytes, width: int, height: int, pose: str, tint: str) -> Image.Image:
    if readable_kind("picture", data) not in BITMAPS:
        png = drawn_as_png(Drawing(data), width, height, pose=pose, tint=tint)
        return _fitted(opened(png).convert("RGBA"), width, height)
    image = decoded(data)
    zoom = min(width / image.width, height / image.height)
    if zoom > 1 and _is_pixel_art(image):
        return _centred(_enlarged_crisply(image, zoom), width, height)
    return _fitted(image, width, height)


def _fitted(image: Image.Image, width: int, height: int) -> Image.Image:
    nearly_fits = abs(image.width - width) <= _NEAR_ENOUGH and abs(image.height - height) <= _NEAR_ENOUGH
    is_strip = min(image.size) * max(width, height) < max(image.size) * _THINNEST
    zoom = min(width / image.width, height / image.height)
    vanishes = min(image.size) * zoom < 1
    if nearly_fits or is_strip or vanishes:
        return image.resize((width, height))
    return ImageOps.pad(image, (width, height), Image.Resampling.LANCZOS, color=_CLEAR)


def _is_pixel_art(image: Image.Image) -> bool:
    """Whether it is tiny, or is small and has too few colours to have smoothed edges."""
    if max(image.size) <= _ALWAYS_PIXEL_ART:
        return True
    return max(image.size) <= _LARGEST_PIXEL_ART and image.getcolors(_MOST_PIXEL_ART_COLOURS) is not None


def _enlarged_crisply(image: Image.Image, zoom: float) -> Image.Image:
    size = (round(image.width * zoom), round(image.height * zoom))
    if zoom >= 2:
        return image.resize(size, Image.Resampling.NEAREST)
    # Some squares would be twice as wide as others, so the pixels on their seams are blended.
    larger = image.resize((2 * image.width, 2 * image.height), Image.Resampling.NEAREST)
    return larger.resize(size, Image.Resampling.BOX)


def _centred(image: Image.Image, width: int, height: int) -> Image.Image:
    box = Image.new("RGBA", (width, height), _CLEAR)
    box.paste(image, ((width - image.width) // 2, (height - image.height) // 2))
    return box
