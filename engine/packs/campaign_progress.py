"""How far a player has come in a campaign, and what that opens. It is worked out from levels' records alone."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.core.profile import Record
from engine.packs.campaigns import Campaign, Chapter
from schemas.campaign import STARS_A_LEVEL

_UNPLAYED = Record()


@dataclass(frozen=True, kw_only=True)
class CampaignProgress:
    """A level's stars count in every campaign that lists it."""

    campaign: Campaign
    records: Mapping[str, Record]
    """Those of its levels that have been played."""
    under_way: Collection[str] = ()
    """Its levels that have a run to continue."""
    open_everything: bool = False

    @cached_property
    def stars(self) -> int:
        """How many have been earned."""
        return sum(record.stars for record in self.records.values())

    @property
    def most_stars(self) -> int:
        """How many there are."""
        return STARS_A_LEVEL * len(self.campaign.levels)

    @cached_property
    def done(self) -> int:
        """How many of its levels are done."""
        return sum(map(self.is_done, self.records))

    @property
    def has_ended(self) -> bool:
        """Whether its ending has been earned: by its last level or, as a made one has no finale, by all of them."""
        levels = self.campaign.levels
        return self.done == len(levels) if self.campaign.is_made else self.is_done(levels[-1])

    @cached_property
    def next_level(self) -> str:
        """The first open level that is not done or, with none, the first that has a star left to earn."""
        levels = [ref for chapter in self.campaign.chapters for ref in chapter.levels if self._opens(ref, chapter)]
        undone = (ref for ref in levels if not self.is_done(ref))
        imperfect = (ref for ref in levels if self.record(ref).stars < STARS_A_LEVEL)
        return next(undone, None) or next(imperfect, self.campaign.levels[0])

    def record(self, level_id: str) -> Record:
        """How the player has done on one of its levels."""
        return self.records.get(level_id, _UNPLAYED)

    def is_done(self, level_id: str) -> bool:
        """Whether a level has been won. An endless one is done once it has earned a star."""
        record = self.record(level_id)
        return record.won or record.stars > 0

    def stars_short_of(self, chapter: Chapter) -> int:
        """How many more stars would open a chapter. It is 0 for one that is open."""
        return 0 if self.open_everything else max(0, chapter.stars - self.stars)

    def is_open(self, level_id: str) -> bool:
        """A level that has been won or begun is open, whatever its chapter asks."""
        return self._opens(level_id, self.campaign.chapter_of(level_id))

    def opened_by(self, gained: int) -> list[Chapter]:
        """The chapters that the last few stars opened."""
        if self.open_everything:
            return []
        return [chapter for chapter in self.campaign.chapters if self.stars - gained < chapter.stars <= self.stars]

    def _opens(self, level_id: str, chapter: Chapter) -> bool:
        return not self.stars_short_of(chapter) or self.is_done(level_id) or level_id in self.under_way
