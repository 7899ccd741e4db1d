"""The Canvas page: a canvas with its palette and its controls, and the mouse on it."""

import math
from collections.abc import Sequence
from typing import Any

import dearpygui.dearpygui as dpg

from editor.canvases.by_type import canvas_for
from editor.canvases.canvas import Canvas
from editor.canvases.pen import Pen, Viewing
from editor.model.boards.board import Point
from editor.model.boards.reading import TooFaulty
from editor.model.subject import Subject
from editor.model.verdicts import Verdict
from editor.tools.tool import Tool
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import BUTTON_PADDING, Flow
from editor.widgets.pictures import Pictures
from engine.packs.diagnostics import Diagnostic

_LEFT = dpg.mvMouseButton_Left
_RIGHT = dpg.mvMouseButton_Right
_MIDDLE = dpg.mvMouseButton_Middle
MOUSE_BUTTONS = (_LEFT, _RIGHT, _MIDDLE)

_PANEL_PADDING = 16
_LEAST_ROOM = 20
"""A smaller holder has yet to be laid out."""
_WIDE = 640
_TWO_LINE_NOTE = 42
_THREE_LINE_NOTE = 59
_SWATCH_PITCH = 39
_SWATCH_SIDE = 30
_SWATCH_PIXELS = 56
_SWATCHES_DOWN = 8
_MOST_SWATCHES_ACROSS = 4
_SCROLLBAR = 14


