"""The cookbook's recipes, and copying one into a pack."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from editor.model import importing
from editor.model.toml_edits import excerpt, joined
from editor.model.workspace import Workspace
from engine.core.errors import UserError
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name, Pack, title_from
from engine.packs.pack_places import cookbook_folder
from engine.registry import GAMES
from schemas.faults import quoted


class Recipe(NamedTuple):
    """One file of the cookbook: a mechanic, and a small level that shows it."""

    level: Key
    file_stem: str
    about: str

    @property
    def title(self) -> str:
        """It goes by its file's name."""
        return title_from(self.file_stem)


@cache
def _library() -> Library:
    return Library(GAMES, [cookbook_folder()])


def _cookbook() -> Pack:
    root = cookbook_folder().resolve()
    return next(pack for pack in _library().catalog.packs.values() if pack.root == root)


def recipes() -> list[Recipe]:
    """All, game by game."""
    pack = _cookbook()
    by_file: dict[str, Recipe] = {}
    for name, table in pack.tables.items():
        if name.type == "level" and table.data:
            stem = Path(table.document.file).stem
            by_file.setdefault(table.document.file, Recipe(Key(pack.id, name), stem, table.data.get("about", "")))
    return sorted(by_file.values(), key=lambda recipe: list(GAMES).index(recipe.level.name.game))


def add_recipe(work: Workspace, pack_id: str, recipe: Recipe) -> Key:
    """Copies a recipe with its art, and with what it needs of others. Gives the copy of its level."""
    pack = importing.folder_pack(work, pack_id)
    cookbook = _cookbook()
    names = [name for name in _needed_by(recipe) if _is_missing(pack, name)]
    if not names:
        raise UserError(f"{pack.title} has this recipe already")
    for art in dict.fromkeys(text for name in names for text in _texts_in(cookbook.tables[name].data)):
        if (file := cookbook.file(art.lower())) and importing.can_hold(pack, art, file.read()):
            importing.store(work, pack, art, file.read())
    with work.step():
        for name in names:
            table = cookbook.tables[name]
            path = str(pack.root / pack.start / Path(table.document.file).relative_to(cookbook.root))
            work.write(path, joined(work.file(path).text, name.header, excerpt(table.document.text, table.path)))
    return Key(pack_id, recipe.level.name)


def _needed_by(recipe: Recipe) -> list[Name]:
    """In the cookbook's own order: what its levels use, and all that those extend."""
    catalog = _library().catalog
    tables = _cookbook().tables
    file = tables[recipe.level.name].document.file
    needed = [name for name, table in tables.items() if table.document.file == file]
    for name in needed:
        used = [
            key.name for key in catalog.with_all_it_uses(Key(recipe.level.pack, name)) if key.pack == recipe.level.pack
        ]
        parent = name._replace(name=(tables[name].data or {}).get("extends", ""))
        needed += [other for other in (*used, parent) if other in tables and other not in needed]
    return [name for name in tables if name in needed]


def _is_missing(pack: Pack, name: Name) -> bool:
    """A recipe that was added before is shared. A namesake that is something else would change what this one does."""
    there = pack.tables.get(name)
    if there and there.data != _cookbook().tables[name].data:
        raise UserError(f"{pack.title} has a {name.type} of its own called {quoted(name.name)}; rename that first")
    return there is None


def _texts_in(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in _texts_in(item)]
    return [value] if isinstance(value, str) else []
