"""Picking by picture: swatches, and a window of them that can be searched."""

from collections.abc import Callable, Sequence

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.state.menus import MenuItem
from editor.state.questions import Option
from editor.widgets import look
from editor.widgets.flow import BUTTON_PADDING, Flow
from editor.widgets.late_pictures import LatePictures
from editor.widgets.popups import closing, popup
from engine.packs.catalog import Catalog

_WIDTH = px(520)
_HEIGHT = px(420)
_INSET = px(34)
_LARGE = px(60)
_CAPTION_WIDTH = px(74)
_PIXELS = px(96)
_MOST_SHOWN = 300


def add_swatch(late: LatePictures, catalog: Catalog, option: Option, *, side: int, action: Callable[[], object]) -> int:
    """A button with an option's picture, or with its label if it has none."""
    if option.art:
        button: int = dpg.add_image_button(late.pictures.blank, width=side, height=side)
        late.fill(button, catalog, option.art, _PIXELS, tint=option.tint)
    else:
        button = dpg.add_button(label=look.label_text(option.label))
    dpg.configure_item(button, callback=action, user_data=f"pick {option.id}")
    look.explain(button, f"{option.label}\n{option.help}".strip())
    return button


def open_gallery(
    late: LatePictures,
    catalog: Catalog,
    options: Sequence[Option],
    *,
    pick: Callable[[str], object],
    further: Sequence[MenuItem] = (),
) -> None:
    """Opens it at the pointer. The further items are buttons above the pictures."""

    def show(wanted: str) -> None:
        dpg.delete_item(holder, children_only=True)
        found = [option for option in options if wanted.strip().lower() in f"{option.id} {option.label}".lower()]
        with dpg.group(parent=holder):
            for with_art in (False, True):
                flow = Flow(_WIDTH - _INSET)
                for option in (option for option in found[:_MOST_SHOWN] if bool(option.art) == with_art):
                    add_option(flow, option)
            if len(found) > _MOST_SHOWN:
                dpg.add_text("Search to see the rest.", color=look.MUTED)
            elif not found:
                dpg.add_text("Nothing matches." if wanted else "Nothing here yet.", color=look.MUTED)

    def add_option(flow: Flow, option: Option) -> None:
        with flow.room("", _CAPTION_WIDTH) if option.art else flow.room(option.label, BUTTON_PADDING), dpg.group():
            add_swatch(late, catalog, option, side=_LARGE, action=closing(pick, option.id))
            if option.art:
                dpg.add_text(look.cut_short(option.label, _CAPTION_WIDTH), color=look.MUTED)

    with popup(_WIDTH, _HEIGHT):
        with dpg.group(horizontal=True):
            for item in further:
                dpg.add_button(label=item.label, callback=closing(item.run), user_data=f"menu.{item.id}")
            search = dpg.add_input_text(hint="Search", width=-1, callback=lambda _, typed: show(typed))
        holder = dpg.add_child_window(border=False, height=_HEIGHT - _INSET - look.TEXT_SIZE)
    show("")
    dpg.focus_item(search)
