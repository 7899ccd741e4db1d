"""The frame that holds the panels: menus, the toolbar, and three columns whose edges can be dragged."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.state.commands import Commands
from editor.state.menus import MenuItem
from editor.widgets import look
from editor.widgets.callbacks import on

_WIDER_FOR_RULES = px(150)
_SPLITTER = px(6)
_TABS_HEIGHT = px(31)
_PADDING = px(8)
_BARS_HEIGHT = px(72)
"""Of the menus and the tabs, with the window's padding."""
_NARROW = px(1120)
"""Below this width, the tree and the inspector take turns."""
_SWITCH_WIDTH = px(84)
_TOOLBAR = ("new-level", "new-rule", "save", "undo", "redo", "publish", "play")
_ONLY_IF_WIDE = ("new-rule", "undo", "redo")
_PRIMARY = "play"
_LEAST_SIDE = px(170)
_LEAST_MIDDLE = (px(400), px(410))
_LEAST_BELOW = px(60)
_PROBLEMS_ALONE = px(104)


class Sizes(NamedTuple):
    """What the designer has made the panels, in pixels."""

    tree: int
    inspector: int
    below: int


class Room(NamedTuple):
    """What each panel has, in a window of this size."""

    tree: int
    inspector: int
    middle_width: int
    middle_height: int
    below: int


