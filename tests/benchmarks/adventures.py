"""Frames on the busiest level of each adventure, in a real window under Xvfb."""

import os
from pathlib import Path

from engine.core.autoplay import autoplay
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.start import open_window
from tests.benchmarks.measure import app_frame, frames, percentile, row, show
from tests.content import start
from tests.desk import Desk

BUSIEST = [
    "linx:the-storm-dragon",
    "monsters:grandfather",
    "falldown:the-bottom-of-the-world",
    "paddletail:eruption",
    "brood:dawn-chorus",
]

with Desk(Path(os.environ["TUMBLEBOX_HOME"])) as desk:
    os.environ["DISPLAY"] = desk.display
    window = open_window(Library(GAMES))
    for ref in BUSIEST:
        level = window.app.catalog.level(ref)
        rehearsal = start(level)
        autoplay(rehearsal, GAMES[level.game].parts.bot())  # So that its thinking is not timed with the frames.
        moves = rehearsal.script()
        show(window, start(level), script=lambda _, moves=moves: iter(moves))
        python, whole = frames(window, lambda: app_frame(window), 900)
        row(f"frames a second, {ref}, median", 1000 / percentile(whole, 0.5), at_least=60)
        row("  the slowest twentieth", 1000 / percentile(whole, 0.95), at_least=60)
        row("  Python's time, p99", percentile(python, 0.99), "ms", at_most=4)
