"""Drawing on the stage. Screens say what to draw in every frame, and it goes out in batches."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from struct import Struct

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Framebuffer, Program, Texture2D
from PIL import Image
from pyglet import gl

from engine.art.lettering import Face, letter
from engine.art.palette import INK, WHITE, Colour
from engine.art.pictures import MISSING, for_colour_blindness, rasterise
from engine.shell.render import shaders
from engine.shell.render.atlas import Atlas, Sprite
from engine.shell.render.layout import HEIGHT, WIDTH, Rect

_ICONS = Path(__file__).parent / "icons"
_LARGEST_SPRITE = 1800


class Painter:
    """Draws pictures by name: `pack:path`, `@name` for one of the shell's icons, or an SVG's own text."""

    def __init__(self, context: ArcadeContext, read: Callable[[str], bytes | None]) -> None:
        self.context = context
        self.scale = 1.0
        """Pixels to a unit that pictures are made for. It lags behind a window that is being resized."""
        self.colour_blind = False
        self.generation = 0
        """Rises whenever pictures have to be made again."""
        self._read = read
        self._atlas = Atlas(context)
        self._sprites = self._atlas.sprites
        self._batch: list[float] = []
        self._buffer = context.buffer(reserve=4 * shaders.SPRITE_FLOATS * 256, usage="stream")
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, shaders.SPRITE_FORMAT, shaders.SPRITE_FIELDS)], mode=context.POINTS
        )
        self._programs: dict[tuple[str, str], Program] = {}
        self._plain = self.program(shaders.SPRITE_VERTEX, shaders.SPRITE_FRAGMENT)
        self._target: Framebuffer = context.screen
        self.viewport = (0, 0, WIDTH, HEIGHT)
        self.smooths = not any(name in context.info.RENDERER.lower() for name in ("llvmpipe", "softpipe", "software"))
        self._fine: Framebuffer | None = None
        self._baked: dict[str, tuple[Hashable, Framebuffer]] = {}

    def begin(self, target: Framebuffer, size: tuple[int, int], settled: bool = True) -> None:
        """Starts a frame, with the stage as large as fits in the middle of the target."""
        scale = min(size[0] / WIDTH, size[1] / HEIGHT)
        width, height = max(1, round(WIDTH * scale)), max(1, round(HEIGHT * scale))
        if settled and width / WIDTH != self.scale:
            self.scale = max(width, 1) / WIDTH
            self.forget()
        self._atlas.tidy()
        self._target, self.viewport = target, ((size[0] - width) // 2, (size[1] - height) // 2, width, height)
        target.use()
        target.scissor = None
        if (width, height) != size:
            target.clear(color_normalized=(*INK, 1.0), viewport=(0, 0, *size))
        self._aim(self.viewport)

    def forget(self) -> None:
        """Has every picture made again, as its file or its size has changed."""
        self.generation += 1
        self._atlas.reset(2048 if self.scale < 1.3 else 4096)

    def make_room(self) -> None:
        """Gets ready for another screen's pictures."""
        self._atlas.make_room()

    def program(self, vertex: str, fragment: str) -> Program:
        """A shader program, compiled once."""
        if (vertex, fragment) not in self._programs:
            geometry = shaders.SPRITE_GEOMETRY if vertex is shaders.SPRITE_VERTEX else None
            if geometry and fragment is not shaders.SPRITE_FRAGMENT:
                geometry = geometry.replace("\n", "\n#define WHOLE\n", 1)
            self._programs[vertex, fragment] = self.context.program(
                vertex_shader=vertex, geometry_shader=geometry, fragment_shader=fragment
            )
        return self._programs[vertex, fragment]

    def image(self, name: str, width: int, height: int, pose: str = "", tint: str = "") -> Image.Image:
        """A picture's pixels."""
        if name.startswith("<"):
            data: bytes | None = name.encode()
        else:
            data = (_ICONS / f"{name[1:]}.svg").read_bytes() if name.startswith("@") else self._read(name)
        image = rasterise(data or MISSING, max(1, width), max(1, height), pose, tint)
        return for_colour_blindness(image) if self.colour_blind and not name.startswith("@") else image

    def sprite(self, name: str, width: float, height: float = 0, pose: str = "", tint: str = "") -> Sprite:
        """A picture at a size in units. It is square unless a height is given."""
        key = (name, width, height, pose, tint)
        if (sprite := self._sprites.get(key)) is None:
            height = height or width
            scale = min(self.scale, _LARGEST_SPRITE / max(width, height))
            image = self.image(name, round(width * scale), round(height * scale), pose, tint)
            sprite = self._store(key, image.convert("RGBa"), width, height)
        return sprite

    def lettering(self, text: str, face: Face, size: float, stroke: float = 0) -> Sprite:
        """A line of white text."""
        key = (text, face, size, stroke)
        if (sprite := self._sprites.get(key)) is None:
            mask = letter(text, face, size * self.scale, stroke * self.scale)
            image = Image.merge("RGBa", [mask] * 4)
            sprite = self._store(key, image, mask.width / self.scale, mask.height / self.scale)
        return sprite

    def put(
        self,
        sprite: Sprite,
        x: float,
        y: float,
        scale: float = 1.0,
        angle: float = 0.0,
        alpha: float = 1.0,
        colour: Colour = WHITE,
        across: float = 1.0,
        down: float = 1.0,
    ) -> None:
        """Draws a sprite by its middle, turned clockwise by radians, and stretched `across` and `down`."""
        width, height, left, top, right, bottom = sprite
        red, green, blue = colour
        self._batch += (
            x, y, width * scale * across, height * scale * down, angle, 0.0,
            left, top, right, bottom, red * alpha, green * alpha, blue * alpha, alpha,
        )  # fmt: skip

    def pair(self, top: Sprite, under: Sprite) -> tuple[float, ...]:
        """The corners of two sprites, for a styled shader that draws both at once."""
        return top[2:] + under[2:]

    def put_styled(self, fragment: str, numbers: list[float]) -> None:
        """Draws with a game's own fragment shader. Each sprite is x, y, width, height, angle, phase and a `pair`."""
        self.flush()
        self._send(numbers, self.program(shaders.SPRITE_VERTEX, fragment))

    def glow(self, x: float, y: float, size: float, colour: Colour, strength: float = 1.0) -> None:
        """Adds a soft round light."""
        self.put(self.sprite("@glow", 64), x, y, size / 64, alpha=strength, colour=colour)
        self._batch[-1] = 0.0

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1.0, angle: float = 0.0) -> None:
        """Draws a plain rectangle."""
        self.put(self.block(), rect.x, rect.y, 1, angle, alpha, colour, rect.width, rect.height)

    def block(self) -> Sprite:
        """A white square of one unit."""
        dot = self.sprite("@dot", 32)
        u, v = (dot.left + dot.right) / 2, (dot.top + dot.bottom) / 2
        return Sprite(1, 1, u, v, u, v)

    def stretch(self, sprite: Sprite, rect: Rect, corner: float, alpha: float = 1.0, colour: Colour = WHITE) -> None:
        """Draws a sprite over a rectangle in nine slices, so that its corners keep their shape."""
        self._batch += _nine_slices(sprite, rect, corner, alpha, colour)

    def snapped(self, value: float) -> float:
        """The nearest edge of a pixel, where text is sharp."""
        return round(value * self.scale) / self.scale

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Draws only inside a rectangle."""
        self.flush()
        x, y, width, _ = self.viewport
        scale = width / WIDTH
        sides = (rect.left, HEIGHT - rect.bottom, rect.width, rect.height)
        left, bottom, wide, tall = (round(side * scale) for side in sides)
        gl.glScissor(x + left, y + bottom, wide, tall)
        yield
        self.flush()
        gl.glScissor(*self.viewport)

    def backdrop(self, key: Hashable, paint: Callable[[], None], slot: str = "backdrop") -> None:
        """Covers the stage with what `paint` draws. It is drawn again only when `key` changes."""
        self.flush()
        size = round(WIDTH * self.scale), max(1, round(HEIGHT * self.scale))
        old_key, store = self._baked.get(slot, (None, None))
        if store is None or store.size != size:
            store = self.context.framebuffer(color_attachments=[self.context.texture(size)])
        if old_key != (key, self.generation):
            self._baked[slot] = ((key, self.generation), store)
            target, viewport = self._target, self.viewport
            self._target, self.viewport = store, (0, 0, *size)
            store.clear(color_normalized=(*INK, 1.0))
            self._aim(self.viewport)
            paint()
            self.flush()
            self._target = target
            self._aim(viewport)
        x, y, width, height = self.viewport
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, store.glo)  # type: ignore[attr-defined]
        gl.glBlitFramebuffer(0, 0, *size, x, y, x + width, y + height, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._target.glo)  # type: ignore[attr-defined]

    def scene(self, name: str) -> None:
        """Covers the stage with one picture, which is too large for the atlas."""

        def paint() -> None:
            size = self.viewport[2:]
            texture = self.context.texture(size, data=self.image(name, *size).convert("RGBa").tobytes())
            self._cover(texture, Sprite(WIDTH, HEIGHT, 0, 0, 1, 1))

        self.backdrop(name, paint, "scene")

    def in_depth(self, paint: Callable[[], None]) -> None:
        """Lets `paint` draw meshes with a depth test. Their edges are smoothed, except by a software renderer."""
        self.flush()
        viewport = self.viewport
        if not self.smooths or viewport[2] > 2 * WIDTH:
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            paint()
            return
        size = 2 * viewport[2], 2 * viewport[3]
        if self._fine is None or self._fine.size != size:
            self._fine = self.canvas(size)
        self._fine.use()
        self._fine.clear(color_normalized=(0, 0, 0, 0))
        paint()
        self._aim(viewport)
        self._cover(self._fine.color_attachments[0], Sprite(WIDTH, HEIGHT, 0, 1, 1, 0))

    def canvas(self, size: tuple[int, int]) -> Framebuffer:
        """Somewhere off screen to draw."""
        colour, depth = self.context.texture(size), self.context.depth_texture(size)
        return self.context.framebuffer(color_attachments=[colour], depth_attachment=depth)

    def _cover(self, texture: Texture2D, whole: Sprite) -> None:
        self.put(whole, WIDTH / 2, HEIGHT / 2)
        atlas, self._atlas.texture = self._atlas.texture, texture
        self.flush()
        self._atlas.texture = atlas

    def flush(self) -> None:
        """Sends the batch, so that what is drawn next lies over it."""
        self._send(self._batch, self._plain)
        self._batch.clear()

    def _send(self, numbers: list[float], program: Program) -> None:
        if not numbers:
            return
        self._buffer.orphan(size=max(self._buffer.size, 4 * len(numbers)))
        self._buffer.write(Struct(f"{len(numbers)}f").pack(*numbers))
        self._atlas.texture.use(0)
        self.context.enable_only(self.context.BLEND)
        self.context.blend_func = self.context.ONE, self.context.ONE_MINUS_SRC_ALPHA
        self._geometry.render(program, vertices=len(numbers) // shaders.SPRITE_FLOATS)

    def _aim(self, viewport: tuple[int, int, int, int]) -> None:
        # Arcade's own viewport is in a window's points, which are not pixels on every screen.
        self.viewport = viewport
        self._target.use()
        gl.glViewport(*viewport)
        gl.glScissor(*viewport)

    def _store(self, key: Hashable, image: Image.Image, width: float, height: float) -> Sprite:
        if image.width > self._atlas.side - 2:
            image = image.resize((self._atlas.side - 2, image.height))
        while (sprite := self._atlas.add(key, image, width, height)) is None:
            self.flush()
            self.generation += 1  # Sprites that were asked for earlier in this frame are spoilt, and may be baked.
            self._atlas.reset(self._atlas.side * 2)
        return sprite


@lru_cache(maxsize=256)
def _nine_slices(sprite: Sprite, rect: Rect, corner: float, alpha: float, colour: Colour) -> list[float]:
    paint = (colour[0] * alpha, colour[1] * alpha, colour[2] * alpha, alpha)
    columns = _slices(rect.left, rect.width, sprite.left, sprite.right, sprite.width, corner)
    numbers: list[float] = []
    for y, height, top, bottom in _slices(rect.top, rect.height, sprite.top, sprite.bottom, sprite.height, corner):
        for x, width, left, right in columns:
            numbers += (x, y, width, height, 0.0, 0.0, left, top, right, bottom, *paint)
    return numbers


def _slices(
    start: float, length: float, first: float, last: float, natural: float, corner: float
) -> list[tuple[float, float, float, float]]:
    """The middle, size and texture ends of each slice along one side."""
    if length <= 2 * corner or natural <= 2 * corner or length == natural:
        return [(start + length / 2, length, first, last)]
    cut = (last - first) * corner / natural
    return [
        (start + corner / 2, corner, first, first + cut),
        (start + length / 2, length - 2 * corner, first + cut, last - cut),
        (start + length - corner / 2, corner, last - cut, last),
    ]
