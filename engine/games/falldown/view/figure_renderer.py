"""Drawing a floor's figures as lit solids with shadows. All that look alike are drawn in one call."""

from array import array
from collections import defaultdict
from typing import NamedTuple, cast

from arcade.gl import Buffer, BufferDescription, Geometry
from pyglet import gl

from engine.art.palette import BLACK, rgb
from engine.games.falldown.rules.board import Board
from engine.games.falldown.view.figures import LEAP_SECONDS, Figure, Figures
from engine.games.falldown.view.renderer import Picture, Renderer
from engine.games.falldown.view.solids import SHAPES
from engine.games.falldown.view.tower import Tower
from engine.rules.rulebook import KindKey
from engine.rules.standing import marks_of
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import svg
from schemas import falldown
from schemas.falldown_language import TILE

_VERTEX = """#version 330
uniform mat4 camera; uniform vec3 corner; uniform vec3 cell; uniform float now;
in vec3 in_at; in vec3 in_normal; in vec2 in_uv; in vec3 in_place; in vec3 in_size; in vec4 in_tint;
out vec2 uv; out vec3 normal; flat out vec4 tint; out float foot;
void main() {
    float beat = 2.6 * now + 0.9 * (in_place.x + in_place.z);
    float turn = 0.6 * in_size.z * sin(beat);
    mat3 sway = mat3(cos(turn), 0.0, -sin(turn), 0.0, 1.0, 0.0, sin(turn), 0.0, cos(turn));
    vec3 at = sway * in_at * in_size.xyx + in_place + vec3(0.0, 0.04 * in_size.z * sin(1.3 * beat), 0.0);
    gl_Position = camera * vec4(at * cell + corner, 1.0);
    uv = in_uv; normal = sway * in_normal; tint = in_tint; foot = mix(0.62, 1.0, min(1.0, 1.6 * in_at.y));
}
"""
# With a tint's alpha of 1 the art is painted on a lit solid. Below that it is a see-through picture, times the tint.
_FRAGMENT = """#version 330
uniform sampler2D skin;
in vec2 uv; in vec3 normal; flat in vec4 tint; in float foot;
out vec4 pixel;
void main() {
    vec4 art = texture(skin, uv);
    vec3 facing = normalize(normal);
    float sun = 0.5 + 0.62 * max(dot(facing, normalize(vec3(-0.45, 0.8, 0.4))), 0.0);
    float shine = 0.4 * pow(max(dot(facing, normalize(vec3(-0.45, 0.85, 0.25))), 0.0), 60.0);
    vec4 paint = max(abs(uv.x - 0.5), abs(uv.y - 0.5)) < 0.495 ? art : vec4(0.0);
    vec4 solid = vec4((paint.rgb + tint.rgb * (1.0 - paint.a)) * sun * foot + shine, 1.0);
    pixel = tint.a < 1.0 ? art * vec4(tint.rgb, 1.0) * tint.a : solid;
}
"""
_NO_ART = svg(2, 2, "")
_ART_SIZE = 128
_INSTANCE_BYTES = 40
_SHADOW = Picture(
    svg(
        64,
        64,
        '<radialGradient id="s"><stop offset=".55"/><stop offset="1" stop-opacity="0"/></radialGradient>'
        '<circle cx="32" cy="32" r="32" fill="url(#s)"/>',
    ),
    width=64,
    height=64,
)
_SHADOW_TINT = (*BLACK, 0.38)
_SHADOW_SPREAD = 1.4
_SHADOW_CAST = 0.25
"""How far to the right a shadow falls, as a share of its figure's height."""
_FLAT_TINT = (1.0, 1.0, 1.0, 0.999)
_FLAT_HEIGHT = 0.006
_SETTLED_AFTER = LEAP_SECONDS + 0.1

# What is see-through is laid on the floor in this order, after the solids.
_SOLIDS = 0
_FLAT_TILES = 1
_FLAT_THINGS = 2
_SHADOWS = 3


class _Batch(NamedTuple):
    """What the figures that are drawn together share."""

    order: int
    look: falldown.Look
    picture: Picture


class _Instances(NamedTuple):
    geometry: Geometry
    buffer: Buffer


def _picture_of(piece: falldown.Piece, pose: str) -> Picture:
    return Picture(piece.art or _NO_ART, _ART_SIZE, _ART_SIZE, pose=pose, tint=piece.art_tint)


