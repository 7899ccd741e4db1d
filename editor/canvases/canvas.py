"""What all canvases share: each draws a board model, and hands the mouse to the chosen tool."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

import dearpygui.dearpygui as dpg

from editor.canvases.pen import Pen
from editor.model.boards.board import Board, Point
from editor.model.verdicts import Verdict
from editor.tools.tool import Changed, Gesture, Press, Tool
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import BUTTON_PADDING, Flow
from engine.packs.diagnostics import Diagnostic

B = TypeVar("B", bound=Board)


class Canvas(ABC, Generic[B]):
    """The end of a gesture makes what it did to the board one edit."""

    def __init__(self, board: B, pen: Pen, tools: Iterable[Tool[B]] = ()) -> None:
        self.board = board
        self.subject = board.subject
        self.pen = pen
        self.viewing = pen.viewing
        self.tools = list(tools)
        self.room: Point = (1, 1)
        """Its size on the screen, in pixels."""
        self.stale = True
        """It must be painted again."""
        self.verdict: Verdict | None = None
        self.problems: Sequence[Diagnostic] = ()
        """The definition's own."""
        self._gesture: Gesture | None = None
        self._erasing = False

    @property
    def tool(self) -> Tool[B] | None:
        """The chosen tool, or else the first."""
        chosen = [tool for tool in self.tools if tool.id == self.viewing.tool_id]
        return next(iter(chosen or self.tools), None)

    @abstractmethod
    def extent(self) -> Point:
        """How large it is, in the board's units."""

    @abstractmethod
    def paint(self) -> str:
        """Draws everything, and gives a note to show beneath it."""

    def paint_part(self, changed: Changed) -> None:
        """Draws what a step of a gesture has changed, over what was there."""

    def add_controls(self, flow: Flow) -> None:
        """Builds its own buttons and settings. They keep their places, even when they cannot be used."""

    def refresh_controls(self) -> None:
        """Has its controls show the part of the level that it has turned to."""

    def follow_settings(self) -> None:
        """Turns to the part of the level that its settings ask for."""

    def seek(self, problem: Diagnostic) -> None:
        """Sets its settings to the part that has a problem."""

    def press(self, at: Point, *, erasing: bool = False) -> None:
        """A button went down."""
        self.follow_settings()
        if tool := self.tool:
            self._erasing = erasing
            self._gesture = tool.begin(self.board, Press(at, erasing=erasing, pixel=1 / self.viewing.zoom))
            self._show(self._gesture.start())

    def drag(self, to: Point) -> None:
        """The pointer moved with the button down."""
        if self._gesture:
            self._show(self._gesture.drag(to))

    def release(self) -> None:
        """The button came up."""
        if gesture := self._gesture:
            self._gesture = None
            self.edit(gesture.finish)

    def edit(self, change: Callable[[], object]) -> None:
        """Changes the board, as one step that can be undone."""
        self.follow_settings()
        change()
        self.stale = True
        self.board.commit()

    def add_button(
        self, flow: Flow, label: str, change: Callable[[], object], *, help: str, enabled: bool = True
    ) -> None:
        """Builds a button that edits the board."""
        with flow.room(label, BUTTON_PADDING):
            look.explain(dpg.add_button(label=label, callback=on(self.edit, change), enabled=enabled), help)

    def _show(self, changed: Changed) -> None:
        if changed.everything:
            self.stale = True
        else:
            self.paint_part(changed)
