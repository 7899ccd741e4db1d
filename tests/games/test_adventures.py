"""Each game's main campaign. `test_shipped.py` has the bot win all of their levels."""

from itertools import pairwise
from random import Random

import pytest

from engine.core.errors import IllegalMove
from engine.core.jobs import Job
from engine.games.brood.bot.shortest_wins import count_shortest_wins
from engine.packs.campaigns import campaigns_in, main_campaign
from engine.registry import GAMES
from schemas.achievements import RUN_ENDED
from schemas.rules.definitions import Counter
from tests.content import SHIPPED, start

LEAST_LEVELS = {"linx": 30, "monsters": 45, "falldown": 30, "paddletail": 30, "brood": 75}
CAMPAIGNS = campaigns_in(SHIPPED)
RANDOM_MOVES = {
    "linx": lambda random, _: [f"shoot {random.randrange(1280)},{random.randrange(720)}", "wait 0.5"],
    "monsters": lambda random, game: [str(random.choice(game.board.moves)), "wait 1"],
    "falldown": lambda random, _: [f"hold {random.choice(['up', 'down', 'left', 'right'])}", "wait 0.4"],
    "paddletail": lambda random, game: [game.click_text(random.choice(game.board.cells))],
}


@pytest.mark.parametrize("game", GAMES)
def test_an_adventure_is_its_games_main_campaign_and_each_chapter_has_its_own_scene(game):
    campaign = main_campaign(SHIPPED, game)
    specs = [SHIPPED.level(ref).spec for ref in campaign.levels]
    assert campaign.id == f"{game}:adventure"
    assert len({spec.title for spec in specs}) == len(specs) >= LEAST_LEVELS[game]
    assert all(spec.about for spec in specs)
    assert len({chapter.scene for chapter in campaign.chapters}) == len(campaign.chapters) >= 5
    assert all(first.stars < second.stars for first, second in pairwise(campaign.chapters))


@pytest.mark.parametrize(
    "ref", [ref for game in RANDOM_MOVES for ref in CAMPAIGNS[f"{game}:adventure"].chapters[0].levels]
)
def test_random_moves_do_not_earn_three_stars_in_a_first_chapter(ref):
    level = SHIPPED.level(ref)
    for seed in range(2):
        random = Random(seed)
        session = start(level, seed=seed)
        made = 0
        for _ in range(300):
            for move in RANDOM_MOVES[level.game](random, session.game):
                made += is_made(session, move) and not move.startswith("wait")
        assert made
        assert session.status != "won" or session.game.outcome(session.state).stars < 3


@pytest.mark.parametrize("game", RANDOM_MOVES)
def test_the_limits_for_two_stars_and_for_three_are_a_tenth_apart_at_least(game):
    for ref in CAMPAIGNS[f"{game}:adventure"].levels:
        targets = GAMES[game].parts.star_targets(GAMES[game].rules(SHIPPED.level(ref))).targets
        lower, higher = sorted(target.limit for target in targets[1:])
        assert lower <= 0.9 * higher, ref


def is_made(session, move):
    if session.status != "playing":
        return False
    try:
        session.play(move)
    except IllegalMove:
        return False
    return True


def test_broods_adventure_limits_no_moves():
    assert {SHIPPED.level(ref).spec.max_moves for ref in CAMPAIGNS["brood:adventure"].levels} == {None}


@pytest.mark.parametrize("ref", CAMPAIGNS["brood:adventure"].chapters[2].levels)
def test_a_new_puzzle_has_three_shortest_wins_at_most(ref):
    level = SHIPPED.level(ref)
    counting = Job(count_shortest_wins(start(level).game.board, level.spec.fewest, turns=100_000))
    list(counting)
    assert 1 <= counting.result <= 3


@pytest.mark.parametrize("game", GAMES)
def test_no_shipped_counter_hides_a_fact(game):
    """A counter comes before a fact, so one of the same name would change what other packs' expressions mean."""
    language = GAMES[game].types["level"].language
    facts = {*language.all_level_facts, *language.all_piece_facts, *language.move.facts, *RUN_ENDED.facts}
    assert facts.isdisjoint(ref.split(":")[1] for ref in SHIPPED.every(game, Counter))
