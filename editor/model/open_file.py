"""A file that is open in the editor: its text, and how it was stored."""

import re
from difflib import SequenceMatcher
from pathlib import Path

from engine.core.storage import write_atomically
from engine.packs.toml_document import encoding_of

_LINE_END = re.compile(r"\r\n|\r|\n")
_MARK = "\ufeff"


def stored_bytes(path: Path) -> bytes:
    """What is on disk. A file that is not there is empty."""
    try:
        return path.read_bytes()
    except OSError:
        return b""


class OpenFile:
    """`text` has LF line ends and no byte order mark. Saving puts back the file's own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rebase(stored_bytes(path))
        self.text = self.saved_text

    def rebase(self, raw: bytes) -> None:
        """Takes these as the bytes on disk."""
        self.raw, self._encoding = raw, encoding_of(raw)
        decoded = raw.decode(self._encoding, "replace")
        self._mark = _MARK * decoded.startswith(_MARK)
        self._ends = _LINE_END.findall(decoded)
        self.saved_text = _LINE_END.sub("\n", decoded.removeprefix(_MARK))

    @property
    def dirty(self) -> bool:
        """Whether it has unsaved edits."""
        return self.text != self.saved_text

    def encoded(self) -> bytes:
        """The bytes to save. A line that was not edited keeps its own line end."""
        if not self.dirty:
            return self.raw
        *lines, last = self.text.split("\n")
        ends = [max(sorted(set(self._ends)), key=self._ends.count, default="\n")] * len(lines)
        if len(set(self._ends)) > 1:
            matcher = SequenceMatcher(None, self.saved_text.split("\n")[:-1], lines, autojunk=False)
            for was, now, count in matcher.get_matching_blocks():
                ends[now : now + count] = self._ends[was : was + count]
        text = self._mark + "".join(line + end for line, end in zip(lines, ends, strict=True)) + last
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError:
            return text.encode()

    def save(self) -> None:
        """Writes it, or raises a UserError and keeps both the old file and the edits."""
        raw = self.encoded()
        write_atomically(self.path, raw)
        self.rebase(raw)
