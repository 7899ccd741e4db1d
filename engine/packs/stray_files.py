"""TOML that lies about and is not read: other tools', ours under a wrong ending, and a lone file's neighbours."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic
from engine.packs.file_names import MANIFEST, is_clutter
from engine.packs.pack_files import NO_STAMP, PackFile
from engine.packs.pack_tables import DEFAULTS, PACK_KEYS, Name
from engine.packs.toml_document import Document
from schemas.base import fold
from schemas.gameless import GAMELESS_TYPES
from schemas.pack import Manifest

_TOOLS = (
    *("taplo", "tombi", "pyproject", "ruff", "uv", "pixi", "mise", "cargo", "rustfmt", "rust-toolchain"),
    *("netlify", "wrangler", "hugo", "book", "typos", "_typos", "cliff", "reuse", "lychee", "itch"),
)
_TOOL_FILES = frozenset(f"{tool}.toml" for tool in _TOOLS)
_ANY_PROJECTS_KEYS = {"author", "licence", "license", "homepage", "cover"}
"""A manifest has these, but so have the files of many other programs."""
_MOST_NEIGHBOURS = 100
_LIKE_A_SLIP = 0.75
"""How like one of our words a key must be, from 0 to 1, to count as a slip of the fingers."""


def is_another_tools(document: Document, games: Games, *, is_whole_pack: bool) -> bool:
    """Whether a TOML file is for some other program. One that could be ours with a fault in it is not."""
    if any(fold(key) in games for key in document.data) or document.name == MANIFEST:
        return False
    if document.name in _TOOL_FILES:
        has_patches = isinstance(document.data.get("patch"), list)
        has_definitions = any(game in games for game, _, _ in document.headers())
        return not (has_patches or has_definitions or "pack" in document.data)
    return bool(document.data) and not is_whole_pack and not _has_our_words(document, games)


def misnamed_warning(file: str) -> Diagnostic:
    """Says that a file such as `level.toml.txt` is not read."""
    message = "this file is passed over, because its name does not end in .toml"
    hint = "save it as plain text, and rename it; Windows and macOS may be hiding the last ending"
    return Diagnostic("warning", file, message, hint)


def archive_warning(file: str) -> Diagnostic:
    """Says that an archive is not read, in a pack that has no TOML outside it."""
    message = "this archive is passed over, because it is inside a pack"
    return Diagnostic("warning", file, message, "unpack it, and use what it holds")


def names_beside(lone_file: Path) -> dict[Name, str]:
    """The names that the TOML files beside one define, each with its file's name. It serves only to word a hint."""
    names: dict[Name, str] = {}
    for path in sorted(islice(lone_file.parent.glob("*.toml"), _MOST_NEIGHBOURS)):
        if path != lone_file and not is_clutter(path.name) and path.is_file():
            document = PackFile(path.name, str(path), NO_STAMP).document()
            names |= {Name(*map(fold, header)): path.name for header in document.headers()}
    return names


def _has_our_words(document: Document, games: Games) -> bool:
    outer_keys = [fold(key) for key in document.data]
    if _any_like(outer_keys, [*games, *PACK_KEYS]) or (Manifest.model_fields.keys() - _ANY_PROJECTS_KEYS) & set(
        outer_keys
    ):
        return True
    if any(fold(key) in GAMELESS_TYPES and _holds_only_tables(value) for key, value in document.data.items()):
        return True
    words = {DEFAULTS, "extends", "target"}
    for game in games.values():
        for kind, model in game.types.items():
            words |= {kind, *model.model_fields}
    return not words.isdisjoint(_keys_in(document.data))


def _holds_only_tables(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(item, dict) for item in value.values())


def _any_like(keys: Iterable[str], words: list[str]) -> bool:
    return any(get_close_matches(key[:80], words, n=1, cutoff=_LIKE_A_SLIP) for key in keys)


def _keys_in(value: object) -> set[str]:
    """The keys of a table, and of every table within it."""
    if isinstance(value, dict):
        return set(map(fold, value)).union(*map(_keys_in, value.values()))
    if isinstance(value, list):
        return set().union(*map(_keys_in, value))
    return set()
