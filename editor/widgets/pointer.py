"""Where the mouse's pointer is in this frame."""

import dearpygui.dearpygui as dpg

from editor.model.boards.board import Point


def pointer_in(item: int) -> Point:
    """Its place, from a widget's top left corner."""
    x, y = dpg.get_mouse_pos(local=False)
    left, top = dpg.get_item_rect_min(item)
    return x - left, y - top


def is_over(window: int | str) -> bool:
    """Dear PyGui calls nothing hovered while a box is active, so the place is compared."""
    x, y = dpg.get_mouse_pos(local=False)
    left, top = dpg.get_item_pos(window)
    width, height = dpg.get_item_rect_size(window)
    return bool(left <= x <= left + width and top <= y <= top + height)
