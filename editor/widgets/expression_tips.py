"""What is shown of an expression: its first fault, and beside the box that is typed in, the names on offer."""

from collections.abc import Callable, Sequence

import dearpygui.dearpygui as dpg

from editor.model.expression_help import Offer
from editor.scale import px
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.pointer import is_over
from engine.core.words import as_a_sentence
from schemas.faults import Fault

_TAG = "expression-tips"
_WIDTH = px(470)
_HELP_INDENT = px(164)
_PADDING = px(16)
_ROW_PITCH = px(23)
_MOST_ROWS = 9
_MOST_OFFERS = 200
_TALLEST = px(350)
_GAP = px(6)
_LETTERS_ROUND_A_FAULT = 14
_MOST_LETTERS_MARKED = 16


def add_fault(text: str, fault: Fault) -> None:
    """The faulty characters, underlined among their neighbours, then the message and the hint."""
    if fault.span:
        start, end = fault.span
        end = min(end, start + _MOST_LETTERS_MARKED)
        before = text[max(0, start - _LETTERS_ROUND_A_FAULT) : start]
        with dpg.group() as marked:
            with dpg.group(horizontal=True, horizontal_spacing=0):
                dpg.add_text(before, color=look.TEXT)
                dpg.add_text(text[start:end], color=look.DANGER, user_data=f"faulty {text[start:end]}")
                dpg.add_text(text[end : end + _LETTERS_ROUND_A_FAULT], color=look.TEXT)
            dpg.add_text(" " * len(before) + "^" * (end - start), color=look.DANGER)
        dpg.bind_item_font(marked, "fixed")
        dpg.bind_item_theme(marked, "solid")
    dpg.add_text(as_a_sentence(fault.message), color=look.DANGER, wrap=0)
    if fault.hint:
        dpg.add_text(as_a_sentence(fault.hint), color=look.TEXT, wrap=0)


def hide_tips() -> None:
    """Takes them away, if they are shown."""
    if dpg.does_item_exist(_TAG):
        dpg.delete_item(_TAG)


def pointer_is_on_tips() -> bool:
    """Whether they are shown, and are under the pointer."""
    return bool(dpg.does_item_exist(_TAG)) and is_over(_TAG)


def open_tips(beside: int) -> None:
    """They float to the left of the panel that holds a widget, so that they move and hide nothing in it."""
    hide_tips()
    panel = beside
    while dpg.get_item_type(panel) != "mvAppItemType::mvChildWindow" and dpg.get_item_parent(panel):
        panel = dpg.get_item_parent(panel)
    left, _ = dpg.get_item_pos(panel)
    _, top = dpg.get_item_rect_min(beside)
    dpg.add_window(
        tag=_TAG,
        pos=(max(0, left - _WIDTH - _GAP), max(0, min(top, dpg.get_viewport_client_height() - _TALLEST))),
        min_size=(_WIDTH, _ROW_PITCH),
        max_size=(_WIDTH, dpg.get_viewport_client_height()),
        autosize=True,
        no_title_bar=True,
        no_move=True,
        no_focus_on_appearing=True,
    )
    dpg.bind_item_theme(_TAG, "menu")


def show_tips(
    text: str, faults: Sequence[Fault], *, offers: Sequence[Offer], chosen: int, take: Callable[[Offer], None]
) -> None:
    """Fills them afresh."""
    dpg.delete_item(_TAG, children_only=True)
    with dpg.group(parent=_TAG):
        if faults:
            add_fault(text, faults[0])
        else:
            dpg.add_text("No fault" if text.strip() else "Nothing is typed yet", color=look.GOOD, user_data="no fault")
        if offers:
            dpg.add_separator()
            height = _ROW_PITCH * min(_MOST_ROWS, len(offers))
            with dpg.child_window(height=height, width=_WIDTH - _PADDING, border=False) as rows:
                for index, offer in enumerate(offers[:_MOST_OFFERS]):
                    _add_offer(offer, take, is_chosen=index == chosen)
            dpg.set_y_scroll(rows, _ROW_PITCH * max(0, chosen + 1 - _MOST_ROWS))
            dpg.add_text("Up and Down choose a name. Tab or a click takes it.", color=look.MUTED)


def _add_offer(offer: Offer, take: Callable[[Offer], None], *, is_chosen: bool) -> None:
    with dpg.group(horizontal=True):
        line = dpg.add_selectable(
            label=look.label_text(offer.text),
            default_value=is_chosen,
            callback=on(take, offer),
            user_data=f"offer {offer.text}",
        )
        room = _WIDTH - _HELP_INDENT - _PADDING - look.SCROLLBAR
        dpg.add_text(look.cut_to(offer.help, room), color=look.MUTED, indent=_HELP_INDENT)
    dpg.bind_item_font(line, "fixed")