class CanvasPanel:
    """The wheel zooms, and the middle button pans."""

    def __init__(self, pictures: Pictures) -> None:
        self.viewing = Viewing()
        self.canvas: Canvas[Any] | None = None
        self._pictures = pictures
        self._held_button: int | None = None
        self._pointer: Point = (0, 0)
        self._wheel = 0.0
        self._tool_buttons: dict[str, int] = {}
        self._palette: int | None = None

    @property
    def corner(self) -> Point:
        """Where the canvas begins in the window."""
        left, top = dpg.get_item_rect_min(self._surface)
        return left, top

    def clear(self) -> None:
        """Lets go of the canvas, whose widgets are about to be deleted."""
        self.canvas = None
        self._held_button = None
        self._tool_buttons = {}
        self._palette = None

    def build(self, subject: Subject, width: int, problems: Sequence[Diagnostic], sought: Diagnostic | None) -> None:
        """Fills the present container: tools and controls above, and pictures to paint with beside the canvas."""
        try:
            canvas = self._canvas_for(subject)
        except TooFaulty as fault:
            dpg.add_text(_why_not_drawn(fault), color=look.DANGER, wrap=0)
            dpg.add_text("Mend it in the inspector, or on the Text page.", color=look.MUTED, wrap=0)
            return
        canvas.problems = problems
        if sought:
            canvas.seek(sought)
        self._add_controls(canvas, Flow(width - _PANEL_PADDING))
        height = -(_TWO_LINE_NOTE if width > _WIDE else _THREE_LINE_NOTE)
        with dpg.group(horizontal=True):
            self._add_palette(subject, [tool for tool in canvas.tools if tool.art], height)
            self._holder = dpg.add_child_window(
                height=height, border=False, no_scrollbar=True, no_scroll_with_mouse=True
            )
        self._surface = dpg.add_drawlist(_LEAST_ROOM, _LEAST_ROOM, parent=self._holder)
        self._note = dpg.add_text("", wrap=0, color=look.MUTED)
        canvas.pen.surface = self._surface
        self.canvas = canvas
        if canvas.tool:
            self._choose(canvas.tool.id)

    def show_verdict(self, verdict: Verdict) -> None:
        """Hands on a solution, which a canvas may draw."""
        if self.canvas and verdict.moves:
            self.canvas.verdict = verdict
            self.canvas.stale = True

    def turn_wheel(self, steps: float) -> None:
        """Takes the wheel's steps, which come by a callback."""
        self._wheel += steps

    def follow_mouse(self) -> None:
        """Zooms, pans, or hands a gesture to the canvas."""
        steps = self._wheel
        self._wheel = 0.0
        if (canvas := self.canvas) is None or min(canvas.room) < _LEAST_ROOM:
            return
        if self._palette and dpg.is_item_hovered(self._palette):
            self.viewing.palette_scroll = dpg.get_y_scroll(self._palette)
        left, top = self.corner
        x, y = dpg.get_mouse_pos(local=False)
        before = self._pointer
        self._pointer = x - left, y - top
        if self._held_button is not None:
            self._follow_drag(canvas, before)
        elif dpg.is_item_hovered(self._surface):
            self._follow_hover(canvas, steps)

    def paint(self) -> None:
        """Paints the canvas again, if it is stale or its room has changed."""
        if (canvas := self.canvas) is None:
            return
        width, height = dpg.get_item_rect_size(self._holder)
        if min(width, height) < _LEAST_ROOM:
            return
        if (width, height) != canvas.room:
            canvas.room = width, height
            canvas.stale = True
            dpg.configure_item(self._surface, width=width, height=height)
        if canvas.stale:
            canvas.stale = False
            self._paint_whole(canvas)

    def _canvas_for(self, subject: Subject) -> Canvas[Any]:
        pen = Pen(subject.catalog, self._pictures, self.viewing)
        try:
            return canvas_for(subject, pen)
        except TooFaulty:
            # The settings may ask for the one part that is faulty, and there would be no control to leave it by.
            self.viewing.settings.clear()
            return canvas_for(subject, pen)

    def _paint_whole(self, canvas: Canvas[Any]) -> None:
        dpg.delete_item(self._surface, children_only=True)
        try:
            canvas.follow_settings()
            canvas.refresh_controls()
            if self.viewing.fitted and self._held_button is None:
                self.viewing.fit(canvas.extent(), canvas.room)
            note = canvas.paint()
        except TooFaulty as fault:
            note = _why_not_drawn(fault)
        tool_help = canvas.tool.help if canvas.tool else ""
        dpg.set_value(self._note, f"{note}\n{tool_help}".strip())

    def _add_controls(self, canvas: Canvas[Any], flow: Flow) -> None:
        for tool in canvas.tools:
            if tool.label and not tool.art:
                with flow.room(tool.label, BUTTON_PADDING):
                    self._offer(tool, dpg.add_button(label=look.label_text(tool.label)))
        with flow.room("Fit", BUTTON_PADDING):
            words = "Shows everything. The wheel zooms, and the middle button pans."
            look.explain(dpg.add_button(label="Fit", callback=on(self._fit)), words)
        canvas.add_controls(flow)

    def _add_palette(self, subject: Subject, tools: Sequence[Tool[Any]], height: int) -> None:
        if not tools:
            return
        across = min(_MOST_SWATCHES_ACROSS, math.ceil(len(tools) / _SWATCHES_DOWN))
        with dpg.child_window(width=_SWATCH_PITCH * across + _SCROLLBAR, height=height, border=False) as self._palette:
            for first in range(0, len(tools), across):
                with dpg.group(horizontal=True):
                    for tool in tools[first : first + across]:
                        texture = self._pictures.get(subject.catalog, tool.art, _SWATCH_PIXELS, tint=tool.tint)
                        self._offer(tool, dpg.add_image_button(texture, width=_SWATCH_SIDE, height=_SWATCH_SIDE))
        dpg.bind_item_theme(self._palette, "tight")
        dpg.set_y_scroll(self._palette, self.viewing.palette_scroll)

    def _offer(self, tool: Tool[Any], button: int) -> None:
        dpg.configure_item(button, callback=on(self._choose, tool.id), user_data=tool.id)
        look.explain(button, tool.help)
        self._tool_buttons[tool.id] = button

    def _follow_hover(self, canvas: Canvas[Any], wheel_steps: float) -> None:
        if wheel_steps:
            self.viewing.zoom_at(self._pointer, wheel_steps)
            canvas.stale = True
            return
        self._held_button = next(filter(dpg.is_mouse_button_clicked, MOUSE_BUTTONS), None)
        if self._held_button in (_LEFT, _RIGHT):
            canvas.press(self.viewing.on_board(self._pointer), erasing=self._held_button == _RIGHT)

    def _follow_drag(self, canvas: Canvas[Any], before: Point) -> None:
        """The move comes first, since a quick flick moves and lets go within one frame."""
        if self._pointer != before and self._held_button == _MIDDLE:
            self.viewing.pan(before, self._pointer)
            canvas.stale = True
        elif self._pointer != before:
            canvas.drag(self.viewing.on_board(self._pointer))
        if not dpg.is_mouse_button_down(self._held_button):
            self._held_button = None
            canvas.release()

    def _choose(self, tool_id: str) -> None:
        self.viewing.tool_id = tool_id
        for other, button in self._tool_buttons.items():
            dpg.bind_item_theme(button, "primary" if other == tool_id else look.NO_THEME)
        if self.canvas:
            self.canvas.stale = True

    def _fit(self) -> None:
        self.viewing.fitted = True
        if self.canvas:
            self.canvas.stale = True


def _why_not_drawn(fault: TooFaulty) -> str:
    return f"This cannot be drawn yet: {fault}."
