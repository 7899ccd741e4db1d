"""Bytes to text as people save it, and back again byte for byte."""

import codecs
import math
import re
from dataclasses import dataclass

UTF_8 = "utf-8"
_ANY_BYTES = "latin-1"
"""It has a character for every byte, so even a damaged file is written back as it was."""
_BOM = re.compile("\ufeff?(ï»¿)?")
"""The second form is the first, after a program has taken UTF-8 for Windows-1252."""


@dataclass(frozen=True)
class TextFile:
    """A file's text, and how it was stored. `decode(raw).encode(decode(raw).text)` is `raw`, whatever the bytes."""

    text: str
    """With its own line ends, and without its byte order mark."""
    encoding: str
    """`utf-8`, `utf-16-le`, `utf-16-be`, `cp1252`, or `latin-1` for bytes that are none of those."""
    bom: str = ""
    """Its byte order mark, as text."""

    @property
    def is_unicode(self) -> bool:
        """Whether its encoding can hold every character."""
        return self.encoding.startswith("utf")

    def encode(self, text: str) -> bytes:
        """Another text, stored as this one was. Raises UnicodeEncodeError at a character that it cannot hold."""
        return (self.bom + text).encode(self.encoding)

    def first_not_utf_8(self) -> int | None:
        """Where in `text` the first byte stands that keeps a file of one byte to a character from being UTF-8."""
        if not self.is_unicode:
            try:
                self.encode(self.text).decode(UTF_8)
            except UnicodeDecodeError as error:
                return error.start - len(self.bom)
        return None


def decode(raw: bytes) -> TextFile:
    """Reads any bytes."""
    encoding = encoding_of(raw)
    text = raw.decode(encoding)
    bom = match[0] if (match := _BOM.match(text)) else ""
    return TextFile(text.removeprefix(bom), encoding, bom)


def encoding_of(raw: bytes) -> str:
    """The encoding that a file was saved in. A byte order mark decodes to a character of its own."""
    # Left to choose freely, the library takes a short file with "€5" or "ÀÉÎ" in it for another encoding. So it is
    # asked only about what is not plain UTF-8, and only about the encodings that could begin a TOML file so.
    is_wide = b"\0" in raw[:2]
    if not is_wide and raw.decode(UTF_8, "ignore").encode(UTF_8) == raw:
        return UTF_8
    from charset_normalizer import from_bytes  # It takes 20 ms to import.

    candidates = ["utf_16_le", "utf_16_be"] if is_wide else ["utf_16", "cp1252"]
    found = from_bytes(raw, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False).best()
    if found is None:
        return _ANY_BYTES
    if found.encoding == "utf_16":
        return "utf-16-be" if raw.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    return codecs.lookup(found.encoding).name
