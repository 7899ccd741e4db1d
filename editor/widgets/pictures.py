"""Packs' art, and other pictures, as textures."""

import dearpygui.dearpygui as dpg
import numpy
from PIL import Image

from engine.art.pictures import MISSING, rasterise
from engine.packs.catalog import Catalog

_BLANK_SIZE = (4, 4)


def as_floats(image: Image.Image) -> "numpy.typing.NDArray[numpy.float32]":
    """Pixels as Dear PyGui takes them."""
    levels = numpy.frombuffer(image.convert("RGBA").tobytes(), numpy.uint8)
    return numpy.divide(levels, 255, dtype=numpy.float32)


class Pictures:
    """A picture that changes gets a new texture, so none is deleted while in use."""

    def __init__(self) -> None:
        self.registry = dpg.add_texture_registry()
        self._textures: dict[object, int] = {}

    @property
    def blank(self) -> int:
        """What stands in for a picture that is on its way."""
        return self._textures.get("blank") or self.add("blank", Image.new("RGBA", _BLANK_SIZE))

    @property
    def white(self) -> int:
        """What a plain colour is drawn with."""
        return self._textures.get("white") or self.add("white", Image.new("RGBA", _BLANK_SIZE, "white"))

    def get(self, catalog: Catalog, name: str, width: int, *, height: int = 0, pose: str = "", tint: str = "") -> int:
        """The texture of `pack:path`, or of an SVG's own text. With no height, it is square."""
        file = catalog.file(name)
        key = (name, file and file.stamp, width, height, pose, tint)
        if key not in self._textures:
            data = name.encode() if name.startswith("<") else file and file.media()
            self.add(key, rasterise(data or MISSING, width, height or width, pose, tint))
        return self._textures[key]

    def known(self, key: object) -> int | None:
        """The texture that was added under a key."""
        return self._textures.get(key)

    def add(self, key: object, image: Image.Image) -> int:
        """Makes a texture of any picture."""
        self._textures[key] = dpg.add_static_texture(*image.size, as_floats(image), parent=self.registry)
        return self._textures[key]
