"""One texture that holds every small picture in use, so that a frame is a few draw calls."""

from collections.abc import Hashable
from typing import NamedTuple

from arcade import ArcadeContext
from PIL import Image, ImageOps

_LARGEST = 8192


class Sprite(NamedTuple):
    """A picture in the atlas, and its size on the stage. It is good for one frame: ask again in the next."""

    width: float
    height: float
    left: float
    top: float
    right: float
    bottom: float


class Atlas:
    """Packs pictures on shelves. When it fills up it starts afresh, which keeps memory flat."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self.sprites: dict[Hashable, Sprite] = {}
        self.side = 0
        self._fresh = True
        self.reset(2048)

    def reset(self, side: int) -> None:
        """Forgets every picture."""
        side = min(side, _LARGEST, self._context.info.MAX_TEXTURE_SIZE)
        if side != self.side:
            self.side, self.texture = side, self._context.texture((side, side))
        self.sprites.clear()
        self._shelves: dict[int, tuple[int, int]] = {}
        self._floor = 0
        self._fresh = True

    def tidy(self) -> None:
        """Between frames: makes room, and grows if one frame alone nearly filled it."""
        if self._floor > 0.8 * self.side:
            self.reset(self.side * 2 if self._fresh else self.side)
        else:
            self._fresh = not self.sprites

    def make_room(self) -> None:
        """Before a frame that may need many new pictures: starts afresh rather than overflow and have to grow."""
        if self._floor > 0.4 * self.side:
            self.reset(self.side)

    def add(self, key: Hashable, image: Image.Image, width: float, height: float) -> Sprite | None:
        """Stores a premultiplied picture, unless there is no room."""
        padded = ImageOps.expand(image, 1, 0)
        tall = -(-padded.height // 8) * 8
        x, y = self._shelves.get(tall, (self.side, 0))
        if x + padded.width > self.side:
            if self._floor + tall > self.side or padded.width > self.side:
                return None
            x, y, self._floor = 0, self._floor, self._floor + tall
        self._shelves[tall] = (x + padded.width, y)
        self.texture.write(padded.tobytes(), viewport=(x, y, *padded.size))
        corners = (x + 1, y + 1, x + 1 + image.width, y + 1 + image.height)
        self.sprites[key] = Sprite(width, height, *(corner / self.side for corner in corners))
        return self.sprites[key]
