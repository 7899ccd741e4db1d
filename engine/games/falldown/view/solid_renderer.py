"""Drawing many copies of a lit solid in one call. The shader spins, sways and bobs its parts."""

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from arcade.gl import BufferDescription

from engine.art.palette import Colour, rgb
from engine.games.falldown.view import solids
from engine.games.falldown.view.meshes import UP, Vector
from engine.games.falldown.view.renderer import Picture, Renderer
from engine.shell.render.painter import Painter
from schemas.falldown_parts import Part

# Light is worked out at the corners, as a software renderer is slow at pixels.
_VERTEX = """#version 330
uniform mat4 camera; uniform vec3 corner; uniform vec3 cell; uniform float now;
in vec3 in_at; in vec3 in_normal; in vec3 in_skin; in vec4 in_tint; in vec3 in_motion; in vec2 in_slide;
in vec3 in_place; in vec2 in_size;
out vec2 uv; out vec4 bare; out vec2 painted;
void main() {
    float beat = 2.6 * now + 0.9 * (in_place.x + in_place.z);
    float turn = in_motion.x * now + in_motion.y * sin(beat);
    mat3 spin = mat3(cos(turn), 0.0, -sin(turn), 0.0, 1.0, 0.0, sin(turn), 0.0, cos(turn));
    vec3 at = (spin * in_at + vec3(0.0, in_motion.z * sin(1.3 * beat), 0.0)) * in_size.xyx;
    gl_Position = camera * vec4((at + in_place) * cell + corner, 1.0);
    vec3 facing = normalize(spin * in_normal);
    float sun = 0.5 + 0.62 * max(dot(facing, normalize(vec3(-0.45, 0.8, 0.4))), 0.0);
    float shine = 0.3 * pow(max(dot(facing, normalize(vec3(-0.4, 0.78, 0.48))), 0.0), 30.0);
    float foot = mix(clamp(0.72 + 1.5 * (at.y + min(in_place.y, 0.0)), 0.3, 1.0), 1.0, step(0.9, facing.y));
    float light = mix(sun * foot, 1.05, in_tint.a);
    uv = in_skin.xy - fract(in_slide * now);
    bare = vec4(in_tint.rgb * light, shine * (1.0 - 0.7 * in_skin.z));
    painted = vec2(in_skin.z, light);
}
"""
_LIT = """#version 330
uniform sampler2D skin;
in vec2 uv; in vec4 bare; in vec2 painted;
out vec4 pixel;
void main() {
    vec4 art = texture(skin, uv) * painted.x;
    pixel = vec4(art.rgb * painted.y + bare.rgb * (1.0 - art.a) + bare.a, 1.0);
}
"""
_BARE = """#version 330
in vec4 bare;
out vec4 pixel;
void main() { pixel = vec4(bare.rgb + bare.a, 1.0); }
"""
_SEE_THROUGH = """#version 330
uniform sampler2D skin;
in vec2 uv;
out vec4 pixel;
void main() { pixel = texture(skin, uv); }
"""
_COPY_BYTES = 20
_SQUARE = ((0, 1), (1, 1), (1, 0), (0, 1), (1, 0), (0, 0))
_UNLIT_AND_STILL = (1, 1, 1, 1, 0, 0, 0, 0, 0)


class Copy(NamedTuple):
    """Where one copy stands, in cells, and what its width and its height are multiplied by."""

    col: float
    up: float
    row: float
    wide: float
    high: float


class Batch:
    """A mesh, and the copies of it that stand on a floor."""

    def __init__(self, painter: Painter, corners: Sequence[solids.Vertex], *, shader: str) -> None:
        context = painter.context
        numbers = {corner: number for number, corner in enumerate(dict.fromkeys(corners))}
        mesh = context.buffer(data=array("f", chain.from_iterable(numbers)))
        self.program = painter.program(_VERTEX, shader)
        self.copies: Sequence[Copy] = ()
        self._buffer = context.buffer(reserve=_COPY_BYTES, usage="dynamic")
        self.geometry = context.geometry(
            [
                BufferDescription(mesh, solids.VERTEX_FORMAT, solids.VERTEX_FIELDS),
                BufferDescription(self._buffer, "3f 2f", ["in_place", "in_size"], instanced=True),
            ],
            index_buffer=context.buffer(data=array("I", [numbers[corner] for corner in corners])),
            mode=context.TRIANGLES,
        )

    def place(self, copies: Sequence[Copy]) -> None:
        """Says where the copies stand from now on."""
        if copies and copies != self.copies:
            self._buffer.orphan(size=len(copies) * _COPY_BYTES)
            self._buffer.write(array("f", chain.from_iterable(copies)))
        self.copies = copies


class SolidRenderer:
    """Makes batches, and draws them on a floor."""

    def __init__(self, painter: Painter, renderer: Renderer) -> None:
        self._painter = painter
        self._renderer = renderer
        self._floor: dict[str, object] = {}
        self._set: dict[tuple[int, str], object] = {}
        """What each program's uniforms were last set to. Setting one is slow."""

    def solid(self, parts: Sequence[Part], *, tint: Colour, has_art: bool) -> Batch:
        """A batch of a lit solid. `tint` is for the parts that have none."""
        corners = [corner for part in parts for corner in solids.triangles(part, rgb(part.tint) if part.tint else tint)]
        return Batch(self._painter, corners, shader=_LIT if has_art else _BARE)

    def flat(self) -> Batch:
        """A batch of a see-through picture that lies level, a cell wide."""
        corners = [(u - 0.5, 0, v - 0.5, *UP, u, v, 1, *_UNLIT_AND_STILL) for u, v in _SQUARE]
        return Batch(self._painter, corners, shader=_SEE_THROUGH)

    def stand_on(self, *, corner: Vector, cell: Vector, now: float) -> None:
        """Sets the floor for what is drawn next."""
        self._floor = {"camera": self._renderer.camera, "corner": corner, "cell": cell, "now": now}

    def draw(self, batch: Batch, picture: Picture | None) -> None:
        """Draws a batch's copies."""
        program = batch.program
        for name, value in self._floor.items():
            if self._set.get((id(program), name)) != value:
                self._set[id(program), name] = value
                program[name] = value
        if picture:
            self._renderer.texture(picture).use(0)
        batch.geometry.render(program, instances=len(batch.copies))
