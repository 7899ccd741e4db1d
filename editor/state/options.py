"""Definitions and files as things to pick by their pictures."""

from collections.abc import Iterable

from editor.model.subject import Subject, picture_keys
from editor.state.questions import Option
from engine.packs.names import Key


def option_for(subject: Subject, key: Key, *, id: str) -> Option:
    """One definition. A broken one has only its name."""
    _, definition = subject.catalog.resolve(key)
    if definition is None:
        return Option(id, key.name.name)
    pictures = picture_keys(subject.work.shape_of(key.name))
    art = getattr(definition, "art", "") or next(filter(None, (getattr(definition, name) for name in pictures)), "")
    tint = getattr(definition, "art_tint", getattr(definition, "tint", "")) or ""
    return Option(id, definition.title or key.name.name, art=art, tint=tint, help=definition.about)


def definition_options(subject: Subject, types: Iterable[str]) -> list[Option]:
    """Those that a definition can name, with its own pack's first. Each id is the name as it should be written."""
    keys = subject.own_first(*types)
    return [option_for(subject, key, id=subject.catalog.names.spelling(subject.key.pack, key)) for key in keys]


def picture_options(subject: Subject) -> list[Option]:
    """The pictures that it can name."""
    paths = subject.files("picture")
    return [Option(path, path.rpartition("/")[2], art=subject.file_ref(path), help=path) for path in paths]
