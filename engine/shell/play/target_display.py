"""Star targets over a game: a meter beside the toolbar, and the whole list when the player has time for it."""

from typing import Any

from engine.core.session import Session
from engine.core.star_targets import StarTargets
from engine.shell.render.layout import WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab
from engine.shell.widgets.star_targets import METER_WIDTH, draw_meter, draw_targets

_METER_GAP = 8
_LIST = Rect(left=WIDTH - 432, top=62, width=420, height=132)


class TargetDisplay:
    """The list would hide the board, so it shows only while the game is paused or the meter is pointed at."""

    def __init__(self) -> None:
        self._targets: StarTargets[Any] | None = None
        self._meter = Rect(0, 0, 0, 0)

    def fit(self, targets: StarTargets[Any] | None, *, beside: Rect) -> None:
        """Takes a level's targets, and the toolbar's leftmost button."""
        self._targets = targets
        self._meter = beside._replace(left=beside.left - _METER_GAP - METER_WIDTH, width=METER_WIDTH)

    @property
    def left(self) -> float:
        """Where the meter begins or, if there is none, the buttons."""
        has_a_meter = self._targets is not None and self._targets.has_limits
        return self._meter.left if has_a_meter else self._meter.right + _METER_GAP

    def draw_meter(self, painter: Painter, session: Session[Any]) -> None:
        """Only where some star depends on a figure."""
        if self._targets and self._targets.has_limits:
            draw_meter(painter, self._meter, self._targets, session)

    def draw_list(self, painter: Painter, *, pointer: Point | None, paused: bool) -> None:
        """Draws it, if it is wanted now."""
        if self._targets is None:
            return
        is_pointed_at = pointer is not None and self._targets.has_limits and self._meter.holds(pointer)
        if paused or is_pointed_at:
            slab(painter, _LIST)
            draw_targets(painter, self._targets, _LIST, earned=0)
