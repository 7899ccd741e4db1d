"""The window in which the current question is asked."""

from collections import Counter
from collections.abc import Callable

import dearpygui.dearpygui as dpg

from editor.state.questions import ChoiceField, Question, Questions, TextField
from editor.widgets import look
from editor.widgets.callbacks import on

_WIDTH = 460
_LEAST_HEIGHT = 80
_INNER_WIDTH = 440
_BUTTON_HEIGHT = 32


def _distinct_labels(field: ChoiceField) -> dict[str, str]:
    """Each option's label. Dear PyGui tells which was chosen by its text alone, so namesakes get their ids too."""
    uses = Counter(field.options.values())
    return {option: label if uses[label] == 1 else f"{label} ({option})" for option, label in field.options.items()}


class Dialogs:
    """Enter takes the first button, and Escape the last."""

    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self._window: int | None = None
        self._readers: dict[str, Callable[[], str]] = {}

    def update(self) -> None:
        """Opens the next question, or follows the keys of the open one."""
        if (question := self._questions.current) is None:
            return
        if self._window is None:
            self._build(question)
        elif dpg.is_key_pressed(dpg.mvKey_Escape):
            self._answer(question.buttons[-1].id)
        elif dpg.is_key_pressed(dpg.mvKey_Return):
            self._answer(question.buttons[0].id)

    def _build(self, question: Question) -> None:
        corner = dpg.get_viewport_client_width() // 2 - _WIDTH // 2, dpg.get_viewport_client_height() // 4
        self._readers = {}
        with dpg.window(
            modal=True, no_title_bar=True, no_move=True, autosize=True, pos=corner, min_size=(_WIDTH, _LEAST_HEIGHT)
        ) as self._window:
            look.heading(question.title, look.ACCENT)
            dpg.add_text(question.words, wrap=_INNER_WIDTH, show=bool(question.words))
            if refusal := question.refusal:
                dpg.add_text(refusal[0].upper() + refusal[1:], wrap=_INNER_WIDTH, color=look.DANGER)
            boxes = []
            for field in question.fields:
                dpg.add_text(field.label, color=look.MUTED)
                answer = question.given.get(field.id, field.default)
                if isinstance(field, TextField):
                    boxes.append(self._add_box(field, answer))
                else:
                    self._add_choice(field, answer)
            self._add_buttons(question)
        if boxes:
            dpg.focus_item(boxes[0])

    def _add_box(self, field: TextField, text: str) -> int:
        box: int = dpg.add_input_text(
            default_value=text,
            width=_INNER_WIDTH,
            auto_select_all=True,
            multiline=field.multiline,
            user_data=f"field.{field.id}",
        )
        self._readers[field.id] = lambda: str(dpg.get_value(box))
        return box

    def _add_choice(self, field: ChoiceField, chosen: str) -> None:
        labels = _distinct_labels(field)
        options = {label: option for option, label in labels.items()}
        combo = dpg.add_combo(
            list(options),
            default_value=labels[chosen or next(iter(labels))],
            width=_INNER_WIDTH,
            user_data=(f"field.{field.id}", field.label),
        )
        self._readers[field.id] = lambda: options[dpg.get_value(combo)]

    def _add_buttons(self, question: Question) -> None:
        with dpg.group(horizontal=True):
            for button in question.buttons:
                item = dpg.add_button(
                    label=button.label,
                    callback=on(self._answer, button.id),
                    height=_BUTTON_HEIGHT,
                    user_data=f"answer.{button.id}",
                )
                if button is question.buttons[0]:
                    dpg.bind_item_theme(item, "primary")

    def _answer(self, button_id: str) -> None:
        if self._window is None:  # Two clicks may come in one frame.
            return
        answers = {field_id: read() for field_id, read in self._readers.items()}
        dpg.delete_item(self._window)
        self._window = None
        self._questions.answer(button_id, answers)
