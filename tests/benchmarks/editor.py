import os
import time
from pathlib import Path

import psutil

from editor.model.verdicts import Referee
from editor.model.workspace import Workspace
from engine.packs.bundling import starter
from engine.packs.library import Library
from engine.registry import GAMES
from tests.benchmarks.measure import percentile, row
from tests.content import SHIPPED, case, write
from tests.desk import Desk, until


def verdicts():
    referee = Referee()
    firsts = []
    wholes = []
    referee.ask(SHIPPED.level("brood:first-egg"))
    until(referee.answer, "the other process")
    for listing in SHIPPED.listings:
        began = time.monotonic()
        referee.ask(SHIPPED.level(listing.id))
        verdict = until(referee.answer, listing.id)
        firsts.append(time.monotonic() - began)
        while verdict.good is None:
            verdict = until(referee.answer, listing.id)
        wholes.append(time.monotonic() - began)
    referee.close()
    row("the slowest first word on a shipped level", max(firsts), "s", at_most=1)
    row("the slowest first win or loss", max(wholes), "s", at_most=1)
    row(f"  levels over 1 s, of {len(wholes)}", sum(whole > 1 for whole in wholes))


def stroke(home):
    from editor.app import Editor

    write(home, {"content/wide.toml": case("brood", **{**starter("brood"), "grid": "\n".join(["." * 64] * 64)})})
    editor = Editor(Workspace(Library(GAMES)), verbose=False)
    editor.open(editor.work.catalog.level_key("wide:case"))
    for _ in range(20):
        editor.frame()
    canvas = editor.workbench.pages.canvas_panel.canvas
    canvas.viewing.tool_id = "gap"
    canvas.press((50, 650))
    own = []
    whole = []
    for step in range(200):
        began = time.perf_counter()
        cpu = time.thread_time()
        canvas.drag((50 + 31 * step, 650 + 25 * step))
        editor.frame()
        own.append(1000 * (time.thread_time() - cpu))
        whole.append(1000 * (time.perf_counter() - began))
    row("a frame of a stroke on 64 × 64, the editor's thread, p95", percentile(own, 0.95), "ms", at_most=16)
    row("  with the software renderer, median", percentile(whole, 0.5), "ms")
    editor.close()


if __name__ == "__main__":
    home = Path(os.environ["TUMBLEBOX_HOME"])
    verdicts()
    with Desk(home) as desk:
        files = {f"{n}.toml": case("brood", **starter("brood")).replace("case", f"l{n}") for n in range(1000)}
        pack = write(home / "big", {"pack.toml": "", **files})
        began = time.monotonic()
        editor = desk.start("edit", pack)
        row("opening a pack of 1,000 files", editor.heard_at - began, "s", at_most=2)
        time.sleep(4)
        row("idle, share of a core", psutil.Process(editor.process.pid).cpu_percent(6), "%", at_most=10)
        editor.stop()
        os.environ["DISPLAY"] = desk.display
        stroke(home)
