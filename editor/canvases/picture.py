"""The canvas of a definition that has no board: its picture, if it has one."""

from editor.canvases.canvas import Canvas
from editor.canvases.pen import Pen
from editor.model.boards.board import Board, Point
from editor.model.subject import Subject

_SIDE = 400
_TEXTURE_PIXELS = 384


class PictureCanvas(Canvas[Board]):
    """It has no tools. Such a definition is edited by its forms."""

    def __init__(self, subject: Subject, pen: Pen) -> None:
        super().__init__(Board(subject), pen)

    def extent(self) -> Point:
        return _SIDE, _SIDE

    def paint(self) -> str:
        if picture := self.subject.portrait():
            tint = getattr(self.subject.definition, "tint", "")
            self.pen.image(picture, (_SIDE / 2, _SIDE / 2), self.extent(), tint=tint, pixels=_TEXTURE_PIXELS)
            return ""
        return "Edit this definition in the inspector on the right."
