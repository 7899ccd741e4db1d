"""Opening the map of a long campaign, up to its first frame."""

import os
import time
from pathlib import Path

import tomlkit

from engine.packs.bundling import starter
from tests.benchmarks.measure import app_frame, frames, hidden_window, row

LEVELS = 500


def write_campaign(name, *, levels_to_a_chapter):
    names = [f"level-{number}" for number in range(LEVELS)]
    firsts = range(0, LEVELS, levels_to_a_chapter)
    chapters = [{"levels": names[first : first + levels_to_a_chapter]} for first in firsts]
    pack = {"linx": {"level": dict.fromkeys(names, starter("linx"))}, "campaign": {"long": {"chapters": chapters}}}
    path = Path(os.environ["TUMBLEBOX_HOME"], "content", f"{name}.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(tomlkit.dumps(pack), encoding="utf-8")


SHAPES = {"first": 20, "second": 20, "third": LEVELS}
"""The first map has to draw its scene, which the others find in the cache."""
for name, length in SHAPES.items():
    write_campaign(name, levels_to_a_chapter=length)
window = hidden_window()
window.app.go.to_launcher()
frames(window, lambda: app_frame(window), 1, 0)
for name, length in SHAPES.items():
    began = time.perf_counter()
    window.app.go.to_campaign(f"{name}:long")
    frames(window, lambda: app_frame(window), 1, 0)
    row(f"the {name} map of {LEVELS} levels, {length} to a chapter", time.perf_counter() - began, "s", at_most=0.3)
window.close()
