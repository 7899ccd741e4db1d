"""What a canvas is drawn on. The last whole picture stays up while the next is painted, over any number of frames."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import dearpygui.dearpygui as dpg

from editor.canvases.pen import Pen, View
from editor.model.boards.board import Point
from editor.model.boards.reorienting import minus
from editor.tools.gestures import Outline
from editor.widgets import look
from engine.core.jobs import Job, Work

_FRAME_SHARE = 0.004
"""The seconds that painting may take in one frame."""
_LEAST_SIDE = 20
_OUTLINE_WIDTH = 2
_OUTLINE_SHADOW = 4

Marks = Sequence[tuple[Sequence[Outline], look.Ink]]


@dataclass
class _Picture:
    node: int
    view: View = field(default_factory=View)


class Surface:
    """It fills the container that it is given."""

    def __init__(self, holder: int) -> None:
        self.room: Point = (0, 0)
        self.is_quick = True
        """Whether the last picture was painted within a frame."""
        self._holder = holder
        self.drawlist: int = dpg.add_drawlist(_LEAST_SIDE, _LEAST_SIDE, parent=holder)
        self._shown = _Picture(dpg.add_draw_node(parent=self.drawlist))
        self._next = _Picture(dpg.add_draw_node(parent=self.drawlist, show=False))
        self._overlay = dpg.add_draw_node(parent=self.drawlist)
        self._painting: tuple[Job[None, str], Pen] | None = None
        self._marked: object = None

    @property
    def is_painting(self) -> bool:
        """Whether the next picture is under way."""
        return self._painting is not None

    @property
    def is_laid_out(self) -> bool:
        """Whether it has a size yet."""
        return min(self.room) >= _LEAST_SIDE

    @property
    def corner(self) -> Point:
        """Where it begins in the window."""
        left, top = dpg.get_item_rect_min(self.drawlist)
        return left, top

    def follow_holder(self) -> bool:
        """Takes all the room that there is, and says whether that has changed."""
        width, height = dpg.get_item_rect_size(self._holder)
        if (width, height) == self.room or min(width, height) < _LEAST_SIDE:
            return False
        self.room = width, height
        dpg.configure_item(self.drawlist, width=width, height=height)
        return True

    def begin(self, work: Work[None, str], pen: Pen, view: View) -> None:
        """Starts the next picture."""
        self.abandon()
        self._next.view = view
        self._painting = Job(work), pen
        self.is_quick = True

    def abandon(self) -> None:
        """Gives the next picture up."""
        self._painting = None
        dpg.delete_item(self._next.node, children_only=True)

    def wipe(self) -> None:
        """Shows nothing."""
        self.abandon()
        self.mark([], View())
        dpg.delete_item(self._shown.node, children_only=True)

    def carry_on(self) -> str | None:
        """Paints for a frame's share of time. Once the picture is whole it is shown, and its note is given."""
        if self._painting is None:
            return None
        job, pen = self._painting
        self._painting = None  # One that raises is over.
        _aim(pen, self._next)
        if not job.run_for(_FRAME_SHARE):
            self._painting = job, pen
            self.is_quick = False
            return None
        self._shown, self._next = self._next, self._shown
        dpg.show_item(self._shown.node)
        dpg.hide_item(self._next.node)
        return job.result

    def touch_up(self, pen: Pen, draw: Callable[[], object]) -> None:
        """Draws something over the picture that is shown, and over the one that is under way."""
        for picture in self._pictures():
            _aim(pen, picture)
            draw()

    def look_through(self, view: View) -> None:
        """Moves and stretches the picture that is shown, until one has been painted for this view."""
        painted = self._shown.view
        scale = view.zoom / painted.zoom
        left, top = painted.origin
        shift = minus(view.origin, (left * scale, top * scale))
        matrix = dpg.create_translation_matrix(list(shift)) * dpg.create_scale_matrix([scale, scale, 1])
        dpg.apply_transform(self._shown.node, matrix)

    def mark(self, marks: Marks, view: View) -> None:
        """Replaces the outlines that lie over the picture."""
        if (marks, view) == self._marked:
            return
        self._marked = marks, view
        dpg.delete_item(self._overlay, children_only=True)
        for outlines, colour in marks:
            for outline in outlines:
                points = [view.on_screen(point) for point in outline]
                dpg.draw_polyline(points, color=look.INK, thickness=_OUTLINE_SHADOW, parent=self._overlay)
                dpg.draw_polyline(points, color=colour, thickness=_OUTLINE_WIDTH, parent=self._overlay)

    def _pictures(self) -> Iterator[_Picture]:
        yield self._shown
        if self._painting:
            yield self._next


def _aim(pen: Pen, picture: _Picture) -> None:
    pen.surface = picture.node
    pen.view = picture.view
