"""Giving a picture that was drawn in one colour another."""

import re
from colorsys import hsv_to_rgb, rgb_to_hsv

from engine.art.palette import hexed, rgb

_DRAWN_IN = re.compile(r"""<svg[^>]*\sdata-tint=["'](#[0-9a-fA-F]{6})["']""")
_COLOUR = re.compile(r"""(?<=["':])#[0-9a-fA-F]{6}(?=["';\s])(?<!href=["']#.{6})""")
_NEAR_HUE = 0.1
_PALE = 0.25
"""A colour with less saturation than this has no hue to speak of."""


def recoloured(svg: str, tint: str) -> str:
    """If an SVG's `data-tint` names the colour that it was drawn in, the shades of that become shades of `tint`."""
    if not (tint and (drawn := _DRAWN_IN.search(svg[:4000]))) or rgb(drawn[1]) == rgb(tint):
        return svg
    (hue, depth, light), (new_hue, new_depth, new_light) = rgb_to_hsv(*rgb(drawn[1])), rgb_to_hsv(*rgb(tint))

    def shade(match: re.Match[str]) -> str:
        its_hue, its_depth, its_light = rgb_to_hsv(*rgb(match[0]))
        turn = (its_hue - hue + 0.5) % 1 - 0.5
        if depth < _PALE and its_depth < depth + _PALE and abs(its_light - light) < 0.35:
            changed = new_hue, its_depth + new_depth - depth
        elif depth >= _PALE and its_depth > 0.08 and abs(turn) < _NEAR_HUE:
            changed = (new_hue + turn / 2) % 1, its_depth * new_depth / depth
        else:
            return match[0]
        brightness = min(1.0, its_light * new_light / max(light, 0.1))
        return hexed(hsv_to_rgb(changed[0], min(1.0, max(0.0, changed[1])), brightness))

    return _COLOUR.sub(shade, svg)
