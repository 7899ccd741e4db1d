"""The one table of what the designer can ask for: each item's id, label, keys and action."""

from collections.abc import Callable
from functools import partial

from editor.actions.definitions import DefinitionActions
from editor.actions.drawing import DrawingActions
from editor.actions.files import FileActions
from editor.actions.generating import Generating
from editor.actions.history import HistoryActions
from editor.actions.packs import PackActions
from editor.actions.play_test import PlayTest
from editor.actions.publishing import Publishing
from editor.state.commands import Commands
from editor.state.context import Context
from editor.state.menus import Menu, MenuItem, Shortcut
from editor.state.selection import Page


def _ctrl(key: str) -> Shortcut:
    return Shortcut(key, ctrl=True)


class Actions:
    """Every action, by its job, and the menus that offer them."""

    def __init__(self, context: Context, set_clipboard: Callable[[str], object]) -> None:
        self._context = context
        self.definitions = DefinitionActions(context, set_clipboard)
        self.packs = PackActions(context, self.definitions)
        self.drawing = DrawingActions(context)
        self.history = HistoryActions(context)
        self.files = FileActions(context, self.history)
        self.publishing = Publishing(context, self.files)
        self.play_test = PlayTest(context, self.files)
        self.generating = Generating(context)
        self.menus = [
            Menu("file", "File", [*self._new_items(), *self._file_items()]),
            Menu("edit", "Edit", self._edit_items()),
            Menu("draw", "Draw", self.drawing.items()),
            Menu("view", "View", self._view_items()),
        ]
        self.commands = Commands(
            menus=self.menus,
            offered_for=self.offered_for,
            open_path=self.packs.open_path,
            add_recipe=self.packs.add_recipe,
            new_level_in_chapter=self.definitions.new_level,
            play_from=self.play_test.play_from,
            import_file=self.packs.import_file,
        )

    def offered_for(self) -> list[MenuItem]:
        """What is offered beside the chosen definition's pages, for that definition alone."""
        items = [self.commands.items["generate"]] if self.generating.can_generate() else []
        toolbox = self._context.drawing.toolbox
        if toolbox and (part := toolbox.board.part):
            words = f"The bot plays as far as this {part}, and you take over."
            items.append(MenuItem("play-part", f"Play from this {part}", self.play_test.play_part, help=words))
        return items

    def _copy(self) -> None:
        if not self.drawing.copy():
            self.definitions.copy()

    def _paste(self) -> None:
        if not self.drawing.paste():
            self.definitions.paste()

    def _delete(self) -> None:
        if not self.drawing.delete():
            self.definitions.delete()

    def _list_commands(self) -> None:
        self._context.is_listing_commands = True

    def _close_tab(self) -> None:
        if key := self._context.selection.key:
            self._context.selection.close_tab(key)

    def _view_items(self) -> list[MenuItem]:
        selection = self._context.selection
        words = "Finds any command or definition by its name."
        return [
            MenuItem(
                "commands", "Commands…", self._list_commands, [_ctrl("P"), _ctrl("K")], help=words, while_typing=True
            ),
            MenuItem(
                "cookbook",
                "Cookbook",
                partial(selection.turn_to, Page.COOKBOOK),
                help="Ready mechanics to add to your pack.",
            ),
            MenuItem("details", "Pack details", self.packs.show_details, help="Its title, author, version and cover."),
            MenuItem("next-tab", "Next tab", partial(selection.next_tab, 1), [_ctrl("Right")]),
            MenuItem("last-tab", "Previous tab", partial(selection.next_tab, -1), [_ctrl("Left")]),
            MenuItem("close-tab", "Close tab", self._close_tab, [_ctrl("W")]),
        ]

    def _new_items(self) -> list[MenuItem]:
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
                "new-campaign", "New campaign", definitions.new_campaign, help="Chapters of levels, played as a map."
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
        ]

    def _file_items(self) -> list[MenuItem]:
        return [
            MenuItem(
                "open",
                "Open a pack…",
                self.packs.open,
                [_ctrl("O")],
                help="A folder, a zip or a TOML file, from anywhere.",
            ),
            MenuItem(
                "import",
                "Import…",
                self.packs.import_file,
                [_ctrl("I")],
                help="Copies pictures, sounds, music or fonts into your pack.",
            ),
            MenuItem("save", "Save", self.files.save, [_ctrl("S")], help="Saves every edited file.", while_typing=True),
            MenuItem(
                "publish",
                "Publish",
                self.publishing.publish,
                [_ctrl("E")],
                help="Checks and plays every level, and exports a zip to share.",
            ),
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
            MenuItem("cut", "Cut", self.drawing.cut, [_ctrl("X")]),
            MenuItem("copy", "Copy", self._copy, [_ctrl("C")]),
            MenuItem("paste", "Paste", self._paste, [_ctrl("V")]),
            MenuItem("paste-toml", "Paste TOML", definitions.paste_toml),
            MenuItem("duplicate", "Duplicate", definitions.duplicate, [_ctrl("D")]),
            MenuItem("rename", "Rename", definitions.rename, [Shortcut("F2")]),
            MenuItem(
                "delete",
                "Delete",
                self._delete,
                [Shortcut("Delete")],
                help="What is selected, or under the pointer, or else the definition.",
            ),
            MenuItem("delete-definition", "Delete", definitions.delete, is_listed=False),
            MenuItem(
                "generate",
                "Generate",
                self.generating.generate,
                [_ctrl("G")],
                help="Replaces this level with a new one.",
                can_run=self.generating.can_generate,
            ),
            MenuItem("move-up", "Move level up", partial(definitions.move, -1), [_ctrl("Up")]),
            MenuItem("move-down", "Move level down", partial(definitions.move, 1), [_ctrl("Down")]),
        ]
