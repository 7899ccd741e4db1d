"""The widgets that edit one value on one line, and the watch that is kept on those that are typed in."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.first_values import fresh
from editor.model.slots import Slot
from editor.model.subject import Subject
from editor.scale import px
from editor.widgets import look
from editor.widgets.expression_box import ExpressionBox
from editor.widgets.form_aids import FormAids
from editor.widgets.form_values import typed_number, unwrapped, wrapped
from editor.widgets.pickers import NONE, Pickers
from engine.art.palette import hexed
from schemas.shapes import Shape

Change = Callable[[Any], None]

_LEAST_LINES = 2
_TEXT_PADDING = px(10)
_NUMBERS_WIDTH = px(168)
"""What the numbers of a tuple share."""
_PART_WIDTH = px(120)
_ARROW_WIDTH = px(31)


def _ink_of(tint: object) -> look.Ink:
    digits = str(tint).strip().lstrip("#")
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    return look.ink(f"#{digits}") if re.fullmatch(r"[0-9a-fA-F]{6}", digits) else look.TEXT


class ValueWidgets:
    """Builds widgets in the present container. Typed values take effect when their box is left."""

    def __init__(self, subject: Subject, aids: FormAids | None = None) -> None:
        self.choosing = False
        """Whether one of its lists has been dropped down."""
        self.expressions: list[ExpressionBox] = []
        self._subject = subject
        self.pickers = Pickers(subject, aids) if aids else None
        self._commits: dict[int, Callable[[], None]] = {}
        self._combos: list[int] = []

    @property
    def typing(self) -> bool:
        """Whether a box is being typed in."""
        return any(map(dpg.is_item_active, self._commits)) or any(box.typing for box in self.expressions)

    def poll(self) -> None:
        """Takes finished edits."""
        if dpg.is_mouse_button_clicked(dpg.mvMouseButton_Left) or dpg.is_key_pressed(dpg.mvKey_Escape):
            self.choosing = not self.choosing and any(map(dpg.is_item_clicked, self._combos))
        for box, commit in self._commits.items():
            if dpg.is_item_deactivated_after_edit(box):
                commit()
        # The box that is being left goes first, since it takes away the tips that the next one shows.
        for expression in sorted(self.expressions, key=lambda expression: not expression.typing):
            expression.poll()

    def finish_typing(self) -> None:
        """Takes what has been typed so far."""
        for box, commit in self._commits.items():
            if dpg.is_item_active(box):
                commit()
        for expression in self.expressions:
            expression.commit()

    def add(self, shape: Shape, value: Any, change: Change, *, width: int, name: str = "") -> None:
        """Builds what edits a value of any plain shape. `name` is what a script knows it by."""
        match shape.kind:
            case "flag":
                dpg.add_checkbox(default_value=value is True, callback=lambda _, ticked: change(ticked), user_data=name)
            case "choice" | "ref" | "file":
                self._add_picker(shape, value, change, width=width, name=name)
            case "tint":
                self._add_tint(value, change, width)
            case "tuple":
                self._add_tuple(shape, value, change)
            case "words":
                self._add_words(shape, value, change, width)
            case "phrases":
                dpg.add_text(
                    f"{len(value) if isinstance(value, dict) else 0} phrases, on the Text page", color=look.MUTED
                )
            case "number":
                self._add_number(shape, value, change, width=width, name=name)
            case _ if shape.lone:
                self._add_number(shape.items[0], value, change, width=width, name=name)
            case _:
                self.add_text(str(value), change, width=width, user_data=name)

    def add_text(self, text: str, change: Change, **settings: Any) -> int:
        """Builds a box to type in."""
        box: int = dpg.add_input_text(default_value=text, **settings)
        self._commits[box] = lambda: change(dpg.get_value(box))
        return box

    def add_long_text(self, text: str, change: Change, *, room: int, name: str) -> None:
        """Builds a box that shows all of a text. Dear PyGui wraps none, so it is broken into lines for the box."""
        shown = wrapped(text, room - 2 * _TEXT_PADDING, look.text_width)
        self.add_text(
            shown,
            lambda typed: change(unwrapped(typed, original=text)),
            multiline=True,
            ctrl_enter_for_new_line=True,
            width=-1,
            height=look.TEXT_SIZE * max(_LEAST_LINES, shown.count("\n") + 2) + _TEXT_PADDING,
            user_data=name,
        )

    def add_combo(self, items: Sequence[str], pick: Callable[[str], None], **settings: Any) -> int:
        """Builds a list that drops down."""
        combo: int = dpg.add_combo(list(items), callback=lambda _, item: pick(item), **settings)
        self._combos.append(combo)
        return combo

    def _add_number(self, shape: Shape, value: Any, change: Change, *, width: int, name: str) -> None:
        def commit(text: str) -> None:
            change(typed_number(text, shape))

        self.add_text(str(value), commit, width=width, auto_select_all=True, user_data=name)

    def _add_picker(self, shape: Shape, value: Any, change: Change, *, width: int, name: str) -> None:
        if (pickers := self.pickers) and shape.kind != "choice":
            if value:
                pickers.add_play_button(shape, str(value), name=name)
            if pickers.suit(shape):
                pickers.add_picker(shape, value, change, width=width, name=name)
                return
        values: dict[str, str | None] = {NONE: None} if shape.optional else {}
        values |= {option: option for option in self._options(shape)}
        self.add_combo(
            list(values),
            lambda item: change(values[item]),
            default_value=NONE if value is None else str(value),
            width=width,
            height_mode=dpg.mvComboHeight_Large,
            user_data=name,
        )

    def _options(self, shape: Shape) -> Sequence[str]:
        if shape.kind == "file":
            return self._subject.files(shape.options[0])
        return self._subject.names(*shape.options) if shape.kind == "ref" else shape.options

    def _add_tint(self, value: Any, change: Change, width: int) -> None:
        box = dpg.add_color_edit(
            _ink_of(value),
            no_alpha=True,
            display_type=dpg.mvColorEdit_uint8,
            display_mode=dpg.mvColorEdit_hex,
            width=width,
        )

        def commit() -> None:
            red, green, blue, *_ = dpg.get_value(box)
            change(hexed((red / 255, green / 255, blue / 255)))

        self._commits[box] = commit

    def _add_tuple(self, shape: Shape, value: Any, change: Change) -> None:
        fits = isinstance(value, list) and len(value) == len(shape.items)
        parts = list(value if fits else fresh(Slot(shape), self._subject))

        def change_part(index: int, part: Any) -> None:
            parts[index] = part
            change(parts)

        numbers = all(item.kind == "number" for item in shape.items)
        width = _NUMBERS_WIDTH // len(parts) - look.SPACING if numbers else _PART_WIDTH
        with dpg.group(horizontal=numbers):
            for index, item in enumerate(shape.items):
                self.add(item, parts[index], partial(change_part, index), width=width)

    def _add_words(self, shape: Shape, value: Any, change: Change, width: int) -> None:
        shown = " ".join(map(str, value)) if isinstance(value, list) else str(value)

        def commit(text: str) -> None:
            nonlocal shown
            shown = text  # The click that leaves the box may open the gallery, before the form is built again.
            # A string of kinds is letters, so names must go in a list.
            needs_a_list = shape.options == ("kind",) and any(len(word) > 1 for word in text.split()[1:])
            change(text.strip() if isinstance(value, str) and not needs_a_list else text.split())

        def add(name: str) -> None:
            commit(f"{shown} {name}")

        self.add_text(shown, commit, width=width - _ARROW_WIDTH)
        name = f"add {shape.options[0]}"
        if self.pickers and self.pickers.suit(shape):
            more = self.pickers.add_adder("+", shape, add, name=name)
        else:
            more = self.add_combo(self._subject.names(*shape.options), add, no_preview=True, user_data=name)
        look.explain(more, "Add one")
