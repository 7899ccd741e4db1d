"""Rows of widgets that wrap."""

from contextlib import AbstractContextManager

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.widgets import look

BUTTON_PADDING = px(16)
"""How much wider a button is than its label."""


class Flow:
    """It builds in the container that is open when it is made."""

    def __init__(self, width: int, *, spacing: int = look.SPACING) -> None:
        self._spacing = spacing
        self._holder = dpg.add_group()
        self._width = width
        self._row = 0
        self.room_left = 0

    def room(self, words: str, more: int = 0) -> AbstractContextManager[int]:
        """A place for widgets that show these words, and take `more` pixels beside them."""
        needed = look.text_width(words) + more + self._spacing
        if needed > self.room_left:
            self._row = dpg.add_group(horizontal=True, parent=self._holder)
            self.room_left = self._width
        self.room_left -= needed
        place: AbstractContextManager[int] = dpg.group(horizontal=True, parent=self._row)
        return place
