"""The panel on the right: every key of the chosen definition."""

from collections.abc import Callable, Iterable

import dearpygui.dearpygui as dpg

from editor.model.subject import Subject
from editor.model.toml_edits import dig
from editor.widgets import look
from editor.widgets.forms import Form, on
from engine.packs.diagnostics import Diagnostic
from engine.packs.pack import title_from
from schemas.faults import KeyPath
from schemas.shapes import Shape


class Inspector:
    """It remembers which of its groups are open until another definition is chosen."""

    def __init__(self, panel: int, pictures: look.Pictures, copy: Callable[[], None]) -> None:
        self._panel, self._pictures, self._copy = panel, pictures, copy
        self.opened: set[KeyPath] = set()

    def clear(self) -> None:
        """Shows nothing."""
        dpg.delete_item(self._panel, children_only=True)

    def build(self, subject: Subject, problems: Iterable[Diagnostic], sought: Diagnostic | None) -> Form:
        """Fills the panel, with faulty fields in red, and scrolls to the one that is `sought`."""
        key, start = subject.key, subject.table.path
        faulty = {found.path[len(start) :] for found in problems}
        form = Form(subject, self._pictures, faulty, self.opened)
        with dpg.group(parent=self._panel):
            look.heading(str(subject.data.get("title") or title_from(key.name.name))[:28])
            dpg.add_text(f"{key.name.type} {key.ref}", color=look.MUTED)
            if not subject.work.writable(key.pack):
                button = dpg.add_button(label="Read-only: copy into my pack", callback=on(self._copy))
                dpg.bind_item_theme(button, "primary")
            subject.data["extends"] = dig(subject.table.data, ("extends",))
            words = "Another of its type, whose keys it starts from."
            form.row("Extends", Shape("ref", words, optional=True, options=(key.name.type,)), ("extends",))
            del subject.data["extends"]
            form.table(subject.shape, ())
        path = sought.path[len(start) :] if sought else ()
        while path and path not in form.labels:
            path = path[:-1]
        if label := form.labels.get(path):
            look.scroll_soon(self._panel, label, lambda: dpg.get_item_pos(label)[1] - 80)
        return form
