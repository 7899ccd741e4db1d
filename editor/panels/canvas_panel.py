"""The panel that holds a canvas: its palette, its controls, and the mouse."""

from collections.abc import Sequence
from contextlib import suppress

import dearpygui.dearpygui as dpg

from editor.canvases.base import Canvas, Point, Tool, Viewing
from editor.canvases.brood import BroodCanvas
from editor.canvases.falldown import FalldownCanvas
from editor.canvases.linx import LinxCanvas
from editor.canvases.monsters import MonstersCanvas
from editor.canvases.paddletail import PaddletailCanvas, PatternCanvas
from editor.model.subject import Subject
from editor.widgets import look
from editor.widgets.forms import on
from engine.packs.diagnostics import Diagnostic

CANVASES: dict[tuple[str, str], type[Canvas]] = {
    ("linx", "level"): LinxCanvas,
    ("monsters", "level"): MonstersCanvas,
    ("falldown", "level"): FalldownCanvas,
    ("paddletail", "level"): PaddletailCanvas,
    ("paddletail", "terrain"): PatternCanvas,
    ("brood", "level"): BroodCanvas,
}
_UNSOUND = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)
"""What a canvas meets in keys that are not yet valid."""
_SWATCH = 39
_MEND = "This cannot be drawn until the problems below are mended."


class Easel:
    """The wheel zooms, and the middle button pans."""

    def __init__(self, pictures: look.Pictures) -> None:
        self.pictures, self.viewing = pictures, Viewing()
        self.canvas: Canvas | None = None
        self.button: int | None = None
        self.wheel = 0.0
        self._last: Point = (0, 0)
        self._tools: dict[str, int] = {}

    def build(self, subject: Subject, width: int, faults: Sequence[Diagnostic], sought: Diagnostic | None) -> None:
        """Fills the present container: modes and controls above, and pictures to paint with beside the canvas."""
        self.button, self._tools, self._swatches = None, {}, 0
        try:
            self.canvas = CANVASES.get(subject.key.name[:2], Canvas)(subject, self.pictures, self.viewing)
        except _UNSOUND:
            self.canvas = None
            dpg.add_text(_MEND, color=look.MUTED)
            return
        canvas, flow = self.canvas, look.Flow(width - 16)
        canvas.faults = faults
        if sought:
            canvas.seek(sought)
        for tool in (tool for tool in canvas.tools if not tool.art):
            with flow.room(tool.kind, 16):
                self._offer(tool, dpg.add_button(label=tool.kind))
        with flow.room("Fit", 16):
            words = "Shows everything. The wheel zooms, and the middle button pans."
            look.explain(dpg.add_button(label="Fit", callback=self._fit), words)
        canvas.controls(flow)
        height = -42 if width > 640 else -59  # The note below takes two lines, or three.
        with dpg.group(horizontal=True):
            self._palette(subject, [tool for tool in canvas.tools if tool.art], height)
            with dpg.child_window(
                height=height, border=False, no_scrollbar=True, no_scroll_with_mouse=True
            ) as self._holder:
                self.surface = canvas.layer = dpg.add_drawlist(10, 10)
        self._note = dpg.add_text("", wrap=0, color=look.MUTED)
        self._choose(self.canvas.tool)

    def update(self) -> None:
        """Follows the mouse, and paints what is stale."""
        if (canvas := self.canvas) is None or min(room := tuple(dpg.get_item_rect_size(self._holder))) < 20:
            return
        if room != canvas.room:
            canvas.room, canvas.stale = (room[0], room[1]), True
            dpg.configure_item(self.surface, width=room[0], height=room[1])
        if self._swatches and dpg.is_item_hovered(self._swatches):
            self.viewing.scrolled = dpg.get_y_scroll(self._swatches)
        with suppress(*_UNSOUND):
            self._follow(canvas)
        if canvas.stale:
            canvas.stale = False
            dpg.delete_item(self.surface, children_only=True)
            try:
                if self.viewing.fitted and self.button is None:
                    canvas.fit()
                canvas.paint()
            except _UNSOUND:
                canvas.note = _MEND
            dpg.set_value(self._note, f"{canvas.note}\n{canvas.tool.help}".strip())

    def _palette(self, subject: Subject, tools: Sequence[Tool], height: int) -> None:
        if not tools:
            return
        across = min(4, -(-len(tools) // 8))
        with dpg.child_window(width=_SWATCH * across + 14, height=height, border=False) as self._swatches:
            dpg.bind_item_theme(self._swatches, "tight")
            for first in range(0, len(tools), across):
                with dpg.group(horizontal=True):
                    for tool in tools[first : first + across]:
                        texture = self.pictures.get(subject.catalog, tool.art, 56, tint=tool.tint)
                        self._offer(tool, dpg.add_image_button(texture, width=30, height=30, user_data=tool.id))
        dpg.set_y_scroll(self._swatches, self.viewing.scrolled)

    def _offer(self, tool: Tool, item: int) -> None:
        dpg.set_item_callback(item, on(self._choose, tool))
        look.explain(item, tool.help)
        self._tools[tool.id] = item

    def _follow(self, canvas: Canvas) -> None:
        (left, top), (x, y), viewing = dpg.get_item_rect_min(self.surface), dpg.get_mouse_pos(local=False), self.viewing
        here, hovered, (origin_x, origin_y) = (x - left, y - top), dpg.is_item_hovered(self.surface), viewing.origin
        at = (here[0] - origin_x) / (viewing.zoom or 1), (here[1] - origin_y) / (viewing.zoom or 1)
        last, self._last, wheel, self.wheel = self._last, here, self.wheel, 0.0
        if self.button is None and hovered and wheel:
            viewing.zoom = min(6.0, max(0.03, viewing.zoom * 1.2**wheel))
            viewing.origin, viewing.fitted, canvas.stale = (
                (here[0] - at[0] * viewing.zoom, here[1] - at[1] * viewing.zoom),
                False,
                True,
            )
        elif self.button is None:
            self.button = next((button for button in range(3) if hovered and dpg.is_mouse_button_clicked(button)), None)
            if self.button in (0, 1):
                canvas.press(at, self.button == 1)
        elif not dpg.is_mouse_button_down(self.button):
            button, self.button = self.button, None
            if button != 2:
                if here != last:  # A quick flick moves and lets go within one frame.
                    canvas.drag(at, button == 1)
                canvas.release()
        elif here != last and self.button == 2:
            viewing.origin, viewing.fitted, canvas.stale = (
                (origin_x + here[0] - last[0], origin_y + here[1] - last[1]),
                False,
                True,
            )
        elif here != last:
            canvas.drag(at, self.button == 1)

    def _choose(self, tool: Tool) -> None:
        self.viewing.tool = tool.id
        for name, item in self._tools.items():
            dpg.bind_item_theme(item, "primary" if name == tool.id else 0)
        if self.canvas:
            self.canvas.stale = True

    def _fit(self) -> None:
        self.viewing.fitted = True
        if self.canvas:
            self.canvas.stale = True
