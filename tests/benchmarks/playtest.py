"""`rate` and `generate` as commands, on every core."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine.registry import GAMES
from tests.benchmarks.measure import row
from tests.content import SHIPPED

DIFFICULTIES = (20, 45, 70)


def timed(*arguments):
    began = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "engine", *map(str, arguments)], capture_output=True, check=False)
    return time.perf_counter() - began, done


def time_rating(game):
    times = {}
    for listing in SHIPPED.listings:
        if listing.game == game:
            times[listing.id], done = timed("rate", listing.id, "--format", "json")
            done.check_returncode()
    slowest = max(times, key=times.get)
    row(f"rate, the slowest of {len(times)} levels: {slowest}", times[slowest], "s", at_most=10)
    alone, _ = timed("rate", slowest, "--workers", 1)
    row("  two workers against one", alone / timed("rate", slowest, "--workers", 2)[0], at_least=1.7)


def time_generating(game, folder):
    times = []
    met = 0
    for seed, difficulty in enumerate(DIFFICULTIES):
        file = Path(folder, f"{game}-{difficulty}.toml")
        took, done = timed("generate", game, "-o", file, "--seed", seed, "--difficulty", difficulty)
        times.append(took)
        if done.returncode == 0:
            [rating] = json.loads(timed("rate", file, "--format", "json")[1].stdout)
            met += abs(rating["difficulty"] - difficulty) <= 10
    row(f"generate {game}, the slowest of {DIFFICULTIES}", max(times), "s", at_most=20)
    row("  of those, how many were made and rate within 10", met, at_least=len(DIFFICULTIES))


with tempfile.TemporaryDirectory() as scratch:
    for name in sys.argv[1:] or GAMES:
        time_rating(name)
        time_generating(name, scratch)
