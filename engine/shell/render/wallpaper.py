"""What lies behind the shell's menus."""

from functools import lru_cache
from random import Random

from engine.art.palette import INK, hexed, mix, rgb
from engine.shell.render.layout import HEIGHT, WIDTH
from engine.shell.render.panel_pictures import svg

_BALL = '<circle r="22"/>'
_BLOCK = '<rect x="-20" y="-20" width="40" height="40" rx="10"/>'
_HEXAGON = '<path d="M0-25 21.7-12.5V12.5L0 25-21.700 12.500V-12.500z"/>'
_EGG = '<path d="M0-25C12-25 19-4 19 6A19 19 0 0 1-19 6C-19-4-12-25 0-25z"/>'
_TOYS = (_BALL, _BLOCK, _HEXAGON, _EGG)

_SEED = 7
_COLUMN_PITCH = 110
_ROW_PITCH = 100
_FIRST_ROW = 10
_OVERHANG = 50
_MOST_NUDGE = 14
_MOST_DEGREES = 50
_SMALLEST_SCALE = 0.6
_TOY_OPACITY = 0.03
_LIGHT = rgb("#332e5c")
_TINT_SHARE = 0.14


@lru_cache(maxsize=8)
def wallpaper(tint: str) -> str:
    """Ink, lit from above in a tint, and strewn with the outlines of toys."""
    light = mix(_LIGHT, rgb(tint), _TINT_SHARE)
    stops = f'<stop stop-color="{hexed(light)}"/><stop offset="1" stop-color="{hexed(INK)}"/>'
    glow = f'<radialGradient id="glow" cy="0" r="1">{stops}</radialGradient>'
    ground = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#glow)"/>'
    toys = f'<g fill="#fff" fill-opacity="{_TOY_OPACITY}">{_strewn_toys()}</g>'
    return svg(WIDTH, HEIGHT, glow + ground + toys)


def _strewn_toys() -> str:
    random = Random(_SEED)
    toys = []
    for x in range(0, WIDTH + _OVERHANG, _COLUMN_PITCH):
        for row, y in enumerate(range(_FIRST_ROW, HEIGHT + _OVERHANG, _ROW_PITCH)):
            stagger = _COLUMN_PITCH // 2 if row % 2 else 0
            toys.append(_toy_near(x + stagger, y, random))
    return "".join(toys)


def _toy_near(x: int, y: int, random: Random) -> str:
    x += random.randint(-_MOST_NUDGE, _MOST_NUDGE)
    y += random.randint(-_MOST_NUDGE, _MOST_NUDGE)
    degrees = random.randint(-_MOST_DEGREES, _MOST_DEGREES)
    scale = random.uniform(_SMALLEST_SCALE, 1)
    return f'<g transform="translate({x} {y}) rotate({degrees}) scale({scale:.2f})">{random.choice(_TOYS)}</g>'
