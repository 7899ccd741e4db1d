"""The Table page: all the definitions of one type, sortable, and edited in place."""

import math
from functools import partial
from typing import NamedTuple

import dearpygui.dearpygui as dpg

from editor.model.operations import keys_of
from editor.model.subject import Subject
from editor.state.selection import Selection
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.forms import Form
from editor.widgets.pictures import Pictures
from engine.packs.pack import title_from
from schemas.shapes import Shape

_MOST_ROWS = 200
_PLAIN_KINDS = ("number", "flag", "choice", "ref")
_NAME = "name"
_NAME_WIDTH = 170
_NUMBER_WIDTH = 70
_CHOICE_WIDTH = 120
_THUMBNAIL_PIXELS = 56
_THUMBNAIL_SIDE = 28


class Sorting(NamedTuple):
    """The order of the rows."""

    column: str = ""
    backwards: bool = False


def _weight_of(row: Subject) -> float:
    return getattr(row.definition, "weight", 0)


class TablePage:
    """A column for each plain value. A weight is also shown as odds."""

    def __init__(self, pictures: Pictures, selection: Selection) -> None:
        self.sorting = Sorting()
        self._pictures = pictures
        self._selection = selection

    def build(self, chosen: Subject) -> list[Form]:
        """Fills the present container, and gives the forms of its rows."""
        columns = {name: shape for name, shape in chosen.shape.keys.items() if shape.kind in _PLAIN_KINDS}
        keys = keys_of(chosen.catalog, chosen.key.name.game, chosen.key.name.type)
        rows = [Subject(chosen.work, key) for key in keys[:_MOST_ROWS]]
        rows.sort(key=self._rank, reverse=self.sorting.backwards)
        forms = [Form(row, self._pictures) for row in rows]
        total_weight = sum(map(_weight_of, rows)) or 1
        with dpg.table(
            header_row=False,
            scrollY=True,
            scrollX=True,
            freeze_rows=1,
            row_background=True,
            policy=dpg.mvTable_SizingFixedFit,
        ):
            for _ in (_NAME, *columns):
                dpg.add_table_column()
            with dpg.table_row():
                self._add_heading(_NAME, "")
                for name, shape in columns.items():
                    self._add_heading(name, shape.help)
            for form in forms:
                with dpg.table_row():
                    self._add_name(form.subject)
                    for name, shape in columns.items():
                        self._add_cell(form, name, shape, total_weight)
        return forms

    def _rank(self, row: Subject) -> tuple[float, str]:
        value = row.key.name.name if self.sorting.column == _NAME else row.data.get(self.sorting.column)
        return (value, "") if isinstance(value, int | float) else (-math.inf, str(value or ""))

    def _sort_by(self, column: str) -> None:
        self.sorting = Sorting(column, backwards=self.sorting == Sorting(column))

    def _add_heading(self, column: str, words: str) -> None:
        label = title_from(column)
        if column == self.sorting.column:
            label += " (down)" if self.sorting.backwards else " (up)"
        button = dpg.add_button(label=label, callback=on(self._sort_by, column))
        look.explain(button, f"{words} Click to sort.".strip())

    def _add_name(self, row: Subject) -> None:
        with dpg.group(horizontal=True):
            if art := getattr(row.definition, "art", ""):
                tint = getattr(row.definition, "tint", "")
                texture = self._pictures.get(row.catalog, art, _THUMBNAIL_PIXELS, tint=tint)
                dpg.add_image(texture, width=_THUMBNAIL_SIDE, height=_THUMBNAIL_SIDE)
            dpg.add_selectable(
                label=look.label_text(row.key.ref),
                width=_NAME_WIDTH,
                default_value=row.key == self._selection.key,
                callback=on(self._selection.choose, row.key),
            )

    def _add_cell(self, form: Form, name: str, shape: Shape, total_weight: float) -> None:
        row = form.subject
        is_number = shape.kind == "number"
        value = row.data.get(name, "" if is_number else None)
        width = _NUMBER_WIDTH if is_number else _CHOICE_WIDTH
        with dpg.group(horizontal=True) as cell:
            form.widgets.add(shape, value, partial(form.change, (name,)), width=width, name=f"{row.key.ref} {name}")
            if name == "weight":
                dpg.add_text(f"{_weight_of(row) / total_weight:.0%}", color=look.ACCENT)
        if not row.owns((name,)):
            dpg.bind_item_theme(cell, "inherited")
