"""Finding packs on disk, and keeping a Catalog up to date with them."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from engine.core.errors import UserError
from engine.core.game import Games
from engine.core.storage import home
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import ContentError, errors_in
from engine.packs.installing import switched_off
from engine.packs.pack import Pack, read_pack
from engine.packs.pack_files import is_clutter
from schemas.base import fold
from schemas.faults import listed, quoted, suggest


def builtin_folder() -> Path:
    """The built-in content: inside `engine` when installed, beside it in a checkout."""
    engine = Path(__file__).resolve().parent.parent
    return engine / "content" if (engine / "content").is_dir() else engine.parent / "content"


def player_folder() -> Path:
    """Where the player drops packs."""
    return home() / "content"


class Library:
    """The places where packs are looked for, and the Catalog of what was last found there."""

    def __init__(self, games: Games, content: Iterable[Path] = (), builtin: Path | None = None) -> None:
        self.games = games
        self._builtin = builtin or builtin_folder()
        self.folders = [self._builtin, player_folder().resolve()]
        if getattr(sys, "frozen", False):
            self.folders.append(Path(sys.executable).resolve().parent / "content")
        self.named: list[Path] = []
        """Packs that were given by their own path."""
        for path in content:
            if not path.exists():
                raise UserError(f"there is no folder {path}")
            (self.folders if path.is_dir() and not _has_manifest(path) else self.named).append(path.resolve())
        self.unsaved: dict[str, bytes] = {}
        """Files as an editor has them, which stand in for those on disk."""
        self._packs: dict[Path, Pack] = {}
        self.catalog = self.refresh()

    def refresh(self, touched: Collection[str] = ()) -> Catalog:
        """Looks again. Only packs that hold a `touched` path are scanned, and only changed files parsed."""
        packs: dict[Path, Pack] = {}
        for root in dict.fromkeys(self._roots()):
            before = self._packs.get(root)
            if before and not any(_overlap(str(root), path) for path in touched):
                packs[root] = before
            else:
                builtin = root.parent == self._builtin and root.name in self.games
                packs[root] = read_pack(root, self.games, builtin, before, touched, self.unsaved)
        self._packs = packs
        # A pack given by its path stands in for an installed one that declares the same id.
        stand_ins = {packs[root].manifest.id: packs[root] for root in self.named if root in packs}
        chosen = {}
        for pack in sorted(packs.values(), key=lambda pack: (not pack.builtin, pack.manifest.id is None)):
            winner = pack if pack.root in self.named else stand_ins.get(pack.id, pack)
            winner.builtin |= pack.builtin
            chosen[winner.root] = winner
        self.installed, self.off = list(chosen.values()), switched_off()
        wanted = (pack for pack in self.installed if pack.builtin or pack.root in self.named or pack.id not in self.off)
        self.catalog = Catalog(wanted, self.games)
        return self.catalog

    def add(self, path: Path) -> list[Pack]:
        """Brings in what a path names (a pack, a file of a pack, or a folder of packs), and gives its packs."""
        if not path.exists():
            raise UserError(f"there is no file or folder {path}")
        path = path.resolve()
        inside = next((root for root in self._packs if path.is_relative_to(root)), None)
        inside = inside or next((p for p in (path, *path.parents) if _has_manifest(p)), None)
        if path.suffix.lower() == ".zip" or inside is None:
            inside = path
        holds_packs = path in self.folders or _holds_packs(path)
        roots = list(_packs_in(path)) if inside == path and not _has_manifest(path) and holds_packs else [inside]
        self.named += [root for root in roots if root not in self._packs or self._packs[root].id in self.off]
        self.refresh()
        return [self._packs[root] for root in roots]

    def find_level(self, text: str) -> str:
        """The id of the level that a command line names: `pack:name`, `FILE` or `FILE:name`."""
        file, _, name = text.rpartition(":")
        if _is_file(text) or text.lower().endswith(".toml"):
            file, name = text, ""
        elif not (file.lower().endswith(".toml") or (_is_file(file) and fold(file) not in self.catalog.packs)):
            return self.catalog.level_key(text).ref
        packs = self.add(Path(file))
        path = str(Path(file).resolve())
        found = {
            listing.id.rpartition(":")[2]: listing.id
            for listing in self.catalog.listings
            if _overlap(path, listing.file)
        }
        if fold(name) in found or (not name and len(found) == 1):
            return found.get(fold(name)) or next(iter(found.values()))
        if problems := errors_in(self.catalog.diagnostics(packs, files=())):
            raise ContentError(problems)
        if not found:
            raise UserError(f"{file} holds no level; a level begins with [GAME.level.NAME]")
        if name:
            raise UserError(f"{file} holds no level called {quoted(name)}; {suggest(name, found)}")
        raise UserError(f"{file} holds several levels; pick one as {file}:NAME, from {listed(found)}")

    def command(self, *arguments: str) -> list[str]:
        """The command line for another process of this program that sees the same packs."""
        program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "engine"]
        places = (path for path in (*self.folders[2:], *self.named) if path.exists())
        return [*program, *arguments, *(part for path in places for part in ("--content", str(path)))]

    def _roots(self) -> Iterator[Path]:
        for folder in self.folders:
            yield from _packs_in(folder)
        yield from (root for root in self.named if root.exists())


def _overlap(first: str, second: str) -> bool:
    """Whether one path is the other, or lies below it."""
    return first == second or first.startswith(second + os.sep) or second.startswith((first + os.sep, first + "/"))


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False


def _has_manifest(folder: Path) -> bool:
    return any(_is_file(str(folder / name)) for name in ("pack.toml", "Pack.toml", "pack.TOML", "PACK.TOML"))


def _holds_packs(folder: Path) -> bool:
    """Whether a folder is one of packs, rather than itself a pack with no manifest."""
    entries = list(os.scandir(folder)) if folder.is_dir() else []
    endings = {Path(entry.name).suffix.lower() for entry in entries}
    return any(entry.is_dir() and _has_manifest(Path(entry)) for entry in entries) or endings & {".zip", ".toml"} == {
        ".zip"
    }


def _packs_in(folder: Path) -> Iterator[Path]:
    try:
        children = sorted(folder.iterdir())
    except OSError:
        return
    for child in children:
        if not is_clutter(child.name) and (
            child.is_dir() or (child.suffix.lower() in (".toml", ".zip") and child.is_file())
        ):
            yield Path(os.path.realpath(child))
