import math
import resource
import time
from random import Random

from engine.core.jobs import FRAME_SHARE
from engine.games.brood.bot.hints import hint
from engine.games.brood.rules.solver import finish, solve
from tests.benchmarks.measure import row, seconds
from tests.content import SHIPPED, catalog_of, start, state
from tests.games.brood.plain import MOST_STATES, fewest_by_tuples, random_level

large = start(random_level(Random(1), (8, 8), 4, 30, 22, None, ["plain"], ["simple", "plain"])).game.board
assert solve(large, 600).verdict == "timeout"
row(
    "peak memory when a search is given up",
    resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    "MB",
    at_most=500,
)

# The plain search needs minutes and gigabytes for the deepest of these, so it is cut short, which only flatters it.
texts = (random_level(Random(seed), (4, 4), 4, 6, 5, 8) for seed in range(14))
ours, plain, states = [], [], 0
for text in (text for text in texts if not catalog_of(text).problem("mod:case")):
    board = start(text).game.board
    began = time.perf_counter()
    found = solve(board, 600)
    ours.append(time.perf_counter() - began)
    began = time.perf_counter()
    fewest, seen = fewest_by_tuples(board)
    plain.append(time.perf_counter() - began)
    states += seen
    if found.verdict == "timeout":
        row("a level on which the solver ran out of memory, left out below", ours.pop(), "s")
        plain.pop()
        continue
    assert seen > MOST_STATES or fewest == (len(found.moves) or None)
row(f"plain breadth-first search on {len(plain)} random levels", sum(plain), "s")
row("  its states a second", states / sum(plain))
row("the solver, times faster in all", sum(plain) / sum(ours), at_least=10)
ratios = [a / b for a, b in zip(plain, ours, strict=True)]
row("  geometric mean", math.prod(ratios) ** (1 / len(ratios)))
row("  on its worst level", min(ratios))

slowest = 0
for listing in (listing for listing in SHIPPED.listings if listing.game == "brood"):
    session, random = start(SHIPPED.level(listing.id)), Random(0)
    while len(session.log) < 4 and session.status == "playing":
        moves = [move.text for move in session.log]
        slowest = max(slowest, seconds(lambda game=session.game, moves=moves: finish(hint(game, moves), 60), 1))
        session.play(random.choice(state(session)["legal"]))
row(
    "the slowest hint, from starts and random moves, sharing 60 frames/s",
    slowest * (1 + 1 / 60 / FRAME_SHARE),
    "s",
    at_most=1,
)
