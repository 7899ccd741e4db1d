"""What a file's name says: whether it belongs to a pack, and how it is compared."""

import re
import unicodedata
from collections.abc import Collection

MANIFEST = "pack.toml"

_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_ARCHIVE_ENDINGS = (".zip", ".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_MISNAMED = re.compile(r"\.(toml\.(txt|text|rtf|docx?|odt)|tml|tmol|toml\s+)\Z", re.IGNORECASE)


def is_clutter(name: str) -> bool:
    """Whether a name is a hidden file, or one that an editor or an archiver leaves lying about."""
    return name.startswith((".", "#", "~$")) or name.endswith("~") or name in _CLUTTER


def is_misnamed_toml(name: str) -> bool:
    """Whether a file was meant to end in `.toml`, as `level.toml.txt` was."""
    return _MISNAMED.search(name) is not None


def is_archive(name: str) -> bool:
    """Whether a file is named as one that holds other files."""
    return name.lower().endswith(_ARCHIVE_ENDINGS)


def file_key(path: str) -> str:
    """A path inside a pack as it is compared: on any system, in any letter case."""
    folded = path.strip().replace("\\", "/").lower()
    return unicodedata.normalize("NFC", folded).removeprefix("./")


def start_folder(keys: Collection[str]) -> str:
    """Where a pack starts among its files, as a prefix of their keys. Zipping and unzipping wrap it in more folders.

    That is the folder of its outermost pack.toml. With none, it is the first that holds TOML, or several folders.
    """
    manifests = [key for key in keys if key == MANIFEST or key.endswith(f"/{MANIFEST}")]
    if manifests:
        return min(manifests, key=lambda key: key.count("/")).removesuffix(MANIFEST)
    start = ""
    while True:
        inside = [key.removeprefix(start) for key in keys if key.startswith(start)]
        folders = {key.partition("/")[0] for key in inside if "/" in key}
        holds_toml = any(key.endswith(".toml") and "/" not in key for key in inside)
        if holds_toml or len(folders) != 1:
            return start
        start += f"{folders.pop()}/"
