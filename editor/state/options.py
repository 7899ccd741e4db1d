"""Definitions and files as things to pick by their pictures."""

from collections.abc import Iterable

from editor.model.operations import keys_of
from editor.model.subject import Subject
from editor.state.questions import Option
from engine.packs.names import Key


def option_for(subject: Subject, key: Key, *, id: str) -> Option:
    """One definition. A broken one has only its name."""
    _, definition = subject.catalog.resolve(key)
    if definition is None:
        return Option(id, key.name.name)
    pictures = (name for name, shape in subject.work.shape_of(key.name).keys.items() if shape.options == ("picture",))
    art = getattr(definition, "art", "") or next(filter(None, (getattr(definition, name) for name in pictures)), "")
    tint = getattr(definition, "art_tint", getattr(definition, "tint", "")) or ""
    return Option(id, definition.title or key.name.name, art=art, tint=tint, help=definition.about)


def definition_options(subject: Subject, types: Iterable[str]) -> list[Option]:
    """Those that a definition can name, with its own pack's first. Each id is the name as it should be written."""
    keys = keys_of(subject.catalog, subject.key.name.game, *types)
    keys.sort(key=lambda key: key.pack != subject.key.pack)
    return [option_for(subject, key, id=subject.catalog.names.spelling(subject.key.pack, key)) for key in keys]


def picture_options(subject: Subject) -> list[Option]:
    """The pictures that it can name."""
    paths = subject.files("picture")
    return [Option(path, path.rpartition("/")[2], art=subject.picture(path), help=path) for path in paths]
