"""Drawing lit, textured meshes in perspective, through arcade.gl."""

from array import array
from collections.abc import Mapping
from typing import NamedTuple

from arcade.gl import BufferDescription, Geometry, Texture2D
from pyglet.math import Mat4, Vec3, Vec4

from engine.art.palette import WHITE, Colour
from engine.games.falldown.view.meshes import Mesh, Vector
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter

_VERTEX = """#version 330
uniform mat4 camera; uniform mat3 spin; uniform vec3 shift; uniform vec3 size; uniform vec4 paint; uniform float lit;
in vec3 in_at; in vec3 in_normal; in vec2 in_uv;
out vec2 uv; out vec4 light;
void main() {
    vec3 normal = normalize(spin * in_normal);
    gl_Position = camera * vec4(spin * in_at * size + shift, 1.0);
    float sun = 0.5 + 0.62 * max(dot(normal, normalize(vec3(-0.45, 0.8, 0.4))), 0.0);
    light = vec4(paint.rgb * mix(1.0, sun * length(in_normal), lit), 1.0) * paint.a;
    uv = in_uv;
}
"""
_SOLID = """#version 330
uniform sampler2D skin;
in vec2 uv; in vec4 light;
out vec4 pixel;
void main() { pixel = texture(skin, uv) * light; }
"""
# An ordered dither. It is a program of its own, because `discard` turns off the early depth test.
_STIPPLED = _SOLID.replace(
    "void main() {",
    """uniform float cover;
void main() {
    ivec2 p = ivec2(gl_FragCoord.xy) >> 1; int x = p.x ^ p.y;
    int rank = (x & 1) << 3 | (p.y & 1) << 2 | (x & 2) | (p.y & 2) >> 1;
    if (float(rank) + 0.5 > cover * 16.0) discard;""",
)
_UNTURNED = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)


class Picture(NamedTuple):
    """A picture's name, and the pixels of its texture."""

    name: str
    width: int
    height: int
    pose: str = ""
    tint: str = ""


class Renderer:
    """Holds the shaders and the textures. It is good until the Painter forgets its pictures."""

    def __init__(self, painter: Painter) -> None:
        self.generation = painter.generation
        self._painter = painter
        self._context = painter.context
        self._solid = painter.program(_VERTEX, _SOLID)
        self._stippled = painter.program(_VERTEX, _STIPPLED)
        self._textures: dict[Picture, Texture2D] = {}
        self.camera = Mat4()
        self._uniforms: dict[bool, Mapping[str, object]] = {}
        """What was last set, by whether the program is the stippled one. Setting a uniform is slow."""

    def look_through(self, camera: Mat4) -> None:
        """Sets the camera for what is drawn next."""
        self.camera = camera
        self._solid["camera"] = camera
        self._stippled["camera"] = camera

    def begin_solids(self) -> None:
        """What follows hides what is behind it."""
        self._context.enable_only(self._context.DEPTH_TEST, self._context.CULL_FACE)

    def begin_decals(self) -> None:
        """What follows is blended in, where no solid hides it."""
        self._context.enable_only(self._context.DEPTH_TEST, self._context.BLEND)
        self._context.blend_func = self._context.ONE, self._context.ONE_MINUS_SRC_ALPHA

    def begin_overlays(self) -> None:
        """What follows the decals is blended in over everything."""
        self._context.enable_only(self._context.BLEND)

    def begin_glass(self) -> None:
        """What follows is a see-through solid."""
        self._context.enable_only(self._context.DEPTH_TEST, self._context.BLEND, self._context.CULL_FACE)

    def upload(self, mesh: Mesh) -> Geometry:
        """A mesh, ready to draw."""
        buffer = self._context.buffer(data=array("f", mesh))
        fields = BufferDescription(buffer, "3f 3f 2f", ["in_at", "in_normal", "in_uv"])
        return self._context.geometry([fields], mode=self._context.TRIANGLES)

    def texture(self, picture: Picture) -> Texture2D:
        """A picture that repeats. It is made once."""
        texture = self._textures.get(picture)
        if texture is None:
            pixels = self._painter.image(*picture).convert("RGBa").tobytes()
            texture = self._context.texture((picture.width, picture.height), data=pixels)
            if self._painter.smooths:  # In software, choosing a mipmap costs more than all the rest.
                texture.build_mipmaps()
            self._textures[picture] = texture
        return texture

    def draw(
        self,
        mesh: Geometry,
        picture: Picture,
        *,
        at: Vector,
        size: Vector,
        colour: Colour = WHITE,
        alpha: float = 1.0,
        lit: bool = True,
        cover: float = 1.0,
        spin: tuple[float, ...] = _UNTURNED,
    ) -> None:
        """Draws a mesh. With less than full `cover`, it is stippled."""
        is_stippled = cover < 1
        program = self._stippled if is_stippled else self._solid
        wanted = {"shift": at, "size": size, "spin": spin, "paint": (*colour, alpha), "lit": float(lit)}
        last = self._uniforms.get(is_stippled, {})
        for name, value in wanted.items():
            if last.get(name) != value:
                program[name] = value
        self._uniforms[is_stippled] = wanted
        if is_stippled:
            program["cover"] = cover
        self.texture(picture).use(0)
        mesh.render(program)


def beneath_pointer(camera: Mat4, point: Point, *, height: float) -> Vector:
    """The point of the scene, at a height, that appears at a point on the stage."""
    x, y = point
    to_scene = ~camera
    ends = [to_scene @ Vec4(2 * x / WIDTH - 1, 1 - 2 * y / HEIGHT, depth, 1) for depth in (-1, 1)]
    near, far = (Vec3(end.x, end.y, end.z) / end.w for end in ends)
    found = near + (far - near) * ((height - near.y) / (far.y - near.y))
    return found.x, found.y, found.z


def projected(camera: Mat4, point: Vector) -> Point:
    """Where a point of the scene appears on the stage."""
    across, up, along = point
    x, y, _, w = camera @ Vec4(across, up, along, 1)
    return WIDTH * (1 + x / w) / 2, HEIGHT * (1 - y / w) / 2
