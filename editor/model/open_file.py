"""A file that is open in the editor: its text, and how it was stored."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import tomli

from editor.model.line_ends import LineEnds, with_lf
from editor.model.toml_values import same
from engine.core.errors import UserError
from engine.core.storage import write_atomically
from engine.core.windows_files import patiently
from engine.packs.text_files import TextFile, decode

_LAST_SHORT_ESCAPE = 0xFFFF


def stored_bytes(path: Path) -> bytes:
    """What is on disk. A file that is not there is empty, and one that cannot be read is a UserError."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror or error}") from None


class _Form(NamedTuple):
    """All that turns a text into bytes."""

    stored: TextFile
    ends: LineEnds


class OpenFile:
    """`text` has LF line ends and no byte order mark. Saving puts back the file's own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = ""
        """Why it could not be read, if it could not."""
        self._text = ""
        self._form: _Form
        self._forms: dict[str, _Form] = {}
        """The forms of earlier texts, so that undoing gives back the very bytes."""
        self.rebase(self._read())
        self.text = self.saved_text

    @property
    def text(self) -> str:
        """Its text, edits included."""
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._form = self._forms.get(text) or self._form._replace(ends=self._form.ends.carried(self._text, text))
        self._text = text
        if self._form.ends.each:
            self._forms[text] = self._form

    @property
    def dirty(self) -> bool:
        """Whether it has unsaved edits."""
        return self.text != self.saved_text

    def rebase(self, raw: bytes) -> None:
        """Takes these as the bytes on disk."""
        stored = decode(raw)
        ends = LineEnds.of(stored.text)
        self.raw = raw
        self.saved_text = with_lf(stored.text)
        self._forms[self.saved_text] = _Form(stored, ends)
        self._form = _Form(stored, ends.carried(self.saved_text, self._text))

    def reread(self) -> None:
        """Takes what is now on disk as what was saved. The edits stay."""
        self.rebase(self._read())

    def changed_on_disk(self) -> bool:
        """Whether another program has written it since it was read or saved."""
        return self._read() != self.raw

    def encoded(self) -> bytes:
        """The bytes to save. Outside the edits, they are those that were read."""
        if not self.dirty:
            return self.raw
        stored, ends = self._form
        try:
            return stored.encode(ends.restored(self.text))
        except UnicodeEncodeError as error:
            escaped = self._escaped(lacking=error.object[error.start])
        return stored.encode(ends.restored(escaped))

    def take_form_of(self, other: "OpenFile") -> None:
        """Has the same text be stored as another file stores it."""
        self._form = other._form
        self._forms[self._text] = other._form

    def save(self, *, may_go: bool = False) -> None:
        """Writes it, or raises a UserError and keeps both the old file and the edits. An empty one `may_go`."""
        raw = self.encoded()
        if stored_bytes(self.path) != self.raw:
            raise UserError(f"{self.path} has changed on disk since it was opened")
        if may_go and not self.text:
            raw = b""
            self._remove()
        else:
            write_atomically(self.path, raw)
        self.raw = raw
        self.saved_text = self.text

    def _remove(self) -> None:
        try:
            patiently(partial(self.path.unlink, missing_ok=True))
        except OSError as error:
            raise UserError(f"cannot remove {self.path}: {error.strerror or error}") from None

    def _read(self) -> bytes:
        try:
            raw = stored_bytes(self.path)
        except UserError as error:
            self.fault = str(error)
            return b""
        self.fault = ""
        return raw

    def _escaped(self, lacking: str) -> str:
        """The text with TOML's escapes for the characters that its encoding lacks, if that means the same."""
        encoding = self._form.stored.encoding
        escapes = {ord(letter): _escape(letter) for letter in set(self.text) if not letter.encode(encoding, "ignore")}
        escaped = self.text.translate(escapes)
        if not _mean_the_same(self.text, escaped):
            raise UserError(
                f'{self.path} is not UTF-8, and can hold "{lacking}" only within double quotes in valid TOML; '
                "put it there, or save the file as UTF-8 in a text editor"
            )
        return escaped


def _escape(letter: str) -> str:
    code = ord(letter)
    return f"\\u{code:04X}" if code <= _LAST_SHORT_ESCAPE else f"\\U{code:08X}"


def _mean_the_same(first: str, second: str) -> bool:
    try:
        return same(tomli.loads(first), tomli.loads(second))
    except (ValueError, RecursionError):
        return False
