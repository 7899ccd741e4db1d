"""Drawing on the stage. Screens say what to draw in every frame, and it goes out in batches."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from struct import Struct
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Framebuffer, Program, Texture2D
from PIL import Image
from pyglet import gl

from engine.art.lettering import Face, letter
from engine.art.palette import INK, WHITE, Colour
from engine.art.pictures import MISSING, colour_for_colour_blindness, for_colour_blindness, rasterise
from engine.art.poses import poses_in
from engine.shell.render import shaders
from engine.shell.render.atlas import BORDER, USUAL_SIDE, Atlas, Sprite
from engine.shell.render.backdrops import Backdrop, copy_pixels, new_store
from engine.shell.render.layout import HEIGHT, STAGE, WIDTH, Rect
from engine.shell.render.nine_slices import nine_slices

_ICONS = Path(__file__).parent / "icons"
_LARGEST_SPRITE = 1800
"""In pixels. A larger one is made at this size, and stretched."""
_SCALE_FOR_LARGE_ATLAS = 1.3
_FLOAT_BYTES = 4
_FIRST_BATCH_SPRITES = 256
_GLOW_SIZE = 64
_DOT_SIZE = 32
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software")
_OVERSAMPLING = 2
_WIDEST_OVERSAMPLED = 2 * WIDTH
"""In pixels. On a finer screen, edges look smooth as they are."""
_OPAQUE_INK = (*INK, 1.0)
_ALL_OPAQUE = (255, 255)
"""The least and the most alpha in a picture."""
_CLEAR = (0, 0, 0, 0)
_WHOLE_PICTURE = Sprite(WIDTH, HEIGHT, left=0, top=0, right=1, bottom=1)
_WHOLE_CANVAS = Sprite(WIDTH, HEIGHT, left=0, top=1, right=1, bottom=0)
"""What OpenGL draws has its first row at the bottom."""


class Viewport(NamedTuple):
    """Where the stage lies on its target, in pixels from the bottom left."""

    left: int
    bottom: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


class Painter:
    """Draws pictures by name: `pack:path`, `@name` for one of the shell's icons, or an SVG's own text."""

    def __init__(self, context: ArcadeContext, read: Callable[[str], bytes | None]) -> None:
        self.context = context
        self.scale = 1.0
        """Pixels to a unit that pictures are made for. It lags behind a window that is being resized."""
        self.colour_blind = False
        self.large_text = False
        self.generation = 0
        """Rises whenever pictures have to be made again."""
        self.viewport = Viewport(0, 0, WIDTH, HEIGHT)
        self.smooths = not any(name in context.info.RENDERER.lower() for name in _SOFTWARE_RENDERERS)
        """Whether the edges of meshes are smoothed, which is too slow in software."""
        self._read = read
        self._atlas = Atlas(context)
        self._sprites = self._atlas.sprites
        self._poses: dict[str, tuple[str, ...]] = {}
        self._batch: list[float] = []
        sprite_bytes = _FLOAT_BYTES * shaders.SPRITE_FLOATS
        self._buffer = context.buffer(reserve=sprite_bytes * _FIRST_BATCH_SPRITES, usage="stream")
        fields = BufferDescription(self._buffer, shaders.SPRITE_FORMAT, shaders.SPRITE_FIELDS)
        self._geometry = context.geometry([fields], mode=context.POINTS)
        self._programs: dict[tuple[str, str], Program] = {}
        self._plain_program = self.program(shaders.SPRITE_VERTEX, shaders.SPRITE_FRAGMENT)
        self._target: Framebuffer = context.screen
        self._oversampled: Framebuffer | None = None
        self._backdrops: dict[str, Backdrop] = {}
        self._baking: Rect | None = None
        """The part of a backdrop that is being painted, if one is."""

    @property
    def upward(self) -> float:
        """What a shader multiplies a position's height by, as a backdrop is kept upside down."""
        return 1.0 if self._baking is None else -1.0

    def begin(self, target: Framebuffer, size: tuple[int, int], settled: bool = True) -> None:  # noqa: FBT001, FBT002
        """Starts a frame, with the stage as large as fits in the middle of the target."""
        viewport = _stage_within(*size)
        if settled and viewport.width / WIDTH != self.scale:
            self.scale = viewport.width / WIDTH
            self.forget()
        self._atlas.tidy()
        self._target = target
        target.use()
        target.scissor = None
        if viewport.size != size:
            target.clear(color_normalized=_OPAQUE_INK, viewport=(0, 0, *size))
        self._aim(viewport)

    def forget(self) -> None:
        """Has every picture made again, as its file or its size has changed."""
        self.generation += 1
        self._poses.clear()
        self._atlas.reset(USUAL_SIDE if self.scale < _SCALE_FOR_LARGE_ATLAS else 2 * USUAL_SIDE)

    def make_room(self) -> None:
        """Gets ready for another screen's pictures."""
        self._atlas.make_room()

    def program(self, vertex: str, fragment: str) -> Program:
        """A shader program, compiled once."""
        if (vertex, fragment) not in self._programs:
            self._programs[vertex, fragment] = self.context.program(
                vertex_shader=vertex,
                geometry_shader=shaders.geometry_between(vertex, fragment),
                fragment_shader=fragment,
            )
        return self._programs[vertex, fragment]

    def image(self, name: str, width: int, height: int, pose: str = "", tint: str = "") -> Image.Image:
        """A picture's pixels."""
        image = rasterise(self._file_of(name), max(1, width), max(1, height), pose=pose, tint=tint)
        if self.colour_blind and not name.startswith("@"):
            return for_colour_blindness(image)
        return image

    def as_art(self, colour: Colour) -> Colour:
        """A colour that stands for a piece, as the piece's own picture shows it."""
        return colour_for_colour_blindness(colour) if self.colour_blind else colour

    def sprite(self, name: str, width: float, height: float = 0, pose: str = "", tint: str = "") -> Sprite:
        """A picture at a size in units. It is square unless a height is given."""
        key = (name, width, height, pose, tint)
        sprite = self._sprites.get(key)
        if sprite is not None:
            return sprite
        if (struck := self.pose_struck(name, pose)) != pose:
            sprite = self.sprite(name, width, height, pose=struck, tint=tint)
            self._sprites[key] = sprite
            return sprite
        height = height or width
        scale = min(self.scale, _LARGEST_SPRITE / max(width, height))
        image = self.image(name, round(width * scale), round(height * scale), pose=pose, tint=tint)
        return self._store(key, image.convert("RGBa"), width, height)

    def poses_of(self, name: str) -> tuple[str, ...]:
        """The poses that a picture has."""
        if name not in self._poses:
            self._poses[name] = poses_in(self._file_of(name))
        return self._poses[name]

    def pose_struck(self, name: str, pose: str) -> str:
        """Those words of a pose that change a picture. What differs only in the others is made once."""
        return " ".join(word for word in pose.split() if word in self.poses_of(name))

    def in_each_pose(self, name: str, width: float, height: float = 0, tint: str = "") -> Iterator[Sprite]:
        """A picture in no pose, and then in each that it has."""
        for pose in ("", *self.poses_of(name)):
            yield self.sprite(name, width, height, pose=pose, tint=tint)

    def lettering(self, text: str, face: Face, size: float, stroke: float = 0) -> Sprite:
        """A line of white text."""
        key = (text, face, size, stroke)
        sprite = self._sprites.get(key)
        if sprite is None:
            mask = letter(text, face, size * self.scale, stroke=stroke * self.scale)
            image = Image.merge("RGBa", [mask, mask, mask, mask])
            sprite = self._store(key, image, mask.width / self.scale, mask.height / self.scale)
        return sprite

    def put(  # noqa: PLR0917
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
        # This runs for every sprite of every frame, so it is one flat tuple: a line to each of SPRITE_FIELDS.
        self._batch += (
            x, y, width * scale * across, height * scale * down,
            angle, 0.0,
            left, top, right, bottom,
            red * alpha, green * alpha, blue * alpha, alpha,
        )  # fmt: skip

    def pair(self, top: Sprite, under: Sprite) -> tuple[float, ...]:
        """The corners of two sprites, for a styled shader that draws both at once."""
        return top.left, top.top, top.right, top.bottom, under.left, under.top, under.right, under.bottom

    def put_styled(self, fragment: str, numbers: list[float]) -> None:
        """Draws with a game's own fragment shader. Each sprite is x, y, width, height, angle, phase and a `pair`."""
        self.flush()
        self._send(numbers, self.program(shaders.SPRITE_VERTEX, fragment), self._atlas.texture)

    def glow(self, x: float, y: float, size: float, colour: Colour, strength: float = 1.0) -> None:
        """Adds a soft round light."""
        self.put(self.sprite("@glow", _GLOW_SIZE), x, y, scale=size / _GLOW_SIZE, alpha=strength, colour=colour)
        self._batch[-1] = 0.0  # That is its alpha. With none, it adds light and hides nothing.

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1.0, angle: float = 0.0) -> None:
        """Draws a plain rectangle."""
        block = self.block()
        self.put(block, rect.x, rect.y, angle=angle, alpha=alpha, colour=colour, across=rect.width, down=rect.height)

    def block(self) -> Sprite:
        """A white square of one unit."""
        block = self._sprites.get("block")
        if block is None:
            dot = self.sprite("@dot", _DOT_SIZE)
            across = (dot.left + dot.right) / 2
            down = (dot.top + dot.bottom) / 2
            block = Sprite(width=1, height=1, left=across, top=down, right=across, bottom=down)
            self._sprites["block"] = block
        return block

    def stretch(self, sprite: Sprite, rect: Rect, corner: float, alpha: float = 1.0, colour: Colour = WHITE) -> None:
        """Draws a sprite over a rectangle in nine slices, so that its corners keep their shape."""
        self._batch += nine_slices(sprite, rect, corner, alpha, colour)

    def snapped(self, value: float) -> float:
        """The nearest edge of a pixel, where text is sharp."""
        return round(value * self.scale) / self.scale

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Draws only inside a rectangle."""
        self.flush()
        gl.glScissor(*self._pixels_of(rect))
        yield
        self.flush()
        gl.glScissor(*self.viewport)

    def backdrop(
        self,
        key: Hashable,
        paint: Callable[[], None],
        slot: str = "backdrop",
        changed_since: Callable[[Hashable], Rect] = lambda _: STAGE,
    ) -> None:
        """Covers the stage with what `paint` draws. It is drawn again only when `key` changes.

        `changed_since` is then given the last key, and may spare all but a part of the stage.
        """
        self.flush()
        size = (round(WIDTH * self.scale), max(1, round(HEIGHT * self.scale)))
        last = self._backdrops.get(slot)
        store = last.store if last and last.store.size == size else new_store(self.context, size)
        self._backdrops[slot] = Backdrop(key, self.generation, store)
        if last is None or last.generation != self.generation:
            self._bake(paint, store, STAGE)
        elif last.key != key:
            self._bake(paint, store, changed_since(last.key))
        self._copy_to_stage(store)

    def scene(self, name: str) -> None:
        """Covers the stage with one picture, which is too large for the atlas."""

        def paint() -> None:
            image = self.image(name, self.viewport.width, self.viewport.height)
            if image.getchannel("A").getextrema() == _ALL_OPAQUE:  # In software, drawing it takes longer than a frame.
                self._target.color_attachments[0].write(image.tobytes())
                return
            texture = self.context.texture(image.size, data=image.convert("RGBa").tobytes())
            self._cover(texture, _WHOLE_PICTURE)

        self.backdrop(name, paint, slot="scene")

    def in_depth(self, paint: Callable[[], None]) -> None:
        """Lets `paint` draw meshes with a depth test. Their edges are smoothed, except by a software renderer."""
        self.flush()
        viewport = self.viewport
        if not self.smooths or viewport.width > _WIDEST_OVERSAMPLED:
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            paint()
            return
        size = (_OVERSAMPLING * viewport.width, _OVERSAMPLING * viewport.height)
        if self._oversampled is None or self._oversampled.size != size:
            self._oversampled = self.canvas(size)
        self._oversampled.use()
        self._oversampled.clear(color_normalized=_CLEAR)
        paint()
        self._aim(viewport)
        self._cover(self._oversampled.color_attachments[0], _WHOLE_CANVAS)

    def canvas(self, size: tuple[int, int]) -> Framebuffer:
        """Somewhere off screen to draw."""
        return self.context.framebuffer(
            color_attachments=[self.context.texture(size)], depth_attachment=self.context.depth_texture(size)
        )

    def flush(self) -> None:
        """Sends the batch, so that what is drawn next lies over it."""
        self._send(self._batch, self._plain_program, self._atlas.texture)
        self._batch.clear()

    def _file_of(self, name: str) -> bytes:
        if name.startswith("<"):
            return name.encode()
        if name.startswith("@"):
            return (_ICONS / f"{name.removeprefix('@')}.svg").read_bytes()
        return self._read(name) or MISSING

    def _bake(self, paint: Callable[[], None], store: Framebuffer, part: Rect) -> None:
        """Has `paint` draw into a part of a store, in place of the target."""
        target = self._target
        viewport = self.viewport
        baking = self._baking
        self._target = store
        self._baking = part
        self._aim(Viewport(0, 0, store.width, store.height))
        with self.clipped(part):
            gl.glClearColor(*_OPAQUE_INK)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            paint()
        self._target = target
        self._baking = baking
        self._aim(viewport)
        if baking:
            gl.glScissor(*self._pixels_of(baking))

    def _copy_to_stage(self, store: Framebuffer) -> None:
        left, bottom, width, height = self._pixels_of(self._baking) if self._baking else self.viewport
        destination = (left, bottom, left + width, bottom + height)
        source = destination if self._baking else (0, store.height, store.width, 0)
        copy_pixels(store, self._target, source=source, destination=destination)

    def _pixels_of(self, rect: Rect) -> Viewport:
        """Where a part of the stage lies on the target."""
        if rect == STAGE:
            return self.viewport
        scale = self.viewport.width / WIDTH
        left = self.viewport.left + round(rect.left * scale)
        bottom = self.viewport.bottom + round((rect.top if self._baking else HEIGHT - rect.bottom) * scale)
        return Viewport(left, bottom, round(rect.width * scale), round(rect.height * scale))

    def _cover(self, texture: Texture2D, whole: Sprite) -> None:
        """Draws a texture of its own over the whole stage."""
        self.put(whole, WIDTH / 2, HEIGHT / 2)
        self._send(self._batch, self._plain_program, texture)
        self._batch.clear()

    def _send(self, numbers: list[float], program: Program, texture: Texture2D) -> None:
        if not numbers:
            return
        self._buffer.orphan(size=max(self._buffer.size, _FLOAT_BYTES * len(numbers)))
        self._buffer.write(Struct(f"{len(numbers)}f").pack(*numbers))
        program["upward"] = self.upward
        texture.use(0)
        self.context.enable_only(self.context.BLEND)
        self.context.blend_func = (self.context.ONE, self.context.ONE_MINUS_SRC_ALPHA)
        self._geometry.render(program, vertices=len(numbers) // shaders.SPRITE_FLOATS)

    def _aim(self, viewport: Viewport) -> None:
        # Arcade's own viewport is in a window's points, which are not pixels on every screen.
        self.viewport = viewport
        self._target.use()
        gl.glViewport(*viewport)
        gl.glScissor(*viewport)

    def _store(self, key: Hashable, image: Image.Image, width: float, height: float) -> Sprite:
        widest = self._atlas.side - 2 * BORDER
        if image.width > widest:
            image = image.resize((widest, image.height))
        while (sprite := self._atlas.add(key, image, width, height)) is None:
            self.flush()
            self.generation += 1  # Sprites that were asked for earlier in this frame are spoilt, and may be baked.
            self._atlas.reset(self._atlas.side * 2)
        return sprite


def _stage_within(target_width: int, target_height: int) -> Viewport:
    """The stage, as large as fits in the middle of a target."""
    scale = min(target_width / WIDTH, target_height / HEIGHT)
    width = max(1, round(WIDTH * scale))
    height = max(1, round(HEIGHT * scale))
    return Viewport((target_width - width) // 2, (target_height - height) // 2, width, height)
