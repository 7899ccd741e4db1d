"""The groove that the balls roll in: a ribbon along each path, carved by a shader."""

from array import array
from collections.abc import Sequence
from itertools import chain

from arcade.gl import BufferDescription

from engine.art.palette import rgb
from engine.games.linx.rules.curve import Curve
from engine.shell.render.layout import STAGE
from engine.shell.render.painter import Painter
from schemas import linx

_HALF_WIDTH = 40.0
_RUNG_PITCH = 8
_IN_SIGHT = STAGE.grown(2 * _HALF_WIDTH)

_Vertex = tuple[float, ...]
"""A point, the path's normal there, and how far the point is along the path and aside from it."""

_GROOVE_VERTEX = """#version 330
uniform float upward;
in vec2 in_at; in vec2 in_normal; in vec2 in_place;
out vec2 at; out vec2 normal; out vec2 place;
void main() {
    at = in_at; normal = in_normal; place = in_place;
    gl_Position = vec4(at.x / 640.0 - 1.0, upward * (1.0 - at.y / 360.0), 0.0, 1.0);
}
"""

# The depth is the distance from the middle line, so where grooves cross, the nearer one wins and they mitre.
_GROOVE_FRAGMENT = """#version 330
uniform vec3 rim; uniform vec3 groove; uniform vec3 moss;
in vec2 at; in vec2 normal; in vec2 place;
out vec4 pixel;
float hash(vec2 p) { p = fract(p * vec2(0.1031, 0.0973)); p += dot(p, p.yx + 33.33); return fract((p.x + p.y) * p.x); }
float noise(vec2 p) {
    vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x), mix(hash(i + vec2(0, 1)), hash(i + 1.0), f.x), f.y);
}
void main() {
    float away = abs(place.y);
    vec2 outward = normal * sign(place.y), light = vec2(-0.6, -0.8);
    float facing = dot(outward, light), grain = noise(at * 0.35) * 0.1 + 0.95;

    // The rim: rounded stones of uneven size, bevelled, with patches of moss.
    float stones = place.x / 34.0 + step(0.0, place.y) * 0.45;
    float chance = hash(vec2(floor(stones) * 7.0, sign(place.y) * 13.0));
    vec2 inStone = vec2((fract(stones) - 0.5) * 34.0, away - 27.5 - chance * 0.8);
    vec2 beyond = abs(inStone) - vec2(12.6, 1.6 + chance * 0.8);
    float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - 3.8;
    vec2 slope = normalize(max(beyond, 0.001)) * sign(inStone);
    float bevel = dot(slope.x * vec2(normal.y, -normal.x) + slope.y * outward, light) * smoothstep(-3.6, -0.8, edge);
    float mossy = smoothstep(0.56, 0.66, noise(at * 0.028) * 0.72 + noise(at * 0.2) * 0.28);
    vec3 stone = mix(rim * (0.86 + 0.2 * chance), moss, mossy * 0.9) * grain * (1.0 + 0.3 * bevel);
    stone = mix(stone, rim * 0.28, smoothstep(-1.3, -0.2, edge));

    // The bed: darker up its walls, with chevrons that point to the end, and a shadow outside the rim.
    float wall = pow(min(away / 23.0, 1.0), 2.5);
    vec3 bed = mix(groove, moss * 0.5, mossy * 0.25) * grain * (1.12 - wall * (0.3 + 0.5 * facing));
    float chevron = abs(mod(place.x + away * 0.9, 102.0) - 51.0);
    bed *= 1.0 + 0.3 * (1.0 - smoothstep(1.6, 2.8, chevron)) * (1.0 - smoothstep(7.0, 8.5, away));
    float shadow = (0.38 - 0.2 * facing) * (1.0 - smoothstep(31.0, 40.0, away));
    vec4 under = mix(vec4(bed, 1.0), vec4(0.0, 0.0, 0.0, shadow), smoothstep(28.0, 31.0, away));
    pixel = mix(vec4(stone, 1.0), under, smoothstep(-0.2, 0.8, edge));
    gl_FragDepth = away / 41.0;
}
"""


def paint_grooves(painter: Painter, curves: Sequence[Curve], theme: linx.Theme) -> None:
    """Draws every path's groove at once."""
    vertices = array("f", list(chain.from_iterable(vertex for curve in curves for vertex in _ribbon(curve))))
    if not vertices:
        return
    program = painter.program(_GROOVE_VERTEX, _GROOVE_FRAGMENT)
    program["upward"] = painter.upward
    program["rim"] = rgb(theme.rim)
    program["groove"] = rgb(theme.groove)
    program["moss"] = rgb(theme.moss)
    context = painter.context
    fields = BufferDescription(context.buffer(data=vertices), "2f 2f 2f", ["in_at", "in_normal", "in_place"])
    ribbon = context.geometry([fields], mode=context.TRIANGLES)
    context.enable_only(context.BLEND, context.DEPTH_TEST)
    context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
    ribbon.render(program)


def _ribbon(curve: Curve) -> list[_Vertex]:
    """Two triangles between each rung and the next, where they are in sight."""
    vertices: list[_Vertex] = []
    steps = int(curve.length // _RUNG_PITCH) + 1
    last_left, last_right = _rung(curve, along=0.0)
    for step in range(1, steps + 1):
        along = curve.length * step / steps
        left, right = _rung(curve, along)
        if _IN_SIGHT.holds(curve.point(along)):
            vertices += (last_left, last_right, left, last_right, left, right)
        last_left = left
        last_right = right
    return vertices


def _rung(curve: Curve, along: float) -> list[_Vertex]:
    """The ribbon's two edges at a place."""
    x, y, dx, dy = curve.at(along)
    return [(x - dy * aside, y + dx * aside, -dy, dx, along, aside) for aside in (-_HALF_WIDTH, _HALF_WIDTH)]
