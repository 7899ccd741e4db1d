"""Every achievement that the packs have."""

from typing import NamedTuple

from engine.packs.catalog import Catalog
from schemas.achievements import Achievement, BaseAchievement, GameAchievement


class Listed(NamedTuple):
    """An achievement, and what its progress is kept under."""

    key: str
    game: str
    """Nothing, for one of any game."""
    achievement: BaseAchievement

    def counts_in(self, level_id: str) -> bool:
        """Whether a run of one of its game's levels can bring it nearer."""
        only = self.achievement.levels if isinstance(self.achievement, GameAchievement) else ()
        return not only or level_id in only


def achievements_of_any_game(catalog: Catalog) -> list[Listed]:
    """The sound `[achievement.NAME]` tables, in load order."""
    return [Listed(ref, "", achievement) for ref, achievement in catalog.gameless(Achievement).items()]


def achievements_of(catalog: Catalog, game: str) -> list[Listed]:
    """The sound `[GAME.achievement.NAME]` tables, in load order."""
    model = catalog.games[game].types.get("achievement")
    if model is None or not issubclass(model, GameAchievement):
        return []
    return [Listed(f"{game} {ref}", game, achievement) for ref, achievement in catalog.every(game, model).items()]


def all_achievements(catalog: Catalog) -> list[Listed]:
    """Those of any game, and then each game's."""
    of_each_game = [listed for game in catalog.games for listed in achievements_of(catalog, game)]
    return [*achievements_of_any_game(catalog), *of_each_game]
