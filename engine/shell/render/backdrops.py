"""Where backdrops are kept between frames.

A backdrop lies as a window's pixels do in a software renderer: top row first, and blue first. Showing it is then a
plain copy of memory. In any other layout it is drawn pixel by pixel, which takes a third of a frame's time.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple

from arcade import ArcadeContext
from arcade.gl import Framebuffer
from pyglet import gl

Corners = tuple[int, int, int, int]
"""The x and y of one corner and then of the opposite one, in pixels."""


class Backdrop(NamedTuple):
    """A store, and what has been baked into it."""

    key: Hashable
    generation: int
    store: Framebuffer


def new_store(context: ArcadeContext, size: tuple[int, int]) -> Framebuffer:
    """Room for a backdrop. Arcade cannot ask for blue first, so the texture is specified again."""
    texture = context.texture(size)
    texture.use(0)
    target_and_level = (gl.GL_TEXTURE_2D, 0)
    size_and_border = (*size, 0)
    no_pixels: Any = None
    format_and_pixels = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, no_pixels)
    gl.glTexImage2D(*target_and_level, gl.GL_RGBA, *size_and_border, *format_and_pixels)
    return context.framebuffer(color_attachments=[texture])


def copy_pixels(store: Framebuffer, target: Framebuffer, *, source: Corners, destination: Corners) -> None:
    """Copies from a store to the target that is being drawn on."""
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, store.glo)  # type: ignore[attr-defined]
    gl.glBlitFramebuffer(*source, *destination, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, target.glo)  # type: ignore[attr-defined]
