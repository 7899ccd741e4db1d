"""The Text page: a whole file, typed in directly."""

import time

import dearpygui.dearpygui as dpg

from editor.model.workspace import Workspace
from editor.widgets import look
from engine.packs.diagnostics import Diagnostic

_PAUSE = 0.7
"""Seconds without a key after which what was typed becomes an edit."""


class Source:
    """What is typed becomes an edit after a pause, when the box is left, or when `commit` is called."""

    def __init__(self, work: Workspace, file: str, fault: Diagnostic | None, line: int) -> None:
        self._work, self._file = work, file
        self._text = self._typed = work.text_of(file)
        self._typed_at = 0.0
        if fault:
            words = f"Line {fault.line}, column {fault.column}: {fault.excerpt()[0].strip()}"
            dpg.add_text(words, color=look.DANGER, wrap=0)
        with dpg.child_window(border=False, horizontal_scrollbar=True) as scroller, dpg.group(horizontal=True):
            dpg.bind_item_font(scroller, "fixed")
            longest = max(80, *map(len, self._text.split("\n")))
            lines = self._text.count("\n") + 20
            numbers = "\n".join(f"{'>' * bool(fault and n == fault.line)}{n}" for n in range(1, lines))
            dpg.add_text(numbers, color=look.MUTED)
            self._box = dpg.add_input_text(
                default_value=self._text,
                multiline=True,
                width=9 * min(longest, 400) + 40,
                height=look.LINE * lines + 12,
                user_data="text",
            )
        look.scroll_soon(scroller, self._box, lambda: look.LINE * (line - 3))

    def poll(self) -> bool:
        """Takes a finished edit, and says whether the box is still being typed in."""
        active = bool(dpg.is_item_active(self._box))
        self._read()
        if not active or time.monotonic() - self._typed_at > _PAUSE:
            self.commit()
        return active

    def commit(self) -> None:
        """Takes what has been typed so far."""
        self._read()
        if self._typed != self._text:
            stale, self._text = self._work.text_of(self._file) != self._text, self._typed
            self._work.write(self._file, self._text)
            if stale:  # The file was loaded again behind the box, which cannot be refilled while it is typed in.
                self._work.note_conflict(self._file)

    def _read(self) -> None:
        if dpg.is_key_pressed(dpg.mvKey_Escape):  # The box itself would forget all that was typed since it was entered.
            dpg.set_value(self._box, self._typed)
        elif (text := dpg.get_value(self._box)) != self._typed:
            self._typed, self._typed_at = text, time.monotonic()
