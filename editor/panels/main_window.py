"""The frame that holds the panels: menus, the toolbar, and three columns that follow the window's size."""

import dearpygui.dearpygui as dpg

from editor.actions import Actions
from editor.shortcuts import menus
from editor.widgets import look
from editor.widgets.forms import on

_TREE, _INSPECTOR = 232, 372
_NARROW = 1120
"""Below this width, the tree and the inspector take turns."""
_TOOLBAR = {
    "New pack": "A pack holds your levels and rules.",
    "New level": "A level of any game, which works from the start.",
    "New rule": "A bird, an egg, a ball, a monster, a tile, a rule set, a theme or a sound.",
    "Save": "Saves every edited file.",
    "Undo": "",
    "Redo": "",
    "Play": "Saves, and starts the game on this level.",
}


class Window:
    """Others fill its `left`, `middle`, `below` and `right`."""

    def __init__(self, actions: Actions) -> None:
        commands = menus(actions)
        by_label = {label: (keys, action) for items in commands.values() for label, keys, action in items}
        self.middle_width, self._on_tree = 0, True
        with dpg.window(no_scrollbar=True, no_scroll_with_mouse=True) as window:
            with dpg.menu_bar():
                for title, items in commands.items():
                    with dpg.menu(label=title):
                        for label, keys, action in items:
                            dpg.add_menu_item(label=label, shortcut=keys, callback=on(action))
            with dpg.group(horizontal=True):
                for label, words in _TOOLBAR.items():
                    keys, action = by_label[label]
                    button = dpg.add_button(label=label, callback=on(action))
                    look.explain(button, f"{words} {keys}".strip())
                dpg.bind_item_theme(button, "primary")
                self.live = dpg.add_checkbox(label="Live")
                look.explain(self.live, "Saves each finished edit, so that the running game shows it at once.")
                self._switch = dpg.add_button(callback=lambda: setattr(self, "_on_tree", not self._on_tree), width=126)
                self.status = dpg.add_text("", color=look.MUTED)
            with dpg.group(horizontal=True):
                self.left = dpg.add_child_window(width=_TREE)
                with dpg.child_window(border=False, no_scrollbar=True) as self._column:
                    self.middle = dpg.add_child_window(no_scrollbar=True, no_scroll_with_mouse=True)
                    self.below = dpg.add_group()
                self.right = dpg.add_child_window()
        dpg.set_primary_window(window, True)

    @property
    def size(self) -> tuple[int, int]:
        """The window's, in pixels."""
        return dpg.get_viewport_client_width(), dpg.get_viewport_client_height()

    def fit(self) -> tuple[int, int]:
        """Shares the room out, and gives the size of the middle column."""
        width, height = self.size
        narrow = width < _NARROW
        left, right = _TREE * (self._on_tree or not narrow), _INSPECTOR * (not self._on_tree or not narrow)
        self.middle_width = width - left - right - 24
        dpg.configure_item(self._switch, show=narrow, label="Show inspector" if self._on_tree else "Show packs")
        dpg.configure_item(self.left, show=bool(left))
        dpg.configure_item(self.right, show=bool(right))
        dpg.configure_item(self._column, width=-right)
        dpg.configure_item(self.middle, height=-min(176, max(104, (height - 220) * 3 // 10)))
        return self.middle_width, height
