"""Starting, frame rate and memory, in a real window under Xvfb."""

import inspect
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import psutil

from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.platform import graphics_setup
from engine.shell.play_options import PlayOptions
from engine.shell.start import open_window
from tests.benchmarks.measure import app_frame, frames, percentile, row, seconds, show
from tests.content import start, write
from tests.desk import Desk
from tests.games.brood.plain import level_too_deep_to_solve

LEVELS = [
    "linx:dragons-knot",
    "monsters:midnight",
    "falldown:classic",
    "falldown:roundabouts",
    "paddletail:full-larder",
    "brood:last-egg",
]
HINTED = ["brood:next-generation", "brood:baby-boom", "too-deep:case"]
"""The shipped levels whose hints need the most memory, and one on which a hint gives up."""
BARE = f"""
import ctypes, os, sys
from contextlib import suppress
from typing import Any, cast

_LINUX_SOUND_LIBRARIES = {graphics_setup._LINUX_SOUND_LIBRARIES!r}
{inspect.getsource(graphics_setup.skip_library_searches)}
import pyglet
pyglet.options.debug_gl = False
skip_library_searches()
import arcade
window = arcade.Window(1280, 720, antialiasing=False)
window.clear()
window.flip()
os._exit(0)
"""
"""A window that is spared what ours is. It is given the one function's text, so that it imports nothing of ours."""


def peak_megabytes(process):
    """The most that a process has ever held, as Linux counts it."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


home = Path(os.environ["TUMBLEBOX_HOME"])
row(
    "sim, from the command to its result",
    max(
        seconds(lambda ref=ref: subprocess.check_output([sys.executable, "-m", "engine", "sim", ref]), 10)
        for ref in LEVELS
    ),
    "s",
    at_most=0.4,
)
with Desk(home) as desk:
    for ref in LEVELS:
        ratios = []
        bare = []
        for _ in range(15):
            bare.append(seconds(lambda: subprocess.run([sys.executable, "-c", BARE], env=desk.env, check=True), 1))
            began = time.monotonic()
            game = desk.start("play", ref)
            ratios.append((game.heard_at - began) / bare[-1])  # In pairs, as the machine's speed drifts.
            game.stop()
        row(f"first frame of {ref}, against a bare window's {median(bare):.2f} s", median(ratios), at_most=1.6)

    write(home, {"content/too-deep.toml": level_too_deep_to_solve()})
    for ref in HINTED:
        game = desk.start("play", ref)
        desk.key("h")
        game.expect(r"\] hint ", seconds=300)
        row(f"the game's memory at its peak, with a hint on {ref}", peak_megabytes(game.process.pid), "MB", at_most=250)
        game.stop()

    os.environ["DISPLAY"] = desk.display
    window = open_window(Library(GAMES))
    from engine.shell.play.starting import play_level

    app = window.app
    for ref in LEVELS:
        app.show(play_level(app, app.catalog.level(ref), PlayOptions(seed=0), bot=True), fade=False)
        whole = frames(window, lambda: app_frame(window), 600)[1]
        row(f"frames a second, {ref}, median", 1000 / percentile(whole, 0.5), at_least=60)
        row("  the slowest twentieth", 1000 / percentile(whole, 0.95), at_least=60)
    memory = []
    spread = len(app.catalog.listings) // 25
    for listing in (app.catalog.listings[(7 * n) % 25 * spread] for n in range(125)):
        app.show(play_level(app, app.catalog.level(listing.id), PlayOptions(seed=0)))
        frames(window, lambda: app_frame(window), 2, 0)
        memory.append(psutil.Process().memory_info().rss / 2**20)
    row("memory, the most, in all five games", max(memory), "MB", at_most=250)
    row("  after 100 further changes of level, against before", memory[-1] / memory[24], at_most=1.1)
    show(window, start(app.catalog.level("too-deep:case")))
    app.act("hint")
    while app.screen.view.adviser.is_thinking:
        frames(window, lambda: app_frame(window), 1, 0)
    row("  at its peak, with a hint that gives up after all that", peak_megabytes(os.getpid()), "MB", at_most=250)
    window.close()
