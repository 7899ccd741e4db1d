"""The files of one pack, whether it is a folder, a zip or a single file."""

import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from engine.art.media_checks import flaw_in
from engine.packs.diagnostics import Diagnostic
from engine.packs.toml_document import LARGEST_TOML, Document
from schemas.faults import Fault

LARGEST_PACK = 256 * 2**20
MOST_FILES = 10_000

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, ValueError)


class Unreadable(Exception):
    """A file or a whole pack cannot be read, and the message says why."""


def is_clutter(name: str) -> bool:
    """Whether a name is a hidden file, or one that an editor or an archiver leaves lying about."""
    return name.startswith((".", "#", "~$")) or name.endswith("~") or name in ("__MACOSX", "__pycache__")


def file_key(path: str) -> str:
    """A path inside a pack as it is compared: on any system, in any letter case."""
    return unicodedata.normalize("NFC", path.strip().replace("\\", "/").lower()).removeprefix("./")


@dataclass(slots=True)
class PackFile:
    """One file as it was when the pack was scanned. What is learnt from it is kept until it changes."""

    name: str
    """Its path inside the pack."""
    disk: str
    """The file that holds it."""
    stamp: tuple[int, int, int]
    """Its size, and what tells that it has changed."""
    member: str | None = None
    _flaws: dict[str, str] = field(default_factory=dict)
    _document: Document | None = None

    @property
    def shown(self) -> str:
        """Its path for a diagnostic."""
        return self.disk if self.member is None else f"{self.disk}/{self.member}"

    def read(self, most: int = LARGEST_PACK) -> bytes:
        """Its bytes, up to `most` of them."""
        try:
            if self.member is None:
                with Path(self.disk).open("rb") as file:
                    return file.read(min(most, os.fstat(file.fileno()).st_size + 1))
            with zipfile.ZipFile(self.disk) as archive, archive.open(self.member) as member:
                return member.read(most)
        except (OSError, KeyError, *_ZIP_ERRORS) as error:
            raise Unreadable(f"this file cannot be read: {getattr(error, 'strerror', None) or error}") from None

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
        return None if flaw_in("sound" if data.startswith(b"RIFF") else "picture", data) else data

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
    known = {file.disk: key for key, file in before.items() if file.member is None}
    if touched and all(path in known for path in touched):
        with suppress(OSError):
            saved = {known[path]: os.lstat(path) for path in touched}
            if all(stat.S_ISREG(status.st_mode) and status.st_size <= LARGEST_TOML for status in saved.values()):
                fresh = {key: PackFile(before[key].name, before[key].disk, _stamp(now)) for key, now in saved.items()}
                return before | fresh
    files = _scan(root, problems)
    for key, file in files.items():
        old = before.get(key)
        if old and (old.stamp, old.disk) == (file.stamp, file.disk) and file.disk not in touched:
            files[key] = old
    return files


def _scan(root: Path, problems: list[Diagnostic]) -> dict[str, PackFile]:
    files: dict[str, PackFile] = {}
    size = 0
    try:
        for file in _files_at(root, problems):
            if (twin := files.setdefault(file_key(file.name), file)) is not file:
                message = f"this file and {twin.name} differ only in letter case"
                problems.append(Diagnostic("error", file.shown, message, "rename one of them"))
            size += file.stamp[0]
            if len(files) > MOST_FILES:
                raise Unreadable(f"this pack has more than the limit of {MOST_FILES:,} files")
            if size > LARGEST_PACK:
                raise Unreadable("this pack is larger, unzipped, than the limit of 256 MB")
    except (Unreadable, OSError) as error:
        message = f"this pack cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error)
        problems.append(Diagnostic("error", str(root), message))
        return {}
    return dict(sorted(files.items()))


def _files_at(root: Path, problems: list[Diagnostic]) -> Iterator[PackFile]:
    if root.is_dir():
        yield from _folder(root, problems)
    elif root.suffix.lower() == ".zip":
        yield from _archive(root)
    else:
        yield PackFile(root.name, str(root), _stamp(root.stat()))


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_size, status.st_mtime_ns, status.st_ino


def _folder(root: Path, problems: list[Diagnostic]) -> Iterator[PackFile]:
    folders = [("", str(root))]
    while folders:
        prefix, folder = folders.pop()
        try:
            entries = list(os.scandir(folder))
        except FileNotFoundError:
            continue
        for entry in entries:
            if is_clutter(entry.name):
                continue
            if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root.resolve()):
                message = "this link leads outside the pack"
                problems.append(Diagnostic("error", entry.path, message, "copy the file in instead"))
            elif entry.is_dir(follow_symlinks=False):
                folders.append((f"{prefix}{entry.name}/", entry.path))
            else:
                try:
                    status = entry.stat()
                except OSError:
                    continue  # An editor is in the middle of saving it by a rename.
                if stat.S_ISREG(status.st_mode):
                    yield PackFile(prefix + entry.name, entry.path, _stamp(status))


def _archive(root: Path) -> Iterator[PackFile]:
    try:
        with zipfile.ZipFile(root) as archive:
            members = archive.infolist()
    except _ZIP_ERRORS:
        raise Unreadable("this is not a zip file, or it is damaged") from None
    kept = []
    for member in members:
        parts = member.filename.replace("\\", "/").removeprefix("./").split("/")
        if ".." in parts or ":" in parts[0] or (not parts[0] and len(parts) > 1):
            raise Unreadable(f"the zip entry {member.filename} leads outside the pack")
        if parts[-1] and not any(map(is_clutter, parts)):
            kept.append((parts, member))
    wrapped = len({parts[0] for parts, _ in kept}) == 1 and all(len(parts) > 1 for parts, _ in kept)
    for parts, member in kept:
        yield PackFile("/".join(parts[wrapped:]), str(root), (member.file_size, member.CRC, 0), member.filename)
