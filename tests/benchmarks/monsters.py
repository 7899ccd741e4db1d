"""The rival, tile-match-gym, runs from an environment of its own, which uv makes."""

import subprocess
import sys
from functools import partial
from itertools import islice
from random import Random

from engine.core.jobs import Job
from engine.core.parts import Order, moves_only
from engine.games.monsters import ENTRY
from engine.games.monsters.bot import play
from engine.playtest.skills import bot_called
from schemas.monsters_playtest import Recipe
from tests.benchmarks.measure import app_frame, frames, hidden_window, percentile, row, seconds, show
from tests.content import SHIPPED, case, start
from tests.cookbook.recipes import PACK, cooked
from tests.games.monsters.heavy import blasting_level

RIVAL = """
import random, time
from tile_match_gym.tile_match_env import TileMatchEnv
env = TileMatchEnv(6, 10, 6, 100000, [], [], seed=1)
_, info = env.reset()
best = 0
for _ in range(4):
    began = time.perf_counter()
    for _ in range(500):
        *_, info = env.step(random.choice(info["effective_actions"]))
    best = max(best, 500 / (time.perf_counter() - began))
print(best)
"""
FIVE_MECHANICS = ["stripes", "wrapping", "prisms", "pairs", "deliveries"]


def session_of(move, rows=6, cols=10, timer="none"):
    rules = f'[monsters.rules.mine]\nmove = "{move}"\ntimer = "{timer}"'
    return start(case("monsters", rules, rules="mine", rows=rows, cols=cols, endless=True))


def mixed(mechanics):
    """A clock that never runs out, so that both levels last for as many moves."""
    keys = {"rules": "swap", "endless": True, "gauge": [9999, 9999], "mechanics": mechanics}
    return cooked(case("monsters", **keys))


def simulating(mechanics):
    """The seconds that `sim` takes over 200 of the bot's moves, with the waits between them."""
    session = mixed(mechanics)
    for move in islice(play(session.game, session.state, 0), 400):
        session.play(move)
    script = session.script()

    def again():
        session.restart()
        session.play_all(script)

    return seconds(again)


def listing(session):
    return list(session.game.standing_moves(session.state))


def swaps(session, random):
    for _ in range(2000):
        session.game.apply(session.state, random.choice(listing(session)))


def first_blast(session):
    game = session.game
    game.apply(game.copy(session.state), game.parse("swap 37,35 37,36"))


def expert_moves(session):
    """Twenty of them, with their waits."""
    session.restart()
    for move in islice(moves_only(bot_called(SHIPPED, ENTRY, "expert")(session.game, session.state, 0)), 40):
        session.play(move)


def drafting(recipe, layout):
    Job(ENTRY.parts.generator().draft(SHIPPED, recipe, Order(seed=0), layout=layout, hardness=0.5)).finish()


ours = 2000 / seconds(partial(swaps, session_of("swap"), Random(1)), 4)
command = [sys.executable, "-m", "uv", "run", "-q", "--no-project", "--isolated", "--with", "tile-match-gym==1.0.6"]
rival = float(subprocess.check_output([*command, "python", "-c", RIVAL], text=True).split()[-1])
row("swaps a second, with every wave and the list of matching moves", ours)
row("  tile-match-gym 1.0.6", rival)
row("  times faster", ours / rival, at_least=5)

for move in ("swap", "push-edge", "push-any", "shift-line", "shift-bend", "rotate"):
    small = session_of(move)
    large = session_of(move, rows=20, cols=30)
    small_time = seconds(partial(listing, small), 200)
    large_time = seconds(partial(listing, large), 200)
    growth = len(large.game.board.grid.moves()) / len(small.game.board.grid.moves())
    row(f"listing the matching moves of {move}", 1000 * small_time, "ms", at_most=4)
    row("  on ten times the cells, against the growth in moves", large_time / small_time / growth, at_most=1)

for move in ("swap", "shift-bend", "rotate"):
    small_time = seconds(partial(expert_moves, session_of(move)), 3)
    large_time = seconds(partial(expert_moves, session_of(move, rows=20, cols=30)), 3)
    row(f"a move of the expert under {move}", 1000 * small_time / 20, "ms")
    row("  on ten times the cells, so many times as long", large_time / small_time, at_most=10)

recipes = SHIPPED.every("monsters", Recipe).values()
drafts = [seconds(partial(drafting, recipe, layout), 2) for recipe in recipes for layout in range(10)]
row("drafting a level, the slowest of ten from each recipe", 1000 * max(drafts), "ms", at_most=30)

for timer, what in (("none", "a move of 50 waves that each blast all of 64 × 64"), ("lifetimes", "  with lifetimes")):
    blasting = start(blasting_level(timer))
    row(what, seconds(partial(first_blast, blasting)), "s", at_most=0.25)

row("five mechanics, as a share of the plain level's speed", simulating([]) / simulating(FIVE_MECHANICS), at_least=0.33)

window = hidden_window([PACK.root])
session = session_of("swap", timer="lifetimes")
show(window, session, lambda run: (str(listing(run)[-1]) for _ in range(10**6)))
python, whole = frames(window, lambda: app_frame(window))
row("Python's time for a frame in cascade after cascade, p99", percentile(python, 0.99), "ms", at_most=4)
row("  the whole frame, median", percentile(whole, 0.5), "ms")
show(window, mixed(FIVE_MECHANICS), lambda run: (str(listing(run)[-1]) for _ in range(10**6)))
python, whole = frames(window, lambda: app_frame(window))
row("Python's time for a frame with five mechanics, p99", percentile(python, 0.99), "ms", at_most=4)
