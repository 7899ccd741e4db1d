"""The frame that holds the panels: menus, the toolbar, and three columns that follow the window's size."""

from collections.abc import Sequence

import dearpygui.dearpygui as dpg

from editor.state.menus import Menu, MenuItem
from editor.widgets import look
from editor.widgets.callbacks import on

_TREE_WIDTH = 232
_INSPECTOR_WIDTH = 372
_WIDE_INSPECTOR_WIDTH = 540
_GUTTERS = 24
_NARROW = 1120
"""Below this width, the tree and the inspector take turns."""
_SWITCH_WIDTH = 126
_TOOLBAR = ("new-pack", "new-level", "new-rule", "save", "undo", "redo", "play")
_PRIMARY = "play"

# What is below the canvas takes a share of the height that is spare, within limits.
_FIXED_HEIGHT = 220
_BELOW_PERCENT = 30
_BELOW_LEAST = 104
_BELOW_MOST = 176


class MainWindow:
    """Others fill its `left`, `middle`, `below` and `right`."""

    def __init__(self, menus: Sequence[Menu]) -> None:
        self.middle_width = 0
        self._on_tree = True
        with dpg.window(no_scrollbar=True, no_scroll_with_mouse=True) as window:
            self._add_menu_bar(menus)
            self._add_toolbar({item.id: item for menu in menus for item in menu.items})
            with dpg.group(horizontal=True):
                self.left = dpg.add_child_window(width=_TREE_WIDTH)
                with dpg.child_window(border=False, no_scrollbar=True) as self._column:
                    self.middle = dpg.add_child_window(no_scrollbar=True, no_scroll_with_mouse=True)
                    self.below = dpg.add_group()
                self.right = dpg.add_child_window()
        dpg.set_primary_window(window, value=True)

    @property
    def size(self) -> tuple[int, int]:
        """The window's, in pixels."""
        return dpg.get_viewport_client_width(), dpg.get_viewport_client_height()

    @property
    def live(self) -> bool:
        """Whether each edit is to be saved at once."""
        return bool(dpg.get_value(self._live))

    @live.setter
    def live(self, ticked: bool) -> None:
        dpg.set_value(self._live, ticked)

    def show_status(self, words: str) -> None:
        """Says what has happened, in the toolbar."""
        dpg.set_value(self._status, words)

    def fit(self, *, wide_inspector: bool = False) -> tuple[int, int]:
        """Shares the room out, and gives the size of the middle column."""
        width, height = self.size
        narrow = width < _NARROW
        left = 0 if narrow and not self._on_tree else _TREE_WIDTH
        inspector = _WIDE_INSPECTOR_WIDTH if wide_inspector and not narrow else _INSPECTOR_WIDTH
        right = 0 if narrow and self._on_tree else inspector
        below = min(_BELOW_MOST, max(_BELOW_LEAST, (height - _FIXED_HEIGHT) * _BELOW_PERCENT // 100))
        self.middle_width = width - left - right - _GUTTERS
        dpg.configure_item(self._switch, show=narrow, label="Show inspector" if self._on_tree else "Show packs")
        dpg.configure_item(self.left, show=bool(left))
        dpg.configure_item(self.right, show=bool(right))
        dpg.configure_item(self._column, width=-right)
        dpg.configure_item(self.middle, height=-below)
        return self.middle_width, height

    def _add_menu_bar(self, menus: Sequence[Menu]) -> None:
        with dpg.menu_bar():
            for menu in menus:
                with dpg.menu(label=menu.label):
                    for item in menu.items:
                        dpg.add_menu_item(label=item.label, shortcut=item.keys, callback=on(item.run))

    def _add_toolbar(self, items: dict[str, MenuItem]) -> None:
        with dpg.group(horizontal=True):
            for item in (items[item_id] for item_id in _TOOLBAR):
                button = dpg.add_button(label=item.label, callback=on(item.run), user_data=f"action.{item.id}")
                look.explain(button, f"{item.help} {item.keys}".strip())
                if item.id == _PRIMARY:
                    dpg.bind_item_theme(button, "primary")
            self._live = dpg.add_checkbox(label="Live", user_data="setting.live")
            look.explain(self._live, "Saves each finished edit, so that the running game shows it at once.")
            self._switch = dpg.add_button(callback=on(self._switch_sides), width=_SWITCH_WIDTH)
            self._status = dpg.add_text("", color=look.MUTED)

    def _switch_sides(self) -> None:
        self._on_tree = not self._on_tree
