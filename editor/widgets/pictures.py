"""Packs' art as textures."""

from array import array

import dearpygui.dearpygui as dpg

from engine.art.pictures import MISSING, rasterise
from engine.packs.catalog import Catalog

_AS_FLOAT = [level / 255 for level in range(256)]


class Pictures:
    """A picture that changes gets a new texture, so none is deleted while in use."""

    def __init__(self) -> None:
        self._registry = dpg.add_texture_registry()
        self._textures: dict[object, int] = {}

    def get(self, catalog: Catalog, name: str, width: int, *, height: int = 0, pose: str = "", tint: str = "") -> int:
        """The texture of `pack:path`, or of an SVG's own text. With no height, it is square."""
        file = catalog.file(name)
        key = (name, file and file.stamp, width, height, pose, tint)
        if key not in self._textures:
            data = name.encode() if name.startswith("<") else file and file.media()
            image = rasterise(data or MISSING, width, height or width, pose, tint)
            floats = array("f", map(_AS_FLOAT.__getitem__, image.tobytes()))
            self._textures[key] = dpg.add_static_texture(*image.size, floats, parent=self._registry)
        return self._textures[key]
