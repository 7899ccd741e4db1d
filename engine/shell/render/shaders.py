"""The shaders that draw sprites. Colours are premultiplied, so a sprite with no alpha adds light."""

SPRITE_FORMAT = "4f 2f 4f 4f"
SPRITE_FIELDS = ["in_box", "in_turn", "in_corners", "in_colour"]
SPRITE_FLOATS = 14

SPRITE_VERTEX = """#version 330
in vec4 in_box; in vec2 in_turn; in vec4 in_corners; in vec4 in_colour;
out vec2 turn; out vec4 corners; out vec4 tint;
void main() { gl_Position = in_box; turn = in_turn; corners = in_corners; tint = in_colour; }
"""

SPRITE_GEOMETRY = """#version 330
layout (points) in;
layout (triangle_strip, max_vertices = 4) out;
in vec2 turn[]; in vec4 corners[]; in vec4 tint[];
out vec2 uv; flat out vec4 colour;
#ifdef WHOLE
out vec2 local; out vec2 upright; flat out vec4 region; flat out float phase;
#endif
void main() {
    vec4 box = gl_in[0].gl_Position;
    mat2 spin = mat2(cos(turn[0].x), sin(turn[0].x), -sin(turn[0].x), cos(turn[0].x));
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1);
        vec2 at = box.xy + spin * ((corner - 0.5) * box.zw);
        gl_Position = vec4(at.x / 640.0 - 1.0, 1.0 - at.y / 360.0, 0.0, 1.0);
        uv = mix(corners[0].xy, corners[0].zw, corner);
        colour = tint[0];
#ifdef WHOLE
        local = corner * 2.0 - 1.0; upright = spin * local; region = corners[0]; phase = turn[0].y;
#endif
        EmitVertex();
    }
}
"""

SPRITE_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 uv; flat in vec4 colour;
out vec4 pixel;
void main() { pixel = texture(atlas, uv) * colour; }
"""
