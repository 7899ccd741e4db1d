import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from editor.model.verdicts import Referee
from engine.packs.bundling import starter
from tests.benchmarks.measure import row
from tests.content import SHIPPED, case, write
from tests.designer import Designer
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


def first_clicks(desk, editor):
    hand = Designer.at(desk, editor)
    desk.point(*hand.place("tab big:l0"))
    waits = []
    for _ in range(5):
        time.sleep(3.7)
        began = time.monotonic()
        desk.xdotool("click", 1)
        editor.expect("chose")
        waits.append(editor.heard_at - began)
    return max(waits)


if __name__ == "__main__":
    home = Path(os.environ["TUMBLEBOX_HOME"])
    verdicts()
    with Desk(home) as desk:
        files = {f"{n}.toml": case("brood", **starter("brood")).replace("case", f"l{n}") for n in range(1000)}
        pack = write(home / "big", {"pack.toml": "", **files})
        began = time.monotonic()
        editor = desk.start("edit", pack)
        row("opening a pack of 1,000 files", editor.heard_at - began, "s", at_most=2)
        editor.expect("verdict .*rated")
        time.sleep(4)
        row("idle, share of a core", psutil.Process(editor.process.pid).cpu_percent(6), "%", at_most=10)
        row("the first click after a rest, to what it chose, the slowest of 5", first_clicks(desk, editor), "s")
        editor.stop()
        os.environ["DISPLAY"] = desk.display
        for part in ("tools", "campaign", "linx"):
            subprocess.run([sys.executable, "-m", "tests.benchmarks.editor_frames", part], check=True)
