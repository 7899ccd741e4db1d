"""A level of Linx, drawn small."""

from functools import lru_cache

from engine.art.palette import BLACK, hexed, mix, rgb
from engine.games.linx.rules.curve import Point, curve_through
from engine.shell.render.shapes import svg
from schemas import linx


@lru_cache(maxsize=64)
def sketch(paths: tuple[linx.Path, ...], shooter: Point, theme: linx.Theme, tints: tuple[str, ...]) -> str:
    """The paths, with a few balls at home on each."""
    parts = [f'<rect width="1280" height="720" rx="70" fill="{hexed(mix(rgb(theme.moss), BLACK, 0.5))}"/>']
    for path in paths:
        curve = curve_through(path.points)
        line = " ".join("{:.0f},{:.0f}".format(*curve.at(curve.length * step / 200)) for step in range(201))
        for colour, width in ((theme.rim, 58), (theme.groove, 34)):
            stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'
            parts.append(f'<polyline points="{line}" fill="none" {stroke}/>')
        dots = [(*curve.at(curve.length)[:2], 42, "#16090c"), (*curve.at(curve.length)[:2], 18, "#ff5d6c")]
        dots += [
            (*curve.at(56 * n)[:2], 29, tints[n * 2 // 3 % len(tints)]) for n in range(12) if 56 * n < curve.length
        ]
        parts += [f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{r}" fill="{fill}"/>' for x, y, r, fill in dots]
    parts.append(
        f'<circle cx="{shooter[0]}" cy="{shooter[1]}" r="44" fill="#5fd39a" stroke="#1f6b4a" stroke-width="14"/>'
    )
    return svg(1280, 720, "".join(parts))
