"""What the editor's menus and shortcuts do, with the questions that they ask."""

import subprocess
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING

import dearpygui.dearpygui as dpg
import tomli

from editor import operations
from editor.panels.dialogs import Answers
from engine.core.errors import UserError
from engine.games.brood.generator import generate
from engine.games.brood.requests import as_toml, recipes, request_for
from engine.packs.bundling import name_from, start_pack, zip_pack
from engine.packs.library import player_folder
from engine.packs.names import Key

if TYPE_CHECKING:
    from editor.app import Editor


class Actions:
    """Each raises a UserError if it cannot be done."""

    def __init__(self, editor: "Editor") -> None:
        self.editor, self.work, self.ask = editor, editor.work, editor.dialogs.ask
        self.job: Generator[None, None, None] | None = None
        """Long work that is done a little in each frame."""
        self._game: subprocess.Popen[bytes] | None = None
        self._newest_pack = ""

    @property
    def key(self) -> Key:
        """The chosen definition."""
        if self.editor.key is None:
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
        """Copies the chosen definition: beside itself, or from a read-only pack into the designer's own."""
        key = self.key
        data = dict(tomli.loads(operations.copied(self.work, key))[key.name.game][key.name.type][key.name.name])
        if self.work.writable(key.pack):
            data |= {"title": f"{data['title']} copy"} if "title" in data else {}
            self.editor.choose(operations.add(self.work, key.pack, *key.name[:2], f"{key.name.name} copy", data))
        elif packs := self._own_packs():
            self.editor.choose(operations.add(self.work, packs[0], *key.name[:2], f"my {key.name.name}", data))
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
        self.ask("Rename", "References to it follow.", buttons, {"Name": key.name.name})

    def delete(self) -> None:
        """Deletes the chosen definition, after saying what uses it."""
        key, users = self.key, operations.users_of(self.work, self.key)
        words = (
            "These use it, and will be broken:\n"
            + "\n".join(users[:12])
            + f"\nand {len(users) - 12} more" * (len(users) > 12)
        )
        self.ask(
            f"Delete {key.name.name}?",
            words if users else "Nothing uses it.",
            {"Delete": lambda _: operations.delete(self.work, key), "Cancel": None},
        )

    def move(self, by: int) -> None:
        """Reorders the chosen level."""
        if self.key.name.type == "level":
            operations.move(self.work, self.key, by)

    def copy(self) -> None:
        """Puts the chosen definition on the clipboard, as TOML."""
        dpg.set_clipboard_text(operations.copied(self.work, self.key))
        self.editor.tell("Copied")

    def paste(self) -> None:
        """Adds the definition that is on the clipboard."""
        if packs := self._own_packs():
            self.editor.choose(operations.paste(self.work, packs[0], dpg.get_clipboard_text()))
        else:
            self.new_pack(self.paste)

    def save(self) -> None:
        """Saves everything."""
        self.work.save()
        self.editor.tell("Saved" if not self.work.unsaved else "Not all is saved")

    def export(self) -> None:
        """Saves, and writes the chosen definition's pack as a zip."""
        pack = self.key.pack

        def write(answers: Answers) -> None:
            self.work.save()
            zip_pack(self.work.catalog.packs[pack], Path(answers["File"]).expanduser())
            self.editor.tell(f"Exported to {answers['File']}")

        self.ask("Export as zip", "", {"Export": write, "Cancel": None}, {"File": str(Path.home() / f"{pack}.zip")})

    def play(self) -> None:
        """Saves, and starts the game on the chosen level."""
        if self.editor.subject is None or self.editor.subject.level is None:
            raise UserError("choose a level with no problems to play it")
        self.work.save()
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

        def lay(answers: Answers) -> Generator[None, None, None]:
            rows, columns = map(int, answers["Size"].split(" × "))
            seed, names = self.work.version, answers["Kinds that must matter"].replace(",", " ").split()
            work = generate(
                request_for(catalog, recipes(catalog)[0], seed, names, (rows, columns), int(answers["Moves"])), seed
            )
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
            {"Generate": lambda answers: setattr(self, "job", lay(answers)), "Cancel": None},
            fields,
        )

    def ask_about_conflict(self, path: str) -> None:
        """Asks what to do with a file that has changed both here and on disk."""
        buttons = {
            "Load the file": lambda _: self.work.settle(path, keep_mine=False),
            "Keep my edits": lambda _: self.work.settle(path, keep_mine=True),
        }
        words = f"{Path(path).name} has changed on disk, and has unsaved edits here."
        self.ask("Changed outside the editor", words, buttons)

    def quit(self) -> None:
        """Ends, after asking about unsaved edits."""

        def save_and_quit(_: Answers) -> None:
            self.work.save()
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
            self.ask(title, "", {"Create": make, "Cancel": None}, {"Title": title, "Kind": list(kinds), "Pack": packs})
        else:
            self.new_pack(lambda: self._new(title, kinds))
