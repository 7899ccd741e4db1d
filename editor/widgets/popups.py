"""The one window that pops up at the pointer. It is no part of a panel, so it outlasts one that is built again."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.state.menus import MenuItem
from editor.widgets import look

_TAG = "popup-window"
_MARGIN = px(8)
_BELOW_POINTER = px(6)
_MENU_WIDTH = px(250)
_MENU_PITCH = px(23)
_MENU_PADDING = px(12)


@contextmanager
def popup(width: int, height: int, *, theme: str = "popup") -> Iterator[None]:
    """Opens it, as far within the screen as it must be, to be filled."""
    close_popup()
    screen_width = dpg.get_viewport_client_width()
    screen_height = dpg.get_viewport_client_height()
    height = min(screen_height - 2 * _MARGIN, height)
    x, y = dpg.get_mouse_pos(local=False)
    corner = min(x, screen_width - width - _MARGIN), min(y + _BELOW_POINTER, screen_height - height - _MARGIN)
    with dpg.window(tag=_TAG, popup=True, no_move=True, pos=corner, min_size=(width, height), max_size=(width, height)):
        yield
    dpg.bind_item_theme(_TAG, theme)


def close_popup() -> None:
    """Closes it, if it is open."""
    if dpg.does_item_exist(_TAG):
        dpg.delete_item(_TAG)


def closing(action: Callable[..., object], *arguments: object) -> Callable[[], object]:
    """A callback that closes it, and then acts."""

    def act() -> None:
        close_popup()
        action(*arguments)

    return act


def open_context_menu(items: Sequence[MenuItem]) -> None:
    """Offers a few items."""
    with popup(_MENU_WIDTH, _MENU_PITCH * len(items) + _MENU_PADDING, theme="menu"):
        for item in items:
            keys_at = _MENU_WIDTH - 2 * _MENU_PADDING - look.text_width(item.keys)
            with dpg.group(horizontal=True):
                dpg.add_selectable(label=item.label, callback=closing(item.run), user_data=f"menu.{item.id}")
                dpg.add_text(item.keys, color=look.MUTED, indent=keys_at)
