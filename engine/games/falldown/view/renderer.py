"""Drawing lit, textured meshes in perspective, through arcade.gl."""

from array import array
from collections.abc import Mapping
from math import cos, sin

from arcade.gl import BufferDescription, Geometry, Texture2D
from pyglet.math import Mat4, Vec3

from engine.art.palette import WHITE, Colour
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.view import meshes
from engine.games.falldown.view.meshes import Vector
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter
from schemas import falldown

_VERTEX = """#version 330
uniform mat4 camera; uniform mat3 spin; uniform vec3 shift; uniform vec3 size; uniform vec4 paint; uniform float lit;
in vec3 in_at; in vec3 in_normal; in vec2 in_uv;
out vec2 uv; out vec4 light;
void main() {
    vec3 normal = spin * in_normal;
    gl_Position = camera * vec4(spin * in_at * size + shift, 1.0);
    float sun = 0.5 + 0.62 * max(dot(normal, normalize(vec3(-0.45, 0.8, 0.4))), 0.0);
    light = vec4(paint.rgb * mix(1.0, sun, lit), 1.0) * paint.a;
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
STILL = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)


class Scene:
    """The meshes and textures in use. A floor's mesh is built once, and dropped when the floor has gone."""

    def __init__(self, painter: Painter) -> None:
        self.painter, self.context = painter, painter.context
        self.solid, self.stippled = painter.program(_VERTEX, _SOLID), painter.program(_VERTEX, _STIPPLED)
        self.sphere, self.decal = self._mesh(meshes.sphere()), self._mesh(meshes.decal())
        self.shaft, self.grating = self._mesh(meshes.shaft()), self._mesh(meshes.grating())
        self._floors: dict[int, tuple[Geometry, Geometry]] = {}
        self._tiles: tuple[object, dict[str, Geometry]] = None, {}
        self._textures: dict[str, Texture2D] = {}
        self._camera = Mat4()
        self._lens = Mat4.perspective_projection(WIDTH / HEIGHT, 0.2, 12, 34)
        self._uniforms: dict[bool, Mapping[str, object]] = {}

    def look(self, target: Vector, turn: float, tilt: float, distance: float) -> None:
        """Places the camera."""
        eye = Vec3(*target) + Vec3(sin(turn) * cos(tilt), sin(tilt), cos(turn) * cos(tilt)) * distance
        self._camera = self._lens @ Mat4.look_at(eye, Vec3(*target), Vec3(0, 1, 0))
        self.solid["camera"] = self.stippled["camera"] = self._camera

    def on_stage(self, point: Vector) -> Point:
        """Where a point of the scene appears."""
        x, y, _, w = (sum(self._camera[4 * n + axis] * part for n, part in enumerate((*point, 1))) for axis in range(4))
        return WIDTH * (1 + x / w) / 2, HEIGHT * (1 - y / w) / 2

    def texture(self, name: str, width: int, height: int) -> Texture2D:
        """A picture that repeats."""
        if name not in self._textures:
            pixels = self.painter.image(name, width, height).convert("RGBa").tobytes()
            self._textures[name] = texture = self.context.texture((width, height), data=pixels)
            if self.painter.smooths:  # In software, choosing a mipmap costs more than all the rest.
                texture.build_mipmaps()
        return self._textures[name]

    def floor(
        self, number: int, floor: Floor, spec: falldown.Level, theme: falldown.Theme
    ) -> tuple[Geometry, Geometry]:
        """A floor's walls and ground."""
        if number not in self._floors:
            self._floors = {other: mesh for other, mesh in self._floors.items() if other > number - 6}
            self._floors[number] = (
                self._mesh(meshes.walls(floor, spec.wall, theme.wall_height)),
                self._mesh(meshes.ground(floor)),
            )
        return self._floors[number]

    def tiles(self, floor: Floor) -> dict[str, Geometry]:
        """For each letter on a floor, the cells that have it."""
        if self._tiles[0] != (floor.cols, floor.tiles):
            cells: dict[str, list[tuple[int, int]]] = {}
            for number, mark in floor.tiles.items():
                cells.setdefault(mark, []).append(divmod(number, floor.cols))
            self._tiles = (floor.cols, dict(floor.tiles)), {m: self._mesh(meshes.patches(c)) for m, c in cells.items()}
        return self._tiles[1]

    def draw(
        self,
        mesh: Geometry,
        texture: Texture2D,
        shift: Vector,
        size: Vector,
        colour: Colour = WHITE,
        alpha: float = 1.0,
        lit: bool = True,
        cover: float = 1.0,
        spin: tuple[float, ...] = STILL,
    ) -> None:
        """Draws a mesh. With less than full `cover`, it is stippled."""
        program = self.solid if cover >= 1 else self.stippled
        wanted = {"shift": shift, "size": size, "spin": spin, "paint": (*colour, alpha), "lit": float(lit)}
        last, self._uniforms[cover >= 1] = self._uniforms.get(cover >= 1, {}), wanted
        for name, value in wanted.items():
            if last.get(name) != value:
                program[name] = value
        if cover < 1:
            program["cover"] = cover
        texture.use(0)
        mesh.render(program)

    def _mesh(self, numbers: list[float]) -> Geometry:
        buffer = self.context.buffer(data=array("f", numbers))
        fields = BufferDescription(buffer, "3f 3f 2f", ["in_at", "in_normal", "in_uv"])
        return self.context.geometry([fields], mode=self.context.TRIANGLES)
