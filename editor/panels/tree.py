"""The searchable tree of packs and their definitions."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import dearpygui.dearpygui as dpg

from editor.model.campaign_edits import CAMPAIGN, campaigns_of
from editor.model.operations import title_of
from editor.model.workspace import DETAILS
from editor.panels.campaign_page import offer_to_drag
from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.popups import open_context_menu
from engine.packs.names import Key
from engine.packs.pack import Name, Pack
from schemas.faults import KeyPath
from schemas.gameless import NO_GAME

Branch = tuple[str, ...]
"""A pack's id, and perhaps a game and a type."""

_NEW = ("new-level", "new-campaign", "new-mechanic", "new-counter", "new-rule", "new-pack")
_OF_A_PACK = ("new-level", "new-campaign", "new-rule", "paste", "import", "publish")
_OF_ANY = ("rename", "duplicate", "copy", "paste", "delete-definition")
_OF_A_LEVEL = ("play", "generate", "move-up", "move-down", *_OF_ANY)
_UNSAVED = " *"
_INDENT = px(18)
_ROOM_ABOVE_CHOSEN = px(160)


def _menu_for(name: Name) -> Sequence[str]:
    if name == DETAILS:
        return _OF_A_PACK
    return _OF_A_LEVEL if name.type == "level" else _OF_ANY


def _label_for(name: Name, title: str) -> str:
    if name == DETAILS:
        return "Details"
    return f"Campaign: {title}" if name.type == CAMPAIGN else title


class Tree:
    """Only open branches are built, so a large pack costs nothing until it is looked into."""

    def __init__(self, context: Context, commands: Commands) -> None:
        self.faulty: frozenset[tuple[str, KeyPath]] = frozenset()
        """The file and the table of each error."""
        self._work = context.work
        self._selection = context.selection
        self._items = commands.items
        self._keys: dict[int, Key] = {}
        self._search = dpg.add_input_text(hint="Search", width=-1, user_data="Search")
        with dpg.group(horizontal=True):
            button = dpg.add_button(label="New…", callback=on(self._offer, _NEW), user_data="new")
            look.explain(button, "A pack, a campaign, a level, a mechanic, a counter, or any other rule.")
            item = self._items["cookbook"]
            look.explain(
                dpg.add_button(label=item.label, callback=on(item.run), user_data=f"action.{item.id}"), item.help
            )
        self._holder = dpg.add_child_window(border=False)
        self._wanted = ""
        self._opened: set[Branch] = set()
        self._folds: dict[Branch, int] = {}
        self._built_for: object = None
        self._revealing = False
        self._to_scroll_to: int | None = None

    def follow_mouse(self) -> None:
        """The right button chooses a row, and opens its menu."""
        if not dpg.is_mouse_button_released(dpg.mvMouseButton_Right):
            return
        for row in filter(dpg.is_item_hovered, self._keys):
            key = self._keys[row]
            self._selection.choose(key)
            self._offer(_menu_for(key.name))

    def _offer(self, item_ids: Sequence[str]) -> None:
        open_context_menu([self._items[item_id] for item_id in item_ids])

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
        self._keys = {}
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
        if len(branch) == 1:
            self._keys[fold] = Key(branch[0], DETAILS)
        return fold if is_open else None

    def _add_pack(self, pack: Pack) -> None:
        names = [name for name in pack.all_tables if self._is_wanted(pack, name)] if self._wanted else None
        if names == []:
            return
        fold = self._add_fold((pack.id,), self._pack_label(pack), self._holder)
        if fold is None:
            return
        if not self._wanted:
            self._add_definitions(pack, [DETAILS], fold)
        in_order = self._in_order(pack, names or list(pack.all_tables))
        for (game, kind), group in groupby(in_order, key=lambda name: (name.game, name.type)):
            if kind == CAMPAIGN:
                self._add_definitions(pack, group, fold)
            elif inner := self._add_fold((pack.id, game, kind), self._type_label(pack, game, kind), fold):
                self._add_definitions(pack, group, inner)
        self._add_text_files(pack, fold)

    def _is_wanted(self, pack: Pack, name: Name) -> bool:
        title = title_of(self._work, Key(pack.id, name))
        return self._wanted in f"{title} {name.name} {name.type} {pack.title}".lower()

    def _pack_label(self, pack: Pack) -> str:
        label = pack.title
        if self._work.has_unsaved(pack):
            label += _UNSAVED
        return label if self._work.writable(pack.id) else f"{label} (read-only)"

    def _type_label(self, pack: Pack, game: str, kind: str) -> str:
        label = kind.title() if game in (pack.id, NO_GAME) else f"{self._work.catalog.games[game].title} {kind}"
        has_no_plural = kind.endswith("s") or kind == "music"
        return label if has_no_plural else f"{label}s"

    def _in_order(self, pack: Pack, names: list[Name]) -> list[Name]:
        """Campaigns, each game's levels as they are played, and then its other types."""
        stops = [key for chapters in campaigns_of(self._work, pack.id) for key in chapters.stops().values() if key]
        refs = [*(key.ref for key in stops), *(listing.id for listing in self._work.catalog.listings_in(pack))]
        places = {ref: place for place, ref in enumerate(dict.fromkeys(refs))}

        def rank(name: Name) -> tuple[bool, bool, str, bool, str, int]:
            is_a_level = name.type == "level"
            place = places.get(f"{pack.id}:{name.name}", 0) if is_a_level else 0
            return name.type != CAMPAIGN, name.game == NO_GAME, name.game, not is_a_level, name.type, place

        return sorted(names, key=rank)

    def _add_definitions(self, pack: Pack, names: Iterable[Name], parent: int) -> None:
        unsaved = self._work.unsaved
        for name in names:
            key = Key(pack.id, name)
            table = self._work.written(key)
            title = title_of(self._work, key)
            label = _label_for(name, title)
            item = dpg.add_selectable(
                label=look.label_text(label + (_UNSAVED if table.document.file in unsaved else "")),
                default_value=key == self._selection.key,
                indent=_INDENT,
                parent=parent,
                callback=on(self._selection.choose, key),
                user_data=f"tree {key.ref}",
            )
            self._keys[item] = key
            if name.type == "level":
                offer_to_drag(item, key.ref, title)
            if (table.document.file, table.path) in self.faulty:
                dpg.bind_item_theme(item, "broken")
            if self._revealing and key == self._selection.key:
                self._revealing = False
                self._to_scroll_to = item

    def _add_text_files(self, pack: Pack, parent: int) -> None:
        """Any file that does not parse."""
        for path, file in pack.files.items():
            if path.endswith(".toml") and not file.document().parsed:
                item = dpg.add_selectable(
                    label=look.label_text(file.name),
                    indent=_INDENT,
                    parent=parent,
                    callback=on(self._selection.open_text, file.shown),
                )
                dpg.bind_item_theme(item, "broken")
