"""The panel on the right: every key of the chosen definition."""

from collections.abc import Callable, Iterable

import dearpygui.dearpygui as dpg

from editor.model.operations import title_of
from editor.model.subject import Subject
from editor.model.toml_edits import dig
from editor.model.workspace import DETAILS
from editor.scale import px
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.expression_tips import hide_tips
from editor.widgets.form_aids import FormAids
from editor.widgets.forms import Form, FormMemory
from editor.widgets.rule_forms import RuleForm
from engine.packs.diagnostics import Diagnostic
from schemas.faults import KeyPath
from schemas.shapes import Shape

_USUAL_WIDTH = px(372)
_INSET = px(32)
_FIXED_DETAILS = ("id", "format", "license")
"""Changing these would break what names the pack, or is never wanted."""
_LONGEST_HEADING = 28
_ROOM_ABOVE_SOUGHT = px(80)
_ROOM_BELOW_NEW = px(140)


class Inspector:
    """It remembers which of its folds are open until it is told to forget."""

    def __init__(self, panel: int, aids: FormAids | None, duplicate: Callable[[], object]) -> None:
        self._panel = panel
        self._aids = aids
        self._duplicate = duplicate
        self.memory = FormMemory()

    def forget_folds(self) -> None:
        """Has them as they are at first, and starts from the top, when it is next built."""
        self.memory = FormMemory()
        dpg.set_y_scroll(self._panel, 0)

    def clear(self) -> None:
        """Shows nothing."""
        hide_tips()
        dpg.delete_item(self._panel, children_only=True)

    def build(
        self, subject: Subject, problems: Iterable[Diagnostic], sought: Diagnostic | None, *, width: int = _USUAL_WIDTH
    ) -> Form:
        """Fills the panel, with faulty fields in red, and scrolls to the one that is `sought`."""
        key = subject.key
        depth = len(subject.table.path)
        faulty = {problem.path[depth:] for problem in problems}
        form = RuleForm(subject, aids=self._aids, room=width - _INSET, faulty=faulty, memory=self.memory)
        with dpg.group(parent=self._panel):
            look.heading(title_of(subject.work, key)[:_LONGEST_HEADING])
            dpg.add_text(f"pack {key.pack}" if key.name == DETAILS else f"{key.name.type} {key.ref}", color=look.MUTED)
            if not subject.work.writable(key.pack):
                button = dpg.add_button(label="Read-only: copy into my pack", callback=on(self._duplicate))
                dpg.bind_item_theme(button, "primary")
            if key.name == DETAILS:
                form.add_definition(hidden=[name for name in _FIXED_DETAILS if not form.is_faulty((name,))])
            else:
                words = "Another of its type, whose keys it starts from."
                parent = Shape("ref", words, optional=True, options=(key.name.type,))
                form.add_row("Extends", parent, ("extends",), dig(subject.table.data, ("extends",)))
                form.add_definition()
        if sought:
            self._scroll_to(form, sought.path[depth:])
        elif self.memory.to_reveal:
            self._scroll_to(form, self.memory.to_reveal, if_hidden=True)
        self.memory.to_reveal = None
        self.memory.to_type_in = None
        return form

    def _scroll_to(self, form: Form, path: KeyPath, *, if_hidden: bool = False) -> None:
        """To a field's label, or to that of the nearest field that holds it."""
        while path and path not in form.labels:
            path = path[:-1]
        if (label := form.labels.get(path)) is None:
            return

        def top() -> float:
            _, y = dpg.get_item_pos(label)
            if not if_hidden:
                return float(y - _ROOM_ABOVE_SOUGHT)
            _, height = dpg.get_item_rect_size(self._panel)
            return float(max(dpg.get_y_scroll(self._panel), y + _ROOM_BELOW_NEW - height))

        look.scroll_soon(self._panel, label, top)
