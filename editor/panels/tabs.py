"""A tab for each definition that is open."""

import dearpygui.dearpygui as dpg

from editor.model.operations import title_of
from editor.model.workspace import DETAILS
from editor.scale import px
from editor.state.context import Context
from editor.widgets import look
from editor.widgets.callbacks import on

_BESIDE_TITLE = px(18)
_CROSS = px(26)
_SHORTEST_TITLE = px(80)
"""With less room than this, only the open tab keeps its cross."""
_LONGEST_TITLE = px(170)


def build_tabs(holder: int, context: Context, width: int) -> None:
    """Fills their row. Titles are cut so that all fit."""
    selection = context.selection
    tabs = selection.tabs
    dpg.delete_item(holder, children_only=True)
    count = max(1, len(tabs))
    is_crowded = width // count - _BESIDE_TITLE - _CROSS < _SHORTEST_TITLE
    crosses = 1 if is_crowded else count
    room = min(_LONGEST_TITLE, (width - crosses * _CROSS) // count - _BESIDE_TITLE)
    with dpg.group(horizontal=True, parent=holder):
        for key in tabs:
            title = "Details" if key.name == DETAILS else title_of(context.work, key)
            with dpg.group(horizontal=True, horizontal_spacing=0) as tab:
                label = look.label_text(look.cut_short(title, room))
                button = dpg.add_button(label=label, callback=on(selection.choose, key), user_data=f"tab {key.ref}")
                look.explain(button, f"{title}\n{key.name.type} {key.ref}")
                if key == selection.key or not is_crowded:
                    dpg.add_button(label="×", callback=on(selection.close_tab, key), user_data=f"close {key.ref}")
            dpg.bind_item_theme(tab, "open tab" if key == selection.key else "tab")
