"""The mouse on a canvas: it zooms, pans, or makes a gesture with the tool in hand."""

from typing import Any

import dearpygui.dearpygui as dpg

from editor.canvases.canvas import Canvas
from editor.canvases.pen import Viewing
from editor.canvases.surface import Surface
from editor.model.boards.board import Point
from editor.state.drawing import Drawing
from editor.tools.gestures import Changed, Gesture, Press
from editor.widgets.keys import alt_held, shift_held
from editor.widgets.pointer import pointer_in
from engine.core.jobs import Job

_LEFT = dpg.mvMouseButton_Left
_RIGHT = dpg.mvMouseButton_Right
_MIDDLE = dpg.mvMouseButton_Middle
_FRAME_SHARE = 0.006
MOUSE_BUTTONS = (_LEFT, _RIGHT, _MIDDLE)


class CanvasMouse:
    """The end of a gesture makes what it did to the board one edit."""

    def __init__(self, surface: Surface, drawing: Drawing) -> None:
        self.gesture: Gesture | None = None
        self._finishing: Job[None, None] | None = None
        self._surface = surface
        self._drawing = drawing
        self._held_button: int | None = None
        self._is_panning = False
        self._pixel: Point = (0, 0)
        self._wheel = 0.0

    @property
    def is_held(self) -> bool:
        """Whether a button that went down on the canvas is still down."""
        return self._held_button is not None

    def let_go(self) -> None:
        """Drops the gesture, with no edit."""
        self.gesture = None
        self._finishing = None
        self._held_button = None
        self._is_panning = False
        self._drawing.pointer = None

    def turn_wheel(self, steps: float) -> None:
        """Takes the wheel's steps, which come by a callback."""
        self._wheel += steps

    def follow(self, canvas: Canvas[Any] | None, viewing: Viewing) -> None:
        """Acts on what the mouse has done in this frame."""
        steps = self._wheel
        self._wheel = 0.0
        if canvas is None or not self._surface.is_laid_out:
            return
        if self._finishing:
            self._carry_on_finishing(canvas, self._finishing)
            return
        before = self._pixel
        self._pixel = pointer_in(self._surface.drawlist)
        is_over = dpg.is_item_hovered(self._surface.drawlist)
        at = viewing.view.on_board(self._pixel)
        self._drawing.pointer = at if is_over or self.is_held else None
        self._drawing.pixel = 1 / viewing.view.zoom
        if self.is_held:
            self._follow_drag(canvas, viewing, before)
        elif is_over and steps:
            viewing.zoom_at(self._pixel, steps)
            canvas.stale = True
        elif is_over:
            self._follow_press(canvas, at)

    def press(self, canvas: Canvas[Any], press: Press) -> None:
        """A button went down."""
        if canvas.takes_a_press():
            self.gesture = canvas.toolbox.begin(press)
            self._show(canvas, self.gesture.start())

    def drag(self, canvas: Canvas[Any], to: Point) -> None:
        """The pointer moved with the button down."""
        if self.gesture:
            self._show(canvas, self.gesture.drag(to))

    def release(self, canvas: Canvas[Any]) -> None:
        """The button came up."""
        if self.gesture:
            self._finishing = Job(self.gesture.finishing())
            self._carry_on_finishing(canvas, self._finishing)

    def _carry_on_finishing(self, canvas: Canvas[Any], job: Job[None, None]) -> None:
        if job.run_for(_FRAME_SHARE):
            self.gesture = None
            self._finishing = None
            canvas.commit()

    def _follow_press(self, canvas: Canvas[Any], at: Point) -> None:
        button = next(filter(dpg.is_mouse_button_clicked, MOUSE_BUTTONS), None)
        self._held_button = button
        self._is_panning = button == _MIDDLE or dpg.is_key_down(dpg.mvKey_Spacebar)
        if button is not None and not self._is_panning:
            pixel = self._drawing.pixel
            self.press(canvas, Press(at, erasing=button == _RIGHT, shift=shift_held(), alt=alt_held(), pixel=pixel))

    def _follow_drag(self, canvas: Canvas[Any], viewing: Viewing, before: Point) -> None:
        """The move comes first, since a quick flick moves and lets go within one frame."""
        if self._pixel != before and self._is_panning:
            viewing.pan(before, self._pixel)
            canvas.stale = True
        elif self._pixel != before:
            self.drag(canvas, viewing.view.on_board(self._pixel))
        if not dpg.is_mouse_button_down(self._held_button):
            self._held_button = None
            self.release(canvas)

    def _show(self, canvas: Canvas[Any], changed: Changed) -> None:
        if not (changed.everything or changed.cells or changed.walls):
            return
        if changed.everything or self._surface.is_quick:
            canvas.stale = True
        else:
            self._surface.touch_up(canvas.pen, lambda: canvas.paint_part(changed))
