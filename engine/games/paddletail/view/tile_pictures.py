"""The pictures of Paddletail's tiles, which take their shape from the tiling and their colour from the terrain."""

from functools import lru_cache

from engine.art.palette import BLACK, WHITE, hexed, mix, rgb
from engine.games.paddletail.rules.tiling import Tiling

BOX = 1.2
"""A picture's side, in tile widths."""

_TILE = 100
"""A tile's width, in a picture's own units."""
_SIDE = round(BOX * _TILE)
_ROUNDING = 16
"""A stroke this thick gives a shape round corners. It also makes it larger, which a scale below 1 makes up for."""
_WHOLE = 0.8

CLASP = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">'
    '<rect x="3" y="12" width="34" height="16" rx="6" fill="#aab1c9" stroke="#3a3d58" stroke-width="2.5"/>'
    '<path d="M9 15.5H31" stroke="#f0f2fa" stroke-width="2" stroke-linecap="round"/>'
    '<circle cx="11" cy="21" r="2.6" fill="#3a3d58"/><circle cx="29" cy="21" r="2.6" fill="#3a3d58"/></svg>'
)
"""An iron strap, which lies across the side that two joined tiles share."""


@lru_cache(maxsize=2)
def blank(*, hexes: bool) -> str:
    """A white tile, for edges, shadows and highlights."""
    return _picture(_shape("#fff", hexes=hexes, scale=_WHOLE))


@lru_cache(maxsize=2)
def halo(*, hexes: bool) -> str:
    """A white line round a tile."""
    outside = _shape("#fff", hexes=hexes, scale=0.86)
    inside = _shape("#000", hexes=hexes, scale=0.72)
    sheet = f'<rect width="{_SIDE}" height="{_SIDE}" fill="#fff" mask="url(#m)"/>'
    return _picture(f'<mask id="m">{outside}{inside}</mask>{sheet}')


@lru_cache(maxsize=128)
def face(*, hexes: bool, tint: str, inlay: str = "") -> str:
    """A tile in a terrain's colour. Face up, it has an inlay of another colour for what it holds."""
    layers = _top_layers(hexes=hexes, tint=tint)
    if inlay:
        layers.append(_shape(_darker(tint, by=0.3), hexes=hexes, scale=0.63))
        layers.append(_shape(inlay, hexes=hexes, scale=0.6, drop=0.8))
    return _picture("".join(layers))


@lru_cache(maxsize=64)
def window(*, hexes: bool, tint: str) -> str:
    """A face-down tile with a round pane of dark glass."""
    glass = _darker(tint, by=0.68)
    pane = f'<circle cx="60" cy="51" r="29" fill="{glass}" stroke="{_lighter(tint, by=0.6)}" stroke-width="2.5"/>'
    return _picture("".join([*_top_layers(hexes=hexes, tint=tint), pane]))


def _top_layers(*, hexes: bool, tint: str) -> list[str]:
    gradient = (
        '<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="25" y1="10" x2="85" y2="110">'
        f'<stop stop-color="{_lighter(tint, by=0.18)}"/><stop offset="1" stop-color="{_darker(tint, by=0.1)}"/>'
        "</linearGradient>"
    )
    rim = _shape(_darker(tint, by=0.4), hexes=hexes, scale=_WHOLE)
    gleam = _shape(_lighter(tint, by=0.45), hexes=hexes, scale=0.75)
    top = _shape("url(#g)", hexes=hexes, scale=0.73, drop=1.2)
    return [gradient, rim, gleam, top]


def _lighter(tint: str, *, by: float) -> str:
    return hexed(mix(rgb(tint), WHITE, by))


def _darker(tint: str, *, by: float) -> str:
    return hexed(mix(rgb(tint), BLACK, by))


def _shape(paint: str, *, hexes: bool, scale: float, drop: float = 0) -> str:
    middle = _SIDE / 2
    width = _TILE * scale
    corners = Tiling(1, 1, hexes).corners()
    points = " ".join(f"{middle + width * x:.1f},{middle + drop + width * y:.1f}" for x, y in corners)
    stroke = f'stroke="{paint}" stroke-width="{_ROUNDING}" stroke-linejoin="round"'
    return f'<polygon points="{points}" fill="{paint}" {stroke}/>'


def _picture(body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {_SIDE}">{body}</svg>'
