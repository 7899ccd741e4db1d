"""The rival, tile-match-gym, runs from an environment of its own, which uv makes."""

import subprocess
import sys
from random import Random

from engine.games.monsters.rules.dealing import matching_moves
from tests.benchmarks.measure import app_frame, frames, hidden_window, percentile, row, seconds, show
from tests.content import case, start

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


def session_of(move, rows=6, cols=10, timer="none"):
    rules = f'[monsters.rules.mine]\nmove = "{move}"\ntimer = "{timer}"'
    return start(case("monsters", rules, rules="mine", rows=rows, cols=cols, endless=True))


def listing(session):
    return list(matching_moves(session.game.cabinet, session.state))


def swaps(session=session_of("swap"), random=Random(1)):  # noqa: B008
    for _ in range(2000):
        session.game.apply(session.state, random.choice(listing(session)))


ours = 2000 / seconds(swaps, 4)
command = [sys.executable, "-m", "uv", "run", "-q", "--no-project", "--isolated", "--with", "tile-match-gym==1.0.6"]
rival = float(subprocess.check_output([*command, "python", "-c", RIVAL], text=True).split()[-1])
row("swaps a second, with every wave and the list of matching moves", ours)
row("  tile-match-gym 1.0.6", rival)
row("  times faster", ours / rival, at_least=5)

for move in ("swap", "push-edge", "push-any", "shift-line", "shift-bend", "rotate"):
    small, large = session_of(move), session_of(move, 20, 30)
    times = [seconds(lambda session=session: listing(session), 200) for session in (small, large)]
    growth = len(large.game.frame.moves()) / len(small.game.frame.moves())
    row(f"listing the matching moves of {move}", 1000 * times[0], "ms", at_most=4)
    row("  on ten times the cells, against the growth in moves", times[1] / times[0] / growth, at_most=1)

window = hidden_window()
session = session_of("swap", timer="lifetimes")
show(window, session, lambda run: (str(listing(run)[-1]) for _ in range(10**6)))
python, whole = frames(window, lambda: app_frame(window))
row("Python's time for a frame in cascade after cascade, p99", percentile(python, 0.99), "ms", at_most=4)
row("  the whole frame, median", percentile(whole, 0.5), "ms")