class MainWindow:
    """Others fill its `left`, `tabs`, `middle`, `below` and `right`."""

    def __init__(self, commands: Commands, sizes: Sizes) -> None:
        self.sizes = sizes
        self.room = Room(0, 0, 0, 0, 0)
        self._commands = commands
        self._on_tree = True
        self._widening = 0
        self._recent: Sequence[str] | None = None
        self._spare_buttons: list[int] = []
        self._menus: list[int] = []
        self._menu_items: dict[int, MenuItem] = {}
        with dpg.window(no_scrollbar=True, no_scroll_with_mouse=True) as window:
            with dpg.menu_bar():
                self._add_menus()
                self._add_toolbar()
            with dpg.group(horizontal=True, horizontal_spacing=0):
                self.left = dpg.add_child_window()
                self._left_edge = _add_splitter("edge.tree", width=_SPLITTER, height=-1)
                self._add_column()
                self._right_edge = _add_splitter("edge.inspector", width=_SPLITTER, height=-1)
                self.right = dpg.add_child_window()
        dpg.set_primary_window(window, value=True)
        self._window = window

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
        """Says what has happened, in the toolbar, and greys the menu items that cannot be used."""
        dpg.set_value(self._status, words)
        for widget, item in self._menu_items.items():
            dpg.configure_item(widget, enabled=item.can_run())

    def show_recent(self, paths: Sequence[str]) -> None:
        """Lists them in the File menu."""
        if paths == self._recent:
            return
        self._recent = paths
        dpg.delete_item(self._recent_menu, children_only=True)
        dpg.configure_item(self._recent_menu, enabled=bool(paths))
        for path in paths:
            open_it = on(self._commands.open_path, Path(path))
            dpg.add_menu_item(label=look.label_text(path), callback=open_it, parent=self._recent_menu)

    def close_menus(self) -> None:
        """Closes the one that has been dropped down, if any has."""
        if any(map(dpg.get_value, self._menus)):
            dpg.focus_item(self._window)

    def follow_edges(self) -> None:
        """Resizes the panel whose edge is being dragged."""
        width, height = self.size
        x, y = dpg.get_mouse_pos(local=False)
        inset = _PADDING + _SPLITTER // 2
        if dpg.is_item_active(self._left_edge):
            self.sizes = self.sizes._replace(tree=round(x - inset))
        elif dpg.is_item_active(self._right_edge):
            self.sizes = self.sizes._replace(inspector=round(width - x - inset) - self._widening)
        elif dpg.is_item_active(self._bottom_edge):
            self.sizes = self.sizes._replace(below=round(height - y - inset))
        else:
            return
        self.fit(wide_inspector=bool(self._widening), little_below=False)

    def fit(self, *, wide_inspector: bool, little_below: bool) -> Room:
        """Shares the room out."""
        width, height = self.size
        narrow = width < _NARROW
        self._widening = _WIDER_FOR_RULES if wide_inspector and not narrow else 0
        least_width, least_height = _LEAST_MIDDLE
        across = width - 2 * _PADDING - _SPLITTER * (1 if narrow else 2)
        most_tree = across - least_width - (0 if narrow else _LEAST_SIDE)
        left = 0 if narrow and not self._on_tree else _within(self.sizes.tree, _LEAST_SIDE, most_tree)
        wanted = self.sizes.inspector + self._widening
        right = 0 if narrow and self._on_tree else _within(wanted, _LEAST_SIDE, across - least_width - left)
        down = height - _BARS_HEIGHT - _SPLITTER
        below = _within(
            min(self.sizes.below, _PROBLEMS_ALONE) if little_below else self.sizes.below,
            _LEAST_BELOW,
            down - max(least_height, down // 2),
        )
        room = Room(left, right, middle_width=across - left - right, middle_height=down - below, below=below)
        if room != self.room:
            self.room = room
            self._apply(room, narrow=narrow)
        return room

    def _apply(self, room: Room, *, narrow: bool) -> None:
        dpg.configure_item(self._switch, show=narrow, label="Inspector" if self._on_tree else "Packs")
        for button in self._spare_buttons:
            dpg.configure_item(button, show=not narrow)
        dpg.configure_item(self.left, show=bool(room.tree), width=room.tree)
        dpg.configure_item(self._left_edge, show=bool(room.tree))
        dpg.configure_item(self.right, show=bool(room.inspector))
        dpg.configure_item(self._right_edge, show=bool(room.inspector))
        dpg.configure_item(self._column, width=room.middle_width)
        dpg.configure_item(self.middle, height=-room.below - _SPLITTER)

    def _add_column(self) -> None:
        with dpg.child_window(border=False, no_scrollbar=True, no_scroll_with_mouse=True) as self._column:
            self.tabs = dpg.add_child_window(height=_TABS_HEIGHT, border=False, no_scrollbar=True)
            self.middle = dpg.add_child_window(no_scrollbar=True, no_scroll_with_mouse=True)
            self._bottom_edge = _add_splitter("edge.below", width=-1, height=_SPLITTER)
            self.below = dpg.add_group()
        dpg.bind_item_theme(self._column, "columns")
        dpg.bind_item_theme(self.tabs, "tabs")
        for panel in (self.middle, self.below):
            dpg.bind_item_theme(panel, "panel")

    def _add_menus(self) -> None:
        for menu in self._commands.menus:
            with dpg.menu(label=menu.label, user_data=f"menus.{menu.id}") as dropdown:
                self._menus.append(dropdown)
                for item in filter(lambda item: item.is_listed, menu.items):
                    widget = dpg.add_menu_item(label=item.label, shortcut=item.keys, callback=on(item.run))
                    self._menu_items[widget] = item
                    if item.id == "open":
                        self._recent_menu = dpg.add_menu(label="Recent packs")

    def _add_toolbar(self) -> None:
        for item in map(self._commands.items.__getitem__, _TOOLBAR):
            button = dpg.add_button(label=item.label, callback=on(item.run), user_data=f"action.{item.id}")
            look.explain(button, f"{item.help} {item.keys}".strip())
            if item.id in _ONLY_IF_WIDE:
                self._spare_buttons.append(button)
            if item.id == _PRIMARY:
                dpg.bind_item_theme(button, "primary")
        self._live = dpg.add_checkbox(label="Live", user_data="setting.live")
        look.explain(self._live, "Saves each finished edit, so that the running game shows it at once.")
        self._switch = dpg.add_button(callback=on(self._switch_sides), width=_SWITCH_WIDTH)
        self._status = dpg.add_text("", color=look.ACCENT)

    def _switch_sides(self) -> None:
        self._on_tree = not self._on_tree


def _add_splitter(name: str, *, width: int, height: int) -> int:
    button: int = dpg.add_button(width=width, height=height, user_data=name)
    dpg.bind_item_theme(button, "splitter")
    return button


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(most, value))
