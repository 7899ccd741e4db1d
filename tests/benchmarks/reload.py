"""A real window under Xvfb, with the bot playing, while a file of a large pack is saved again and again."""

import os
import time
from pathlib import Path

import psutil

from tests.benchmarks.measure import percentile, row
from tests.content import case, write
from tests.desk import Desk


def level(name, y, **keys):
    points = [[80, 620], [130, y], [640, 110], [1160, 320], [1100, 560], [520, 620], [380, 320]]
    return case("linx", speed=20, paths=[{"points": points, "balls": 200}], **keys).replace("case", name)


def mechanic(points):
    return f'[linx.mechanic.bounty]\non_move = [{{ do = "score", points = "moves * {points}" }}]\n'


def milliseconds_to_show(game, file, text):
    time.sleep(0.15)
    saved = time.monotonic()
    file.write_text(text)
    while game.expect("reloaded") and game.heard_at < saved:  # A save can be heard twice on a busy machine.
        pass
    return 1000 * (game.heard_at - saved)


home = Path(os.environ["TUMBLEBOX_HOME"])
pack = write(home / "content/big", {f"{n}.toml": level(f"l{n}", 300) for n in range(1000)})
with Desk(home) as desk:
    game = desk.start("play", "big:l0", "--bot", "--seed", 1)
    delays = []
    memory = []
    for number in range(200):
        delays.append(milliseconds_to_show(game, pack / "0.toml", level("l0", 200 + number / 2)))
        memory.append(psutil.Process(game.process.pid).memory_info().rss / 2**20)
    game.stop()

    write(pack, {"1.toml": level("l1", 300, mechanics=["bounty"]), "bounty.toml": mechanic(1)})
    game = desk.start("play", "big:l1", "--bot", "--seed", 1)
    mechanic_delays = [milliseconds_to_show(game, pack / "bounty.toml", mechanic(points)) for points in range(2, 102)]
row("from a save to its frame, in a pack of 1,000 files, p95", percentile(delays, 0.95), "ms", at_most=60)
row("  median", percentile(delays, 0.5), "ms")
row("from saving a mechanic to its frame, p95", percentile(mechanic_delays, 0.95), "ms", at_most=60)
row("  median", percentile(mechanic_delays, 0.5), "ms")
row("memory after the first reload", memory[0], "MB")
row("  after 200, against that", memory[-1] / memory[0], at_most=1.1)
