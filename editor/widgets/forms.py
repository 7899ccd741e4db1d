"""Forms, built from the shapes of the models, so that a new field needs no code here."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.first_values import fresh, is_required
from editor.model.slots import Slot
from editor.model.subject import Subject
from editor.model.toml_edits import dig
from editor.scale import px
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.form_aids import FormAids
from editor.widgets.form_values import moved_up
from editor.widgets.value_widgets import ValueWidgets
from engine.packs.pack import title_from
from engine.packs.raw_values import dotted
from schemas.faults import KeyPath
from schemas.rules.definitions import Counter
from schemas.rules.language import NUMBER
from schemas.shapes import Shape

_USUAL_ROOM = px(340)
_LONG_TEXT = 300
"""A text for players that may have this many letters gets a box of several lines."""
_FOLD_INDENT = px(10)
_LABEL_WIDTH = px(128)
RESET_WIDTH = px(34)
_WEIGHT_WIDTH = px(60)
_WHOLE_WIDTH = -1
_ITEM_INDENT = px(8)
_LAID_OUT_ON_A_PAGE = ("level", "campaign")
_MOST_ITEMS = 40
_MOST_DRAWING_LINES = 16
_DRAWING_PADDING = px(10)
_BLOCKS = ("table", "list", "drawing")
"""The shapes that take more than a line."""


def _help_for(shape: Shape, *, inherited: bool) -> str:
    words = shape.help
    if shape.formula:
        words += " It may be an expression." if shape.formula.gives == NUMBER else ""
    elif shape.low is not None and shape.high is not None:
        words += f" From {shape.low:,.10g} to {shape.high:,.10g}."
    if inherited:
        words += "\nInherited: change it to make it this one's own."
    return words


@dataclass
class FormMemory:
    """What outlasts a form, which is built again after each edit."""

    folds: dict[KeyPath, bool] = field(default_factory=dict)
    """Whether each is open."""
    turns: int = 0
    """How often a fold has been turned that needs the form to be built again."""
    to_reveal: KeyPath | None = None
    to_type_in: KeyPath | None = None

    def note_new(self, path: KeyPath) -> None:
        """What has just been added is brought into sight, and an expression in it takes the keys."""
        self.to_reveal = path
        self.to_type_in = path

    def turn_fold(self, path: KeyPath, *, is_open: bool) -> None:
        """Opens or closes a fold."""
        self.folds[path] = is_open
        self.turns += 1


class Form:
    """Builds in the present container. A fold is filled when it is first opened, so a shape may nest itself."""

    def __init__(
        self,
        subject: Subject,
        *,
        aids: FormAids | None = None,
        room: int = _USUAL_ROOM,
        faulty: Collection[KeyPath] = (),
        memory: FormMemory | None = None,
    ) -> None:
        self.subject = subject
        self.widgets = ValueWidgets(subject, aids)
        self._aids = aids
        self._room = room
        """How wide it is, in pixels."""
        self.labels: dict[KeyPath, int] = {}
        self._faulty = faulty
        self.memory = memory or FormMemory()
        self._folds: dict[KeyPath, int] = {}
        self._unfilled: dict[KeyPath, Callable[[], None]] = {}

    def poll(self) -> None:
        """Follows the folds, and takes finished edits."""
        for path, fold in list(self._folds.items()):
            if dpg.get_value(fold):
                self._open(path)
            else:
                self.memory.folds[path] = False
        self.widgets.poll()

    def change(self, path: KeyPath, value: Any) -> None:
        """Sets a value. None resets it."""
        self.subject.put({path: value})

    def add_table(self, shape: Shape, path: KeyPath) -> None:
        """A row for each key."""
        self.add_rows(shape, path, shape.keys)
        self.add_strays(shape, path)

    def add_rows(self, table: Shape, path: KeyPath, names: Iterable[str]) -> None:
        """A row for each of some of a table's keys."""
        for name in names:
            if name != "do":
                self.add_row(title_from(name), table.keys[name], (*path, name), dig(self.subject.data, (*path, name)))

    def add_strays(self, table: Shape, path: KeyPath) -> None:
        """A button for each key that a table cannot have."""
        data = dig(self.subject.data, path)
        for name in data if isinstance(data, dict) else ():
            if name not in table.keys and name != "extends":
                stray = (*path, name)
                button = dpg.add_button(label=f"Remove the unknown key {name}", callback=on(self.change, stray, None))
                dpg.bind_item_theme(button, "broken")
                self.labels[stray] = button

    def add_row(self, label: str, shape: Shape, path: KeyPath, value: Any) -> None:
        """A label, what edits the value, and a button to reset it."""
        if value is None:
            value = shape.default
        is_weights = shape.kind == "weights" and not isinstance(value, int | float)
        if value is not None and (shape.kind in _BLOCKS or is_weights):
            self._add_fold(label, shape, path, value)
            return
        own = self.subject.owns(path)
        if shape.kind == "text" and (shape.longest or 0) >= _LONG_TEXT and (shape.caption or path == ("about",)):
            self._add_long_text(label, shape, path, value)
            return
        with dpg.group(horizontal=True):
            self.add_label(label, shape, path)
            with dpg.group(horizontal=True, indent=self.label_width(path)) as cell:
                if value is None and shape.kind != "ref":
                    dpg.add_button(label="Set", callback=on(self._set_fresh, path, shape), user_data=f"set {label}")
                else:
                    self.add_value(label, shape, path, value)
            dpg.bind_item_theme(cell, look.NO_THEME if own else "inherited")
            self._add_reset(shape, path)

    def add_value(self, label: str, shape: Shape, path: KeyPath, value: Any) -> None:
        """What edits a value on one line."""
        self.widgets.add(shape, value, partial(self.change, path), width=-RESET_WIDTH, name=label)

    def add_label(self, label: str, shape: Shape, path: KeyPath) -> None:
        """A key's name, with its help."""
        self.labels[path] = dpg.add_text(
            f"{label} ({shape.unit})" if shape.unit and shape.unit != label.lower() else label,
            color=self.ink_of(path),
            wrap=self.label_width(path) - look.SPACING,
        )
        inherited = not self.subject.owns(path) and dig(self.subject.data, path) is not None
        look.explain(self.labels[path], _help_for(shape, inherited=inherited))

    def label_width(self, path: KeyPath) -> int:
        """The room for a key's name."""
        return _LABEL_WIDTH

    def is_faulty(self, path: KeyPath) -> bool:
        """Whether there is a problem at a path, or within it."""
        return any(fault[: len(path)] == path for fault in self._faulty)

    def ink_of(self, path: KeyPath) -> look.Ink:
        """The colour of a key's name."""
        if self.is_faulty(path):
            return look.DANGER
        return look.TEXT if self.subject.owns(path) else look.MUTED

    def _add_long_text(self, label: str, shape: Shape, path: KeyPath, value: Any) -> None:
        self.add_label(label, shape, path)
        with dpg.group() as cell:
            room = self._room - _FOLD_INDENT * (len(path) - 1)
            self.widgets.add_long_text(
                str(value or ""), lambda text: self.change(path, text or None), room=room, name=label
            )
        dpg.bind_item_theme(cell, look.NO_THEME if self.subject.owns(path) else "inherited")

    def _add_reset(self, shape: Shape, path: KeyPath) -> None:
        """A list is inherited whole, so what its items do not need can always be taken out."""
        in_a_list = any(isinstance(step, int) for step in path)
        is_given = dig(self.subject.data, path) is not None
        can_go = is_given and not is_required(shape) if in_a_list else self.subject.owns(path)
        if can_go:
            reset = dpg.add_button(label="×", callback=on(self.change, path, None), user_data=f"remove {dotted(path)}")
            look.explain(reset, "Remove" if in_a_list else "Reset to the inherited value")

    def _set_fresh(self, path: KeyPath, shape: Shape) -> None:
        suggested = self._aids.suggestion(dotted(path)) if self._aids else None
        slot = Slot(self.subject.shape).at(self.subject.data, path)
        self.change(path, fresh(slot or Slot(shape), self.subject) if suggested is None else suggested)

    def _add_fold(self, label: str, shape: Shape, path: KeyPath, value: Any) -> None:
        if shape.kind in ("list", "weights") and isinstance(value, list | dict):
            label += f" ({len(value)})"
        faulty = self.is_faulty(path)
        is_its_body = is_required(shape) and len(path) == 1 and self.subject.key.name.type not in _LAID_OUT_ON_A_PAGE
        is_open = faulty or self.memory.folds.get(path, is_its_body)
        fold = dpg.add_tree_node(label=label, default_open=is_open, span_full_width=True)
        sound_theme = look.NO_THEME if self.subject.owns(path) else "inherited"
        dpg.bind_item_theme(fold, "broken" if faulty else sound_theme)
        self.labels[path] = fold
        self._folds[path] = fold
        self._unfilled[path] = partial(self._fill_fold, shape, path, value)
        if is_open:
            self._open(path)

    def _open(self, path: KeyPath) -> None:
        self.memory.folds[path] = True
        if fill := self._unfilled.pop(path, None):
            fill()

    def _fill_fold(self, shape: Shape, path: KeyPath, value: Any) -> None:
        own = self.subject.owns(path)
        with dpg.group(parent=self._folds[path]) as inside:
            dpg.add_text(shape.help, wrap=0, color=look.MUTED)
            self._add_block(shape, path, value)
            if own:
                dpg.add_button(label="Reset", small=True, callback=on(self.change, path, None))
        dpg.bind_item_theme(inside, "own" if own else "inherited")

    def _add_block(self, shape: Shape, path: KeyPath, value: Any) -> None:
        match shape.kind:
            case "table":
                self.add_table(shape, path)
            case "drawing":
                self._add_drawing(path, value)
            case "weights":
                self._add_weights(shape, path, value)
            case _ if isinstance(value, list):
                self._add_list(shape.items[0], path, value)

    def _add_drawing(self, path: KeyPath, value: Any) -> None:
        rows = value if isinstance(value, list) else [value]
        has_names = any(isinstance(row, list) for row in rows)

        def commit(text: str) -> None:
            self.change(path, [line.split() for line in text.splitlines() if line.strip()] if has_names else text)

        text = "\n".join(" ".join(map(str, row)) if isinstance(row, list) else str(row) for row in rows)
        height = look.LINE * min(_MOST_DRAWING_LINES, text.count("\n") + 2) + _DRAWING_PADDING
        box = self.widgets.add_text(text, commit, multiline=True, width=_WHOLE_WIDTH, height=height)
        dpg.bind_item_font(box, "fixed")

    def _add_weights(self, shape: Shape, path: KeyPath, value: Any) -> None:
        """Names that were given with no weights stay so, until a weight is changed."""
        weights = self._weights_in(shape, value)
        total = sum(weight for weight in weights.values() if isinstance(weight, int | float)) or 1
        are_odds = not shape.lone and (shape.items[0].low or 0) >= 0

        def reweigh(name: str, weight: Any) -> None:
            weights[name] = weight
            self.change(path, weights)

        def change_names(names: dict[str, Any]) -> None:
            self.change(path, names if isinstance(value, dict) else list(names))

        def remove(gone: str) -> None:
            change_names({name: weight for name, weight in weights.items() if name != gone})

        def add(name: str) -> None:
            change_names({**weights, name: 1})

        for name, weight in weights.items():
            with dpg.group(horizontal=True):
                dpg.add_text(name)
                with dpg.group(horizontal=True, indent=_LABEL_WIDTH):
                    self.widgets.add(shape.items[0], weight, partial(reweigh, name), width=_WEIGHT_WIDTH)
                    if are_odds and isinstance(weight, int | float):
                        dpg.add_text(f"{weight / total:.0%}", color=look.ACCENT)
                    dpg.add_button(label="×", callback=on(remove, name))
        if (pickers := self.widgets.pickers) and pickers.suit(shape):
            pickers.add_adder("Add…", shape, add, name=f"add {dotted(path)}", but=weights)
            return
        others = [name for name in self.subject.names(*shape.options) if name not in weights]
        self.widgets.add_combo(others, add, default_value="Add…", width=_WHOLE_WIDTH)

    def _weights_in(self, shape: Shape, value: Any) -> dict[str, Any]:
        if isinstance(value, dict):
            return dict(value)
        names = value if isinstance(value, list) else str(value).split()
        model = self.subject.catalog.games[self.subject.key.name.game].types[shape.options[0]]
        usual = "start" if issubclass(model, Counter) else "weight"
        return {str(name): getattr(self.subject.lookup(model, name), usual, 1) for name in names}

    def _add_list(self, item: Shape, path: KeyPath, values: list[Any]) -> None:
        for index, value in enumerate(values[:_MOST_ITEMS]):
            self._add_item(item, path, index, value)
        if len(values) > _MOST_ITEMS:
            words = f"and {len(values) - _MOST_ITEMS:,} more: edit those on the canvas or as text"
            dpg.add_text(words, color=look.MUTED, wrap=0)
        dpg.add_button(label="Add", callback=on(self._repeat_last, item, path))

    def _add_item(self, shape: Shape, path: KeyPath, index: int, value: Any) -> None:
        here = (*path, index)
        with dpg.group(horizontal=True):
            up = dpg.add_button(arrow=True, direction=dpg.mvDir_Up, callback=on(self._move_up, path, index))
            look.explain(up, "Move up")
            look.explain(dpg.add_button(label="×", callback=on(self.change, here, None)), "Remove")
            if shape.kind not in _BLOCKS:
                self.widgets.add(shape, value, partial(self.change, here), width=_WHOLE_WIDTH)
                return
            self.labels[here] = dpg.add_text(f"Number {index + 1}", color=look.ACCENT)
            look.explain(self.labels[here], shape.help)
        with dpg.group(indent=_ITEM_INDENT):
            self._add_block(shape, here, value)

    def _list_now(self, path: KeyPath) -> list[Any]:
        """A list as it is now. That may be newer than the widgets, if a box has just been left."""
        return dig(self.subject.work.values_of(self.subject.key), path) or []

    def _move_up(self, path: KeyPath, index: int) -> None:
        self.change(path, moved_up(index, self._list_now(path)))

    def _repeat_last(self, item: Shape, path: KeyPath) -> None:
        values = self._list_now(path)
        self.change(path, [*values, values[-1] if values else fresh(Slot(item), self.subject)])
