"""Reloading 30 minutes into a run, in a real window under Xvfb."""

import os
import time
from itertools import cycle
from pathlib import Path

from engine.core.game import TICKS
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.start import open_window
from tests.benchmarks.measure import app_frame, frames, percentile, row, show
from tests.content import case, start, write
from tests.desk import Desk

HALF_AN_HOUR = 30 * 60 * TICKS
SAVES = 5


def tower(number, title):
    panel = {"gap": 1000, "speed": 0.001 + number / 10**5, "acceleration": 0}
    return case("falldown", title=title, rows=8, cols=8, panel=panel)


def track(number, title):
    paths = [{"points": [[80, 620], [130, 300], [640, 110], [1160, 320], [1100, 560], [520, 620]], "balls": 200}]
    return case("linx", title=title, speed=0.1 + number / 1000, paths=paths)


def frames_of_reload(window, file, text):
    """The whole milliseconds of each frame, from the one that takes in a save to the one that shows it."""
    file.write_text(text)
    began = time.perf_counter()
    window.app.reload({str(file)})
    taking_in = 1000 * (time.perf_counter() - began)
    whole = frames(window, lambda: app_frame(window), 1, 0)[1]
    whole[0] += taking_in
    while window.app.is_catching_up:
        whole += frames(window, lambda: app_frame(window), 1, 0)[1]
    return whole


def measure(window, name, level, moves):
    app = window.app
    file = write(home / "content", {f"long-{name}.toml": level(0, "First")}) / f"long-{name}.toml"
    app.reload({str(file)})
    session = start(app.catalog.level(f"long-{name}:case"))
    for move in cycle(moves):
        session.play(move)
        if session.tick >= HALF_AN_HOUR:
            break
    show(window, session)
    frames(window, lambda: app_frame(window), 60, 0)
    reloads = [frames_of_reload(window, file, level(number, "First")) for number in range(1, SAVES + 1)]
    assert session.reloaded and session.tick >= HALF_AN_HOUR
    row(f"{name}: the longest frame of {SAVES} reloads of its rules", max(map(max, reloads)), "ms", at_most=50)
    row("  from a save to the run going on, median", percentile(list(map(sum, reloads)), 0.5) / 1000, "s")
    retitled = frames_of_reload(window, file, level(SAVES, "Second"))
    row("  from a change of title to its frame", sum(retitled), "ms", at_most=50)


home = Path(os.environ["TUMBLEBOX_HOME"])
with Desk(home) as desk:
    os.environ["DISPLAY"] = desk.display
    window = open_window(Library(GAMES))
    measure(window, "falldown", tower, ["hold right", "wait 0.5", "hold down", "wait 0.5", "hold left+up", "wait 0.5"])
    measure(window, "linx", track, ["wait 10", "shoot 640,700"])
    window.close()
