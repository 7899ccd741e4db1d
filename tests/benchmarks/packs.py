import os
import time
import tracemalloc
from pathlib import Path

import tomli

from engine.packs.library import Library
from engine.packs.toml_writing import table_text
from engine.registry import GAMES
from tests.benchmarks.measure import percentile, row, seconds
from tests.content import SHIPPED, write
from tests.desk import Desk

home = Path(os.environ["TUMBLEBOX_HOME"])
levels = [
    (name.game, table.data)
    for pack in SHIPPED.packs.values()
    for name, table in pack.tables.items()
    if name.type == "level"
]


def pack_of(count):
    """The shipped levels, over and over, one to a file."""
    texts = (
        table_text((levels[n % len(levels)][0], "level", f"l{n}"), levels[n % len(levels)][1]) for n in range(count)
    )
    return write(home / f"pack{count}", {f"{n}.toml": text for n, text in enumerate(texts)})


def check(folder):
    library = Library(GAMES)
    began = time.perf_counter()
    packs = library.add(folder)
    assert not library.catalog.diagnostics(packs)
    return time.perf_counter() - began


def memory(folder):
    tracemalloc.start()
    check(folder)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


small, large = pack_of(1000), pack_of(10_000)
ours = min(check(small) for _ in range(4))
row("check on 1,000 files", 1000 * ours, "ms")
row(
    "  against tomli reading and parsing them",
    ours / seconds(lambda: [tomli.loads(path.read_text()) for path in small.iterdir()]),
    at_most=3,
)
row("10,000 files against 1,000, time", check(large) / ours, at_most=12)
row("  memory", memory(large) / memory(small), at_most=12)

base = '[brood.level.base]\ngrid = "{}"\nbirds = [{{ kind = "plain", at = [0, 0] }}]\n'
base += 'eggs = [{{ kind = "simple", at = [0, 1] }}]'
heirs = write(
    home / "content/heirs",
    {"base.toml": base.format("..")} | {f"{n}.toml": f'[brood.level.l{n}]\nextends = "base"' for n in range(1000)},
)
with Desk(home) as desk:
    game, delays = desk.start("play", "heirs:l0"), []
    for number in range(30):
        time.sleep(0.2)
        saved = time.monotonic()
        (heirs / "base.toml").write_text(base.format("..." + "#."[number % 2]))
        game.expect("reloaded")
        delays.append(1000 * (game.heard_at - saved))
row("changing a definition that 1,000 levels use, to the screen, p95", percentile(delays, 0.95), "ms", at_most=250)
