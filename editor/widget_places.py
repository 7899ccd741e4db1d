"""Where each widget is, so that a script can click it."""

import dearpygui.dearpygui as dpg

from editor.model.boards.reorienting import plus
from editor.panels.canvas_panel import CanvasPanel


def widget_places(panel: CanvasPanel) -> dict[str, list[float]]:
    """The middle of each widget, by its ids and by its label. `canvas` is the board's origin, and then its zoom."""
    places: dict[str, list[float]] = {}
    for item in dpg.get_all_items():
        state = dpg.get_item_state(item)
        if state.get("visible") and "rect_min" in state:
            middle = [low + size / 2 for low, size in zip(state["rect_min"], state["rect_size"], strict=True)]
            places |= dict.fromkeys(_names_of(item), middle)
    if panel.canvas and not panel.canvas.stale:  # It has no zoom until it has been painted.
        view = panel.viewing.view
        places["canvas"] = [*plus(panel.surface.corner, view.origin), view.zoom]
    return places


def _names_of(item: int) -> list[str]:
    given = dpg.get_item_user_data(item)
    ids = given if isinstance(given, tuple) else (given,)
    return [str(name) for name in (*ids, dpg.get_item_label(item)) if name]
