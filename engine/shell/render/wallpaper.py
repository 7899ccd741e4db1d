"""What lies behind the shell's menus."""

from functools import lru_cache
from random import Random

from engine.art.palette import INK, hexed, mix, rgb
from engine.shell.render.layout import HEIGHT, WIDTH
from engine.shell.render.shapes import svg

_TOYS = (
    '<circle r="22"/>',
    '<rect x="-20" y="-20" width="40" height="40" rx="10"/>',
    '<path d="M0-25 21.7-12.5V12.5L0 25-21.700 12.500V-12.500z"/>',
    '<path d="M0-25C12-25 19-4 19 6A19 19 0 0 1-19 6C-19-4-12-25 0-25z"/>',
)


@lru_cache(maxsize=8)
def wallpaper(tint: str) -> str:
    """Ink, lit from above in a tint, and strewn with the outlines of toys."""
    random = Random(7)
    toys = "".join(
        f'<g transform="translate({x + 55 * (y // 100 % 2) + random.randint(-14, 14)} {y + random.randint(-14, 14)}) '
        f'rotate({random.randint(-50, 50)}) scale({random.uniform(0.6, 1):.2f})">{random.choice(_TOYS)}</g>'
        for x in range(0, WIDTH + 50, 110)
        for y in range(10, HEIGHT + 50, 100)
    )
    light = hexed(mix(rgb("#332e5c"), rgb(tint), 0.14))
    stops = f'<stop stop-color="{light}"/><stop offset="1" stop-color="{hexed(INK)}"/>'
    glow = f'<radialGradient id="g" cy="0" r="1">{stops}'
    ground = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#g)"/>'
    return svg(WIDTH, HEIGHT, f'{glow}</radialGradient>{ground}<g fill="#fff" fill-opacity=".03">{toys}</g>')
