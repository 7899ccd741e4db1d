"""The panel that holds a canvas: its palette, its controls, and the mouse."""

from contextlib import suppress

import dearpygui.dearpygui as dpg

from editor import look
from editor.canvases.base import Canvas, Point, Tool, Viewing
from editor.canvases.brood import BroodCanvas
from editor.canvases.falldown import FalldownCanvas
from editor.canvases.linx import LinxCanvas
from editor.canvases.monsters import MonstersCanvas
from editor.canvases.paddletail import PaddletailCanvas, PatternCanvas
from editor.forms import on
from editor.subject import Subject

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

    def build(self, subject: Subject, width: int) -> None:
        """Fills the present container."""
        self.button, self._tools = None, {}
        try:
            self.canvas = CANVASES.get(subject.key.name[:2], Canvas)(subject, self.pictures, self.viewing)
        except _UNSOUND:
            self.canvas = None
            dpg.add_text(_MEND, color=look.MUTED)
            return
        left = 0
        for tool in self.canvas.tools:
            needed = 48 if tool.art else 22 + 9 * len(tool.kind)
            if left < needed:
                row, left = dpg.add_group(horizontal=True), width - 24
            left -= needed
            if tool.art:
                texture = self.pictures.get(subject.catalog, tool.art, 56, tint=tool.tint)
                item = dpg.add_image_button(
                    texture, width=28, height=28, parent=row, callback=on(self._choose, tool), user_data=tool.id
                )
            else:
                item = dpg.add_button(label=tool.kind, height=36, parent=row, callback=on(self._choose, tool))
            look.explain(item, tool.help)
            self._tools[tool.id] = item
        with dpg.group(), dpg.group(horizontal=True):
            look.explain(
                dpg.add_button(label="Fit", callback=self._fit),
                "Shows everything. The wheel zooms, and the middle button pans.",
            )
            self.canvas.controls()
        with dpg.child_window(height=-46, border=False, no_scrollbar=True, no_scroll_with_mouse=True) as self._holder:
            self.surface = self.canvas.layer = dpg.add_drawlist(10, 10)
        self._note = dpg.add_text("", wrap=0, color=look.MUTED)
        self._choose(self.canvas.tool)

    def update(self) -> None:
        """Follows the mouse, and paints what is stale."""
        if (canvas := self.canvas) is None or min(room := tuple(dpg.get_item_rect_size(self._holder))) < 20:
            return
        if room != canvas.room:
            canvas.room, canvas.stale = (room[0], room[1]), True
            dpg.configure_item(self.surface, width=room[0], height=room[1])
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
