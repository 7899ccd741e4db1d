"""Forms, built from the shapes of the models, so that a new field needs no code here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.subject import Subject
from editor.model.toml_edits import dig
from editor.widgets import look
from engine.art.palette import hexed
from engine.packs.pack import title_from
from schemas.faults import KeyPath
from schemas.shapes import Shape

_LABELS = 128
_MOST_ITEMS = 40
_NONE = "(none)"
Change = Callable[[Any], None]


def on(action: Callable[..., object], *arguments: Any) -> Callable[[], object]:
    """A callback for Dear PyGui, which counts a function's parameters and cannot take a partial."""
    return lambda: action(*arguments)


def fresh(shape: Shape, subject: Subject) -> Any:
    """A value to start from."""
    if shape.default not in (None, "", []):
        return shape.default
    match shape.kind:
        case "number":
            return max(shape.low or 0, min(1, 1 if shape.high is None else shape.high))
        case "tuple":
            return [fresh(item, subject) for item in shape.items]
        case "table":
            return {
                name: fresh(key, subject)
                for name, key in shape.keys.items()
                if key.default is None and not key.optional
            }
        case "effect":
            return fresh(next(iter(shape.keys.values())), subject)
        case "ref" | "tile":
            return next(iter(subject.names(shape.options[0])), "")
    plain: dict[str, Any] = {"flag": False, "list": [], "words": [], "weights": {}, "tint": "#ffb938"}
    return shape.options[0] if shape.kind == "choice" else plain.get(shape.kind, "")


