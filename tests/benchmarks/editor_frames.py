"""What the editor's own thread spends on its frames. Each part runs in a process of its own, with a display."""

import math
import sys
import tempfile
import time
from pathlib import Path

import psutil

from editor.app import Editor
from editor.model.workspace import Workspace
from editor.tools.gestures import Press
from editor.tools.kit import ERASER, EYEDROPPER, FILL, LINE, PENCIL, RECTANGLE, SELECT
from engine.packs.bundling import starter
from engine.packs.library import Library
from engine.registry import GAMES
from tests.benchmarks.measure import percentile, row
from tests.content import case, write

WIDE = {
    "brood": ({"grid": "\n".join(["." * 64] * 64)}, "gap"),
    "monsters": ({"rows": 64, "cols": 64}, "kind a"),
    "falldown": ({"rows": 64, "cols": 64, "largest": 64, "floors": 1}, "tile ice"),
    "paddletail": ({"rows": 64, "cols": 64}, "terrain rock"),
}


class Driver:
    """The editor in this process, with a gesture handed straight to its canvas."""

    def __init__(self, files):
        folder = write(Path(tempfile.mkdtemp()), {"pack.toml": "[pack]\nid = 'big'", **files})
        self.editor = Editor(Workspace(Library(GAMES, [folder])), verbose=False)
        self.editor.open(None)
        self.context = self.editor.context
        self.panel = self.editor.workbench.pages.canvas_panel
        self.settle()

    def frame(self, step=lambda: None):
        """The milliseconds that it takes."""
        began = time.thread_time()
        step()
        self.editor.frame()
        return 1000 * (time.thread_time() - began)

    def settle(self):
        costs = [self.frame() for _ in range(4)]
        while self.panel.mouse.gesture or self.panel.surface.is_painting or self.editor.is_catching_up:
            costs.append(self.frame())
        return costs

    def open(self, ref):
        self.context.selection.choose(self.context.work.catalog.level_key(ref))
        self.settle()

    def drag(self, points):
        """The costs of the frames while the button is down, and of those from its release until all is shown."""
        mouse = self.panel.mouse
        canvas = self.panel.canvas
        first, *rest = points
        held = [self.frame(lambda: mouse.press(canvas, Press(first, pixel=1 / self.panel.viewing.view.zoom)))]
        held += [self.frame(lambda point=point: mouse.drag(canvas, point)) for point in rest]
        return held, [self.frame(lambda: mouse.release(canvas)), *self.settle()]


def tools():
    files = {
        f"{game}.toml": case(game, **{**starter(game), **keys}).replace("case", game)
        for game, (keys, _) in WIDE.items()
    }
    driver = Driver(files)
    kit = driver.context.drawing.kit
    across = [(650 + 130 * step, 650 + 110 * step) for step in range(40)]
    for game, (_, brush) in WIDE.items():
        driver.open(f"big:{game}")
        by_tool = {}
        after = []
        for tool in (PENCIL, ERASER, LINE, RECTANGLE, FILL, EYEDROPPER, SELECT):
            kit.take_brush(brush)
            kit.take_tool(tool)
            version = driver.context.work.version
            by_tool[tool.label], released = driver.drag(across)
            after += released
            if driver.context.work.version != version:
                driver.context.work.undo()
                driver.settle()
        slowest = max(by_tool, key=lambda label: percentile(by_tool[label], 0.95))
        row(
            f"{game}, 64 × 64: a frame of the slowest tool ({slowest}), p95",
            percentile(by_tool[slowest], 0.95),
            "ms",
            at_most=16,
        )
        row("  the slowest frame of all, with the button down", max(map(max, by_tool.values())), "ms", at_most=16)
        row("  from the release until all is shown, a frame, p95", percentile(after, 0.95), "ms", at_most=16)
        row("  the slowest of those", max(after), "ms", at_most=16)
    driver.editor.close()


def campaign():
    games = list(GAMES)
    files = {
        f"l{n}.toml": case(games[n % 5], **starter(games[n % 5]), seed=n).replace("case", f"l{n}") for n in range(100)
    }
    chapters = "".join(
        f"[[campaign.all.chapters]]\nlevels = {[f'l{n}' for n in range(first, first + 10)]}\n"
        for first in range(0, 100, 10)
    )
    driver = Driver({**files, "campaign.toml": chapters})
    began = time.monotonic()
    driver.context.selection.choose(driver.context.work.catalog.gameless_keys("campaign")[-1])
    driver.frame()
    driver.frame()
    assert len(driver.editor.workbench.pages.verdict_lines.refs) == 100
    row("a campaign of 100 levels shows", time.monotonic() - began, "s", at_most=1)
    costs = driver.settle()
    while driver.context.studio.is_busy:
        costs.append(driver.frame())
    row("  all its thumbnails are in, with no pictures cached", time.monotonic() - began, "s")
    row("  a frame meanwhile, p95", percentile(costs, 0.95), "ms", at_most=16)
    driver.editor.close()


def linx():
    """Sixteen paths of 2,000 points, each near the limit of 500,000 units."""

    def points(path):
        return [
            [round(640 + 500 * math.cos(n * 0.55 + path)), round(360 + 300 * math.sin(n * 0.55 + path))]
            for n in range(2000)
        ]

    paths = [{"points": points(path), "balls": 10} for path in range(16)]
    driver = Driver({"big.toml": case("linx", **{**starter("linx"), "paths": paths})})
    driver.open("big:case")
    assert driver.panel.canvas.subject.level
    x, y = paths[3]["points"][700]
    held, released = driver.drag([(x + 5 * step, y + 3 * step) for step in range(20)])
    assert driver.context.work.unsaved
    row("the largest Linx level: the slowest frame of a drag", max(held) / 1000, "s", at_most=0.25)
    row("  the slowest from its release until all is shown", max(released) / 1000, "s", at_most=0.25)
    row("  all of those together", sum(released) / 1000, "s")
    row("  the editor's memory", psutil.Process().memory_info().rss / 2**20, "MB", at_most=400)
    driver.editor.close()


if __name__ == "__main__":
    {"tools": tools, "campaign": campaign, "linx": linx}[sys.argv[1]]()
