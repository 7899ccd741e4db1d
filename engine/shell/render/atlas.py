"""One texture that holds every small picture in use, so that a frame is a few draw calls."""

from collections.abc import Hashable
from math import ceil
from typing import NamedTuple

from arcade import ArcadeContext
from PIL import Image, ImageOps

USUAL_SIDE = 2048
BORDER = 1
"""Clear pixels round each picture, so that smoothing does not reach into its neighbour."""
_LARGEST_SIDE = 8192
_SHELF_STEP = 8
"""A shelf's height is a multiple of this, so that pictures of nearly one height share it."""
_NEARLY_FULL = 0.8
_TOO_FULL_FOR_A_SCREEN = 0.4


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
        self.sprites: dict[Hashable, Sprite] = {}
        self.side = 0
        self._context = context
        self._free_places: dict[int, tuple[int, int]] = {}
        """For each height of shelf, where its next picture goes."""
        self._used_height = 0
        self._began_frame_empty = True
        self.reset(USUAL_SIDE)

    def reset(self, side: int) -> None:
        """Forgets every picture."""
        side = min(side, _LARGEST_SIDE, self._context.info.MAX_TEXTURE_SIZE)
        if side != self.side:
            self.side = side
            self.texture = self._context.texture((side, side))
        self.sprites.clear()
        self._free_places.clear()
        self._used_height = 0
        self._began_frame_empty = True

    def tidy(self) -> None:
        """Between frames: makes room, and grows if one frame alone nearly filled it."""
        if self._used_height > _NEARLY_FULL * self.side:
            self.reset(self.side * 2 if self._began_frame_empty else self.side)
        else:
            self._began_frame_empty = not self.sprites

    def make_room(self) -> None:
        """Before a frame that may need many new pictures: starts afresh rather than overflow and have to grow."""
        if self._used_height > _TOO_FULL_FOR_A_SCREEN * self.side:
            self.reset(self.side)

    def add(self, key: Hashable, image: Image.Image, width: float, height: float) -> Sprite | None:
        """Stores a premultiplied picture, unless there is no room."""
        padded = ImageOps.expand(image, border=BORDER, fill=0)
        place = self._claim(padded.width, padded.height)
        if place is None:
            return None
        x, y = place
        self.texture.write(padded.tobytes(), viewport=(x, y, padded.width, padded.height))
        self.sprites[key] = Sprite(
            width,
            height,
            left=(x + BORDER) / self.side,
            top=(y + BORDER) / self.side,
            right=(x + BORDER + image.width) / self.side,
            bottom=(y + BORDER + image.height) / self.side,
        )
        return self.sprites[key]

    def _claim(self, width: int, height: int) -> tuple[int, int] | None:
        """The top left of this many free pixels, on a new shelf if need be."""
        shelf_height = ceil(height / _SHELF_STEP) * _SHELF_STEP
        x, y = self._free_places.get(shelf_height, (self.side, 0))
        if x + width > self.side:
            if self._used_height + shelf_height > self.side or width > self.side:
                return None
            x = 0
            y = self._used_height
            self._used_height += shelf_height
        self._free_places[shelf_height] = (x + width, y)
        return x, y
