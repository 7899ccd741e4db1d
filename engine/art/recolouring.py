"""Giving a picture that was drawn in one colour another."""

import re
from colorsys import hsv_to_rgb, rgb_to_hsv
from typing import NamedTuple

from engine.art.palette import hexed, rgb

_DRAWN_IN = re.compile(r"""<svg[^>]*\sdata-tint=["'](#[0-9a-fA-F]{6})["']""")
_SEARCHED_LENGTH = 4000
"""How far into a file the `<svg>` element is looked for."""
_COLOUR = re.compile(r"""(?<=["':])#[0-9a-fA-F]{6}(?=["';\s])(?<!href=["']#.{6})""")
_NEAR_HUE = 0.1
_NEAR_BRIGHTNESS = 0.35
_PALE = 0.25
"""A picture drawn in a colour with less saturation than this has no hue to speak of."""
_GREY = 0.08
"""A colour with less saturation than this is no shade of any hue."""
_DARKEST = 0.1
"""A lower brightness is not divided by."""


class _Hsv(NamedTuple):
    hue: float
    saturation: float
    brightness: float


def recoloured(svg: str, tint: str) -> str:
    """If an SVG's `data-tint` names the colour that it was drawn in, the shades of that become shades of `tint`."""
    drawn_in = _DRAWN_IN.search(svg[:_SEARCHED_LENGTH]) if tint else None
    if drawn_in is None or rgb(drawn_in[1]) == rgb(tint):
        return svg
    old = _hsv(drawn_in[1])
    new = _hsv(tint)
    return _COLOUR.sub(lambda found: _shifted(found[0], old, new), svg)


def _hsv(colour: str) -> _Hsv:
    return _Hsv(*rgb_to_hsv(*rgb(colour)))


def _shifted(colour: str, old: _Hsv, new: _Hsv) -> str:
    """A shade of `old` as the same shade of `new`. Any other colour stays."""
    shade = _hsv(colour)
    hue_gap = (shade.hue - old.hue + 0.5) % 1 - 0.5
    if old.saturation < _PALE:
        is_as_bright = abs(shade.brightness - old.brightness) < _NEAR_BRIGHTNESS
        is_shade = is_as_bright and shade.saturation < old.saturation + _PALE
        hue = new.hue
        saturation = shade.saturation + new.saturation - old.saturation
    else:
        is_shade = shade.saturation > _GREY and abs(hue_gap) < _NEAR_HUE
        hue = (new.hue + hue_gap / 2) % 1
        saturation = shade.saturation * new.saturation / old.saturation
    if not is_shade:
        return colour
    saturation = min(1.0, max(0.0, saturation))
    brightness = min(1.0, shade.brightness * new.brightness / max(old.brightness, _DARKEST))
    return hexed(hsv_to_rgb(hue, saturation, brightness))
