"""Adding a finished run to a player's career."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.achievements.career import Career, Step
from engine.achievements.listing import Listed, achievements_of, achievements_of_any_game
from engine.achievements.watching import Candidate, Facts, FinishedRun, worth_of
from engine.core.jobs import Work
from engine.core.profile import Record
from engine.packs.catalog import Catalog
from schemas.rules.definitions import Counter


class Winnings(NamedTuple):
    """What a player has from some levels."""

    levels: int = 0
    won: int = 0
    stars: int = 0


def winnings_by_game(catalog: Catalog, record_of: Callable[[str], Record]) -> dict[str, Winnings]:
    """Over the levels that are installed now."""
    records: dict[str, list[Record]] = {game: [] for game in catalog.games}
    for listing in catalog.listings:
        records[listing.game].append(record_of(listing.id))
    return {
        game: Winnings(
            levels=len(of_game),
            won=sum(record.won or record.stars > 0 for record in of_game),
            stars=sum(record.stars for record in of_game),
        )
        for game, of_game in records.items()
    }


def total_of(winnings: Iterable[Winnings]) -> Winnings:
    """The sum of several."""
    return Winnings(*map(sum, zip(*winnings, strict=True)))


def award(
    catalog: Catalog, career: Career, run: FinishedRun, *, facts: Facts, winnings: dict[str, Winnings]
) -> Work[int, list[Listed]]:
    """Gives the achievements that the run earns. `facts` are those of `RUN_ENDED` that `winnings` do not give."""
    game = run.entry.name
    unearned = {
        listed.key: listed
        for listed in (*achievements_of_any_game(catalog), *achievements_of(catalog, game))
        if listed.counts_in(run.level.id) and not career.attainment(listed.key).earned
    }
    if not unearned:
        return []
    yield 0
    games_won = sum(of_game.won > 0 for of_game in winnings.values())
    candidates = {}
    for key, listed in unearned.items():
        own = winnings[game] if listed.game else total_of(winnings.values())
        all_facts = {**facts, "levels_won": own.won, "stars_won": own.stars, "games_won": games_won}
        candidates[key] = Candidate(listed.achievement, all_facts)
    worth = yield from worth_of(run, candidates, catalog.every(game, Counter))
    steps = {
        key: Step(amount, needs=unearned[key].achievement.needs, is_best_of_runs=unearned[key].achievement.best)
        for key, amount in worth.items()
        if amount
    }
    return [unearned[key] for key in career.advance(steps)]
