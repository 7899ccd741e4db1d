"""The tools at work on one board, and what can be done to its selection."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic

from editor.model.boards.board import Point
from editor.model.boards.reorienting import Reorientation
from editor.tools.brush import B, Brush
from editor.tools.gestures import Gesture, Outline, Press
from editor.tools.kit import ERASER, EYEDROPPER, FILL, LINE, RECTANGLE, SELECT, Clip, Kit
from engine.core.grids import Step


class Toolbox(ABC, Generic[B]):
    """It changes the board's draft. Whoever calls it then commits that."""

    can_snap = False

    def __init__(self, board: B, brushes: Iterable[Brush[B]], kit: Kit) -> None:
        self.board = board
        self.brushes = list(brushes)
        self.kit = kit
        if kit.layer not in board.layers:
            kit.layer = ""
        self.forget_what_is_gone()

    @property
    def brush(self) -> Brush[B]:
        """The chosen one, or else the first."""
        return next((brush for brush in self.brushes if brush.id == self.kit.brush_id), self.brushes[0])

    def begin(self, press: Press) -> Gesture:
        """Starts to use what is in hand."""
        kit = self.kit
        if stamp := kit.stamp:
            kit.stamp = None
            if not press.erasing:
                kit.take_tool(SELECT)
                self.put_down(stamp, press.at)
            return Gesture()
        if press.alt or kit.tool is EYEDROPPER:
            self._pick(press)
            return Gesture()
        if kit.tool is SELECT and not press.erasing:
            return self.select(press)
        kit.let_go()
        if kit.tool in (ERASER, SELECT):
            return self.erase(press)
        brush = self.brush
        uses = {LINE: brush.line, RECTANGLE: brush.rectangle, FILL: brush.fill}
        return uses.get(kit.tool, brush.stroke)(self.board, press, kit)

    def _pick(self, press: Press) -> None:
        for layer in filter(self.kit.works_on, reversed(self.board.layers)):
            for brush in self.brushes:
                if brush.layer == layer and brush.is_at(self.board, press):
                    self.kit.take_brush(brush.id)
                    return

    @abstractmethod
    def forget_what_is_gone(self) -> None:
        """Takes out of the selection what an undo, or a smaller board, has taken away."""

    @abstractmethod
    def erase(self, press: Press) -> Gesture:
        """Starts to use the eraser."""

    @abstractmethod
    def select(self, press: Press) -> Gesture:
        """Starts to select, or to drag what is selected."""

    @abstractmethod
    def select_all(self) -> None:
        """Selects everything."""

    @abstractmethod
    def copy(self) -> Clip:
        """What is selected. Something must be."""

    @abstractmethod
    def takes(self, clip: Clip) -> bool:
        """Whether a clip can be put down here."""

    @abstractmethod
    def put_down(self, clip: Clip, at: Point) -> None:
        """Puts a clip's middle at a point, and selects it."""

    @abstractmethod
    def delete(self) -> None:
        """Takes away what is selected."""

    @abstractmethod
    def nudge(self, step: Step, *, far: bool) -> None:
        """Moves what is selected a little."""

    @abstractmethod
    def reorient(self, how: Reorientation) -> None:
        """Mirrors or turns what is selected, where it is."""

    @abstractmethod
    def selection_outlines(self) -> list[Outline]:
        """What shows the selection."""

    @abstractmethod
    def pointer_outlines(self, at: Point) -> list[Outline]:
        """What shows where a click would act."""
