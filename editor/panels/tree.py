"""The searchable tree of packs and their definitions."""

from collections.abc import Callable
from itertools import groupby

import dearpygui.dearpygui as dpg

from editor.model.workspace import Workspace
from editor.widgets import look
from editor.widgets.forms import on
from engine.packs.names import Key
from engine.packs.pack import Pack, title_from
from schemas.faults import KeyPath


class Tree:
    """Only open branches are built, so a large pack costs nothing until it is looked into."""

    def __init__(self, work: Workspace, choose: Callable[[Key], None], open_text: Callable[[str], None]) -> None:
        self.work, self._choose, self._open_text = work, choose, open_text
        self.opened: set[tuple[str, ...]] = set()
        self._folds: dict[tuple[str, ...], int] = {}
        self._search = dpg.add_input_text(hint="Search", width=-1, user_data="Search")
        self._holder = dpg.add_child_window(border=False)
        self.faulty: frozenset[tuple[str, KeyPath]] = frozenset()
        """The file and the table of each error."""
        self._built: object = None
        self._revealing = False
        self._lit = 0

    @property
    def typing(self) -> bool:
        """Whether the search box is in use."""
        return bool(dpg.is_item_active(self._search))

    def reveal(self, key: Key) -> None:
        """Opens the branches down to a definition."""
        self.opened |= {(key.pack,), (key.pack, *key.name[:2])}
        self._folds, self._revealing = {}, True

    def update(self, chosen: Key | None) -> None:
        """Builds it again if anything that it shows has changed."""
        wanted = dpg.get_value(self._search).strip().lower()
        if self._lit and dpg.does_item_exist(self._lit) and (y := dpg.get_item_pos(self._lit)[1]):
            if not dpg.is_item_visible(self._lit):
                dpg.set_y_scroll(self._holder, max(0, y - 160))
            self._lit = 0
        if not wanted:
            self.opened = (self.opened - self._folds.keys()) | {
                path for path, fold in self._folds.items() if dpg.get_value(fold)
            }
        if (now := (self.work.version, chosen, wanted, self.faulty, frozenset(self.opened))) == self._built:
            return
        self._built, self._folds = now, {}
        dpg.delete_item(self._holder, children_only=True)
        for pack in sorted(self.work.catalog.packs.values(), key=lambda pack: pack.builtin):
            self._pack(pack, chosen, wanted)

    def _fold(self, path: tuple[str, ...], label: str, parent: int, wanted: str) -> int | None:
        is_open = bool(wanted) or path in self.opened
        fold: int = dpg.add_tree_node(
            label=look.label_text(label), default_open=is_open, parent=parent, span_full_width=True
        )
        self._folds |= {} if wanted else {path: fold}
        return fold if is_open else None

    def _pack(self, pack: Pack, chosen: Key | None, wanted: str) -> None:
        unsaved = self.work.unsaved
        titles = {
            name: str((table.data or {}).get("title") or title_from(name.name)) for name, table in pack.tables.items()
        }
        names = [
            name for name, title in titles.items() if wanted in f"{title} {name.name} {name.type} {pack.title}".lower()
        ]
        mark = " *" * any(path.startswith(str(pack.root)) for path in unsaved) + " (read-only)" * (
            not self.work.writable(pack.id)
        )
        if (wanted and not names) or (
            branch := self._fold((pack.id,), pack.title + mark, self._holder, wanted)
        ) is None:
            return
        places = {row.id: place for place, row in enumerate(self.work.catalog.listings)}
        names.sort(
            key=lambda name: (
                name.game,
                name.type != "level",
                name.type,
                places.get(f"{pack.id}:{name.name}", 0) * (name.type == "level"),
            )
        )
        for (game, kind), group in groupby(names, key=lambda name: name[:2]):
            label = (f"{self.work.catalog.games[game].title} {kind}" if pack.id != game else kind.title()) + "s" * (
                kind[-1] not in "sc"
            )
            twig = self._fold((pack.id, game, kind), label, branch, wanted)
            for name in group if twig else ():
                table = pack.tables[name]
                key, label = Key(pack.id, name), titles[name] + " *" * (table.document.file in unsaved)
                item = dpg.add_selectable(
                    label=look.label_text(label),
                    default_value=key == chosen,
                    indent=26,
                    parent=twig,
                    callback=on(self._choose, key),
                )
                if key == chosen and self._revealing:
                    self._lit, self._revealing = item, False
                dpg.bind_item_theme(item, "broken" if (table.document.file, table.path) in self.faulty else 0)
        for path, file in pack.files.items():
            if path == "pack.toml" or (path.endswith(".toml") and not file.document().parsed):
                item = dpg.add_selectable(
                    label=look.label_text(file.name), indent=32, parent=branch, callback=on(self._open_text, file.shown)
                )
                dpg.bind_item_theme(item, "inherited" if file.document().parsed else "broken")
