"""The file that `pack words` writes. One that is there already is added to, and keeps its order and its comments."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomli
import tomlkit
from tomlkit.items import InlineTable, Table

from engine.core.errors import UserError, plain
from engine.core.words import OTHER
from engine.languages.assembling import assembled, layers_of, normal_code, plurals_of
from engine.languages.code_phrases import Wanted, phrases_in_code
from engine.languages.pack_phrases import phrases_in_pack
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import ContentError, errors_in
from engine.packs.pack import Pack
from engine.packs.pack_files import NO_STAMP, PackFile
from engine.packs.toml_writing import key_text, table_text

_OPENING = """\
# Write each translation between the quotation marks. A phrase that is left blank stays English.
# Keep every {placeholder} as it is spelt. `tumblebox check` on this file finds any that is not.

"""
_ENGLISH_PLURALS = {"one": "n = 1"}


class WordList(NamedTuple):
    """A file's text, and how far its translation has come."""

    text: str
    phrases: int
    blank: list[str]
    unused: list[str]
    """Phrases that it translates, and that were not asked for. They are kept."""


def phrases_of(catalog: Catalog, pack: Pack | None) -> list[Wanted]:
    """Each phrase once: of a pack, or of the program and its built-in packs."""
    found = [] if pack else list(phrases_in_code())
    packs = [pack] if pack else [other for other in catalog.packs.values() if other.builtin]
    for one in packs:
        found += phrases_in_pack(catalog, one)
    firsts: dict[str, Wanted] = {}
    for wanted in found:
        first = firsts.setdefault(wanted.english, wanted)
        firsts[wanted.english] = first._replace(one=first.one or wanted.one)
    return list(firsts.values())


def word_list(catalog: Catalog, phrases: Sequence[Wanted], *, code: str, path: Path) -> WordList:
    """What the file at `path` should hold. Raises a UserError if it is there, and cannot be added to."""
    text = _text_at(path)
    names = [name for name in _languages_in(text, path) if normal_code(name) == code]
    if not names:
        text = f"{text}\n{_heading(catalog, code)}" if text.strip() else _OPENING + _heading(catalog, code)
    name = names[0] if names else code
    document = tomlkit.parse(text)
    language = _table_in(_table_in(document, "language", path), name, path)
    rules = language.get("plurals", plurals_of(layers_of(catalog, code)))
    forms = [*(rules if isinstance(rules, dict) else _ENGLISH_PLURALS), OTHER]
    words = _words_table(language, path)
    kept = {english: value for english, value in words.unwrap().items() if _is_begun(value)}
    wanted = {one.english for one in phrases}
    for english in [english for english in words if english not in wanted and english not in kept]:
        del words[english]
    _add_blanks(words, [one for one in phrases if one.english not in words], forms)
    text = document.as_string()
    _require_kept(kept, tomli.loads(text)["language"][name]["words"], path)
    blank = [one.english for one in phrases if not _is_done(kept.get(one.english))]
    return WordList(text, len(phrases), blank, unused=[english for english in kept if english not in wanted])


def _text_at(path: Path) -> str:
    if not path.is_file():
        return ""
    document = PackFile(path.name, str(path), NO_STAMP).document()
    if errors := errors_in(document.diagnostics):
        raise ContentError(errors)
    return document.text


def _languages_in(text: str, path: Path) -> Iterable[str]:
    data = tomli.loads(text)
    return _table_in(data, "language", path) if "language" in data else ()


def _table_in(holder: Any, key: str, path: Path) -> Any:
    if not isinstance(holder[key], dict):
        raise UserError(f"{path} is left as it is: its {key_text(key)} is not a table")
    return holder[key]


def _heading(catalog: Catalog, code: str) -> str:
    """A language that nothing is known of gets English conventions, to be changed."""
    layers = layers_of(catalog, code)
    language = assembled(code, layers)
    keys: dict[str, object] = {"title": language.title if layers else code}
    if not layers:
        keys |= {"decimal": language.decimal, "thousands": language.thousands, "plurals": _ENGLISH_PLURALS}
    return table_text(("language", code), keys)


def _words_table(language: Any, path: Path) -> Any:
    """Words that were written on one line are given a table of their own, as there are about to be many."""
    if "words" in language and not isinstance(_table_in(language, "words", path), InlineTable):
        return language["words"]
    if isinstance(language, InlineTable):
        raise UserError(f"{path} is left as it is: begin its language with a line such as [language.de]")
    words = tomlkit.table()
    words.update(language.pop("words", {}))
    language["words"] = words
    return language["words"]


def _add_blanks(words: Any, phrases: Iterable[Wanted], forms: Sequence[str]) -> None:
    where = ""
    for wanted in phrases:
        if wanted.where != where and isinstance(words, Table):
            where = wanted.where
            words.add(tomlkit.nl()).add(tomlkit.comment(plain(where)))
        words[wanted.english] = _blank_forms(forms) if wanted.has_plurals and len(forms) > 1 else ""


def _blank_forms(forms: Sequence[str]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(dict.fromkeys(forms, ""))
    return table


def _is_begun(translation: object) -> bool:
    return any(translation.values()) if isinstance(translation, dict) else translation != ""


def _is_done(translation: object) -> bool:
    return all(translation.values()) if isinstance(translation, dict) else bool(translation)


def _require_kept(kept: dict[str, object], words: dict[str, object], path: Path) -> None:
    if any(words.get(english) != translation for english, translation in kept.items()):
        raise UserError(f"{path} is left as it is: put all its phrases under one line such as [language.de.words]")
