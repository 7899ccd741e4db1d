"""Opening packs, and bringing files and recipes into the designer's own."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.actions.definitions import DefinitionActions
from editor.model import cookbook, importing
from editor.model.campaign_edits import CAMPAIGN
from editor.model.workspace import DETAILS
from editor.state.context import Context
from editor.state.questions import CANCEL, Answers, Button, FileField, Question
from engine.art.file_kinds import ENDINGS
from engine.core.errors import UserError
from engine.packs.names import Key
from engine.packs.pack import Pack
from engine.packs.pack_places import PACK_ENDINGS
from schemas.faults import counted


def _path_from(answers: Answers) -> Path:
    """File managers put quotes round a path that they copy."""
    typed = answers["file"].strip().strip('"')
    if not typed:
        raise UserError("choose a file or a folder")
    path = os.path.expanduser(typed)  # noqa: PTH111 - unlike Path's, these take any text.
    if not os.path.exists(path):  # noqa: PTH110
        raise UserError(f"there is no file or folder {path}")
    return Path(path)


def _as_folder(path: str | Path) -> str:
    return f"{str(path).rstrip(os.sep)}{os.sep}"


class PackActions:
    """Each remembers where the designer last looked."""

    def __init__(self, context: Context, definitions: DefinitionActions) -> None:
        self._work = context.work
        self._selection = context.selection
        self._status = context.status
        self._ask = context.questions.ask
        self._place = context.place
        self._definitions = definitions

    def open(self) -> None:
        """Asks for a pack from anywhere."""
        recent = self._place.data.recent
        start = Path(recent[0]).parent if recent else Path.home()
        question = Question(
            title="Open a pack",
            words="Go into its folder, or choose its zip or any of its TOML files.",
            fields=[FileField("file", "Pack", _as_folder(start), endings=PACK_ENDINGS)],
            buttons=[Button("open", "Open", lambda answers: self.open_path(_path_from(answers))), CANCEL],
        )
        self._ask(question)

    def open_path(self, path: Path) -> None:
        """Brings a pack in, and goes to its campaign or its first level."""
        if path.is_dir() and not any(file.suffix.lower() in PACK_ENDINGS for file in path.glob("*")):
            raise UserError(f"{path} holds no pack.toml, and no other TOML file or zip")
        roots = [pack.root for pack in self._work.open_pack(path)]
        opened = [pack for pack in self._work.catalog.packs.values() if pack.root in roots]
        if not opened:
            raise UserError(f"{path} holds no pack that can be used; a pack of the same id may be open already")
        self._place.change(lambda place: place.note_opened(str(opened[0].root)))
        self._selection.choose(_front_of(opened[0]))

    def import_file(self, media: str = "", then: Callable[[str], object] | None = None) -> None:
        """Asks for a file to copy in. With nothing to hand its path to, a whole folder will do."""
        key = self._selection.key
        packs = [key.pack] if then and key else self._definitions.own_packs()
        if not packs:
            self._definitions.new_pack(then=self.import_file)
            return
        pack = importing.folder_pack(self._work, packs[0])

        def copy_in(answers: Answers) -> None:
            path = _path_from(answers)
            sources = _media_in(path) if path.is_dir() and then is None else [path]
            names = [importing.import_file(self._work, pack.id, source, media=media) for source in sources]
            self._place.change(lambda place: setattr(place, "folder", str(sources[0].absolute().parent)))
            if then:
                then(names[0])
            self._status.tell(f"Imported {names[0] if len(names) == 1 else counted(len(names), 'file')}")

        start = _as_folder(self._place.data.folder or Path.home())
        question = Question(
            title=f"Import a {media}" if media else "Import pictures, sounds, music or fonts",
            words=f"It is copied into {pack.title}." + ("" if then else " Choose a folder to take all that is in it."),
            fields=[FileField("file", "File", start, endings=ENDINGS.get(media, importing.ANY_ENDING))],
            buttons=[Button("import", "Import", copy_in), CANCEL],
        )
        self._ask(question)

    def add_recipe(self, recipe: cookbook.Recipe) -> None:
        """Copies a recipe of the cookbook, and goes to its level."""
        if packs := self._definitions.own_packs():
            self._selection.choose(cookbook.add_recipe(self._work, packs[0], recipe))
            self._status.tell(f"Added {recipe.title}: its rules, its art, and this level to try them on")
        else:
            self._definitions.new_pack(then=partial(self.add_recipe, recipe))

    def show_details(self) -> None:
        """Goes to the form of the open pack, or of the designer's own."""
        key = self._selection.key
        if packs := [key.pack] if key else self._definitions.own_packs():
            self._selection.choose(Key(packs[0], DETAILS))


def _media_in(folder: Path) -> list[Path]:
    files = sorted(file for file in folder.glob("*") if importing.media_of(file) and not file.name.startswith("."))
    if not files:
        raise UserError(f"{folder} holds no picture, sound or font")
    return files


def _front_of(pack: Pack) -> Key:
    levels = [name for name in pack.tables if name.type == "level"]
    return Key(pack.id, next(iter([*pack.gameless(CAMPAIGN), *levels]), DETAILS))
