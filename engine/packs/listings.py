"""Levels as menus list them, without validating any."""

from dataclasses import dataclass

from engine.core.game import Games
from engine.packs.inheritance import Inheritance
from engine.packs.layers import Layered
from engine.packs.names import Key
from engine.packs.pack import Pack, title_from


@dataclass(frozen=True)
class Listing:
    """A level as menus list it, broken or not."""

    id: str
    game: str
    title: str
    pack: str
    file: str


def listings_in(packs: dict[str, Pack], games: Games, inheritance: Inheritance) -> list[Listing]:
    """Every level: by game, then by pack, then by its `order`."""
    by_game: dict[str, list[Listing]] = {game: [] for game in games}
    for pack in packs.values():
        for listing in listings_in_pack(pack, inheritance):
            by_game[listing.game].append(listing)
    return [listing for listings in by_game.values() for listing in listings]


def listings_in_pack(pack: Pack, inheritance: Inheritance) -> list[Listing]:
    """One pack's levels, by their `order`."""
    ranked = [_ranked(Key(pack.id, name), inheritance) for name in pack.tables if name.type == "level"]
    return [listing for _, listing in sorted(ranked, key=lambda pair: pair[0])]


def listing_of(key: Key, inheritance: Inheritance) -> Listing:
    """One level."""
    _, listing = _ranked(key, inheritance)
    return listing


def _ranked(key: Key, inheritance: Inheritance) -> tuple[float, Listing]:
    """A level's `order`, and its listing."""
    table = inheritance.table(key)
    layered = inheritance.layers(key)
    data = layered.data if isinstance(layered, Layered) else table.data or {}
    title = data.get("title")
    order = data.get("order")
    listing = Listing(
        id=key.ref,
        game=key.name.game,
        title=str(title) if title and isinstance(title, str) else title_from(key.name.name),
        pack=key.pack,
        file=table.document.file,
    )
    return (order if isinstance(order, int | float) else 0), listing
