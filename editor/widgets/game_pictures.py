"""Pictures that the game draws for the editor: thumbnails of levels, and one large picture that keeps changing."""

from functools import partial

import dearpygui.dearpygui as dpg
from PIL import Image

from editor.model.studio import Answer, Studio
from editor.widgets.late_pictures import LatePictures
from editor.widgets.pictures import Pictures, as_floats
from engine.core.level import Level
from engine.packs.catalog import Catalog

_SMALLEST_WIDTH = 160
_WIDEST = 1280
_WIDE_BY = 16
_HIGH_BY = 9


class Thumbnails:
    """One is drawn again only when its level has changed."""

    def __init__(self, late: LatePictures, studio: Studio) -> None:
        self._late = late
        self._studio = studio
        self._drawn: dict[str, tuple[Level | None, int]] = {}

    def texture(self, ref: str) -> int:
        """The last that was drawn of a level, or a blank."""
        return self._drawn[ref][1] if ref in self._drawn else self._late.pictures.blank

    def fill(self, widget: int, ref: str, catalog: Catalog | None) -> None:
        """Has a widget show a level's, soon. With no catalog, the level is one that never changes."""
        self._late.fill_with(widget, partial(self._ask, widget, ref, catalog))

    def _ask(self, widget: int, ref: str, catalog: Catalog | None) -> int:
        if catalog and catalog.problem(ref):
            return self._late.pictures.blank
        level = catalog.level(ref) if catalog else None
        if ref not in self._drawn or self._drawn[ref][0] != level:
            self._studio.ask("thumbnail", partial(self._take, widget, ref, level), can_wait=True, level=ref)
        return self.texture(ref)

    def _take(self, widget: int, ref: str, level: Level | None, answer: Answer) -> None:
        if answer.picture:
            self._drawn[ref] = level, self._late.pictures.add(object(), answer.picture)
            if dpg.does_item_exist(widget):
                dpg.configure_item(widget, texture_tag=self.texture(ref))


class LivePicture:
    """It outlasts its widget, so that a page which is built again shows the last picture until the next has come."""

    def __init__(self, pictures: Pictures) -> None:
        self.size = (0, 0)
        self._pictures = pictures
        self._texture: int | None = None
        self._widget: int | None = None

    def build(self, width: int, height: int) -> None:
        """Builds it in the middle of a room, as large as the game's screen fits there."""
        fitting = min(width, height * _WIDE_BY // _HIGH_BY, _WIDEST)
        shown = max(_SMALLEST_WIDTH, fitting // _WIDE_BY * _WIDE_BY)
        self.size = shown, shown * _HIGH_BY // _WIDE_BY
        texture = self._texture or self._pictures.blank
        self._widget = dpg.add_image(texture, width=shown, height=self.size[1], indent=max(0, (width - shown) // 2))

    def show(self, image: Image.Image | None) -> None:
        """Replaces the picture."""
        old = self._texture
        self._texture = None
        if image:
            self._texture = dpg.add_static_texture(*image.size, as_floats(image), parent=self._pictures.registry)
        if self._widget and dpg.does_item_exist(self._widget):
            dpg.configure_item(self._widget, texture_tag=self._texture or self._pictures.blank)
        if old:
            dpg.delete_item(old)
