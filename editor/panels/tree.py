"""The searchable tree of packs and their definitions."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import dearpygui.dearpygui as dpg

from editor.model.workspace import Workspace
from editor.state.menus import MenuItem
from editor.state.selection import Selection
from editor.widgets import look
from editor.widgets.callbacks import on
from engine.packs.names import Key
from engine.packs.pack import Name, Pack, title_from
from schemas.faults import KeyPath

Branch = tuple[str, ...]
"""A pack's id, and perhaps a game and a type."""

_UNSAVED = " *"
_DEFINITION_INDENT = 26
_FILE_INDENT = 32
_ROOM_ABOVE_CHOSEN = 160


def _title_of(pack: Pack, name: Name) -> str:
    return str((pack.tables[name].data or {}).get("title") or title_from(name.name))


class Tree:
    """Only open branches are built, so a large pack costs nothing until it is looked into."""

    def __init__(self, work: Workspace, selection: Selection, makers: Sequence[MenuItem]) -> None:
        self.faulty: frozenset[tuple[str, KeyPath]] = frozenset()
        """The file and the table of each error."""
        self._work = work
        self._selection = selection
        self._search = dpg.add_input_text(hint="Search", width=-1, user_data="Search")
        with dpg.group(horizontal=True):
            for item in makers:
                button = dpg.add_button(label=item.label, callback=on(item.run), user_data=f"action.{item.id}")
                look.explain(button, item.help)
        self._holder = dpg.add_child_window(border=False)
        self._wanted = ""
        self._opened: set[Branch] = set()
        self._folds: dict[Branch, int] = {}
        self._built_for: object = None
        self._revealing = False
        self._to_scroll_to: int | None = None

    @property
    def typing(self) -> bool:
        """Whether the search box is in use."""
        return bool(dpg.is_item_active(self._search))

    def reveal(self, key: Key) -> None:
        """Opens the branches down to a definition."""
        self._opened |= {(key.pack,), (key.pack, key.name.game, key.name.type)}
        self._folds = {}
        self._built_for = None
        self._revealing = True

    def update(self) -> None:
        """Builds it again if anything that it shows has changed."""
        self._scroll_to_chosen()
        self._wanted = dpg.get_value(self._search).strip().lower()
        if not self._wanted:
            self._opened -= self._folds.keys()
            self._opened |= {branch for branch, fold in self._folds.items() if dpg.get_value(fold)}
        shown = (self._work.version, self._selection.key, self._wanted, self.faulty, frozenset(self._opened))
        if shown == self._built_for:
            return
        self._built_for = shown
        self._folds = {}
        dpg.delete_item(self._holder, children_only=True)
        for pack in sorted(self._work.catalog.packs.values(), key=lambda pack: pack.builtin):
            self._add_pack(pack)

    def _scroll_to_chosen(self) -> None:
        item = self._to_scroll_to
        if item is None or not dpg.does_item_exist(item):
            return
        _, y = dpg.get_item_pos(item)
        if y:  # It has no place until it has been drawn.
            self._to_scroll_to = None
            if not dpg.is_item_visible(item):
                dpg.set_y_scroll(self._holder, max(0, y - _ROOM_ABOVE_CHOSEN))

    def _add_fold(self, branch: Branch, label: str, parent: int) -> int | None:
        """Gives the fold if it is open. A search opens all, and is not remembered."""
        is_open = bool(self._wanted) or branch in self._opened
        fold: int = dpg.add_tree_node(
            label=look.label_text(label), default_open=is_open, parent=parent, span_full_width=True
        )
        if not self._wanted:
            self._folds[branch] = fold
        return fold if is_open else None

    def _add_pack(self, pack: Pack) -> None:
        names = [name for name in pack.tables if self._is_wanted(pack, name)]
        if self._wanted and not names:
            return
        fold = self._add_fold((pack.id,), self._pack_label(pack), self._holder)
        if fold is None:
            return
        for (game, kind), group in groupby(self._in_order(pack, names), key=lambda name: (name.game, name.type)):
            if inner := self._add_fold((pack.id, game, kind), self._type_label(pack, game, kind), fold):
                self._add_definitions(pack, group, inner)
        self._add_text_files(pack, fold)

    def _is_wanted(self, pack: Pack, name: Name) -> bool:
        return self._wanted in f"{_title_of(pack, name)} {name.name} {name.type} {pack.title}".lower()

    def _pack_label(self, pack: Pack) -> str:
        label = pack.title
        if any(path.startswith(str(pack.root)) for path in self._work.unsaved):
            label += _UNSAVED
        return label if self._work.writable(pack.id) else f"{label} (read-only)"

    def _type_label(self, pack: Pack, game: str, kind: str) -> str:
        label = kind.title() if pack.id == game else f"{self._work.catalog.games[game].title} {kind}"
        has_no_plural = kind.endswith("s") or kind == "music"
        return label if has_no_plural else f"{label}s"

    def _in_order(self, pack: Pack, names: list[Name]) -> list[Name]:
        """Each game's levels as they are played, and then its other types."""
        places = {listing.id: place for place, listing in enumerate(self._work.catalog.listings)}

        def rank(name: Name) -> tuple[str, bool, str, int]:
            place = places.get(f"{pack.id}:{name.name}", 0) if name.type == "level" else 0
            return name.game, name.type != "level", name.type, place

        return sorted(names, key=rank)

    def _add_definitions(self, pack: Pack, names: Iterable[Name], parent: int) -> None:
        unsaved = self._work.unsaved
        for name in names:
            table = pack.tables[name]
            key = Key(pack.id, name)
            label = _title_of(pack, name) + (_UNSAVED if table.document.file in unsaved else "")
            item = dpg.add_selectable(
                label=look.label_text(label),
                default_value=key == self._selection.key,
                indent=_DEFINITION_INDENT,
                parent=parent,
                callback=on(self._selection.choose, key),
            )
            if (table.document.file, table.path) in self.faulty:
                dpg.bind_item_theme(item, "broken")
            if self._revealing and key == self._selection.key:
                self._revealing = False
                self._to_scroll_to = item

    def _add_text_files(self, pack: Pack, parent: int) -> None:
        """The manifest, and any file that does not parse."""
        for path, file in pack.files.items():
            if path == "pack.toml" or (path.endswith(".toml") and not file.document().parsed):
                item = dpg.add_selectable(
                    label=look.label_text(file.name),
                    indent=_FILE_INDENT,
                    parent=parent,
                    callback=on(self._selection.open_text, file.shown),
                )
                dpg.bind_item_theme(item, "inherited" if file.document().parsed else "broken")
