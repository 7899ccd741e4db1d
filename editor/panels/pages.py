"""The middle of the window: the chosen page, under the buttons that turn to the others."""

from collections.abc import Callable, Sequence
from pathlib import Path

import dearpygui.dearpygui as dpg

from editor.canvases.by_type import has_board
from editor.model import operations
from editor.model.subject import Subject
from editor.panels.canvas_panel import CanvasPanel
from editor.panels.table_page import TablePage
from editor.panels.text_page import TextPage
from editor.state.context import Context
from editor.state.menus import MenuItem
from editor.state.problems import Problems
from editor.state.selection import Page
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.forms import Form
from editor.widgets.pictures import Pictures
from engine.core.errors import UserError
from engine.packs.names import Key
from schemas.faults import Fault

Offers = Callable[[Key], Sequence[MenuItem]]

_LONGEST_PREVIEW = 20_000
_LABELS = {Page.CANVAS: "Canvas", Page.TABLE: "Table", Page.TEXT: "Text"}


class Pages:
    """What cannot be read as a definition is shown as text, whatever page is chosen."""

    def __init__(self, panel: int, context: Context, pictures: Pictures, offered_for: Offers) -> None:
        self.canvas_panel = CanvasPanel(pictures)
        self.table_page = TablePage(pictures, context.selection)
        self.text_page: TextPage | None = None
        self.forms: list[Form] = []
        self._panel = panel
        self._work = context.work
        self._selection = context.selection
        self._offered_for = offered_for

    def clear(self) -> None:
        """Shows nothing."""
        self.forms = []
        self.text_page = None
        self.canvas_panel.clear()
        dpg.delete_item(self._panel, children_only=True)

    def build(self, subject: Subject | None, problems: Problems, width: int) -> None:
        """Fills the panel."""
        selection = self._selection
        with dpg.group(parent=self._panel):
            if not selection.file:
                _add_welcome()
                return
            with dpg.group(horizontal=True):
                if subject:
                    self._add_buttons(subject.key)
                dpg.add_text(Path(selection.file).name, color=look.MUTED)
            if subject and selection.page is Page.CANVAS:
                self._add_canvas_page(subject, problems, width)
            elif subject and selection.page is Page.TABLE:
                self.forms = self.table_page.build(subject)
            else:
                self._add_text_page(subject, problems)

    def _add_buttons(self, key: Key) -> None:
        for page, label in _LABELS.items():
            button = dpg.add_button(
                label=label, callback=on(self._selection.turn_to, page), user_data=f"page.{page.value}"
            )
            if page is self._selection.page:
                dpg.bind_item_theme(button, "primary")
        for item in self._offered_for(key):
            dpg.add_button(label=item.label, callback=on(item.run), user_data=f"action.{item.id}")

    def _add_canvas_page(self, subject: Subject, problems: Problems, width: int) -> None:
        """What has nothing to draw, such as a mechanic, shows what its forms have written."""
        if has_board(subject.key) or subject.portrait():
            self.canvas_panel.build(subject, width, problems.own, self._selection.sought)
            return
        dpg.add_text("Edit this in the inspector. As TOML, it reads:", color=look.MUTED, wrap=0)
        try:
            text = operations.copied(self._work, subject.key)
        except UserError as error:
            text = str(error)
        with dpg.child_window(border=False):
            dpg.bind_item_font(dpg.add_text(text[:_LONGEST_PREVIEW], wrap=0), "fixed")

    def _add_text_page(self, subject: Subject | None, problems: Problems) -> None:
        """It opens at the problem that is sought, or the file's first, or else at the definition."""
        file = self._selection.file
        problem = self._selection.sought or next((found for found in problems.all if found.file == file), None)
        top = problem or (subject.table.place(Fault("")) if subject else None)
        self.text_page = TextPage(self._work, file, problem, line=top.line if top else 0)


def _add_welcome() -> None:
    look.heading("Build a level", look.ACCENT)
    words = "Press New level to start a pack of your own, or open one on the left to see how it is made."
    dpg.add_text(words, wrap=0)
