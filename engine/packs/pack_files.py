"""The files of one pack, whether it is a folder, a zip or a single file."""

import os
import stat
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from engine.art.file_kinds import media_of
from engine.art.media_checks import doubts_about, flaw_in
from engine.packs.diagnostics import Diagnostic
from engine.packs.file_names import file_key as file_key
from engine.packs.file_names import is_clutter as is_clutter
from engine.packs.toml_document import LARGEST_TOML, Document
from schemas.faults import Fault

LARGEST_PACK = 256 * 2**20
MOST_FILES = 10_000


class Unreadable(Exception):
    """A file or a whole pack cannot be read, and the message says why."""


Stamp = tuple[int, int, int]
"""A file's size, and two numbers that change when it does."""
NO_STAMP: Stamp = (0, 0, 0)


def stamp_of(status: os.stat_result) -> Stamp:
    """The stamp of a file on disk."""
    return status.st_size, status.st_mtime_ns, status.st_ino


@dataclass(slots=True)
class PackFile:
    """One file as it was when the pack was scanned. What is learnt from it is kept until it changes."""

    name: str
    """Its path inside the pack."""
    disk: str
    """The file that holds it."""
    stamp: Stamp
    member: str | None = None
    """What `zipfile` calls it, if it is in a zip."""
    _flaws: dict[str, str] = field(default_factory=dict)
    _document: Document | None = None
    member_shown: str | None = None
    """What its author calls that member."""
    is_link: bool = False
    _doubts: list[tuple[str, str]] | None = field(default=None, compare=False)

    @property
    def size(self) -> int:
        """In bytes, unzipped."""
        size, _, _ = self.stamp
        return size

    @property
    def shown(self) -> str:
        """Its path for a diagnostic."""
        return self.disk if self.member is None else f"{self.disk}/{self.member_shown or self.member}"

    def read(self, most: int = LARGEST_PACK) -> bytes:
        """Its bytes, up to `most` of them."""
        try:
            if self.member is None:
                with open(self.disk, "rb") as file:  # noqa: PTH123 - making a Path costs as much as reading.
                    # `read` sets aside as much memory as it is asked for.
                    size = os.fstat(file.fileno()).st_size
                    return file.read(min(most, size + 1))
            from engine.packs.zip_reading import read_member  # `zipfile` is slow to import.

            return read_member(self.disk, self.member, most=most)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Unreadable(f"this file cannot be read: {cause}") from None

    def flaw(self, media: str) -> str:
        """Why it cannot be used as a `picture` or a `sound`, or nothing."""
        if media not in self._flaws:
            try:
                self._flaws[media] = flaw_in(media, self.read())
            except Unreadable as error:
                self._flaws[media] = str(error)
        return self._flaws[media]

    def media(self) -> bytes | None:
        """Its bytes, if they are fit to draw or play. They are judged as they are now, not as they were."""
        try:
            data = self.read()
        except Unreadable:
            return None
        return None if flaw_in(media_of(data), data) else data

    def doubts(self) -> list[tuple[str, str]]:
        """Whether it is a `picture` or a `sound`, with each reason why it will not be drawn or played as made."""
        if self._doubts is None:
            data = self.media()
            if data is None:
                return []
            media = media_of(data)
            self._doubts = [(media, doubt) for doubt in doubts_about(media, data)]
        return self._doubts

    def document(self) -> Document:
        """Its TOML."""
        if self._document is None:
            try:
                self._document = Document(self.shown, self.read(LARGEST_TOML + 1))
            except Unreadable as error:
                self._document = Document(self.shown, b"")
                self._document.refuse(Fault(str(error)))
        return self._document


def rescan(
    root: Path, before: dict[str, PackFile], touched: Collection[str], problems: list[Diagnostic]
) -> dict[str, PackFile]:
    """The files of the pack at `root`, by key and in order. What is refused goes into `problems`.

    Files that are as they were `before`, and not `touched`, are taken over with all that is known of them.
    """
    if (saved := _only_saved(before, touched)) is not None:
        return before | saved
    try:
        files = _within_limits(_files_at(root, problems), problems)
    except Unreadable as error:
        problems.append(Diagnostic("error", str(root), str(error)))
        return {}
    except OSError as error:
        problems.append(Diagnostic("error", str(root), f"this pack cannot be read: {error.strerror}"))
        return {}
    for key, file in files.items():
        old = before.get(key)
        if old and old.stamp == file.stamp and old.disk == file.disk and file.disk not in touched:
            files[key] = old
    return dict(sorted(files.items()))


