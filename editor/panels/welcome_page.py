"""What the middle of the window shows while nothing is open."""

from pathlib import Path

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.widgets import look
from editor.widgets.callbacks import on

_STARTS = ("new-pack", "new-level", "new-campaign", "open", "cookbook", "commands")
_BUTTON_WIDTH = px(140)


def build_welcome(context: Context, commands: Commands) -> None:
    """Fills the present container with ways to begin."""
    look.heading("Build something", look.ACCENT)
    dpg.add_text("Start a pack of your own, or open one on the left to see how it is made.", wrap=0)
    for item in map(commands.items.__getitem__, _STARTS):
        with dpg.group(horizontal=True):
            dpg.add_button(label=item.label, width=_BUTTON_WIDTH, callback=on(item.run), user_data=f"action.{item.id}")
            dpg.add_text(item.help, color=look.MUTED, wrap=0)
    if recent := context.place.data.recent:
        dpg.add_separator(label="Recent packs")
    for path in recent:
        dpg.add_selectable(label=look.label_text(path), callback=on(commands.open_path, Path(path)))
