"""The Text page: a whole file, typed in directly."""

import time

import dearpygui.dearpygui as dpg

from editor.model.workspace import Workspace
from editor.scale import px
from editor.widgets import look
from engine.packs.diagnostics import Diagnostic

_PAUSE = 0.7
"""Seconds without a key after which what was typed becomes an edit."""
_LETTER_WIDTH = px(9)
_LEAST_COLUMNS = 80
_MOST_COLUMNS = 400
_SPARE_LINES = 20
_SPARE_WIDTH = px(40)
_SPARE_HEIGHT = px(12)
_LINES_ABOVE_SOUGHT = 3


class TextPage:
    """What is typed becomes an edit after a pause, when the box is left, or when `commit` is called."""

    def __init__(self, work: Workspace, file: str, problem: Diagnostic | None, line: int) -> None:
        self._work = work
        self._file = file
        self._committed = work.text_of(file)
        self._typed = self._committed
        self._typed_at = 0.0
        if problem:
            excerpt, _, _ = problem.excerpt()
            dpg.add_text(f"Line {problem.line}, column {problem.column}: {excerpt.strip()}", color=look.DANGER, wrap=0)
        columns = min(_MOST_COLUMNS, max(_LEAST_COLUMNS, *map(len, self._typed.split("\n"))))
        lines = self._typed.count("\n") + _SPARE_LINES
        marked = problem.line if problem else None
        numbers = (f">{number}" if number == marked else str(number) for number in range(1, lines))
        with dpg.child_window(border=False, horizontal_scrollbar=True) as scroller, dpg.group(horizontal=True):
            dpg.bind_item_font(scroller, "fixed")
            dpg.add_text("\n".join(numbers), color=look.MUTED)
            self._box = dpg.add_input_text(
                default_value=self._typed,
                multiline=True,
                width=_LETTER_WIDTH * columns + _SPARE_WIDTH,
                height=look.LINE * lines + _SPARE_HEIGHT,
                user_data="text",
            )
        look.scroll_soon(scroller, self._box, lambda: look.LINE * (line - _LINES_ABOVE_SOUGHT))

    @property
    def typing(self) -> bool:
        """Whether the box is being typed in."""
        return bool(dpg.is_item_active(self._box))

    @property
    def is_outdated(self) -> bool:
        """Whether the file has been changed elsewhere, before anything was typed here."""
        return not self._typed_at and self._work.text_of(self._file) != self._committed

    def poll(self) -> None:
        """Takes a finished edit."""
        self._read()
        if not self.typing or time.monotonic() - self._typed_at > _PAUSE:
            self.commit()

    def commit(self) -> None:
        """Takes what has been typed so far."""
        self._read()
        if self._typed == self._committed:
            return
        # The box cannot be refilled while it is typed in, so the file may have been loaded again behind it.
        reloaded = self._work.text_of(self._file) != self._committed
        self._committed = self._typed
        self._work.write(self._file, self._typed)
        if reloaded:
            self._work.note_conflict(self._file)

    def _read(self) -> None:
        if dpg.is_key_pressed(dpg.mvKey_Escape):  # The box itself would forget all that was typed since it was entered.
            dpg.set_value(self._box, self._typed)
        elif (text := dpg.get_value(self._box)) != self._typed:
            self._typed = text
            self._typed_at = time.monotonic()
