"""What is held and pressed on the keyboard in this frame."""

import dearpygui.dearpygui as dpg

_BOXES = ("mvInputText", "mvInputInt")


def ctrl_held() -> bool:
    """Cmd counts as Ctrl. AltGr, which Windows sends as Ctrl with Alt, types letters and so does not."""
    return (_is_held(dpg.mvKey_ModCtrl) or _is_held(dpg.mvKey_ModSuper)) and not alt_held()


def alt_held() -> bool:
    """Whether Alt is down."""
    return _is_held(dpg.mvKey_ModAlt)


def shift_held() -> bool:
    """Whether Shift is down."""
    return _is_held(dpg.mvKey_ModShift)


def enter_pressed() -> bool:
    """Either of the two."""
    return bool(dpg.is_key_pressed(dpg.mvKey_Return) or dpg.is_key_pressed(dpg.mvKey_NumPadEnter))


def escape_pressed() -> bool:
    """Whether Escape has gone down."""
    return bool(dpg.is_key_pressed(dpg.mvKey_Escape))


def any_box_is_typed_in() -> bool:
    """Whether the keys belong to a box."""
    item = dpg.get_focused_item()
    if not item or not dpg.does_item_exist(item):
        return False
    return dpg.get_item_type(item).endswith(_BOXES) and bool(dpg.is_item_active(item))


def _is_held(modifier: int) -> bool:
    """One that was let go in this frame still counts, as a slow frame can hold both a key's press and that release."""
    return bool(dpg.is_key_down(modifier) or dpg.is_key_released(modifier))
