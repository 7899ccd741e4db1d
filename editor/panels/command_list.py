"""A searchable list of every command, and of every definition to go to."""

from functools import partial

import dearpygui.dearpygui as dpg

from editor.model.operations import title_of
from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.state.menus import MenuItem
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.keys import enter_pressed, escape_pressed
from editor.widgets.pointer import is_over
from engine.packs.names import Key
from engine.packs.pack import DEFAULTS

_WIDTH = px(620)
_TOP = px(70)
_MOST_SHOWN = 12
_LABEL_WIDTH = px(190)
_KEYS_WIDTH = px(70)
_HELP_WIDTH = _WIDTH - _LABEL_WIDTH - _KEYS_WIDTH - 2 * look.SPACING


class CommandList:
    """Up and Down choose, Enter runs, and Escape or a click beside it closes it."""

    def __init__(self, context: Context, commands: Commands) -> None:
        self._context = context
        self._commands = commands
        self._window: int | None = None
        self._all: list[MenuItem] = []
        self._found: list[MenuItem] = []
        self._chosen = 0
        self._shown_for: object = None

    def update(self) -> None:
        """Opens it, or follows its keys."""
        if self._window is None:
            self._open()
            return
        if not dpg.is_item_shown(self._window):  # It is closed along with a popup that was open in the frame before it.
            dpg.show_item(self._window)
        self._follow_typing()
        is_dismissed = dpg.is_mouse_button_clicked(dpg.mvMouseButton_Left) and not is_over(self._window)
        if escape_pressed() or is_dismissed:
            self._run(None)
        elif enter_pressed():
            self._run(self._found[self._chosen] if self._found else None)

    def _open(self) -> None:
        packs = sorted(self._context.work.catalog.packs.values(), key=lambda pack: pack.builtin)
        self._all = [item for item in self._commands.items.values() if item.is_listed and item.can_run()]
        self._all += [
            self._way_to(Key(pack.id, name)) for pack in packs for name in pack.all_tables if name.type != DEFAULTS
        ]
        corner = (dpg.get_viewport_client_width() - _WIDTH) // 2, _TOP
        with dpg.window(modal=True, no_title_bar=True, no_move=True, autosize=True, pos=corner) as self._window:
            self._box = dpg.add_input_text(hint="A command, a level or a rule", width=_WIDTH, user_data="command")
            self._list = dpg.add_group()
        dpg.focus_item(self._box)
        self._shown_for = None

    def _way_to(self, key: Key) -> MenuItem:
        go = partial(self._context.selection.choose, key)
        return MenuItem(key.ref, title_of(self._context.work, key), go, help=f"Go to the {key.name.type} {key.ref}")

    def _follow_typing(self) -> None:
        words = dpg.get_value(self._box).lower().split()
        step = dpg.is_key_pressed(dpg.mvKey_Down) - dpg.is_key_pressed(dpg.mvKey_Up)
        if words == self._shown_for and not step:
            return
        if words != self._shown_for:
            self._shown_for = words
            self._found = _matching(self._all, words)[:_MOST_SHOWN]
            self._chosen = 0
        self._chosen = (self._chosen + step) % max(1, len(self._found))
        dpg.delete_item(self._list, children_only=True)
        for place, item in enumerate(self._found):
            with dpg.group(horizontal=True, parent=self._list):
                label = look.label_text(look.cut_short(item.label, _LABEL_WIDTH))
                dpg.add_selectable(
                    label=label, default_value=place == self._chosen, width=_WIDTH, callback=on(self._run, item)
                )
                dpg.add_text(look.cut_to(item.help, _HELP_WIDTH), color=look.MUTED, indent=_LABEL_WIDTH + look.SPACING)
                dpg.add_text(item.keys, color=look.ACCENT, indent=_WIDTH - _KEYS_WIDTH)

    def _run(self, item: MenuItem | None) -> None:
        if self._window is not None:
            dpg.delete_item(self._window)
        self._window = None
        self._context.is_listing_commands = False
        if item:
            item.run()


def _matching(items: list[MenuItem], words: list[str]) -> list[MenuItem]:
    """Those that have all the words, and first those that have them in their label."""
    found = [item for item in items if all(word in f"{item.label} {item.help}".lower() for word in words)]
    return sorted(found, key=lambda item: not all(word in item.label.lower() for word in words))
