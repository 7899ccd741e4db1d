"""Questions that must be answered before editing goes on."""

from collections.abc import Callable, Mapping, Sequence

import dearpygui.dearpygui as dpg

from editor.widgets import look
from editor.widgets.forms import on
from engine.core.errors import UserError

Answers = dict[str, str]
Field = str | Sequence[str]
"""A text to edit, of several lines if it holds a line break, or a list to choose from."""
Buttons = Mapping[str, Callable[[Answers], object] | None]


class Dialogs:
    """One is open at a time. Enter takes its first button, and Escape its last."""

    def __init__(self) -> None:
        self.window: int | None = None
        self._buttons: list[Callable[[], object]] = []
        self._refusal = ""
        self._waiting: list[Callable[[], None]] = []

    @property
    def busy(self) -> bool:
        """Whether one is open, or about to be."""
        return bool(self.window or self._waiting)

    def ask(
        self, title: str, words: str, buttons: Buttons, fields: Mapping[str, Field] = {}, given: Mapping[str, str] = {}
    ) -> None:
        """Queues a question, with some answers `given`. Each button is given what was typed and chosen.

        If a button refuses the answers, the question is asked again, with the reason.
        """

        def again(answers: Answers, refusal: UserError) -> None:
            if not fields:
                raise refusal
            self._refusal = str(refusal)
            self.ask(title, words, buttons, fields, answers)

        def build() -> None:
            x, y = dpg.get_viewport_client_width() // 2 - 230, dpg.get_viewport_client_height() // 4
            with dpg.window(
                modal=True, no_title_bar=True, no_move=True, autosize=True, pos=(x, y), min_size=(460, 80)
            ) as self.window:
                look.heading(title, look.ACCENT)
                dpg.add_text(words, wrap=440, show=bool(words))
                if refusal := self._refusal:
                    dpg.add_text(refusal[:1].upper() + refusal[1:], wrap=440, color=look.DANGER)
                    self._refusal = ""
                boxes = {}
                for label, field in fields.items():
                    dpg.add_text(label, color=look.MUTED)
                    if isinstance(field, str):
                        boxes[label] = dpg.add_input_text(
                            default_value=given.get(label, field),
                            width=440,
                            auto_select_all=True,
                            multiline="\n" in field,
                        )
                    else:
                        boxes[label] = dpg.add_combo(
                            list(field), default_value=given.get(label, field[0]), width=440, user_data=label
                        )
                self._buttons = [on(self._answer, action, boxes, again) for action in buttons.values()]
                with dpg.group(horizontal=True):
                    items = [
                        dpg.add_button(label=label, callback=action, height=32)
                        for label, action in zip(buttons, self._buttons, strict=True)
                    ]
                dpg.bind_item_theme(items[0], "primary")
            for label in [label for label, field in fields.items() if isinstance(field, str)][:1]:
                dpg.focus_item(boxes[label])

        self._waiting.append(build)

    def update(self) -> None:
        """Opens the next question, a frame after the last has gone."""
        if self.window is None and self._waiting:
            self._waiting.pop(0)()
        elif self.window and (dpg.is_key_pressed(dpg.mvKey_Return) or dpg.is_key_pressed(dpg.mvKey_Escape)):
            self._buttons[-1 if dpg.is_key_pressed(dpg.mvKey_Escape) else 0]()

    def _answer(
        self,
        action: Callable[[Answers], object] | None,
        boxes: Mapping[str, int],
        again: Callable[[Answers, UserError], None],
    ) -> None:
        if self.window:
            answers = {label: dpg.get_value(box) for label, box in boxes.items()}
            dpg.delete_item(self.window)
            self.window = None
            try:
                if action:
                    action(answers)
            except UserError as refusal:
                again(answers, refusal)
