"""The brushes beside the canvas, under their headings."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.tools.brush import Brush
from editor.tools.kit import Kit
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import Flow
from editor.widgets.late_pictures import LatePictures
from engine.packs.catalog import Catalog

_SWATCH_SIDE = px(30)
_SWATCH_PADDING = px(6)
_SWATCH_PIXELS = px(56)
_SPACING = px(3)
_ROOM = 4 * (_SWATCH_SIDE + _SWATCH_PADDING + _SPACING)
WIDTH = _ROOM + look.SCROLLBAR


class Palette:
    """It is built again only when its brushes have changed, so it keeps its place through edits."""

    def __init__(self, kit: Kit, late: LatePictures) -> None:
        self.panel: int = dpg.add_child_window(width=WIDTH, border=False)
        dpg.bind_item_theme(self.panel, "tight")
        self._kit = kit
        self._late = late
        self._built_for: object = None
        self._buttons: dict[str, int] = {}
        self._lit = ""

    def show(self, brushes: Sequence[Brush[Any]], catalog: Catalog) -> None:
        """Offers these."""
        files = [catalog.file(brush.art) for brush in brushes]
        shown = brushes, [file and file.stamp for file in files]
        if shown == self._built_for:
            return
        self._built_for = shown
        self._buttons = {}
        self._lit = ""
        dpg.delete_item(self.panel, children_only=True)
        everyday_first = sorted(brushes, key=lambda brush: bool(brush.heading))
        with dpg.group(parent=self.panel):
            for heading, group in groupby(everyday_first, key=lambda brush: brush.heading):
                self._add_group(heading, group, catalog)

    def light(self, brush_id: str) -> None:
        """Shows which is chosen."""
        if brush_id == self._lit:
            return
        if self._lit in self._buttons:
            dpg.bind_item_theme(self._buttons[self._lit], look.NO_THEME)
        self._lit = brush_id
        dpg.bind_item_theme(self._buttons[brush_id], "primary")

    def _add_group(self, heading: str, brushes: Iterable[Brush[Any]], catalog: Catalog) -> None:
        if heading:
            dpg.add_text(heading, color=look.MUTED)
        flow = Flow(_ROOM, spacing=_SPACING)
        for brush in brushes:
            with (
                flow.room("", _SWATCH_SIDE + _SWATCH_PADDING) if brush.art else flow.room(brush.label, _SWATCH_PADDING)
            ):
                button = self._add_button(brush, catalog)
                dpg.configure_item(button, callback=on(self._kit.take_brush, brush.id), user_data=brush.id)
                look.explain(button, brush.help)
            self._buttons[brush.id] = button

    def _add_button(self, brush: Brush[Any], catalog: Catalog) -> int:
        if not brush.art:
            return int(dpg.add_button(label=look.label_text(brush.label)))
        button: int = dpg.add_image_button(self._late.pictures.blank, width=_SWATCH_SIDE, height=_SWATCH_SIDE)
        self._late.fill(button, catalog, brush.art, _SWATCH_PIXELS, tint=brush.tint)
        return button
