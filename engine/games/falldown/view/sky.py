"""The starry sky behind the floors, which changes colour from one theme to the next."""

from engine.art.palette import WHITE, Colour, mix, rgb
from engine.games.falldown.view.tower import Tower
from engine.shell.render.layout import HEIGHT, WIDTH, Rect
from engine.shell.render.painter import Painter

_BLEND_STEPS = 4
"""The sky is painted afresh only this often between two floors."""
_BANDS = 48
_STARS = 70
_STAR_SIZES = (5, 9, 13, 17)
_STAR_GLOW = 0.22
# Any two awkward numbers would scatter the stars.
_STAR_STRIDE_ACROSS = 487.3
_STAR_STRIDE_DOWN = 61.7


def draw_sky(painter: Painter, tower: Tower, depth: float) -> None:
    """The sky at a depth, which may be between two floors."""
    number = int(depth)
    if scene := tower.theme(round(depth)).scene:
        painter.scene(scene)
        return
    blend = round(depth % 1 * _BLEND_STEPS) / _BLEND_STEPS
    ends = zip(tower.theme(number).sky, tower.theme(number + 1).sky, strict=True)
    top, bottom = (mix(rgb(above), rgb(below), blend) for above, below in ends)
    painter.backdrop((top, bottom), lambda: _paint(painter, top, bottom))


def _paint(painter: Painter, top: Colour, bottom: Colour) -> None:
    for band in range(_BANDS):
        strip = Rect(left=0, top=band * HEIGHT / _BANDS, width=WIDTH, height=HEIGHT / _BANDS + 1)
        painter.fill(strip, mix(top, bottom, band / _BANDS))
    for star in range(_STARS):
        x = star * _STAR_STRIDE_ACROSS % WIDTH
        y = star * star * _STAR_STRIDE_DOWN % HEIGHT
        painter.glow(x, y, size=_STAR_SIZES[star % len(_STAR_SIZES)], colour=WHITE, strength=_STAR_GLOW)
