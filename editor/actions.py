"""What the editor's menus and shortcuts do, with the questions that they ask."""

import subprocess
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING

import dearpygui.dearpygui as dpg
import tomli

from editor.model import operations
from editor.model.toml_edits import dig
from editor.panels.dialogs import Answers, Field
from engine.core.errors import UserError
from engine.core.level import Level
from engine.games.brood.generator.level_text import as_toml
from engine.games.brood.generator.puzzle_maker import Progress, generate
from engine.games.brood.generator.requests import recipes, request_for
from engine.packs.bundling import name_from, start_pack, zip_pack
from engine.packs.library import player_folder
from engine.packs.names import Key
from engine.packs.pack import Pack, title_from

if TYPE_CHECKING:
    from editor.app import Editor


class Actions:
    """Each raises a UserError if it cannot be done."""

    def __init__(self, editor: "Editor") -> None:
        self.editor, self.work, self.ask = editor, editor.work, editor.dialogs.ask
        self.job: Generator[None, None, None] | None = None
        """Long work that is done a little in each frame."""
        self.meant: set[str] = set()
        """The built-in packs that the designer means to change."""
        self._game: subprocess.Popen[bytes] | None = None
        self._newest_pack = self._copied = ""

    @property
    def key(self) -> Key:
        """The chosen definition."""
        if self.editor.key is None or self.work.table(self.editor.key) is None:
            raise UserError("choose a definition in the tree first")
        return self.editor.key

    def new_pack(self, then: Callable[[], object] | None = None) -> None:
        """Starts a pack in the player's folder, where the game finds it."""

        def make(answers: Answers) -> None:
            if not name_from(answers["Title"]):
                raise UserError("a pack's title needs a letter or a digit")
            manifest = start_pack(
                player_folder() / name_from(answers["Title"]), answers["Title"], self.work.catalog.packs
            )
            self.work.changed_outside([str(manifest.resolve())])
            self._newest_pack = manifest.parent.name
            (then or self.new_level)()

        self.ask(
            "New pack",
            f"A pack holds your levels and rules. It goes in {player_folder()}",
            {"Create": make, "Cancel": None},
            {"Title": "My pack"},
        )

    def new_level(self) -> None:
        """Adds a level that works."""
        self._new("New level", {entry.title: (name, "level") for name, entry in self.work.catalog.games.items()})

    def new_rule(self) -> None:
        """Adds any other definition, starting from a built-in one."""
        games = self.work.catalog.games.items()
        self._new(
            "New rule",
            {
                f"{entry.title}: {kind}": (name, kind)
                for name, entry in games
                for kind in entry.types
                if kind != "level"
            },
        )

    def duplicate(self) -> None:
        """Copies the chosen definition: beside itself, or from a built-in or read-only pack into the designer's own."""
        key = self.key
        if packs := self._own_packs():
            self.editor.choose(operations.duplicate(self.work, key, key.pack if key.pack in packs else packs[0]))
        else:
            self.new_pack(self.duplicate)

    def offer_copy(self, reason: str) -> None:
        """Says that a pack is read-only, and offers the way round."""
        self.ask(
            "Read-only",
            f"{reason.capitalize()}. Copy this into a pack of your own?",
            {"Copy": lambda _: self.duplicate(), "Cancel": None},
        )

    def rename(self) -> None:
        """Renames the chosen definition, and every reference to it."""
        key = self.key
        buttons = {
            "Rename": lambda answers: self.editor.choose(operations.rename(self.work, key, answers["Name"])),
            "Cancel": None,
        }
        title = dig(self.work.values_of(key), ("title",)) or title_from(key.name.name)
        self.ask("Rename", "Its title and its name change, and references follow.", buttons, {"Name": str(title)})

    def delete(self) -> None:
        """Deletes the chosen definition, after saying what uses it."""
        key, users = self.key, operations.users_of(self.work, self.key)
        words = (
            "These use it, and will be broken:\n"
            + "\n".join(users[:12])
            + f"\nand {len(users) - 12} more" * (len(users) > 12)
        )
        self.ask(
            f"Delete the {key.name.type} {key.name.name}?",
            words if users else "Nothing uses it. To remove only something on its canvas, right-click that.",
            {"Delete": lambda _: operations.delete(self.work, key), "Cancel": None},
        )

    def move(self, by: int) -> None:
        """Reorders the chosen level."""
        if self.key.name.type == "level":
            operations.move(self.work, self.key, by)

    def undo(self) -> None:
        """Takes back the last edit, and shows what it was made to."""
        self._travel(self.work.undo, "undo", "Undid")

    def redo(self) -> None:
        """Makes it again."""
        self._travel(self.work.redo, "redo", "Redid")

    def copy(self) -> None:
        """Puts the chosen definition on the clipboard, as TOML."""
        self._copied = operations.copied(self.work, self.key)
        dpg.set_clipboard_text(self._copied)
        self.editor.tell("Copied")

    def paste(self) -> None:
        """Adds the definition that was last copied here."""
        if self._copied:
            self._add_from(self._copied)
        else:
            self.paste_toml()

    def paste_toml(self) -> None:
        """Adds a definition from elsewhere.

        It goes through a box, as Dear PyGui aborts the process if asked for a clipboard that holds no text.
        """
        buttons = {"Add": lambda answers: self._add_from(answers["TOML"]), "Cancel": None}
        self.ask("Paste TOML", "Paste a [GAME.TYPE.NAME] table into the box.", buttons, {"TOML": "\n"})

    def save(self) -> None:
        """Saves everything."""
        if not self.unmeant():
            self.work.save()
        self.editor.tell("Saved" if not self.work.unsaved else "Not all is saved")

    def unmeant(self) -> list[Pack]:
        """The built-in packs with edits that have yet to be asked about."""
        packs = (pack for pack in self.work.catalog.packs.values() if pack.builtin and pack.id not in self.meant)
        return [pack for pack in packs if any(Path(path).is_relative_to(pack.root) for path in self.work.unsaved)]

    def export(self) -> None:
        """Saves, and writes the chosen definition's pack as a zip."""
        pack = self.key.pack

        def write(answers: Answers) -> None:
            self.save()
            zip_pack(self.work.catalog.packs[pack], Path(answers["File"]).expanduser())
            self.editor.tell(f"Exported to {answers['File']}")

        self.ask("Export as zip", "", {"Export": write, "Cancel": None}, {"File": str(Path.home() / f"{pack}.zip")})

    def play(self) -> None:
        """Saves, and starts the game on the chosen level."""
        if self.editor.subject is None or self.editor.subject.level is None:
            raise UserError("choose a level with no problems to play it")
        self.save()
        self.stop_game()
        self._game = subprocess.Popen(
            self.work.library.command("play", self.key.ref, *["--verbose"] * self.editor.verbose)
        )

    def stop_game(self) -> None:
        """Ends the game that was started from here."""
        if self._game and self._game.poll() is None:
            self._game.terminate()
            self._game.wait()

    def generate(self) -> None:
        """Replaces the chosen Brood level's board with a generated one."""
        key, catalog = self.key, self.work.catalog

        def begin(answers: Answers) -> None:
            rows, columns = map(int, answers["Size"].split(" × "))
            seed, names = self.work.version, answers["Kinds that must matter"].replace(",", " ").split()
            length = int(answers["Moves"])
            request = request_for(catalog, recipes(catalog)[0], seed, names=names, size=(rows, columns), length=length)
            self.job = lay(generate(request, seed))

        def lay(work: Generator[Progress, None, Level]) -> Generator[None, None, None]:
            try:
                while True:
                    self.editor.tell(f"Generating: tried {next(work).tried:,}. Esc stops it.", log=False)
                    yield
            except StopIteration as stop:
                made = tomli.loads(as_toml(stop.value, "made", ""))[key.name.game]["level"]["made"]
            with self.work.step():
                for name in made.keys() - {"title", "fewest"}:
                    self.work.put(key, (name,), made[name])
                self.work.put(key, ("fewest",), None)
            self.editor.tell("Generated")

        fields = {"Kinds that must matter": "", "Size": ["4 × 4", "3 × 4", "4 × 5", "5 × 5"], "Moves": list("543678")}
        self.ask(
            "Generate a level",
            "Name birds or eggs, with spaces between them, or none.",
            {"Generate": begin, "Cancel": None},
            fields,
        )

    def offer_recovery(self) -> None:
        """Offers back the unsaved work of an editor that was killed, if there is any."""

        def restore(_: Answers) -> None:
            before = self.work.catalog
            self.work.recover(True)
            for key in operations.changed_since(self.work, before)[:1]:
                self.editor.choose(key)

        if orphans := self.work.orphans():
            names = "\n".join(Path(path).name for texts in orphans.values() for path in texts)
            buttons = {"Restore": restore, "Discard": lambda _: self.work.recover(False), "Later": None}
            self.ask("Unsaved work was found", f"The editor ended without saving:\n{names}", buttons)

    def ask_about_conflict(self, path: str) -> None:
        """Asks what to do with a file that has changed both here and on disk."""
        buttons = {
            "Load the file": lambda _: self.work.settle(path, keep_mine=False),
            "Keep my edits": lambda _: self.work.settle(path, keep_mine=True),
        }
        words = f"{Path(path).name} has changed on disk, and has unsaved edits here."
        self.ask("Changed outside the editor", words, buttons)

    def ask_about_built_in(self, pack: Pack) -> None:
        """Asks whether an edit to a built-in pack was meant."""
        buttons = {"Take it back": lambda _: self.undo(), "Keep it": lambda _: self.meant.add(pack.id)}
        words = f"Saving this would change {pack.title} itself. Duplicate (Ctrl+D) makes a copy in a pack of your own."
        self.ask("This is a built-in pack", words, buttons)

    def quit(self) -> None:
        """Ends, after asking about unsaved edits."""

        def save_and_quit(_: Answers) -> None:
            self.save()
            self.editor.running = bool(self.work.unsaved)

        if self.work.unsaved:
            buttons = {
                "Save and quit": save_and_quit,
                "Discard": lambda _: setattr(self.editor, "running", False),
                "Cancel": None,
            }
            self.ask("Unsaved changes", "\n".join(Path(path).name for path in self.work.unsaved[:10]), buttons)
        else:
            self.editor.running = False

    def _travel(self, step: Callable[[], bool], verb: str, done: str) -> None:
        before = self.work.catalog
        if not step():
            self.editor.tell(f"Nothing to {verb}")
            return
        changed = operations.changed_since(self.work, before)
        if changed and self.editor.key not in changed:
            self.editor.choose(changed[0])
        self.editor.tell(
            f"{done} a change" + (f" to {self.editor.key.name.name}" if changed and self.editor.key else "")
        )

    def _add_from(self, text: str) -> None:
        if packs := self._own_packs():
            self.editor.choose(operations.paste(self.work, packs[0], text))
        else:
            self.new_pack(lambda: self._add_from(text))

    def _own_packs(self) -> list[str]:
        """The packs that new things may go into, likeliest first."""
        current = self.editor.key.pack if self.editor.key else ""
        packs = [
            pack.id for pack in self.work.catalog.packs.values() if self.work.writable(pack.id) and not pack.builtin
        ]
        return sorted(packs, key=lambda pack: (pack != self._newest_pack, pack != current))

    def _new(self, title: str, kinds: dict[str, tuple[str, str]]) -> None:
        def make(answers: Answers) -> None:
            self.editor.choose(operations.add(self.work, answers["Pack"], *kinds[answers["Kind"]], answers["Title"]))

        if packs := self._own_packs():
            game = self.editor.key.name.game if self.editor.key else ""
            likely = next(({"Kind": label} for label, kind in kinds.items() if kind[0] == game), {})
            fields: dict[str, Field] = {"Title": title, "Kind": list(kinds), "Pack": packs}
            self.ask(title, "", {"Create": make, "Cancel": None}, fields, likely)
        else:
            self.new_pack(lambda: self._new(title, kinds))