class Form:
    """Builds widgets in the present container. Typed values take effect when their box is left."""

    def __init__(self, subject: Subject, pictures: look.Pictures, faulty: set[KeyPath], opened: set[KeyPath]) -> None:
        self.subject, self.pictures, self.faulty, self.opened = subject, pictures, faulty, opened
        self.boxes: dict[int, Callable[[], None]] = {}
        self.labels: dict[KeyPath, int] = {}
        self.choosing = False
        """Whether one of its lists has been dropped down."""
        self._combos: list[int] = []
        self._folds: dict[KeyPath, int] = {}

    def poll(self) -> bool:
        """Takes finished edits, and says whether a box is still being typed in."""
        self.opened.difference_update(self._folds)
        self.opened.update(path for path, fold in self._folds.items() if dpg.get_value(fold))
        if dpg.is_mouse_button_clicked(0) or dpg.is_key_pressed(dpg.mvKey_Escape):
            self.choosing = not self.choosing and any(map(dpg.is_item_clicked, self._combos))
        for box, commit in self.boxes.items():
            if dpg.is_item_deactivated_after_edit(box):
                commit()
        return any(dpg.is_item_active(box) for box in self.boxes)

    def change(self, path: KeyPath, value: Any) -> None:
        """Sets a value."""
        self.subject.put({path: value})

    def rework(self, path: KeyPath, how: Callable[[Any], Any]) -> None:
        """Sets a value from what it is now. That may be newer than the widgets, if a box has just been left."""
        self.change(path, how(dig(self.subject.work.values_of(self.subject.key), path)))

    def table(self, shape: Shape, path: KeyPath) -> None:
        """A row for each key."""
        data = dig(self.subject.data, path)
        for name, key in shape.keys.items():
            if name != "do":
                self.row(title_from(name), key, (*path, name))
        for stray in (
            (name for name in data if name not in shape.keys and name != "extends") if isinstance(data, dict) else ()
        ):
            self.labels[(*path, stray)] = dpg.add_button(
                label=f"Remove the unknown key {stray}", callback=on(self.change, (*path, stray), None)
            )
            dpg.bind_item_theme(dpg.last_item(), "broken")

    def row(self, label: str, shape: Shape, path: KeyPath) -> None:
        """A label, what edits the value, and a button to reset it."""
        value, own = dig(self.subject.data, path), self.subject.owns(path)
        value = shape.default if value is None else value
        deep = shape.kind in ("table", "list", "drawing") or (shape.kind == "weights" and not isinstance(value, int))
        faulty = any(fault[: len(path)] == path for fault in self.faulty)
        bounds = (
            f" From {shape.low:,.10g} to {shape.high:,.10g}."
            if shape.low is not None and shape.high is not None
            else ""
        )
        words = (
            shape.help + bounds + ("" if own or value is None else "\nInherited: change it to make it this one's own.")
        )
        if deep and value is not None:
            size = f" ({len(value)})" if shape.kind in ("list", "weights") and isinstance(value, list | dict) else ""
            with dpg.tree_node(
                label=label + size, default_open=path in self.opened or faulty, span_full_width=True
            ) as fold:
                self.labels[path] = self._folds[path] = fold
                with dpg.group() as inside:
                    dpg.add_text(shape.help, wrap=0, color=look.MUTED)
                    self._deep(shape, path, value)
                    if own:
                        dpg.add_button(label="Reset", small=True, callback=on(self.change, path, None))
            dpg.bind_item_theme(fold, "broken" if faulty else 0 if own else "inherited")
            dpg.bind_item_theme(inside, "own" if own else "inherited")
            return
        with dpg.group(horizontal=True):
            self.labels[path] = dpg.add_text(
                f"{label} ({shape.unit})" if shape.unit else label,
                color=look.DANGER if faulty else look.TEXT if own else look.MUTED,
                wrap=_LABELS - 6,
            )
            look.explain(self.labels[path], words)
            with dpg.group(horizontal=True, indent=_LABELS) as cell:
                if value is None and shape.kind != "ref":
                    dpg.add_button(
                        label="Set",
                        callback=on(self.change, path, fresh(shape, self.subject)),
                        user_data=f"set {label}",
                    )
                else:
                    self.widget(shape, value, partial(self.change, path), -34, label)
            dpg.bind_item_theme(cell, 0 if own else "inherited")
            if own and (shape.optional or shape.default is not None or all(isinstance(step, str) for step in path)):
                look.explain(
                    dpg.add_button(label="×", callback=on(self.change, path, None)), "Reset to the inherited value"
                )

    def widget(self, shape: Shape, value: Any, change: Change, width: int, name: str = "") -> None:
        """What edits a value on one line."""
        subject = self.subject
        if shape.kind == "flag":
            dpg.add_checkbox(default_value=value is True, callback=lambda _, ticked: change(ticked), user_data=name)
        elif shape.kind in ("choice", "ref", "file"):
            options = (
                subject.files(shape.options[0])
                if shape.kind == "file"
                else subject.names(*shape.options)
                if shape.kind == "ref"
                else list(shape.options)
            )
            if shape.options == ("picture",) and (picture := subject.picture(str(value))):
                dpg.add_image(self.pictures.get(subject.catalog, picture, 48), width=25, height=25)
            items, shown = [_NONE] * shape.optional + options, _NONE if value is None else str(value)
            self._combo(
                items,
                default_value=shown,
                width=width,
                height_mode=dpg.mvComboHeight_Large,
                user_data=name,
                callback=lambda _, to: change(None if to == _NONE else to),
            )
        elif shape.kind == "tint":
            digits = str(value).strip().lstrip("#")
            digits = digits if len(digits) == 6 else "".join(digit * 2 for digit in digits)
            colour = (
                look.ink("#" + digits)
                if len(digits) == 6 and all(d in "0123456789abcdefABCDEF" for d in digits)
                else look.TEXT
            )
            box = dpg.add_color_edit(
                colour, no_alpha=True, display_type=dpg.mvColorEdit_uint8, display_mode=dpg.mvColorEdit_hex, width=width
            )
            self.boxes[box] = lambda: change(hexed(tuple(part / 255 for part in dpg.get_value(box)[:3])))
        elif shape.kind == "tuple":
            parts = list(value) if isinstance(value, list) and len(value) == len(shape.items) else fresh(shape, subject)
            numbers = all(item.kind == "number" for item in shape.items)
            with dpg.group(horizontal=numbers):
                for index, item in enumerate(shape.items):
                    self.widget(
                        item,
                        parts[index],
                        partial(self._part, parts, index, change),
                        168 // len(parts) - 6 if numbers else 120,
                    )
        elif shape.kind == "words":
            self._words(shape, value, change, width)
        else:
            number = shape.items[0] if shape.lone else shape if shape.kind == "number" else None
            box = dpg.add_input_text(
                default_value=str(value), width=width, auto_select_all=number is not None, user_data=name
            )
            self.boxes[box] = lambda: change(_typed(dpg.get_value(box), number) if number else dpg.get_value(box))

    def _combo(self, items: list[str], **settings: Any) -> int:
        self._combos.append(dpg.add_combo(items, **settings))
        return self._combos[-1]

    def _part(self, parts: list[Any], index: int, change: Change, value: Any) -> None:
        parts[index] = value
        change(parts)

    def _words(self, shape: Shape, value: Any, change: Change, width: int) -> None:
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)

        def commit(words: str) -> None:
            spelt_out = isinstance(value, str) and (
                shape.options != ("kind",) or all(len(word) == 1 for word in words.split()[1:])
            )
            change(words.strip() if spelt_out else words.split())

        box = dpg.add_input_text(default_value=text, width=width - 31)
        self.boxes[box] = lambda: commit(dpg.get_value(box))
        more = self._combo(
            self.subject.names(*shape.options),
            no_preview=True,
            callback=lambda _, name: commit(f"{dpg.get_value(box)} {name}"),
        )
        look.explain(more, "Add one")

    def _deep(self, shape: Shape, path: KeyPath, value: Any) -> None:
        if shape.kind == "table":
            self.table(shape, path)
        elif shape.kind == "drawing":
            text = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
            height = look.LINE * min(16, text.count("\n") + 2) + 10
            box = dpg.add_input_text(default_value=text, multiline=True, width=-1, height=height)
            dpg.bind_item_font(box, "fixed")
            self.boxes[box] = lambda: self.change(path, dpg.get_value(box))
        elif shape.kind == "weights":
            self._weights(shape, path, value)
        elif isinstance(value, list):
            self._list(shape.items[0], path, value)

    def _weights(self, shape: Shape, path: KeyPath, value: Any) -> None:
        names = (
            value.split() if isinstance(value, str) else list(map(str, value)) if isinstance(value, list | dict) else []
        )
        weights = {name: value[name] if isinstance(value, dict) else self._own_weight(shape, name) for name in names}
        total = sum(weight for weight in weights.values() if isinstance(weight, int | float)) or 1

        def remove(gone: str) -> None:
            rest = {name: weight for name, weight in weights.items() if name != gone}
            self.change(path, rest if isinstance(value, dict) else list(rest))

        for name, weight in weights.items():
            with dpg.group(horizontal=True):
                dpg.add_text(name)
                with dpg.group(horizontal=True, indent=_LABELS):
                    self.widget(shape.items[0], weight, partial(self._part_of_table, path, weights, name), 60)
                    if not shape.lone and isinstance(weight, int | float):
                        dpg.add_text(f"{weight / total:.0%}", color=look.ACCENT)
                    dpg.add_button(label="×", callback=on(remove, name))
        more = [name for name in self.subject.names(*shape.options) if name not in weights]
        self._combo(
            more,
            default_value="Add…",
            width=-1,
            callback=lambda _, name: self.change(
                path, {**weights, name: 1} if isinstance(value, dict) else [*names, name]
            ),
        )

    def _own_weight(self, shape: Shape, name: str) -> float:
        model = self.subject.catalog.games[self.subject.key.name.game].types[shape.options[0]]
        return getattr(self.subject.lookup(model, name), "weight", 1)

    def _part_of_table(self, path: KeyPath, weights: dict[str, Any], name: str, weight: Any) -> None:
        weights[name] = weight
        self.change(path, weights)

    def _list(self, item: Shape, path: KeyPath, items: list[Any]) -> None:
        for index, value in enumerate(items[:_MOST_ITEMS]):
            here, shape = (
                (*path, index),
                item.keys.get(str(dig(value, ("do",))), item) if item.kind == "effect" else item,
            )
            block = shape.kind in ("table", "effect", "list", "drawing")
            with dpg.group(horizontal=True):
                raise_it = on(self.rework, path, partial(_raised, index))
                look.explain(dpg.add_button(arrow=True, direction=dpg.mvDir_Up, callback=raise_it), "Move up")
                look.explain(dpg.add_button(label="×", callback=on(self.change, here, None)), "Remove")
                if block:
                    self.labels[here] = dpg.add_text(
                        title_from(str(dig(value, ("do",)) or f"number {index}")), color=look.ACCENT
                    )
                    look.explain(dpg.last_item(), shape.help)
                else:
                    self.widget(shape, value, partial(self.change, here), -1)
            if block:
                with dpg.group(indent=8):
                    self._deep(replace(shape, kind="table") if shape.kind == "effect" else shape, here, value)
        if len(items) > _MOST_ITEMS:
            dpg.add_text(
                f"and {len(items) - _MOST_ITEMS:,} more: edit those on the canvas or as text", color=look.MUTED, wrap=0
            )
        if item.kind == "effect":
            self._combo(
                list(item.keys),
                default_value="Add an effect…",
                width=-1,
                user_data=f"add {path[-1]}",
                callback=lambda _, do: self.rework(
                    path, lambda now: [*(now or ()), fresh(item.keys[do], self.subject)]
                ),
            )
        else:
            first = [fresh(item, self.subject)]
            dpg.add_button(label="Add", callback=on(self.rework, path, lambda now: [*now, now[-1]] if now else first))


def _raised(index: int, items: list[Any]) -> list[Any]:
    """With one item a place earlier. The first goes to the end."""
    rest = items[:index] + items[index + 1 :]
    rest.insert(index - 1 if index else len(rest), items[index])
    return rest


def _typed(text: str, shape: Shape) -> Any:
    """A typed number, kept within its range. What is no number stays text, so that its fault is explained."""
    try:
        number = float(text.strip().replace(",", ".") if text.count(",") == 1 and not shape.whole else text)
    except ValueError:
        return text if text.strip() else None
    number = min(number if shape.high is None else shape.high, max(number if shape.low is None else shape.low, number))
    return round(number) if float(number).is_integer() else number
