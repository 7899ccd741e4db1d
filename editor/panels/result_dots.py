"""The dot that stands for a win or a loss, on a level's plot and on a campaign's curve."""

import dearpygui.dearpygui as dpg

from editor.model.boards.board import Point
from editor.scale import px
from editor.widgets import look

DOT = px(4)
"""Its radius."""
LINE_WIDTH = 1.5


def draw_dot(drawlist: int, at: Point, *, won: bool) -> None:
    """A loss is hollow too, so that colour is not the only sign."""
    fill, edge = (look.GOOD, look.INK) if won else (look.INK, look.DANGER)
    dpg.draw_circle(at, DOT, fill=fill, color=edge, thickness=LINE_WIDTH, parent=drawlist)
