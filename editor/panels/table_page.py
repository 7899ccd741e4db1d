"""The Table page: all the definitions of one type, sortable, and edited in place."""

import math
from functools import partial
from typing import NamedTuple

import dearpygui.dearpygui as dpg

from editor.model.operations import keys_of
from editor.model.subject import Subject
from editor.panels.verdict_lines import VerdictLines
from editor.scale import px
from editor.state.context import Context
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.forms import Form
from editor.widgets.late_pictures import LatePictures
from engine.packs.names import Key
from engine.packs.pack import title_from
from schemas.shapes import Shape

_MOST_ROWS = 200
_PLAIN_KINDS = ("number", "flag", "choice", "ref")
_NAME = "name"
_VERDICT = "verdict"
_NAME_WIDTH = px(170)
_NUMBER_WIDTH = px(70)
_CHOICE_WIDTH = px(120)
_THUMBNAIL_PIXELS = px(56)
_THUMBNAIL_SIDE = px(28)


class Sorting(NamedTuple):
    """The order of the rows."""

    column: str = ""
    backwards: bool = False


def _weight_of(row: Subject) -> float:
    return getattr(row.definition, "weight", 0)


class TablePage:
    """A column for each plain value. A weight is also shown as odds."""

    def __init__(self, context: Context, late: LatePictures, lines: VerdictLines) -> None:
        self.sorting = Sorting()
        self.shows_one_pack: bool | None = None
        """Until the designer says, levels are shown of one pack, and the rest of all."""
        self._late = late
        self._lines = lines
        self._selection = context.selection
        self._ratings = context.ratings

    def build(self, chosen: Subject) -> list[Form]:
        """Fills the present container, and gives the forms of its rows."""
        columns = {name: shape for name, shape in chosen.shape.keys.items() if shape.kind in _PLAIN_KINDS}
        has_verdicts = chosen.key.name.type == "level"
        keys = self._keys_like(chosen, of_one_pack=has_verdicts if self.shows_one_pack is None else self.shows_one_pack)
        rows = [Subject(chosen.work, key) for key in keys]
        rows.sort(key=self._rank, reverse=self.sorting.backwards)
        forms = [Form(row) for row in rows]
        total_weight = sum(map(_weight_of, rows)) or 1
        with dpg.table(
            header_row=False,
            scrollY=True,
            scrollX=True,
            freeze_rows=1,
            freeze_columns=1,
            row_background=True,
            policy=dpg.mvTable_SizingFixedFit,
        ):
            dpg.add_table_column()
            if has_verdicts:
                dpg.add_table_column(width_fixed=True, init_width_or_weight=_CHOICE_WIDTH)
            for _ in columns:
                dpg.add_table_column()
            with dpg.table_row():
                self._add_heading(_NAME, "")
                if has_verdicts:
                    self._add_heading(_VERDICT, "Whether it can be won, and its difficulty.")
                for name, shape in columns.items():
                    self._add_heading(name, shape.help)
            for form in forms:
                with dpg.table_row():
                    self._add_name(form.subject)
                    if has_verdicts:
                        self._lines.add(form.subject.key.ref)
                    for name, shape in columns.items():
                        self._add_cell(form, name, shape, total_weight)
        return forms

    def _keys_like(self, chosen: Subject, *, of_one_pack: bool) -> list[Key]:
        """It builds the switch between one pack and all."""
        keys = keys_of(chosen.catalog, chosen.key.name.game, chosen.key.name.type)
        keys = [key for key in keys if key.pack == chosen.key.pack or not of_one_pack]
        with dpg.group(horizontal=True):
            dpg.add_checkbox(
                label=look.label_text(f"Only {chosen.catalog.packs[chosen.key.pack].title}"),
                default_value=of_one_pack,
                callback=lambda _, ticked: setattr(self, "shows_one_pack", ticked),
                user_data="one pack",
            )
            if len(keys) > _MOST_ROWS:
                dpg.add_text(f"The first {_MOST_ROWS} of {len(keys):,}", color=look.MUTED)
        return keys[:_MOST_ROWS]

    def _rank(self, row: Subject) -> tuple[float, str]:
        if self.sorting.column == _VERDICT:
            verdict = self._ratings.verdicts.get(row.key.ref)
            return ((verdict.difficulty or 0) if verdict and verdict.good else math.inf), ""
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
                image = dpg.add_image(self._late.pictures.blank, width=_THUMBNAIL_SIDE, height=_THUMBNAIL_SIDE)
                self._late.fill(image, row.catalog, art, _THUMBNAIL_PIXELS, tint=tint)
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