class FigureRenderer:
    """It works out where figures stand only while any is being eased. Bobbing is left to the shader."""

    def __init__(self, painter: Painter, renderer: Renderer, board: Board, tower: Tower) -> None:
        self._context = painter.context
        self._program = painter.program(_VERTEX, _FRAGMENT)
        self._renderer = renderer
        self._board = board
        self._tower = tower
        self._meshes: dict[falldown.Look, Buffer] = {}
        self._instances: dict[_Batch, _Instances] = {}
        self._counts: dict[_Batch, int] = {}
        self._settled: tuple[Figures, float] | None = None
        for kind in board.book.kinds:  # Making these in the middle of a run would drop a frame.
            self._mesh_of(self.definition(kind).look)
            renderer.texture(_picture_of(self.definition(kind), marks_of(board.book, kind, ()).pose))

    def draw(self, figures: Figures, *, now: float, calm: bool) -> None:
        """Draws the solids, and then what lies flat. It leaves the Renderer ready for decals."""
        if self._settled != (figures, figures.changed_at):
            self._place(figures, now)
            is_settled = now - figures.changed_at > _SETTLED_AFTER
            self._settled = (figures, figures.changed_at) if is_settled else None
        program = self._program
        program["camera"] = self._renderer.camera
        program["corner"] = self._tower.place(figures.floor, figures.number)
        program["cell"] = self._tower.cell_size(figures.floor)
        program["now"] = 0.0 if calm else now
        self._renderer.begin_solids()
        self._draw_batches(solids=True)
        self._renderer.begin_decals()
        gl.glDepthMask(gl.GL_FALSE)  # Shadows overlap, all at one height.
        self._draw_batches(solids=False)
        gl.glDepthMask(gl.GL_TRUE)

    def definition(self, kind: KindKey) -> falldown.Piece:
        """How a kind looks."""
        return cast(falldown.Piece, self._board.book.kinds[kind])

    def height_of(self, kind: KindKey) -> float:
        """How far above the floor a kind's top is, in cells."""
        piece = self.definition(kind)
        return 0.0 if piece.look == "flat" else piece.height or SHAPES[piece.look].height

    def _draw_batches(self, *, solids: bool) -> None:
        for batch, count in self._counts.items():
            if (batch.order == _SOLIDS) == solids:
                self._renderer.texture(batch.picture).use(0)
                self._instances[batch].geometry.render(self._program, instances=count)

    def _place(self, figures: Figures, now: float) -> None:
        rows: defaultdict[_Batch, list[tuple[float, ...]]] = defaultdict(list)
        for figure in figures:
            self._add(rows, figure, now)
        self._counts = {batch: len(rows[batch]) for batch in sorted(rows)}
        for batch, instances in rows.items():
            numbers = array("f", [number for instance in instances for number in instance])
            buffer = self._instances_of(batch).buffer
            buffer.orphan(size=len(numbers) * numbers.itemsize)
            buffer.write(numbers)

    def _add(self, rows: defaultdict[_Batch, list[tuple[float, ...]]], figure: Figure, now: float) -> None:
        """An instance is a place; a width, a height and whether it sways; and a tint."""
        piece = self.definition(figure.kind)
        shape = SHAPES[piece.look]
        row, col, up, wide, high = figure.stance(now)
        width = wide * (piece.width or shape.width)
        picture = _picture_of(piece, figure.pose)
        if piece.look == "flat":
            layer, _ = figure.kind
            batch = _Batch(_FLAT_TILES if layer == TILE else _FLAT_THINGS, "flat", picture)
            rows[batch].append((col, up + _FLAT_HEIGHT, row, width, 1, 0, *_FLAT_TINT))
            return
        height = high * (piece.height or shape.height)
        sways = 1 if shape.hover else 0
        rows[_Batch(_SOLIDS, piece.look, picture)].append(
            (col, up + shape.hover, row, width, height, sways, *rgb(piece.tint), 1)
        )
        shadow = (col + _SHADOW_CAST * height, _FLAT_HEIGHT, row, width * _SHADOW_SPREAD, 1, 0, *_SHADOW_TINT)
        rows[_Batch(_SHADOWS, "flat", _SHADOW)].append(shadow)

    def _mesh_of(self, look: falldown.Look) -> Buffer:
        if look not in self._meshes:
            self._meshes[look] = self._context.buffer(data=array("f", SHAPES[look].mesh()))
        return self._meshes[look]

    def _instances_of(self, batch: _Batch) -> _Instances:
        if batch not in self._instances:
            buffer = self._context.buffer(reserve=_INSTANCE_BYTES, usage="dynamic")
            fields = [
                BufferDescription(self._mesh_of(batch.look), "3f 3f 2f", ["in_at", "in_normal", "in_uv"]),
                BufferDescription(buffer, "3f 3f 4f", ["in_place", "in_size", "in_tint"], instanced=True),
            ]
            self._instances[batch] = _Instances(self._context.geometry(fields, mode=self._context.TRIANGLES), buffer)
        return self._instances[batch]
