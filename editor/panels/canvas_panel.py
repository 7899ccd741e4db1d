"""The Canvas page: tools and controls above, the palette beside the canvas, and a note beneath."""

from collections.abc import Mapping
from typing import Any

import dearpygui.dearpygui as dpg

from editor.canvases.by_type import canvas_for
from editor.canvases.canvas import Canvas, Easel
from editor.canvases.pen import Pen, Viewing
from editor.canvases.surface import Surface
from editor.model.boards.reading import TooFaulty
from editor.model.boards.reorienting import Reorientation
from editor.model.judging import Verdict
from editor.model.subject import Subject
from editor.panels.canvas_mouse import CanvasMouse
from editor.panels.palette import Palette
from editor.panels.tool_bar import ToolBar
from editor.scale import px
from editor.state.drawing import Drawing
from editor.state.menus import MenuItem
from editor.tools.gestures import Outline
from editor.tools.kit import PENCIL
from editor.widgets import look
from editor.widgets.flow import Flow
from editor.widgets.late_pictures import LatePictures
from engine.packs.diagnostics import Diagnostic

_PANEL_PADDING = px(16)
_WIDE = px(640)
_TWO_LINE_NOTE = px(42)
_THREE_LINE_NOTE = px(59)


class CanvasPanel:
    """Its surface and its palette outlast edits, so the board never goes blank."""

    def __init__(self, late: LatePictures, drawing: Drawing, items: Mapping[str, MenuItem]) -> None:
        self.viewing = Viewing()
        self.canvas: Canvas[Any] | None = None
        self._pictures = late.pictures
        self._drawing = drawing
        self._tool_bar = ToolBar(late.pictures, drawing.kit, items)
        with dpg.group(show=False) as self._whole:
            self._controls = dpg.add_group()
            with dpg.group(horizontal=True) as self._body:
                self._palette = Palette(drawing.kit, late)
                self._holder = dpg.add_child_window(border=False, no_scrollbar=True, no_scroll_with_mouse=True)
            self._note_line = dpg.add_text("", wrap=0, color=look.MUTED)
        self.surface = Surface(self._holder)
        self.mouse = CanvasMouse(self.surface, drawing)
        self._note = ""
        self._painted_with: object = None
        self._selection_marked: tuple[object, list[Outline]] = (None, [])

    def turn_to_another(self) -> None:
        """Forgets all that belonged to the last definition."""
        self.clear()
        self.viewing = Viewing()
        self.surface.wipe()
        self._drawing.kit.let_go()

    def clear(self) -> None:
        """Lets go of the canvas. Its picture stays, in case the next is of the same board."""
        self.canvas = None
        self._drawing.toolbox = None
        self.mouse.let_go()
        self.surface.abandon()
        dpg.hide_item(self._whole)
        dpg.delete_item(self._controls, children_only=True)

    def build(self, subject: Subject, width: int, problems: list[Diagnostic], sought: Diagnostic | None) -> None:
        """Shows a definition's board."""
        dpg.show_item(self._whole)
        pen = Pen(subject.catalog, self._pictures)
        kit = self._drawing.kit
        easel = Easel(subject=subject, pen=pen, kit=kit, viewing=self.viewing, problems=problems, sought=sought)
        try:
            canvas = self._canvas_on(easel)
        except TooFaulty as fault:
            dpg.hide_item(self._body)
            dpg.add_text(_why_not_drawn(fault), color=look.DANGER, wrap=0, parent=self._controls)
            dpg.set_value(self._note_line, "Mend it in the inspector, or on the Text page.")
            return
        dpg.show_item(self._body)
        with dpg.group(parent=self._controls):
            self._tool_bar.build(Flow(width - _PANEL_PADDING), canvas.toolbox, fit=self._fit)
            canvas.add_controls(Flow(width - _PANEL_PADDING))
        for panel in (self._palette.panel, self._holder):
            dpg.configure_item(panel, height=-(_TWO_LINE_NOTE if width > _WIDE else _THREE_LINE_NOTE))
        self._palette.show(canvas.toolbox.brushes, subject.catalog)
        self.canvas = canvas
        self._drawing.toolbox = canvas.toolbox

    def show_verdict(self, verdict: Verdict) -> None:
        """Hands on what has been found, which a canvas may draw."""
        if self.canvas:
            self.canvas.take_verdict(verdict)

    def follow_mouse(self) -> None:
        """Zooms, pans, or hands a gesture to the tools."""
        self.mouse.follow(self.canvas, self.viewing)

    def paint(self) -> bool:
        """Brings the picture and its outlines up to date, and says whether there is more to do."""
        if (canvas := self.canvas) is None:
            return False
        kit = self._drawing.kit
        surface = self.surface
        surface.follow_holder()
        if not surface.is_laid_out:
            return True
        painted_with = (surface.room, kit.layer, kit.snaps)
        canvas.stale |= painted_with != self._painted_with
        self._painted_with = painted_with
        try:
            self._carry_on_painting(canvas)
        except TooFaulty as fault:
            self._note = _why_not_drawn(fault)
        surface.look_through(self.viewing.view)
        self._mark(canvas)
        self._tool_bar.follow_kit()
        brush = canvas.toolbox.brush
        self._palette.light(brush.id)
        words = brush.help if kit.tool is PENCIL else kit.tool.help
        dpg.set_value(self._note_line, f"{self._note}\n{words}".strip())
        return surface.is_painting

    def _canvas_on(self, easel: Easel) -> Canvas[Any]:
        try:
            return canvas_for(easel)
        except TooFaulty:
            # The settings may ask for the one part that is faulty, and there would be no control to leave it by.
            self.viewing.settings.clear()
            return canvas_for(easel)

    def _carry_on_painting(self, canvas: Canvas[Any]) -> None:
        """A picture that is under way is finished first, or a long drag would never show."""
        if canvas.stale and not self.surface.is_painting:
            canvas.stale = False
            canvas.room = self.surface.room
            if self.viewing.fitted and not self.mouse.is_held:
                self.viewing.fit(canvas.extent(), canvas.room)
            self.surface.begin(canvas.paint(), canvas.pen, self.viewing.view)
        if (note := self.surface.carry_on()) is not None:
            self._note = note

    def _mark(self, canvas: Canvas[Any]) -> None:
        toolbox = canvas.toolbox
        gesture = self.mouse.gesture
        pointer = self._drawing.pointer
        at_hand: list[Outline] = []
        if gesture:
            at_hand = gesture.outlines()
        elif pointer:
            at_hand = toolbox.pointer_outlines(pointer)
        marked_for = (toolbox, toolbox.kit.selected, gesture and toolbox.can_snap and pointer)
        if marked_for != self._selection_marked[0]:  # On a large board, this is too slow for every frame.
            self._selection_marked = marked_for, toolbox.selection_outlines()
        _, selected = self._selection_marked
        marks = [(self._mirror_lines(canvas), look.GOOD), (selected, look.ACCENT), (at_hand, look.TEXT)]
        self.surface.mark(marks, self.viewing.view)

    def _mirror_lines(self, canvas: Canvas[Any]) -> list[Outline]:
        width, height = canvas.board.extent()
        x, y = canvas.board.mirror_point()
        lines: dict[Reorientation, Outline] = {
            Reorientation.MIRROR_ACROSS: [(x, 0), (x, height)],
            Reorientation.MIRROR_DOWN: [(0, y), (width, y)],
        }
        return [line for how, line in lines.items() if how in self._drawing.kit.mirrors]

    def _fit(self) -> None:
        self.viewing.fitted = True
        if self.canvas:
            self.canvas.stale = True


def _why_not_drawn(fault: TooFaulty) -> str:
    return f"This cannot be drawn yet: {fault}."
