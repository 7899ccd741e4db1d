"""A level of Linx, drawn small."""

from functools import lru_cache

from engine.art.palette import BLACK, hexed, mix, rgb
from engine.core.level import Level
from engine.games.linx.rules.curve import Curve, Point, curve_through
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import svg
from schemas import linx
from schemas.linx import HEIGHT, PROP_ART_SCALE, WIDTH

_LINE_STEPS = 200
_BALLS = 12
_BALL_PITCH = 56
_SMALLEST_PROP = 90
_RAIL_TINT = "#c9a45c"


def draw_thumbnail(painter: Painter, level: Level, rect: Rect) -> None:
    """The paths, with a few balls at home on each, the shooter and the props."""
    spec = level.spec_as(linx.Level)
    tints = tuple(level.get(linx.Colour, colour).tint for colour in spec.colours)
    theme = level.get(linx.Theme, spec.theme)
    picture = _picture(spec.paths, spec.shooter, theme, tints, spec.rail)
    painter.put(painter.sprite(picture, rect.width, rect.height), rect.x, rect.y)
    for prop in spec.props:
        kind = level.get(linx.Prop, prop.kind)
        x, y = prop.at
        size = max(_SMALLEST_PROP, kind.size * PROP_ART_SCALE) * rect.width / WIDTH
        if kind.art:
            sprite = painter.sprite(kind.art, size, tint=kind.tint)
            painter.put(sprite, rect.left + rect.width * x / WIDTH, rect.top + rect.height * y / HEIGHT)


@lru_cache(maxsize=64)
def _picture(
    paths: tuple[linx.Path, ...], shooter: Point, theme: linx.Theme, tints: tuple[str, ...], rail: linx.Rail | None
) -> str:
    ground = hexed(mix(rgb(theme.moss), BLACK, 0.5))
    shapes = [f'<rect width="{WIDTH}" height="{HEIGHT}" rx="70" fill="{ground}"/>']
    for path in paths:
        shapes += _path_shapes(curve_through(path.points), theme, tints)
    if rail:
        shapes.append(_line(_points_of(curve_through(rail.points)), colour=_RAIL_TINT, width=26))
    x, y = shooter
    shapes.append(f'<circle cx="{x}" cy="{y}" r="44" fill="#5fd39a" stroke="#1f6b4a" stroke-width="14"/>')
    return svg(WIDTH, HEIGHT, "".join(shapes))


def _path_shapes(curve: Curve, theme: linx.Theme, tints: tuple[str, ...]) -> list[str]:
    points = _points_of(curve)
    end = curve.point(curve.length)
    shapes = [
        _line(points, colour=theme.rim, width=58),
        _line(points, colour=theme.groove, width=34),
        _disc(end, colour="#16090c", radius=42),
        _disc(end, colour="#ff5d6c", radius=18),
    ]
    for number in range(_BALLS):
        along = _BALL_PITCH * number
        if along < curve.length:
            clump = number * 2 // 3  # Pairs and single balls, in turn.
            shapes.append(_disc(curve.point(along), colour=tints[clump % len(tints)], radius=29))
    return shapes


def _points_of(curve: Curve) -> list[Point]:
    return [curve.point(curve.length * step / _LINE_STEPS) for step in range(_LINE_STEPS + 1)]


def _line(points: list[Point], colour: str, width: int) -> str:
    corners = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<polyline points="{corners}" fill="none" {stroke}/>'


def _disc(at: Point, colour: str, radius: int) -> str:
    x, y = at
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{colour}"/>'
