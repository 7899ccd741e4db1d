"""All the definitions of one type as a sortable table, edited in place."""

from collections.abc import Callable
from functools import partial
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.operations import keys_of
from editor.model.subject import Subject
from editor.widgets import look
from editor.widgets.forms import Form, on
from engine.packs.names import Key
from engine.packs.pack import title_from

_MOST_ROWS = 200


class Sheet:
    """A column for each plain value. A weight is also shown as odds."""

    def __init__(self, pictures: look.Pictures, choose: Callable[[Key], None], resorted: Callable[[], None]) -> None:
        self._pictures, self._choose, self._resorted = pictures, choose, resorted
        self._sort = ("", False)

    def build(self, chosen: Subject) -> list[Form]:
        """Fills the present container, and gives the forms of its rows."""
        columns = {
            name: shape
            for name, shape in chosen.shape.keys.items()
            if shape.kind in ("number", "flag", "choice", "ref")
        }
        rows = [Subject(chosen.work, key) for key in keys_of(chosen.catalog, *chosen.key.name[:2])[:_MOST_ROWS]]
        by, backwards = self._sort

        def rank(row: Subject) -> tuple[float, str]:
            value: Any = row.key.name.name if by == "name" else row.data.get(by)
            return (value, "") if isinstance(value, int | float) else (float("-inf"), str(value or ""))

        total = sum(getattr(row.definition, "weight", 0) for row in rows) or 1
        forms = []
        with dpg.table(
            header_row=False,
            scrollY=True,
            scrollX=True,
            freeze_rows=1,
            row_background=True,
            policy=dpg.mvTable_SizingFixedFit,
        ):
            for _ in range(len(columns) + 1):
                dpg.add_table_column()
            with dpg.table_row():
                for name in ("name", *columns):
                    label = title_from(name) + ((" (down)" if backwards else " (up)") if name == by else "")
                    look.explain(
                        dpg.add_button(label=label, callback=on(self._sort_by, name)),
                        f"{columns[name].help if name in columns else ''} Click to sort.".strip(),
                    )
            for row in sorted(rows, key=rank, reverse=backwards):
                forms.append(form := Form(row, self._pictures, set(), set()))
                with dpg.table_row():
                    with dpg.group(horizontal=True):
                        if art := getattr(row.definition, "art", ""):
                            dpg.add_image(
                                self._pictures.get(row.catalog, art, 56, tint=getattr(row.definition, "tint", "")),
                                width=28,
                                height=28,
                            )
                        dpg.add_selectable(
                            label=look.label_text(row.key.ref),
                            width=170,
                            default_value=row.key == chosen.key,
                            callback=on(self._choose, row.key),
                        )
                    for name, shape in columns.items():
                        with dpg.group(horizontal=True) as cell:
                            value = row.data.get(name, "" if shape.kind == "number" else None)
                            form.widget(
                                shape,
                                value,
                                partial(form.change, (name,)),
                                70 if shape.kind == "number" else 120,
                                f"{row.key.ref} {name}",
                            )
                            if name == "weight":
                                dpg.add_text(f"{getattr(row.definition, name, 0) / total:.0%}", color=look.ACCENT)
                        dpg.bind_item_theme(cell, 0 if row.owns((name,)) else "inherited")
        return forms

    def _sort_by(self, name: str) -> None:
        self._sort = name, self._sort == (name, False)
        self._resorted()
