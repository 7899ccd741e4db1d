"""Drawing a frame off screen, as a picture."""

from collections.abc import Callable

from arcade.gl import Framebuffer
from PIL import Image

from engine.shell.render.painter import Painter


def photograph_on(canvas: Framebuffer, painter: Painter, draw: Callable[[Painter], object]) -> Image.Image:
    """What `draw` draws, in RGB. Nobody waits for its frame rate, so edges are smoothed even in software."""
    size = canvas.size
    painter.smooths = True
    painter.begin(canvas, size)
    draw(painter)
    painter.flush()
    pixels = Image.frombytes("RGBA", size, canvas.read(viewport=(0, 0, *size), components=4))
    return pixels.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
