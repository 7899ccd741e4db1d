"""A real window under Xvfb, with the bot playing, while a file of a large pack is saved again and again."""

import os
import time
from pathlib import Path

import psutil

from tests.benchmarks.measure import percentile, row
from tests.content import case, write
from tests.desk import Desk


def level(name, y):
    points = [[80, 620], [130, y], [640, 110], [1160, 320], [1100, 560], [520, 620], [380, 320]]
    return case("linx", speed=20, paths=[{"points": points, "balls": 200}]).replace("case", name)


home = Path(os.environ["TUMBLEBOX_HOME"])
pack = write(home / "content/big", {f"{n}.toml": level(f"l{n}", 300) for n in range(1000)})
with Desk(home) as desk:
    game = desk.start("play", "big:l0", "--bot", "--seed", 1)
    delays = []
    memory = []
    for number in range(200):
        time.sleep(0.15)
        saved = time.monotonic()
        (pack / "0.toml").write_text(level("l0", 200 + number / 2))
        game.expect("reloaded")
        delays.append(1000 * (game.heard_at - saved))
        memory.append(psutil.Process(game.process.pid).memory_info().rss / 2**20)
row("from a save to its frame, in a pack of 1,000 files, p95", percentile(delays, 0.95), "ms", at_most=100)
row("  median", percentile(delays, 0.5), "ms")
row("memory after the first reload", memory[0], "MB")
row("  after 200, against that", memory[-1] / memory[0], at_most=1.1)
