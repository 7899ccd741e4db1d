"""Which menu item the keys of this frame ask for."""

from collections.abc import Sequence
from dataclasses import replace

import dearpygui.dearpygui as dpg

from editor.state.menus import Menu, MenuItem
from editor.widgets.keys import alt_held, ctrl_held, shift_held


def item_pressed(menus: Sequence[Menu], *, typing: bool) -> MenuItem | None:
    """While a box is typed in, most keys are its own. Shift counts only where an item has a use for it."""
    if alt_held():
        return None
    ctrl = ctrl_held()
    items = {keys: item for menu in menus for item in menu.items for keys in item.shortcuts}
    for keys, unshifted in items.items():
        if keys.ctrl == ctrl and not keys.shift and dpg.is_key_pressed(getattr(dpg, f"mvKey_{keys.key}")):
            item = items.get(replace(keys, shift=shift_held()), unshifted)
            if (item.while_typing or not typing) and item.can_run():
                return item
    return None
