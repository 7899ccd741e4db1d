"""Forms for the rule language. They show only what is set, and offer the rest from menus."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model import rule_menus
from editor.model.expression_help import ExpressionHelp
from editor.model.first_values import is_required
from editor.model.rule_edits import AREA, RuleEdits, as_list, as_table, shortest, usual_area
from editor.model.rule_menus import Entry
from editor.model.slots import Slot, effect_name
from editor.model.toml_edits import dig
from editor.scale import px
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.entry_menu import open_menu
from editor.widgets.expression_box import ExpressionBox
from editor.widgets.expression_tips import add_fault
from editor.widgets.forms import RESET_WIDTH, Form
from engine.packs.pack import title_from
from engine.packs.raw_values import dotted
from schemas.faults import KeyPath
from schemas.rules.scope import RuleModel
from schemas.rules.selector import DEEPEST, Selector
from schemas.shapes import Shape

_FIRST_KEYS = ("title", "about")
_RULE_LABEL_WIDTH = px(84)
_SELECTOR_INDENT = px(12)
_BUTTON_PITCH = px(28)
_CARD_BUTTONS_WIDTH = px(64)
_MORE_WIDTH = px(55)
_MOST_CARDS = 64
_DEEPEST_PATH = 4 * DEEPEST
"""Rules that validation takes have no longer path."""


class RuleForm(Form):
    """A whole definition's form. A script knows each of its widgets by the path of its key, such as `goals.0.if`."""

    @cached_property
    def _edits(self) -> RuleEdits:
        return RuleEdits(self.subject)

    def change(self, path: KeyPath, value: Any) -> None:
        self._edits.put(path, value)

    def add_definition(self, hidden: Collection[str] = ()) -> None:
        """Every key but the hidden. Any rules come first, then the settings, and then the looks."""
        shape = self.subject.shape
        table = self._table(())
        rules = rule_menus.rule_keys(table) if table else []
        if table is None or not rules:
            self.add_rows(shape, (), [name for name in shape.keys if name not in hidden])
            self.add_strays(shape, ())
            return
        self.add_rows(shape, (), [name for name in _FIRST_KEYS if name in shape.keys])
        dpg.add_separator(label="Rules")
        shown = [name for name in rules if self._is_set(shape.keys[name], (name,))]
        self.add_rows(shape, (), shown)
        self._add_key_menu(table, (), [name for name in rules if name not in shown], label="Add a rule…")
        rest = [name for name in shape.keys if name not in rules and name not in _FIRST_KEYS]
        looks = [name for name in rest if shape.keys[name].cosmetic]
        for heading, names in (("Settings", [name for name in rest if name not in looks]), ("Looks", looks)):
            if names:
                dpg.add_separator(label=heading)
                self.add_rows(shape, (), names)
        self.add_strays(shape, ())

    def add_row(self, label: str, shape: Shape, path: KeyPath, value: Any) -> None:
        slot = self._slot(path)
        if len(path) > _DEEPEST_PATH:
            dpg.add_text("This is nested too deep: edit it as text.", color=look.DANGER, wrap=0)
        elif slot and rule_menus.holds_rules(shape):
            self._add_rule_list(label, slot, path, as_list(value))
        elif slot and slot.is_a(Selector) and value is not None:
            self._add_selector(label, slot, path, value)
        elif slot and shape.kind == "kinds":
            layers = list(shape.language.layers) if shape.language else []
            self._add_names(label, shape, path, as_list(value), options=[*self.subject.kinds(), *layers])
        else:
            super().add_row(label, shape, path, value)
            self._add_advice(shape, path, value)

    def label_width(self, path: KeyPath) -> int:
        holder = self._table(path[:-1])
        return _RULE_LABEL_WIDTH if holder and holder.is_a(RuleModel) else super().label_width(path)

    def add_value(self, label: str, shape: Shape, path: KeyPath, value: Any) -> None:
        name = dotted(path) if len(path) > 1 else label
        if (guide := self._guide(path)) is None:
            super().add_value(name, shape, path, value)
            return

        def commit(text: str) -> None:
            self.change(path, guide.value_of(text) if text.strip() or is_required(shape) else None)

        box = ExpressionBox(guide, value, commit, width=-RESET_WIDTH, name=name)
        self.widgets.expressions.append(box)
        if self.memory.to_type_in in (path, path[:-1]):
            self.memory.to_type_in = None
            box.focus()

    def _slot(self, path: KeyPath) -> Slot | None:
        return Slot(self.subject.shape).at(self.subject.data, path)

    def _table(self, path: KeyPath) -> Slot | None:
        slot = self._slot(path)
        return slot.table(dig(self.subject.data, path)) if slot else None

    def _guide(self, path: KeyPath) -> ExpressionHelp | None:
        slot = self._slot(path)
        if slot is None or slot.shape.formula is None or slot.scope is None:
            return None
        return ExpressionHelp(self.subject, slot.shape.formula, slot.scope)

    def _is_set(self, key: Shape, path: KeyPath) -> bool:
        return self.subject.owns(path) or dig(self.subject.data, path) not in (None, key.default)

    def _add_advice(self, shape: Shape, path: KeyPath, value: Any) -> None:
        """Under a row: an expression's fault, or that there is nothing for it to name."""
        guide = self._guide(path)
        if guide and value is not None and (faults := guide.faults(value)):
            with dpg.group(indent=_SELECTOR_INDENT):
                add_fault(str(value), faults[0])
        elif shape.kind in ("ref", "words") and self.subject.owns(path) and not self.subject.names(*shape.options):
            dpg.add_text(f"There is no {shape.options[0]} yet. New rule makes one.", color=look.ACCENT, wrap=0)

    def _keys_shown(self, table: Slot, path: KeyPath) -> list[str]:
        always = rule_menus.keys_always_shown(table)
        keys = table.shape.keys
        return [name for name, key in keys.items() if name in always or self._is_set(key, (*path, name))]

    def _add_key_menu(self, table: Slot, path: KeyPath, names: Collection[str], *, label: str) -> None:
        def add(name: str) -> None:
            self._edits.add_key(path, name)
            self.memory.folds[*path, name] = True
            is_list = table.shape.keys[name].kind == "list"
            self.memory.note_new((*path, name, 0) if is_list else (*path, name))

        if names:
            button = self._add_menu_button(label, partial(rule_menus.key_entries, table, names), add)
            dpg.set_item_user_data(button, f"more {dotted(path)}".strip())

    def _add_menu_button(self, label: str, entries: Callable[[], Sequence[Entry]], pick: Callable[[str], None]) -> int:
        button: int = dpg.add_button(label=label, callback=lambda: open_menu(entries(), pick))
        return button

    def _add_button(self, sign: str, words: str, action: Callable[[], object], path: KeyPath) -> None:
        look.explain(dpg.add_button(label=sign, callback=action, user_data=f"{words.lower()} {dotted(path)}"), words)

    def _add_rule_list(self, label: str, slot: Slot, path: KeyPath, items: list[Any]) -> None:
        """A definition's own lists fold away. Those within them are always open."""
        own = self.subject.owns(path)
        folds = len(path) == 1
        is_open = not folds or self.is_faulty(path) or self.memory.folds.get(path, own)
        with dpg.group(horizontal=True):
            if folds:
                direction = dpg.mvDir_Down if is_open else dpg.mvDir_Right
                turn = on(partial(self.memory.turn_fold, path, is_open=not is_open))
                dpg.add_button(arrow=True, direction=direction, callback=turn, user_data=f"fold {dotted(path)}")
            self.labels[path] = dpg.add_text(label if is_open else f"{label} ({len(items)})", color=self.ink_of(path))
            look.explain(self.labels[path], rule_menus.help_for(slot))
            if is_open:
                self._add_item_button(slot, path)
            if own and not is_required(slot.shape):
                self._add_button("×", "Remove", on(self.change, path, None), path)
        for index, item in enumerate(items[:_MOST_CARDS] if is_open else []):
            with self._card():
                self._add_card(slot.item(), (*path, index), item, is_last=index == len(items) - 1)

    def _add_item_button(self, slot: Slot, path: KeyPath) -> None:
        def add_item() -> None:
            self.memory.note_new((*path, self._edits.add_item(path)))

        if rule_menus.holds_effects(slot.shape):
            entries = partial(rule_menus.effect_entries, slot.item())
            button = self._add_menu_button("Add an effect…", entries, partial(self._add_effect, path))
        else:
            button = dpg.add_button(label="Add one", callback=add_item)
        dpg.set_item_user_data(button, f"add {dotted(path)}")

    def _add_effect(self, path: KeyPath, name: str) -> None:
        self.memory.to_reveal = (*path, self._edits.add_effect(path, name))

    @contextmanager
    def _card(self) -> Iterator[None]:
        with dpg.table(header_row=False, borders_outerH=True, borders_outerV=True) as frame:
            dpg.add_table_column()
            with dpg.table_row(), dpg.group():
                yield
                dpg.add_spacer()
        dpg.bind_item_theme(frame, "card")

    def _add_card(self, slot: Slot, path: KeyPath, value: Any, *, is_last: bool) -> None:
        """One effect, goal, timer or option."""
        table = slot.table(value) if isinstance(value, dict) else None
        shown = self._keys_shown(table, path) if table else []
        more = _without(table, shown) if table else []
        index = int(path[-1])
        with dpg.table(header_row=False):
            dpg.add_table_column()
            # A column that is left to fit itself takes some frames to, and its buttons would jump at each edit.
            width = _CARD_BUTTONS_WIDTH + _MORE_WIDTH if more else _CARD_BUTTONS_WIDTH
            dpg.add_table_column(width_fixed=True, init_width_or_weight=width)
            with dpg.table_row():
                with dpg.group(horizontal=True):
                    numbered = f"{title_from(str(path[-2])).removesuffix('s')} {index + 1}"
                    title = title_from(effect_name(value)) or numbered
                    self.labels[path] = dpg.add_text(title, color=look.DANGER if self.is_faulty(path) else look.ACCENT)
                    look.explain(self.labels[path], table.shape.help if table else "")
                with dpg.group(horizontal=True) as buttons:
                    if table:
                        self._add_key_menu(table, path, more, label="More…")
                    self._add_move_button(path, by=-1, enabled=index > 0)
                    self._add_move_button(path, by=1, enabled=not is_last)
                    self._add_button("×", "Remove", on(self.change, path, None), path)
                dpg.bind_item_theme(buttons, "quiet")
        if table:
            self.add_rows(table.shape, path, shown)
            self.add_strays(table.shape, path)
        else:
            dpg.add_text("This cannot stand here.", color=look.DANGER, wrap=0)

    def _add_move_button(self, path: KeyPath, *, by: int, enabled: bool) -> None:
        way = "up" if by < 0 else "down"
        button = dpg.add_button(
            arrow=True,
            direction=dpg.mvDir_Up if by < 0 else dpg.mvDir_Down,
            enabled=enabled,
            callback=lambda: self._edits.move(path[:-1], int(path[-1]), by=by),
            user_data=f"{way} {dotted(path)}",
        )
        look.explain(button, f"Move {way}")

    def _add_selector(self, label: str, slot: Slot, path: KeyPath, value: Any) -> None:
        """Its area on the row itself, and beneath it only the keys in use."""
        table = slot.table(value) or slot
        area = table.shape.keys[AREA]
        areas = as_list(as_table(value).get(AREA))
        shown = self._keys_shown(table, path)
        usual = f"({usual_area(value)})"

        def set_area(name: str) -> None:
            self.change((*path, AREA), shortest(areas[1:] if name == usual else [name, *areas[1:]]))

        with dpg.group(horizontal=True):
            self.add_label(label, slot.shape, path)
            with dpg.group(horizontal=True, indent=self.label_width(path)):
                combo = self.widgets.add_combo(
                    [usual, *area.items[0].options],
                    set_area,
                    default_value=str(areas[0]) if areas else usual,
                    width=-RESET_WIDTH - _BUTTON_PITCH,
                    height_mode=dpg.mvComboHeight_Large,
                    user_data=dotted(path),
                )
                look.explain(combo, area.help)
                self._add_selector_menu(table, path, [*_without(table, shown), AREA], areas)
            if not is_required(slot.shape):
                self._add_button("×", "Remove", on(self.change, path, None), path)
        with dpg.group(indent=_SELECTOR_INDENT, show=len(areas) > 1 or shown != [AREA]):
            self._add_further_names("And", area, (*path, AREA), areas, options=area.items[0].options)
            self.add_rows(table.shape, path, [name for name in shown if name != AREA])
        self.add_strays(table.shape, path)

    def _add_selector_menu(self, table: Slot, path: KeyPath, names: list[str], areas: list[Any]) -> None:
        def add(name: str) -> None:
            if name == AREA:
                self._add_name((*path, AREA), areas, table.shape.keys[AREA].items[0].options)
            else:
                self._edits.add_key(path, name)
                self.memory.note_new((*path, name))

        button = self._add_menu_button("+", partial(rule_menus.key_entries, table, names), add)
        dpg.set_item_user_data(button, f"more {dotted(path)}")
        look.explain(button, "Narrow it down, or look further")

    def _add_names(self, label: str, shape: Shape, path: KeyPath, names: list[Any], *, options: Sequence[str]) -> None:
        """A list that may be one word: its first name on the row itself, and a row for each of the others."""
        with dpg.group(horizontal=True):
            self.add_label(label, shape, path)
            with dpg.group(horizontal=True, indent=self.label_width(path)):
                self._add_name_combo(path, names, 0, options=options)
                self._add_button("+", "Add", on(self._add_name, path, names, options), path)
            self._add_button("×", "Remove", on(self.change, path, shortest(names[1:])), path)
        self._add_further_names("Or", shape, path, names, options=options)

    def _add_further_names(
        self, label: str, shape: Shape, path: KeyPath, names: list[Any], *, options: Sequence[str]
    ) -> None:
        for index in range(1, min(len(names), _MOST_CARDS)):
            with dpg.group(horizontal=True):
                look.explain(dpg.add_text(label, color=look.MUTED), shape.help)
                with dpg.group(horizontal=True, indent=self.label_width(path)):
                    self._add_name_combo(path, names, index, options=options)
                rest = shortest(names[:index] + names[index + 1 :])
                self._add_button("×", "Remove", on(self.change, path, rest), (*path, index))

    def _add_name_combo(self, path: KeyPath, names: list[Any], index: int, *, options: Sequence[str]) -> None:
        self.widgets.add_combo(
            options,
            lambda name: self.change(path, shortest([*names[:index], name, *names[index + 1 :]])),
            default_value=str(names[index]) if names else "",
            width=-RESET_WIDTH - _BUTTON_PITCH,
            height_mode=dpg.mvComboHeight_Large,
            user_data=dotted((*path, index)),
        )

    def _add_name(self, path: KeyPath, names: list[Any], options: Sequence[str]) -> None:
        unused = [name for name in options if name not in names]
        self.change(path, shortest([*names, *unused[:1]]))


def _without(table: Slot, shown: Collection[str]) -> list[str]:
    """The keys of a table that are left to offer."""
    return [name for name in table.shape.keys if name not in shown]
