"""Warnings of content that is valid, and yet will not be drawn or played as it was written.

Finding them decodes pictures and sounds, so they are no part of a Catalog's own diagnostics.
"""

from collections.abc import Collection, Iterable, Iterator
from unicodedata import normalize

from engine.art.file_kinds import ENDINGS
from engine.art.letter_coverage import missing_letters, missing_letters_message
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import Diagnostic
from engine.packs.file_names import file_key
from engine.packs.pack import Pack
from schemas.base import fold
from schemas.faults import Fault, Faulty, KeyPath, quoted

_SHOWN_KEYS = ("title", "about", "text", "reason", "ending", "author")
"""The keys whose text players read."""
_BRING_A_FONT = 'put a font that has them in the pack, and name it under [language.CODE] as font = "FILE"'
_MEDIA_ENDINGS = (*ENDINGS["picture"], *ENDINGS["sound"])


def media_warnings(catalog: Catalog, packs: Iterable[Pack], files: Collection[str] | None = None) -> list[Diagnostic]:
    """Those of these packs' manifests, definitions and patches. With `files`, only of the ones in those."""
    return [warning for pack in packs for found in warnings_by_table(catalog, pack, files) for warning in found]


def warnings_by_table(catalog: Catalog, pack: Pack, files: Collection[str] | None = None) -> Iterator[list[Diagnostic]]:
    """The same for one pack, a table at a time, so that a window can keep answering."""
    manifest = [pack.manifest_table] if pack.manifest_table else []
    patches = [table for _, table in pack.patches]
    for table in (*manifest, *pack.all_tables.values(), *patches):
        if files is not None and table.document.file not in files:
            continue
        if fold(str(table.path[0])) == "language":
            yield [table.place(fault) for fault in _undrawn_in_language(table.data, catalog)]
        else:
            texts = _texts_in(table.data, at=())
            yield [table.place(fault) for at, text in texts for fault in _faults_of(text, at, catalog, pack)]


def _texts_in(value: object, at: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _texts_in(item, (*at, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            is_a_point = type(item) is list and item and type(item[0]) in (int, float)  # A path has thousands.
            if not is_a_point:
                yield from _texts_in(item, (*at, index))


def _faults_of(text: str, at: KeyPath, catalog: Catalog, pack: Pack) -> Iterator[Fault]:
    if at and at[-1] in _SHOWN_KEYS:
        yield from _undrawn(text, at, catalog)
    # The built-in files are held to this by the tests, so that no `check` waits for them to be drawn.
    elif not pack.builtin and file_key(text).endswith(_MEDIA_ENDINGS):
        yield from _doubts_of_file(text, at, catalog, pack)


def _undrawn(text: str, at: KeyPath, catalog: Catalog) -> Iterator[Fault]:
    if message := missing_letters_message(text, lambda: catalog.fonts().values()):
        yield Fault(message, _BRING_A_FONT, at, warning=True)


def _undrawn_in_language(language: object, catalog: Catalog) -> Iterator[Fault]:
    """Only the first such text is named, as a missing font would otherwise be reported for every phrase."""
    texts = [(at, text) for at, text in _texts_in(language, at=()) if at != ("font",)]
    if letters := set(missing_letters("".join(text for _, text in texts), lambda: catalog.fonts().values())):
        at, text = next((at, text) for at, text in texts if letters & set(normalize("NFC", text)))
        yield from _undrawn(text, at, catalog)


def _doubts_of_file(path: str, at: KeyPath, catalog: Catalog, pack: Pack) -> Iterator[Fault]:
    try:
        _, file = catalog.names.file(pack.id, "picture", path)
    except Faulty:
        return  # A missing file is an error of its definition, and so is a refused one.
    for media, doubt in file.doubts():
        cause, _, remedy = doubt.rpartition("; ")
        yield Fault(f"the {media} {quoted(path)}: {cause}", remedy, at, warning=True)
