"""The Text page: a whole file, typed in directly."""

import dearpygui.dearpygui as dpg

from editor import look
from editor.workspace import Workspace
from engine.packs.diagnostics import Diagnostic

_LINE = 17
"""The height of a line, in pixels."""


class Source:
    """What is typed becomes an edit when the box is left, or when `commit` is called."""

    def __init__(self, work: Workspace, file: str, fault: Diagnostic | None) -> None:
        self._work, self._file = work, file
        self._text = work.text_of(file)
        if fault:
            words = f"Line {fault.line}, column {fault.column}: {fault.excerpt()[0].strip()}"
            dpg.add_text(words, color=look.DANGER, wrap=0)
        with dpg.child_window(border=False) as scroller, dpg.group(horizontal=True):
            lines = self._text.count("\n") + 20
            numbers = "\n".join(f"{'>' * bool(fault and n == fault.line)}{n}" for n in range(1, lines))
            dpg.add_text(numbers, color=look.MUTED)
            self._box = dpg.add_input_text(
                default_value=self._text, multiline=True, width=-1, height=_LINE * lines + 12, user_data="text"
            )
        if fault:
            look.scroll_soon(scroller, self._box, lambda: _LINE * (fault.line - 4))

    def poll(self) -> bool:
        """Takes a finished edit, and says whether the box is still being typed in."""
        if dpg.is_item_deactivated_after_edit(self._box):
            self.commit()
        return bool(dpg.is_item_active(self._box))

    def commit(self) -> None:
        """Takes what has been typed so far."""
        if (text := dpg.get_value(self._box)) != self._text:
            self._text = text
            self._work.write(self._file, text)
