"""The menu that an Add button opens: entries under headings, each with its help."""

from collections.abc import Callable, Sequence
from itertools import groupby

import dearpygui.dearpygui as dpg

from editor.model.rule_menus import Entry
from editor.scale import px
from editor.widgets import look
from editor.widgets.popups import closing, popup

_WIDTH = px(560)
_LABEL_WIDTH = px(124)
_HELP_WIDTH = px(396)
_ROW_PITCH = px(23)
_PADDING = px(14)
_MARGIN = px(8)


def open_menu(entries: Sequence[Entry], pick: Callable[[str], None]) -> None:
    """Opens it at the pointer."""
    groups = [(heading, list(group)) for heading, group in groupby(entries, key=lambda entry: entry.heading)]
    with popup(_WIDTH, _ROW_PITCH * (len(entries) + len(groups)) + _PADDING, theme="menu"):
        for heading, group in groups:
            dpg.add_text(heading, color=look.ACCENT)
            for entry in group:
                look.explain(
                    add_entry(entry.label, entry.help, closing(pick, entry.id), f"pick {entry.id}"), entry.help
                )


def add_entry(label: str, words: str, callback: Callable[[], object], name: str) -> int:
    """A line to click, with as much of its help as fits. `name` is what a script knows it by."""
    with dpg.group(horizontal=True) as line:
        dpg.add_selectable(label=label, callback=callback, user_data=name, indent=_MARGIN)
        dpg.add_text(look.cut_to(words.partition("\n")[0], _HELP_WIDTH), color=look.MUTED, indent=_LABEL_WIDTH)
    row: int = line
    return row
