"""The editor's menus and their keys."""

from collections.abc import Callable

import dearpygui.dearpygui as dpg

from editor.actions import Actions
from editor.panels.canvas_panel import Easel
from editor.widgets.forms import on


def menus(do: Actions) -> dict[str, list[tuple[str, str, Callable[[], object]]]]:
    """Each menu's items: a label, its keys, and what it does."""
    return {
        "File": [
            ("New pack", "", do.new_pack),
            ("New level", "Ctrl+N", do.new_level),
            ("New rule", "", do.new_rule),
            ("Save", "Ctrl+S", do.save),
            ("Export as zip", "Ctrl+E", do.export),
            ("Play", "F5", do.play),
            ("Quit", "Ctrl+Q", do.quit),
        ],
        "Edit": [
            ("Undo", "Ctrl+Z", do.undo),
            ("Redo", "Ctrl+Y", do.redo),
            ("Copy", "Ctrl+C", do.copy),
            ("Paste", "Ctrl+V", do.paste),
            ("Paste TOML", "", do.paste_toml),
            ("Duplicate", "Ctrl+D", do.duplicate),
            ("Rename", "F2", do.rename),
            ("Delete", "Delete", do.delete),
            ("Move level up", "Ctrl+Up", on(do.move, -1)),
            ("Move level down", "Ctrl+Down", on(do.move, 1)),
        ],
    }


def follow_shortcuts(do: Actions, typing: bool, finish_typing: Callable[[], None]) -> None:
    """Does what the keys of this frame ask for. While a box is typed in, most keys are its own."""
    held = "Ctrl+" * (dpg.is_key_down(dpg.mvKey_ModCtrl) or dpg.is_key_down(dpg.mvKey_ModSuper))
    for label, keys, action in (command for items in menus(do).values() for command in items if command[1]):
        name = keys.rpartition("+")[2]
        if (
            keys == held + name
            and dpg.is_key_pressed(getattr(dpg, f"mvKey_{name}"))
            and (not typing or label in ("Save", "Play", "Quit"))
        ):
            if typing:
                finish_typing()
            (do.redo if label == "Undo" and dpg.is_key_down(dpg.mvKey_ModShift) else action)()


def places(easel: Easel) -> dict[str, list[float]]:
    """Where each widget is, and the canvas's origin and zoom, so that a script can click them."""
    places = {}
    for item in dpg.get_all_items():
        state, name = dpg.get_item_state(item), dpg.get_item_user_data(item) or dpg.get_item_label(item)
        if name and state.get("visible") and "rect_min" in state:
            places[str(name)] = [
                low + size / 2 for low, size in zip(state["rect_min"], state["rect_size"], strict=True)
            ]
    if canvas := easel.canvas:
        corner = dpg.get_item_rect_min(easel.surface)
        places["canvas"] = [
            corner[0] + canvas.viewing.origin[0],
            corner[1] + canvas.viewing.origin[1],
            canvas.viewing.zoom,
        ]
    return places
