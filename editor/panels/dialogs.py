"""The window in which the current question is asked."""

from collections import Counter
from collections.abc import Callable

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.state.context import Context
from editor.state.questions import ChoiceField, FileField, PicturesField, Question, TextField
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.file_browser import FileBrowser
from editor.widgets.flow import Flow
from editor.widgets.gallery import add_swatch
from editor.widgets.keys import enter_pressed, escape_pressed
from editor.widgets.late_pictures import LatePictures
from editor.widgets.popups import close_popup
from engine.core.words import as_a_sentence

_WIDTH = px(520)
_LEAST_HEIGHT = px(80)
_INNER_WIDTH = px(500)
_PICTURES_HEIGHT = px(108)
_SWATCH_SIDE = px(30)
_SWATCH_PADDING = px(15)
_BUTTON_HEIGHT = px(32)


def _distinct_labels(field: ChoiceField) -> dict[str, str]:
    """Each option's label. Dear PyGui tells which was chosen by its text alone, so namesakes get their ids too."""
    uses = Counter(field.options.values())
    return {option: label if uses[label] == 1 else f"{label} ({option})" for option, label in field.options.items()}


class Dialogs:
    """Enter takes the first button, and Escape the last."""

    def __init__(self, context: Context, late: LatePictures) -> None:
        self._questions = context.questions
        self._work = context.work
        self._late = late
        self._browsers: list[FileBrowser] = []
        self._window: int | None = None
        self._readers: dict[str, Callable[[], str]] = {}

    def update(self) -> None:
        """Opens the next question, or follows the keys of the open one."""
        if (question := self._questions.current) is None:
            return
        if self._window is None:
            self._build(question)
        elif escape_pressed():
            self._answer(question.buttons[-1].id)
        elif enter_pressed():
            self._answer(question.buttons[0].id)
        else:
            self._follow_contents(self._window)

    def _follow_contents(self, window: int) -> None:
        """A tall one moves up, so that its buttons stay in sight."""
        if not dpg.is_item_shown(window):  # It is closed along with a popup that was open in the frame before it.
            dpg.show_item(window)
        for browser in self._browsers:
            browser.update()
        _, height = dpg.get_item_rect_size(window)
        left, top = dpg.get_item_pos(window)
        if top + height > dpg.get_viewport_client_height():
            dpg.set_item_pos(window, [left, max(0, (dpg.get_viewport_client_height() - height) // 2)])

    def _build(self, question: Question) -> None:
        corner = dpg.get_viewport_client_width() // 2 - _WIDTH // 2, dpg.get_viewport_client_height() // 6
        self._readers = {}
        self._browsers = []
        close_popup()
        with dpg.window(
            modal=True, no_title_bar=True, no_move=True, autosize=True, pos=corner, min_size=(_WIDTH, _LEAST_HEIGHT)
        ) as self._window:
            look.heading(question.title, look.ACCENT)
            dpg.add_text(question.words, wrap=_INNER_WIDTH, show=bool(question.words))
            if question.refusal:
                dpg.add_text(as_a_sentence(question.refusal), wrap=_INNER_WIDTH, color=look.DANGER)
            boxes = []
            for field in question.fields:
                dpg.add_text(field.label, color=look.MUTED)
                answer = question.given.get(field.id, field.default)
                if isinstance(field, TextField):
                    boxes.append(self._add_box(field, answer))
                elif isinstance(field, FileField):
                    boxes.append(self._add_browser(field, answer))
                elif isinstance(field, PicturesField):
                    self._add_pictures(field, answer)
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

    def _add_browser(self, field: FileField, text: str) -> int:
        browser = FileBrowser(field, text, self._late, width=_INNER_WIDTH)
        self._browsers.append(browser)
        self._readers[field.id] = lambda: browser.text
        return browser.box

    def _add_pictures(self, field: PicturesField, answer: str) -> None:
        picked = dict.fromkeys(filter(None, answer.split(",")))
        buttons: dict[str, int] = {}

        def switch(option_id: str) -> None:
            if option_id in picked:
                del picked[option_id]
            else:
                picked[option_id] = None
            dpg.bind_item_theme(buttons[option_id], "primary" if option_id in picked else look.NO_THEME)

        with dpg.child_window(width=_INNER_WIDTH, height=_PICTURES_HEIGHT, border=False):
            flow = Flow(_INNER_WIDTH - look.SCROLLBAR)
            swatch_width = _SWATCH_SIDE + _SWATCH_PADDING
            for option in sorted(field.options, key=lambda option: not option.art):
                with flow.room("", swatch_width) if option.art else flow.room(option.label, _SWATCH_PADDING):
                    action = on(switch, option.id)
                    buttons[option.id] = add_swatch(
                        self._late, self._work.catalog, option, side=_SWATCH_SIDE, action=action
                    )
                dpg.bind_item_theme(buttons[option.id], "primary" if option.id in picked else look.NO_THEME)
        self._readers[field.id] = lambda: ",".join(picked)

    def _add_choice(self, field: ChoiceField, chosen: str) -> None:
        labels = _distinct_labels(field)
        options = {label: option for option, label in labels.items()}
        combo = dpg.add_combo(
            list(options),
            default_value=labels[chosen or next(iter(labels))],
            width=_INNER_WIDTH,
            height_mode=dpg.mvComboHeight_Large,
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
