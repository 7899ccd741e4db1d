"""Keeping a Catalog up to date with the packs on disk, and finding what a command line names."""

import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from engine.core.errors import UserError
from engine.core.game import Games
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import ContentError, errors_in
from engine.packs.file_names import is_misnamed_toml
from engine.packs.load_order import supersedes
from engine.packs.pack import Pack, id_from, read_pack
from engine.packs.pack_places import (
    SHELL_PACK,
    has_manifest,
    holds_packs,
    is_file,
    is_standalone_build,
    links_in,
    overlap,
    packs_in,
    real_path,
)
from engine.packs.pack_places import builtin_folder as builtin_folder
from engine.packs.pack_places import player_folder as player_folder
from engine.packs.stray_files import misnamed_warning
from engine.packs.switches import switched_off
from schemas.base import fold
from schemas.faults import listed, quoted, suggest


class Library:
    """The places where packs are looked for, and the Catalog of what was last found there."""

    def __init__(self, games: Games, content: Iterable[Path] = (), builtin: Path | None = None) -> None:
        self.games = games
        self._builtin = builtin or builtin_folder()
        self._given: dict[Path, Path] = {}
        """Each path as it was given, and where it last led. A link may be pointed elsewhere at any time."""
        self._added_folders: set[Path] = set()
        """Paths that `add` took as folders of packs."""
        self._packs: dict[Path, Pack] = {}
        self.folders = [self._builtin, self._note(player_folder())]
        """Folders of packs."""
        self.named: list[Path] = []
        """Packs that were given by their own path."""
        self.unsaved: dict[str, bytes] = {}
        """Files as an editor has them, which stand in for those on disk."""
        self.installed: list[Pack] = []
        self.off: set[str] = set()
        if is_standalone_build():
            self.folders.append(Path(sys.executable).resolve().parent / "content")
        for path in content:
            if not path.exists():
                raise UserError(f"there is no folder {path}")
            if path.is_dir() and not has_manifest(path):
                self.folders.append(self._note(path))
            else:
                self.named.append(self._note(path))
        self.catalog = self.refresh()

    def refresh(self, touched: Collection[str] = ()) -> Catalog:
        """Looks again. Only packs that hold a `touched` path are scanned, and only changed files parsed."""
        self._follow_links()
        self._packs = {root: self._pack_at(root, touched) for root in dict.fromkeys(self._roots())}
        self.installed = self._with_stand_ins()
        self.off = switched_off()
        self.catalog = Catalog(filter(self._is_on, self.installed), self.games)
        return self.catalog

    def add(self, path: Path) -> list[Pack]:
        """Brings in what a path names (a pack, a file of a pack, or a folder of packs), and gives its packs."""
        if not path.exists():
            raise UserError(f"there is no file or folder {path}")
        real = real_path(path)
        root = self._pack_around(real)
        self._note(_as_given(root, path))
        if root == real and not has_manifest(real) and (real in self.folders or holds_packs(real)):
            self._added_folders.add(path.absolute())
            roots = list(packs_in(real))
        else:
            roots = [root]
            if is_misnamed_toml(root.name) and root not in self.named:
                self._packs.pop(root, None)  # Given by its path, it is read whatever it is called.
        self.named += [root for root in roots if root not in self.named and self._needs_naming(root)]
        self.refresh()
        return [self._packs[root] for root in roots if root in self._packs]

    def find_level(self, text: str) -> str:
        """The id of the level that a command line names: `pack:name`, `FILE` or `FILE:name`."""
        file, _, name = text.rpartition(":")
        if is_file(text) or text.lower().endswith(".toml"):
            return self._level_in(text, name="")
        if file.lower().endswith(".toml") or (is_file(file) and fold(file) not in self.catalog.packs):
            return self._level_in(file, name)
        return self.catalog.level_key(text).ref

    def command(self, *arguments: str) -> list[str]:
        """The command line for another process of this program that sees the same packs."""
        program = [sys.executable] if is_standalone_build() else [sys.executable, "-m", "engine"]
        _builtin, _players, *other_folders = self.folders
        options = []
        for path in (*other_folders, *self.named):
            if path.exists():
                options += ["--content", str(path)]
        return [*program, *arguments, *options]

    def packs_bearing_on(self, paths: Collection[str]) -> list[Pack]:
        """The packs that could show a fault in one of these files: those that hold one, and those that patch."""
        return [pack for pack in self.installed if pack.patches or _is_touched(pack.root, paths)]

    def places(self) -> set[Path]:
        """Every file and folder at or below which a pack could change, as the disk is now."""
        places = {*self.folders, *map(real_path, self._given)}
        for folder in (*self.folders, *self._added_folders):
            places |= links_in(folder)
        return places

    def _note(self, given: Path) -> Path:
        """Remembers a path as it was given, and gives where it leads."""
        return self._given.setdefault(given.absolute(), real_path(given))

    def _follow_links(self) -> None:
        for given, old in self._given.items():
            new = real_path(given)
            if new != old:
                self._given[given] = new
                self.folders = [new if folder == old else folder for folder in self.folders]
                self.named = [new if root == old else root for root in self.named]

    def _roots(self) -> Iterator[Path]:
        for folder in self.folders:
            yield from packs_in(folder)
        yield from (root for root in self.named if root.exists())

    def _pack_at(self, root: Path, touched: Collection[str]) -> Pack:
        before = self._packs.get(root)
        if before and not _is_touched(root, touched):
            return before
        if is_misnamed_toml(root.name) and root.is_file() and root not in self.named:
            return Pack(root, id_from(root), builtin=False, games=self.games, misnamed=[misnamed_warning(str(root))])
        builtin = root.parent == self._builtin and root.name in (*self.games, SHELL_PACK)
        return read_pack(root, self.games, builtin=builtin, before=before, touched=touched, unsaved=self.unsaved)

    def _with_stand_ins(self) -> list[Pack]:
        """The packs by their claim to an id. One given by its path stands in for one that declares the same id."""
        named = {root: self._packs[root] for root in self.named if root in self._packs}
        stand_ins = {pack.manifest.id: pack for pack in named.values()}
        chosen = {}
        for pack in sorted(self._packs.values(), key=lambda pack: (not pack.builtin, pack.manifest.id is None)):
            winner = pack if pack.root in named else stand_ins.get(pack.id, pack)
            winner.builtin |= pack.builtin
            chosen[winner.root] = winner
        return list(chosen.values())

    def _is_on(self, pack: Pack) -> bool:
        return pack.builtin or pack.id not in self.off or pack.root in self.named

    def _pack_around(self, path: Path) -> Path:
        """The root of the pack that a path lies in, or else the path itself."""
        if path.suffix.lower() == ".zip":
            return path
        known = (root for root in self._packs if path.is_relative_to(root))
        with_manifest = (folder for folder in (path, *path.parents) if has_manifest(folder))
        return next(known, None) or next(with_manifest, path)

    def _needs_naming(self, root: Path) -> bool:
        """Whether a pack is sure to be loaded only if it counts as given by its path."""
        pack = self._packs.get(root)
        if pack is None or pack.id in self.off:
            return True
        rivals = self._packs.values() if pack.manifest.id else ()
        return any(supersedes(pack, rival) or supersedes(rival, pack) for rival in rivals)

    def _level_in(self, file: str, name: str) -> str:
        packs = self.add(Path(file))
        self._set_aside_newer(packs)
        path = str(real_path(Path(file)))
        refs = [listing.id for listing in self.catalog.listings if overlap(path, listing.file)]
        by_name = {ref.rpartition(":")[2]: ref for ref in refs}
        if fold(name) in by_name:
            return by_name[fold(name)]
        if not name and len(by_name) == 1:
            return refs[-1]
        if problems := errors_in(self.catalog.diagnostics(packs, files=())):
            raise ContentError(problems)
        if not by_name:
            raise UserError(f"{file} holds no level; a level begins with [GAME.level.NAME]")
        if name:
            raise UserError(f"{file} holds no level called {quoted(name)}; {suggest(name, by_name)}")
        raise UserError(f"{file} holds several levels; pick one as {file}:NAME, from {listed(by_name)}")

    def _set_aside_newer(self, wanted: list[Pack]) -> None:
        """A level that is asked for by its file is played from that file, whatever else has been named."""
        newer = {other.root for other in self.installed for pack in wanted if supersedes(other, pack)}
        if newer:
            self.named = [root for root in self.named if root not in newer]
            self.refresh()


def _is_touched(root: Path, touched: Collection[str]) -> bool:
    return any(overlap(str(root), path) for path in touched)


def _as_given(root: Path, given: Path) -> Path:
    """A pack's root as the start of a path that was given, with any links in it."""
    return next((start for start in (given, *given.absolute().parents) if real_path(start) == root), root)
