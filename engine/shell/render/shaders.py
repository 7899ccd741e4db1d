"""The shaders that draw sprites. Colours are premultiplied, so a sprite with no alpha adds light."""

from engine.shell.render.layout import HEIGHT, WIDTH

SPRITE_FORMAT = "4f 2f 4f 4f"
SPRITE_FIELDS = ["in_box", "in_turn", "in_corners", "in_colour"]
"""A sprite's middle and size; its angle and phase; its corners in the atlas; and its colour."""
SPRITE_FLOATS = 14

SPRITE_VERTEX = """#version 330
in vec4 in_box;
in vec2 in_turn;
in vec4 in_corners;
in vec4 in_colour;
out vec2 turn;
out vec4 corners;
out vec4 tint;

void main() {
    gl_Position = in_box;
    turn = in_turn;
    corners = in_corners;
    tint = in_colour;
}
"""

_GEOMETRY_HEAD = f"""#version 330
const vec2 HALF_STAGE = vec2({WIDTH / 2}, {HEIGHT / 2});
"""

_GEOMETRY_BODY = """
layout (points) in;
layout (triangle_strip, max_vertices = 4) out;
uniform float upward;
in vec2 turn[];
in vec4 corners[];
in vec4 tint[];
out vec2 uv;
flat out vec4 colour;
#ifdef STYLED
out vec2 local;       // From -1 to 1 across the sprite, turning with it.
out vec2 upright;     // The same place, as it lies on the stage.
flat out vec4 region;
flat out float phase;
#endif

void main() {
    vec2 middle = gl_in[0].gl_Position.xy;
    vec2 size = gl_in[0].gl_Position.zw;
    float angle = turn[0].x;
    mat2 spin = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1);
        vec2 at = middle + spin * ((corner - 0.5) * size);
        gl_Position = vec4(at.x / HALF_STAGE.x - 1.0, upward * (1.0 - at.y / HALF_STAGE.y), 0.0, 1.0);
        uv = mix(corners[0].xy, corners[0].zw, corner);
        colour = tint[0];
#ifdef STYLED
        local = corner * 2.0 - 1.0;
        upright = spin * local;
        region = corners[0];
        phase = turn[0].y;
#endif
        EmitVertex();
    }
}
"""

SPRITE_GEOMETRY = _GEOMETRY_HEAD + _GEOMETRY_BODY
_STYLED_GEOMETRY = _GEOMETRY_HEAD + "#define STYLED" + _GEOMETRY_BODY

SPRITE_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 uv;
flat in vec4 colour;
out vec4 pixel;

void main() {
    pixel = texture(atlas, uv) * colour;
}
"""


def geometry_between(vertex: str, fragment: str) -> str | None:
    """The shader that makes a sprite's point into a square. It tells a game's own fragment shader more."""
    if vertex is not SPRITE_VERTEX:
        return None
    return SPRITE_GEOMETRY if fragment is SPRITE_FRAGMENT else _STYLED_GEOMETRY
