"""A level of Linx, drawn small."""

from collections.abc import Iterator
from functools import lru_cache

from engine.art.palette import BLACK, INK, hexed, mix, rgb
from engine.core.level import Level
from engine.games.linx.rules.bridges import Stretch, is_within
from engine.games.linx.rules.curve import Curve, Point, curve_through
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import svg
from schemas import linx
from schemas.linx import BALL, HEIGHT, PROP_ART_SCALE, WIDTH

_LINE_STEPS = 200
_BALLS = 12
_BALL_PITCH = 56
_SMALLEST_PROP = 90
_RAIL_TINT = "#c9a45c"
_ROOF_TINT = "#8c9484"
_DECK_TINT = "#e0ad68"
_DECK_EDGE_TINT = "#402610"
_SPECIAL_TINT = "#fff6e5"

# The emblem of the level's last mechanic, in units of the field.
_EMBLEM_AT = (1140, 140)
_EMBLEM_DISC = 240
_EMBLEM_SIZE = 200

_Tints = tuple[str, ...]


def draw_thumbnail(painter: Painter, level: Level, rect: Rect) -> None:
    """The paths with a few balls on each, the shooter, the props, and the picture of the last mechanic."""
    spec = level.spec_as(linx.Level)
    theme = level.get(linx.Theme, spec.theme)
    tints = tuple(_ball_tints(level, path) for path in spec.paths)
    picture = _picture(spec.paths, spec.shooter, theme, tints, spec.rail)
    painter.put(painter.sprite(picture, rect.width, rect.height), rect.x, rect.y)
    scale = rect.width / WIDTH

    def in_rect(point: Point) -> Point:
        x, y = point
        return rect.left + x * scale, rect.top + rect.height * y / HEIGHT

    for prop in spec.props:
        kind = level.get(linx.Prop, prop.kind)
        size = max(_SMALLEST_PROP, kind.size * PROP_ART_SCALE) * scale
        if kind.art:
            painter.put(painter.sprite(kind.art, size, tint=kind.tint), *in_rect(prop.at))
    if spec.mechanics and (emblem := level.get(linx.Mechanic, spec.mechanics[-1]).art):
        painter.put(painter.sprite("@dot", _EMBLEM_DISC * scale), *in_rect(_EMBLEM_AT), colour=INK)
        painter.put(painter.sprite(emblem, _EMBLEM_SIZE * scale), *in_rect(_EMBLEM_AT))


def _ball_tints(level: Level, path: linx.Path) -> _Tints:
    """Those of a chain that is laid out from the start, or else pairs and single balls in turn."""
    colours = level.every(linx.Colour)
    if _is_laid_out(path):
        return tuple(colours[kind].tint if kind in colours else _SPECIAL_TINT for kind in path.chain)
    dealt = level.spec_as(linx.Level).colours
    return tuple(colours[dealt[number * 2 // 3 % len(dealt)]].tint for number in range(_BALLS))


def _is_laid_out(path: linx.Path) -> bool:
    return path.start is not None and not path.balls


@lru_cache(maxsize=64)
def _picture(
    paths: tuple[linx.Path, ...], shooter: Point, theme: linx.Theme, tints: tuple[_Tints, ...], rail: linx.Rail | None
) -> str:
    ground = hexed(mix(rgb(theme.moss), BLACK, 0.5))
    shapes = [f'<rect width="{WIDTH}" height="{HEIGHT}" rx="70" fill="{ground}"/>']
    for path, of_its_balls in zip(paths, tints, strict=True):
        shapes += _groove_shapes(path, theme)
        shapes += [_disc(at, colour=tint, radius=29) for at, tint in _balls(path, of_its_balls, raised=False)]
    for path, of_its_balls in zip(paths, tints, strict=True):
        shapes += _cover_shapes(path)
        shapes += [_disc(at, colour=tint, radius=29) for at, tint in _balls(path, of_its_balls, raised=True)]
    if rail:
        track = curve_through(rail.points)
        shapes.append(_line(track, (0, track.length), colour=_RAIL_TINT, width=26))
    x, y = shooter
    shapes.append(f'<circle cx="{x}" cy="{y}" r="44" fill="#5fd39a" stroke="#1f6b4a" stroke-width="14"/>')
    return svg(WIDTH, HEIGHT, "".join(shapes))


def _groove_shapes(path: linx.Path, theme: linx.Theme) -> list[str]:
    curve = curve_through(path.points)
    end = curve.point(curve.length)
    return [
        _line(curve, (0, curve.length), colour=theme.rim, width=58),
        _line(curve, (0, curve.length), colour=theme.groove, width=34),
        _disc(end, colour="#16090c", radius=42),
        _disc(end, colour="#ff5d6c", radius=18),
    ]


def _cover_shapes(path: linx.Path) -> Iterator[str]:
    curve = curve_through(path.points)
    for tunnel in path.tunnels:
        yield _line(curve, tunnel, colour=_ROOF_TINT, width=76, cap="butt")
    for bridge in path.bridges:
        yield _line(curve, bridge, colour=_DECK_EDGE_TINT, width=96, cap="butt")
        yield _line(curve, bridge, colour=_DECK_TINT, width=68, cap="butt")


def _balls(path: linx.Path, tints: _Tints, *, raised: bool) -> Iterator[tuple[Point, str]]:
    curve = curve_through(path.points)
    for number, tint in enumerate(tints):
        along = (path.start or 0) - BALL * number if _is_laid_out(path) else _BALL_PITCH * number
        if 0 <= along < curve.length and is_within(path.bridges, along) == raised:
            yield curve.point(along), tint


def _line(curve: Curve, stretch: Stretch, *, colour: str, width: int, cap: str = "round") -> str:
    start, end = stretch
    length = min(end, curve.length) - start
    points = (curve.point(start + length * step / _LINE_STEPS) for step in range(_LINE_STEPS + 1))
    corners = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="round"'
    return f'<polyline points="{corners}" fill="none" {stroke}/>'


def _disc(at: Point, colour: str, radius: int) -> str:
    x, y = at
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{colour}"/>'