def _only_saved(before: dict[str, PackFile], touched: Collection[str]) -> dict[str, PackFile] | None:
    """The touched files, if all that has happened is that they were saved. That spares a reload the whole scan."""
    keys = {file.disk: key for key, file in before.items() if file.member is None}
    if not touched or any(path not in keys for path in touched):
        return None
    if any(file.is_link for file in before.values()):  # A link changes with its target, and is not touched itself.
        return None
    saved = {}
    for path in touched:
        try:
            status = os.lstat(path)
        except OSError:
            return None
        if not stat.S_ISREG(status.st_mode) or status.st_size > LARGEST_TOML:
            return None
        key = keys[path]
        saved[key] = PackFile(before[key].name, path, stamp_of(status))
    return saved


def _within_limits(found: Iterator[PackFile], problems: list[Diagnostic]) -> dict[str, PackFile]:
    files: dict[str, PackFile] = {}
    size = 0
    for file in found:
        twin = files.setdefault(file_key(file.name), file)
        if twin is not file:
            message = f"this file and {twin.name} differ only in letter case"
            problems.append(Diagnostic("error", file.shown, message, "rename one of them"))
        size += file.size
        if len(files) > MOST_FILES:
            raise Unreadable(f"this pack has more than the limit of {MOST_FILES:,} files")
        if size > LARGEST_PACK:
            raise Unreadable("this pack is larger, unzipped, than the limit of 256 MB")
    return files


def _files_at(root: Path, problems: list[Diagnostic]) -> Iterator[PackFile]:
    if root.is_dir():
        yield from _files_in_folder(root, problems)
    elif root.suffix.lower() == ".zip":
        yield from _files_in_zip(root)
    else:
        yield PackFile(root.name, str(root), stamp_of(root.stat()))


def _files_in_folder(root: Path, problems: list[Diagnostic]) -> Iterator[PackFile]:
    folders = [("", str(root))]
    while folders:
        prefix, folder = folders.pop()
        for entry in _entries_in(folder):
            is_link = entry.is_symlink()
            if is_link and not Path(os.path.realpath(entry)).is_relative_to(root.resolve()):
                message = "this link leads outside the pack"
                problems.append(Diagnostic("error", entry.path, message, "copy the file in instead"))
            elif entry.is_dir(follow_symlinks=False):
                folders.append((f"{prefix}{entry.name}/", entry.path))
            elif stamp := _stamp_of_plain_file(entry):
                yield PackFile(prefix + entry.name, entry.path, stamp, is_link=is_link)


def _entries_in(folder: str) -> list[os.DirEntry[str]]:
    try:
        return [entry for entry in os.scandir(folder) if not is_clutter(entry.name)]
    except FileNotFoundError:  # It has gone since its parent was listed.
        return []


def _stamp_of_plain_file(entry: os.DirEntry[str]) -> Stamp | None:
    try:
        status = entry.stat()
    except OSError:  # An editor is in the middle of saving it by a rename.
        return None
    return stamp_of(status) if stat.S_ISREG(status.st_mode) else None


def _files_in_zip(root: Path) -> list[PackFile]:
    # `zipfile` is slow to import, and the built-in packs are folders.
    from engine.packs.zip_names import entry_name
    from engine.packs.zip_reading import DamagedZip, entries_of

    try:
        entries = entries_of(root)
    except DamagedZip:
        raise Unreadable("this is not a zip file, or it is damaged") from None
    files = []
    for entry in entries:
        name = entry_name(entry)
        if inside := _path_inside(name):
            stamp = (entry.file_size, entry.CRC, 0)
            files.append(PackFile(inside, str(root), stamp, entry.filename, member_shown=name))
    wrapper = _only_folder(files)
    for file in files:
        file.name = file.name.removeprefix(wrapper)
    return files


def _path_inside(entry: str) -> str:
    """The path in the pack of a zip's entry, or nothing for a folder or for clutter."""
    if entry.endswith("/"):
        return ""
    parts = [part for part in entry.split("/") if part not in ("", ".")]
    has_drive = ":" in entry.partition("/")[0]
    if entry.startswith("/") or has_drive or ".." in parts:
        raise Unreadable(f"the zip entry {entry} leads outside the pack")
    return "" if any(map(is_clutter, parts)) else "/".join(parts)


def _only_folder(files: list[PackFile]) -> str:
    """The folder that holds all of a zip, as a prefix, if there is one."""
    if not files:
        return ""
    folder, _, _ = files[0].name.partition("/")
    prefix = f"{folder}/"
    return prefix if all(file.name.startswith(prefix) for file in files) else ""
