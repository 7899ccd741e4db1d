"""The one table of what the designer can ask for: each item's id, label, keys and action."""

from collections.abc import Callable
from functools import partial

from editor.actions.definitions import DefinitionActions
from editor.actions.exporting import ExportActions
from editor.actions.files import FileActions
from editor.actions.generating import Generating
from editor.actions.history import HistoryActions
from editor.actions.play_test import PlayTest
from editor.state.context import Context
from editor.state.menus import Menu, MenuItem, Shortcut
from engine.packs.names import Key


def _ctrl(key: str) -> Shortcut:
    return Shortcut(key, ctrl=True)


class Actions:
    """Every action, by its job, and the menus that offer them."""

    def __init__(self, context: Context, set_clipboard: Callable[[str], object]) -> None:
        self.definitions = DefinitionActions(context, set_clipboard)
        self.history = HistoryActions(context)
        self.files = FileActions(context, self.history)
        self.exporting = ExportActions(context, self.files)
        self.play_test = PlayTest(context, self.files)
        self.generating = Generating(context)
        self.menus = [Menu("file", "File", self._file_items()), Menu("edit", "Edit", self._edit_items())]

    def offered_for(self, key: Key) -> list[MenuItem]:
        """What is offered beside a definition's pages, for that definition alone."""
        if self.generating.generator_for(key) is None:
            return []
        return [MenuItem("generate", "Generate", self.generating.generate)]

    def _file_items(self) -> list[MenuItem]:
        definitions = self.definitions
        return [
            MenuItem("new-pack", "New pack", definitions.new_pack, help="A pack holds your levels and rules."),
            MenuItem(
                "new-level",
                "New level",
                definitions.new_level,
                [_ctrl("N")],
                help="A level of any game, which works from the start.",
            ),
            MenuItem(
                "new-rule",
                "New rule",
                definitions.new_rule,
                help="A bird, an egg, a ball, a monster, a tile, a rule set, a theme or a sound.",
            ),
            MenuItem(
                "new-counter",
                "New counter",
                partial(definitions.new_of_type, "counter"),
                help="A whole number that rules change and read, such as fuel or hits left.",
            ),
            MenuItem(
                "new-mechanic",
                "New mechanic",
                partial(definitions.new_of_type, "mechanic"),
                help="A rule that any level can take up.",
            ),
            MenuItem("save", "Save", self.files.save, [_ctrl("S")], help="Saves every edited file.", while_typing=True),
            MenuItem("export", "Export as zip", self.exporting.export, [_ctrl("E")]),
            MenuItem(
                "play",
                "Play",
                self.play_test.play,
                [Shortcut("F5")],
                help="Saves, and starts the game on this level.",
                while_typing=True,
            ),
            MenuItem("quit", "Quit", self.files.quit, [_ctrl("Q")], while_typing=True),
        ]

    def _edit_items(self) -> list[MenuItem]:
        definitions = self.definitions
        return [
            MenuItem("undo", "Undo", self.history.undo, [_ctrl("Z")]),
            MenuItem("redo", "Redo", self.history.redo, [_ctrl("Y"), Shortcut("Z", ctrl=True, shift=True)]),
            MenuItem("copy", "Copy", definitions.copy, [_ctrl("C")]),
            MenuItem("paste", "Paste", definitions.paste, [_ctrl("V")]),
            MenuItem("paste-toml", "Paste TOML", definitions.paste_toml),
            MenuItem("duplicate", "Duplicate", definitions.duplicate, [_ctrl("D")]),
            MenuItem("rename", "Rename", definitions.rename, [Shortcut("F2")]),
            MenuItem("delete", "Delete", definitions.delete, [Shortcut("Delete")]),
            MenuItem("move-up", "Move level up", partial(definitions.move, -1), [_ctrl("Up")]),
            MenuItem("move-down", "Move level down", partial(definitions.move, 1), [_ctrl("Down")]),
        ]
