"""Finding the text in a pack that players read: every key that its model marks as a Caption."""

from collections.abc import Collection, Iterator

from pydantic import BaseModel

from engine.languages.code_phrases import Wanted
from engine.packs.catalog import Catalog
from engine.packs.names import Key
from engine.packs.pack import DEFAULTS, Name, Pack
from engine.packs.pack_tables import types_of
from schemas.gameless import NO_GAME
from schemas.rules.definitions import Criterion
from schemas.shapes import shape_of

_NEVER_SHOWN = ("sound", "music", "theme", "recipe", "language")
"""Players see no title of these types."""


def phrases_in_pack(catalog: Catalog, pack: Pack) -> Iterator[Wanted]:
    """What the pack itself writes, and the titles that are made from its names."""
    found = [(text, "the pack") for text in (pack.title, pack.manifest.about)]
    for name, table in pack.all_tables.items():
        kind = name.name if name.type == DEFAULTS else name.type
        model = types_of(catalog.games, name.game).get(kind)
        if model and kind not in _NEVER_SHOWN:
            texts = [*_made_texts(catalog, pack, name), *_captions_in(table.data, _caption_keys([model]))]
            found += [(text, f"{name.game} {kind}".strip()) for text in texts]
    if pack.patches:
        models = [model for game in (*catalog.games, NO_GAME) for model in types_of(catalog.games, game).values()]
        for patch, _ in pack.patches:
            changes = [patch.set, patch.change, patch.append]
            found += [(text, "patches") for text in _captions_in(changes, _caption_keys(models))]
    return (Wanted(text, f"{pack.id}: {where}") for text, where in found if any(map(str.isalpha, text)))


def _made_texts(catalog: Catalog, pack: Pack, name: Name) -> Iterator[str]:
    """A title, which may be made from the name, and the condition that is shown for a goal with no text."""
    if name.type == DEFAULTS:
        return
    _, definition = catalog.resolve(Key(pack.id, name))
    if definition is None:
        return
    yield definition.title
    for _, value in definition:
        criteria = [one for one in value if isinstance(one, Criterion)] if isinstance(value, tuple) else []
        yield from (criterion.condition.text for criterion in criteria if not criterion.text)


def _caption_keys(models: Collection[type[BaseModel]]) -> set[str]:
    tables = [shape for model in models for shape in (shape_of(model), *shape_of(model).within())]
    keys = [(name, key) for table in tables for name, key in table.keys.items()]
    return {name for name, key in keys if key.caption or any(item.caption for item in key.items)}


def _captions_in(value: object, keys: set[str], *, is_caption: bool = False) -> Iterator[str]:
    if isinstance(value, str) and is_caption:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _captions_in(item, keys, is_caption=is_caption)
    elif isinstance(value, dict):
        for key, item in value.items():
            # A patch reaches into a list by a key that is a number.
            yield from _captions_in(item, keys, is_caption=key in keys or (is_caption and key.isdigit()))
