"""A level on which to show what a definition looks like, or what it does."""

from engine.core.level import Level
from engine.packs.bundling import starter
from engine.packs.catalog import Catalog
from engine.packs.names import Key
from schemas.shapes import shape_of


def sample_level(catalog: Catalog, key: Key) -> Level:
    """The level itself, or the first of its pack that uses the definition, or else the game's starter with it."""
    if key.name.type == "level":
        return catalog.level(key.ref)
    for listing in catalog.listings_in(catalog.packs[key.pack]):
        level_key = catalog.level_key(listing.id)
        is_a_user = listing.game == key.name.game and key in catalog.with_all_it_uses(level_key)
        if is_a_user and catalog.problem(listing.id) is None:
            return catalog.level(listing.id)
    game = key.name.game
    keys = starter(game)
    for name, shape in shape_of(catalog.games[game].types["level"]).keys.items():
        if shape.options == (key.name.type,) and name not in keys and shape.kind in ("ref", "words"):
            keys[name] = key.ref if shape.kind == "ref" else [key.ref]
    return catalog.draft(game, "sample", keys, using=[key])
