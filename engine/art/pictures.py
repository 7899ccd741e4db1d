"""SVG and PNG to pixels."""

import io

import font_lato
import resvg_py
from PIL import Image, ImageOps

from engine.art.cache import cached
from engine.art.media_checks import PNG
from engine.art.recolouring import recoloured

MISSING = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect x="2" y="2" width="36"
height="36" rx="10" fill="currentColor" fill-opacity=".8" stroke="#1d1b2f" stroke-width="2"/></svg>"""
"""Stands in for a picture whose pack has gone."""


def rasterise(data: bytes, width: int, height: int, pose: str = "", tint: str = "") -> Image.Image:
    """A picture fitted into exactly this size, as RGBA.

    Each word P of `pose` shows an SVG's elements of class `if-P`, and hides those of `unless-P`.
    `tint` is its `currentColor`, and takes the place of its `data-tint`.
    """

    def pixels() -> bytes:
        return _fitted(data, width, height, pose, tint).tobytes()

    # Pixels are kept as they are: unpacking a PNG of a whole scene takes as long as several frames.
    recipe = f"pixels {width} {height} {pose} {tint} ".encode() + data
    return Image.frombytes("RGBA", (width, height), cached(recipe, pixels))


def _fitted(data: bytes, width: int, height: int, pose: str, tint: str) -> Image.Image:
    try:
        png = data if data.startswith(PNG) else _render(data, width, height, pose, tint)
        image = Image.open(io.BytesIO(png)).convert("RGBA")
    except (ValueError, OSError, SyntaxError):
        image = Image.open(io.BytesIO(_render(MISSING, width, height, "", tint))).convert("RGBA")
    if abs(image.width - width) <= 2 and abs(image.height - height) <= 2:
        return image if image.size == (width, height) else image.resize((width, height))
    if min(image.size) * max(width, height) < max(image.size) * 2:
        return image.resize((width, height))
    return ImageOps.pad(image, (width, height), Image.Resampling.LANCZOS, color=(0, 0, 0, 0))


def for_colour_blindness(image: Image.Image) -> Image.Image:
    """Moves what tells red from green into lightness and into blue against yellow. Greys stay.

    The mix was searched for, to keep the built-in balls and monsters apart under each kind of colour blindness.
    """
    mix = (0.35, 0.76, -0.11, 0, -0.18, 1.2, -0.02, 0, -0.25, 0.2, 1.05, 0)
    shifted = image.convert("RGB").convert("RGB", mix)
    shifted.putalpha(image.getchannel("A"))
    return shifted


def _render(data: bytes, width: int, height: int, pose: str, tint: str) -> bytes:
    rules = [f".if-{word}{{display:inline}}.unless-{word}{{display:none}}" for word in pose.split()]
    svg = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    return resvg_py.svg_to_bytes(
        svg_string=recoloured(svg, tint),
        width=width,
        height=height,
        style_sheet=f"svg{{color:{tint or '#d8d4e8'}}}{''.join(rules)}",
        dpi=96,
        skip_system_fonts=True,
        font_files=[font_lato.font_files["LatoBold"]] if b"<text" in data else None,
        font_family="Lato",
        serif_family="Lato",
        sans_serif_family="Lato",
    )
