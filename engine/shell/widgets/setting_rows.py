"""A row of the settings: a label, and its value."""

from engine.art.palette import ACCENT, Colour
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, text

_MARGIN = 22
_VALUE_WIDTH = 250


def draw_setting(
    painter: Painter, rect: Rect, *, label: str, value: str, colour: Colour = ACCENT, kept: float = 0
) -> None:
    """The label keeps clear of the value, and of `kept` at the right."""
    slab(painter, rect)
    right = rect.right - _MARGIN
    used = text(painter, value, right, rect.y, size=19, colour=colour, face="bold", align="right", width=_VALUE_WIDTH)
    room = rect.width - 2.5 * _MARGIN - max(used, kept)
    text(painter, label, rect.left + _MARGIN, rect.y - 1, size=21, face="title", align="left", width=room)
