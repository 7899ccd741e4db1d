"""The box in which an expression is typed, checked at each key, and completed.

Dear PyGui cannot change the text of a box that is in use, or place its cursor. So after a completion, what is finished
stands in a second box that touches the first, and typing goes on in an empty one. They are joined when they are left.
"""

from collections.abc import Callable
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.expression_help import ExpressionHelp, Offer, completed, cursor_after
from editor.scale import px
from editor.widgets import expression_tips as tips
from editor.widgets.keys import enter_pressed

_TAB = "\t"
_FRAMES_TO_FOCUS = 6
"""A box that was told to take the keys has them within this many frames."""
_CURSOR_WIDTH = px(1)
_PADDING = px(7)
_ROOM_TO_TYPE = px(70)


def _text_of(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else " ".join(str(value).splitlines())


class ExpressionBox:
    """Builds in the present container. What is typed takes effect when the box is left."""

    def __init__(
        self, guide: ExpressionHelp, value: Any, change: Callable[[str], None], *, width: int, name: str
    ) -> None:
        self.typing = False
        """It stays true while a name on offer is clicked, though the box is not active then."""
        self._guide = guide
        self._change = change
        self._width = width
        self._name = name
        self._committed = _text_of(value)
        self._text = self._committed
        self._cursor: int | None = None
        """It is not known until something is typed."""
        self._offers: list[Offer] = []
        self._chosen = 0
        self._frames_to_wait = 0
        self._is_on_tips = False
        self._holder = dpg.add_group(horizontal=True, horizontal_spacing=0)
        dpg.bind_item_font(self._holder, "fixed")
        self._build(finished="", rest=self._text)

    def focus(self) -> None:
        """Takes the keys."""
        dpg.focus_item(self._box)
        self._frames_to_wait = _FRAMES_TO_FOCUS

    def poll(self) -> None:
        """Follows one frame's keys and clicks."""
        if dpg.is_item_active(self._box):
            self._frames_to_wait = 0
            self._is_on_tips = False
            self._follow_keys()
        elif self._frames_to_wait:
            self._frames_to_wait -= 1
        elif self.typing:
            self._follow_leaving()

    def commit(self) -> None:
        """Takes what has been typed so far."""
        if self.typing and self._text != self._committed:
            self._committed = self._text
            self._change(self._text)

    def _build(self, *, finished: str, rest: str) -> None:
        room, _ = dpg.get_item_rect_size(self._holder)
        dpg.delete_item(self._holder, children_only=True)
        self._finished = finished
        if finished:
            width, _ = dpg.get_text_size(finished, font="fixed")
            dpg.add_spacer(width=_PADDING, parent=self._holder)
            self._finished_box = dpg.add_input_text(
                default_value=finished,
                readonly=True,
                elide_left=True,
                width=round(min(width + _CURSOR_WIDTH, max(_CURSOR_WIDTH, room - _ROOM_TO_TYPE))),
                parent=self._holder,
            )
        self._box = dpg.add_input_text(
            default_value=rest, width=self._width, tab_input=True, parent=self._holder, user_data=self._name
        )
        dpg.bind_item_theme(self._holder, "joined" if finished else "expression")

    def _follow_keys(self) -> None:
        if not self.typing:
            self.typing = True
            tips.open_tips(self._holder)
            self._show_tips()
        text = self._finished + dpg.get_value(self._box)
        if _TAB in text:
            self._follow_tab(text)
        elif text != self._text:
            self._cursor = cursor_after(self._text, text)
            self._text = text
            self._chosen = 0
            self._show_tips()
        elif self._finished and text == self._finished and dpg.is_key_pressed(dpg.mvKey_Back):
            self._go_on_after(text[:-1])
        elif dpg.is_key_pressed(dpg.mvKey_Down):
            self._choose(self._chosen + 1)
        elif dpg.is_key_pressed(dpg.mvKey_Up):
            self._choose(self._chosen - 1)

    def _follow_tab(self, text: str) -> None:
        """With nothing typed or chosen, Tab only leaves. It has replaced whatever was selected."""
        if len(text) > len(self._text):
            self._text = text.replace(_TAB, "")
        if self._offers and (self._cursor is not None or self._chosen):
            self._take(self._offers[self._chosen])
        else:
            self._end()

    def _follow_leaving(self) -> None:
        escapes = dpg.is_key_down(dpg.mvKey_Escape) or dpg.is_key_released(dpg.mvKey_Escape)
        if dpg.is_mouse_button_down(dpg.mvMouseButton_Left):
            self._is_on_tips = tips.pointer_is_on_tips()
        if self._is_on_tips and not escapes and not enter_pressed():
            return
        self._text = self._committed if escapes else self._finished + dpg.get_value(self._box).replace(_TAB, "")
        goes_back = self._finished and dpg.is_item_active(self._finished_box)
        self._end()
        if goes_back:
            self.focus()

    def _end(self) -> None:
        tips.hide_tips()
        self._build(finished="", rest=self._text)
        self._cursor = None
        self._chosen = 0
        self._is_on_tips = False
        try:
            self.commit()
        finally:
            self.typing = False

    def _choose(self, index: int) -> None:
        self._chosen = max(0, min(len(self._offers) - 1, index))
        self._show_tips()

    def _take(self, offer: Offer) -> None:
        cursor = len(self._text) if self._cursor is None else self._cursor
        before, after = completed(self._text, cursor, offer)
        if after:
            self._text = before + after
            self._end()
        else:
            self._go_on_after(before)

    def _go_on_after(self, finished: str) -> None:
        self._text = finished
        self._cursor = len(finished)
        self._chosen = 0
        self._build(finished=finished, rest="")
        self.focus()
        self._show_tips()

    def _show_tips(self) -> None:
        self._offers = self._guide.offers("" if self._cursor is None else self._text[: self._cursor])
        faults = self._guide.typed_faults(self._text) if self._text.strip() else []
        tips.show_tips(self._text, faults, offers=self._offers, chosen=self._chosen, take=self._take)
