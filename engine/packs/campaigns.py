"""Every campaign as players meet it: those that packs declare, and those made so that no level is out of reach."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.core.words import phrase
from engine.packs.catalog import Catalog
from engine.packs.pack import Pack
from engine.packs.pack_checks import cover_of
from schemas import campaign as written

MAIN_NAMES = ("adventure", "originals")
"""A game's card opens the first of these that its own pack has."""
_MADE_NAME = "levels"


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """A stretch of a campaign, with at least one level."""

    title: str
    levels: tuple[str, ...]
    tint: str
    about: str = ""
    stars: int = 0
    scene: str = ""


@dataclass(frozen=True, kw_only=True)
class Campaign:
    """Each level is in it once."""

    id: str
    title: str
    about: str
    pack: str
    author: str
    cover: str
    chapters: tuple[Chapter, ...]
    game_of: Mapping[str, str]
    """The game of each of its levels."""
    ending: str = ""
    credits: tuple[str, ...] = ()
    is_made: bool = False
    """Whether it was made for levels that no campaign lists."""

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """Its levels, in the order of play."""
        return tuple(ref for chapter in self.chapters for ref in chapter.levels)

    @cached_property
    def games(self) -> tuple[str, ...]:
        """The games of its levels, in the order that they first come."""
        return tuple(dict.fromkeys(self.game_of[ref] for ref in self.levels))

    def chapter_of(self, level_id: str) -> Chapter:
        """The chapter that one of its levels is in."""
        return next(chapter for chapter in self.chapters if level_id in chapter.levels)

    def after(self, level_id: str) -> tuple[str, ...]:
        """The levels that come after one of its own."""
        return self.levels[self.levels.index(level_id) + 1 :]


@lru_cache(maxsize=1)
def campaigns_in(catalog: Catalog) -> dict[str, Campaign]:
    """By id, pack by pack in load order. A broken campaign is left out, and its levels are in a made one."""
    declared = [_declared(catalog, ref, definition) for ref, definition in catalog.gameless(written.Campaign).items()]
    listed = {ref for campaign in declared for ref in campaign.levels}
    found: dict[str, Campaign] = {}
    for pack in catalog.packs.values():
        own = [campaign for campaign in declared if campaign.pack == pack.id]
        found |= {campaign.id: campaign for campaign in own}
        unlisted = [ref for ref in _levels_of(pack) if not own or ref not in listed]
        if unlisted:
            made = _made(catalog, pack, set(unlisted), beside=own)
            found[made.id] = made
    return found


def main_campaign(catalog: Catalog, game: str) -> Campaign | None:
    """The campaign that a game's card opens."""
    campaigns = campaigns_in(catalog)
    named = (campaigns[ref] for name in MAIN_NAMES if (ref := f"{game}:{name}") in campaigns)
    with_its_levels = (campaign for campaign in campaigns.values() if game in campaign.games)
    return next(named, None) or next(with_its_levels, None)


def campaign_with(catalog: Catalog, level_id: str, *, preferred: str = "") -> Campaign | None:
    """A campaign that lists a level: the preferred one if it does, or else one from the level's own pack."""
    owner, _, _ = level_id.rpartition(":")
    holders = [campaign for campaign in campaigns_in(catalog).values() if level_id in campaign.game_of]
    main = f"{owner}:{MAIN_NAMES[0]}"
    return min(holders, key=lambda other: (other.id != preferred, other.pack != owner, other.id != main), default=None)


def _levels_of(pack: Pack) -> Iterator[str]:
    return (f"{pack.id}:{name.name}" for name in pack.tables if name.type == "level")


def _declared(catalog: Catalog, ref: str, definition: written.Campaign) -> Campaign:
    owner, _, _ = ref.rpartition(":")
    pack = catalog.packs[owner]
    game_of: dict[str, str] = {}
    chapters = []
    for number, chapter in enumerate(definition.chapters, start=1):
        levels = tuple(level for level in dict.fromkeys(chapter.levels) if level not in game_of)
        game_of |= {level: catalog.level_key(level).name.game for level in levels}
        if levels:
            chapters.append(
                Chapter(
                    title=chapter.title or phrase("Chapter {number}", number=number),
                    levels=levels,
                    tint=chapter.tint or catalog.games[game_of[levels[0]]].tint,
                    about=chapter.about,
                    stars=chapter.stars,
                    scene=chapter.scene,
                )
            )
    return Campaign(
        id=ref,
        title=definition.title,
        about=definition.about,
        pack=pack.id,
        author=pack.manifest.author,
        cover=definition.cover or cover_of(catalog.names, pack),
        chapters=tuple(chapters),
        game_of=game_of,
        ending=definition.ending,
        credits=definition.credits,
    )


def _made(catalog: Catalog, pack: Pack, levels: set[str], *, beside: list[Campaign]) -> Campaign:
    """It has a chapter for each game, and all are open."""
    game_of = {row.id: row.game for row in catalog.listings_in(pack) if row.id in levels}
    chapters = [
        Chapter(title=game.title, levels=own, tint=game.tint)
        for game in catalog.games.values()
        if (own := tuple(ref for ref in game_of if game_of[ref] == game.name))
    ]
    taken = {name.name for name in pack.gameless("campaign")}
    name = _MADE_NAME
    while name in taken:
        name = f"more-{name}"
    return Campaign(
        id=f"{pack.id}:{name}",
        title=phrase("More of {title}", title=pack.title) if beside else pack.title,
        about=pack.manifest.about,
        pack=pack.id,
        author=pack.manifest.author,
        cover=cover_of(catalog.names, pack),
        chapters=tuple(chapters),
        game_of=game_of,
        is_made=True,
    )
