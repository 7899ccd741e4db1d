"""The SVG of the shell's panels. Each is as narrow as can be, and is stretched in slices."""

from functools import lru_cache
from typing import NamedTuple

from engine.art.palette import BLACK, WHITE, Colour, hexed, mix

SLAB_SHADOW = 10
"""The room round a slab for its shadow."""
SLAB_MIDDLE = 16
"""The width between a slab's corners."""
TALLEST_SLAB = 96
ROUNDED_MIDDLE = 4

_FACE_SHADING = 0.09
_RIM_DARKNESS = 0.45
_GLEAM_WHITENESS = 0.3
_SHADOW_DROP = 3
_SHADOW_SPILLS = (1, 2.5, 4, 6)
_SHADOW_OPACITY = 0.055


class _Inset(NamedTuple):
    """How far a layer of a slab lies inside its edge."""

    sides: float
    top: float
    bottom: float


_RIM = _Inset(sides=0, top=0, bottom=0)
_GLEAM = _Inset(sides=2, top=2, bottom=8)
_FACE = _Inset(sides=2, top=3.5, bottom=4.5)


def svg(width: float, height: float, body: str) -> str:
    """A picture that the Painter takes as it is."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>'


@lru_cache(maxsize=256)
def slab_picture(colour: Colour, radius: float, height: float) -> str:
    """A shadow, a rim, a gleam along the top, and a face."""
    width = 2 * radius + SLAB_MIDDLE

    def layer(inset: _Inset, paint: str) -> str:
        place = f'x="{SLAB_SHADOW + inset.sides}" y="{SLAB_SHADOW + inset.top}"'
        size = f'width="{width - 2 * inset.sides}" height="{height - inset.top - inset.bottom}"'
        return f'<rect {place} {size} rx="{radius - inset.sides}" {paint}/>'

    # Stretching a tall slab would break its gradient into bands.
    parts = [_face_gradient(colour, shading=_FACE_SHADING if height < TALLEST_SLAB else 0.0)]
    for spill in _SHADOW_SPILLS:
        shadow = _Inset(sides=-spill, top=_SHADOW_DROP - spill, bottom=-_SHADOW_DROP - spill)
        parts.append(layer(shadow, f'opacity="{_SHADOW_OPACITY}"'))
    parts.append(layer(_RIM, f'fill="{hexed(mix(colour, BLACK, _RIM_DARKNESS))}"'))
    parts.append(layer(_GLEAM, f'fill="{hexed(mix(colour, WHITE, _GLEAM_WHITENESS))}"'))
    parts.append(layer(_FACE, 'fill="url(#face)"'))
    return svg(width + 2 * SLAB_SHADOW, height + 2 * SLAB_SHADOW, "".join(parts))


def _face_gradient(colour: Colour, shading: float) -> str:
    top = f'<stop stop-color="{hexed(mix(colour, WHITE, shading))}"/>'
    bottom = f'<stop offset="1" stop-color="{hexed(mix(colour, BLACK, shading))}"/>'
    return f'<linearGradient id="face" x2="0" y2="1">{top}{bottom}</linearGradient>'


@lru_cache(maxsize=64)
def rounded_picture(radius: float, line: float) -> str:
    """A white rounded square or, with a `line` width, its outline."""
    side = 2 * radius + ROUNDED_MIDDLE
    inset = line / 2
    paint = f'fill="none" stroke="#fff" stroke-width="{line}"' if line else 'fill="#fff"'
    box = f'x="{inset}" y="{inset}" width="{side - line}" height="{side - line}"'
    return svg(side, side, f'<rect {box} rx="{radius - inset}" {paint}/>')
