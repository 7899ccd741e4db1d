"""The menu that an Add button opens: entries under headings, each with its help."""

from collections.abc import Callable, Sequence
from itertools import groupby

import dearpygui.dearpygui as dpg

from editor.model.rule_menus import Entry
from editor.widgets import look
from editor.widgets.callbacks import on

_TAG = "entry-menu"
_WIDTH = 560
_LABEL_WIDTH = 124
_HELP_WIDTH = 396
_ROW_PITCH = 23
_PADDING = 14
_MARGIN = 8


def open_menu(entries: Sequence[Entry], pick: Callable[[str], None]) -> None:
    """Opens it at the pointer. It is no part of a form, so it outlasts one that is built again."""
    close_menu()
    groups = [(heading, list(group)) for heading, group in groupby(entries, key=lambda entry: entry.heading)]
    screen_width = dpg.get_viewport_client_width()
    screen_height = dpg.get_viewport_client_height()
    height = min(screen_height - 2 * _MARGIN, _ROW_PITCH * (len(entries) + len(groups)) + _PADDING)
    x, y = dpg.get_mouse_pos(local=False)
    corner = min(x, screen_width - _WIDTH - _MARGIN), min(y + _PADDING, screen_height - height - _MARGIN)
    with dpg.window(
        tag=_TAG, popup=True, no_move=True, pos=corner, min_size=(_WIDTH, height), max_size=(_WIDTH, height)
    ):
        for heading, group in groups:
            dpg.add_text(heading, color=look.ACCENT)
            for entry in group:
                look.explain(
                    add_entry(entry.label, entry.help, on(_pick, pick, entry.id), f"pick {entry.id}"), entry.help
                )
    dpg.bind_item_theme(_TAG, "menu")


def add_entry(label: str, words: str, callback: Callable[[], object], name: str) -> int:
    """A line to click, with as much of its help as fits. `name` is what a script knows it by."""
    with dpg.group(horizontal=True) as line:
        dpg.add_selectable(label=label, callback=callback, user_data=name, indent=_MARGIN)
        dpg.add_text(look.cut_to(words.partition("\n")[0], _HELP_WIDTH), color=look.MUTED, indent=_LABEL_WIDTH)
    row: int = line
    return row


def close_menu() -> None:
    """Closes it, if it is open."""
    if dpg.does_item_exist(_TAG):
        dpg.delete_item(_TAG)


def _pick(pick: Callable[[str], None], entry_id: str) -> None:
    close_menu()
    pick(entry_id)
