"""Pictures that are drawn into their widgets a few in each frame, so that a long list of them opens at once."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

import dearpygui.dearpygui as dpg

from editor.widgets.pictures import Pictures
from engine.packs.catalog import Catalog

_FRAME_SHARE = 0.005


class LatePictures:
    """A widget that has gone by its turn is passed over."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._waiting: deque[tuple[int, Callable[[], int]]] = deque()

    @property
    def is_busy(self) -> bool:
        """Whether any widget is waiting for its picture."""
        return bool(self._waiting)

    def fill(self, widget: int, catalog: Catalog, name: str, width: int, *, tint: str = "") -> None:
        """Has an image or a button show a pack's picture, soon."""
        self.fill_with(widget, partial(self.pictures.get, catalog, name, width, tint=tint))

    def fill_with(self, widget: int, texture: Callable[[], int]) -> None:
        """The same for any texture."""
        self._waiting.append((widget, texture))

    def carry_on(self) -> bool:
        """Draws for a frame's share of time, and says whether there was anything to do."""
        deadline = time.monotonic() + _FRAME_SHARE
        had_work = self.is_busy
        while self._waiting and time.monotonic() < deadline:
            widget, texture = self._waiting.popleft()
            if dpg.does_item_exist(widget):
                dpg.configure_item(widget, texture_tag=texture())
        return had_work
