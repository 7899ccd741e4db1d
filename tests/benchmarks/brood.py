import resource
import time
from functools import partial
from random import Random
from statistics import geometric_mean

from engine.core.jobs import FRAME_SHARE, Job
from engine.games.brood.bot.hints import hint
from engine.games.brood.rules.solver import solve
from tests.benchmarks.measure import row, seconds
from tests.content import SHIPPED, catalog_of, start, state
from tests.games.brood.plain import MOST_STATES, fewest_by_tuples, level_too_deep_to_solve, random_level

PATIENCE = 600
FRAME = 1 / 60


def timed(work):
    began = time.perf_counter()
    result = work()
    return result, time.perf_counter() - began


def memory_when_given_up():
    assert solve(start(level_too_deep_to_solve()).game.board, PATIENCE).verdict == "timeout"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    row("peak memory when a search is given up", megabytes, "MB", at_most=500)


def against_plain_search():
    """Every level counts, with all the time that either search spent on it, whether it answered or gave up."""
    texts = [random_level(Random(seed), (4, 4), birds=4, eggs=6, hatch=5, moves=8) for seed in range(14)]
    boards = [start(text).game.board for text in texts if not catalog_of(text).problem("mod:case")]
    our_seconds = []
    plain_seconds = []
    states = 0
    we_gave_up = 0
    plain_gave_up = 0
    for board in boards:
        found, spent = timed(partial(solve, board, PATIENCE))
        our_seconds.append(spent)
        (fewest, seen), spent = timed(partial(fewest_by_tuples, board))
        plain_seconds.append(spent)
        states += seen
        if found.verdict == "timeout":
            we_gave_up += 1
        if seen > MOST_STATES:
            plain_gave_up += 1
        elif found.verdict != "timeout":
            assert fewest == (len(found.moves) or None)
    ratios = [plain / ours for plain, ours in zip(plain_seconds, our_seconds, strict=True)]
    row(f"plain breadth-first search on {len(boards)} random levels", sum(plain_seconds), "s")
    row("  its states a second", states / sum(plain_seconds))
    row(f"  levels on which it was cut short, at {MOST_STATES:,} states", plain_gave_up)
    row("the solver, times faster in all", sum(plain_seconds) / sum(our_seconds), at_least=25)
    row("  levels that it gave up on, whose time is counted", we_gave_up)
    row("  geometric mean", geometric_mean(ratios))
    row("  on its worst level", min(ratios))


def find_hint(game, moves):
    return Job(hint(game, moves)).run_for(60)


def slowest_hint():
    slowest = 0
    for listing in SHIPPED.listings:
        if listing.game != "brood":
            continue
        session = start(SHIPPED.level(listing.id))
        random = Random(0)
        while len(session.log) < 4 and session.status == "playing":
            moves = [move.text for move in session.log]
            slowest = max(slowest, seconds(partial(find_hint, session.game, moves), repeats=1))
            session.play(random.choice(state(session)["legal"]))
    between_frames = slowest * (1 + FRAME / FRAME_SHARE)
    row("the slowest hint, from starts and random moves, sharing 60 frames/s", between_frames, "s", at_most=1)


memory_when_given_up()
against_plain_search()
slowest_hint()
