"""The pictures of Paddletail's tiles, which take their shape from the tiling and their colour from the terrain."""

from functools import lru_cache

from engine.art.palette import BLACK, WHITE, hexed, mix, rgb
from engine.games.paddletail.rules.tiling import Tiling

BOX = 1.2
"""A picture's side, in tile widths."""


def _outline(hexes: bool, scale: float, paint: str, down: float = 0) -> str:
    """The tile's shape with round corners, which a thick stroke gives it."""
    corners = Tiling(1, 1, hexes).corners()
    points = " ".join(f"{60 + 100 * scale * x:.1f},{60 + down + 100 * scale * y:.1f}" for x, y in corners)
    return f'<polygon points="{points}" fill="{paint}" stroke="{paint}" stroke-width="16" stroke-linejoin="round"/>'


def _picture(body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 120">{body}</svg>'


@lru_cache(maxsize=2)
def blank(hexes: bool) -> str:
    """A white tile, for edges, shadows and highlights."""
    return _picture(_outline(hexes, 0.8, "#fff"))


@lru_cache(maxsize=2)
def halo(hexes: bool) -> str:
    """A white line round a tile."""
    mask = f'<mask id="m">{_outline(hexes, 0.86, "#fff")}{_outline(hexes, 0.72, "#000")}</mask>'
    return _picture(f'{mask}<rect width="120" height="120" fill="#fff" mask="url(#m)"/>')


@lru_cache(maxsize=128)
def face(hexes: bool, tint: str, inlay: str = "") -> str:
    """A tile in a terrain's colour. Face up, it has an inlay for what it holds."""
    colour = rgb(tint)
    light, dark = hexed(mix(colour, WHITE, 0.18)), hexed(mix(colour, BLACK, 0.1))
    fade = '<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="25" y1="10" x2="85" y2="110">'
    fade += f'<stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></linearGradient>'
    body = _outline(hexes, 0.8, hexed(mix(colour, BLACK, 0.4))) + _outline(hexes, 0.75, hexed(mix(colour, WHITE, 0.45)))
    body += _outline(hexes, 0.73, "url(#g)", 1.2)
    if inlay:
        body += _outline(hexes, 0.63, hexed(mix(colour, BLACK, 0.3))) + _outline(hexes, 0.6, inlay, 0.8)
    return _picture(fade + body)
