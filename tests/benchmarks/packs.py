"""Checking packs of many files, and reloading a definition that many levels use."""

import gc
import os
import time
import tracemalloc
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import tomli

from engine.packs.library import Library
from engine.packs.toml_writing import table_text
from engine.registry import GAMES
from tests.benchmarks.measure import percentile, row
from tests.content import SHIPPED, write
from tests.desk import Desk
from tests.released.frozen import shipped_runs

home = Path(os.environ["TUMBLEBOX_HOME"])
SHIPPED_LEVELS = {
    f"{pack.id}:{name.name}": (name.game, table.data)
    for pack in SHIPPED.packs.values()
    for name, table in pack.tables.items()
    if name.type == "level"
}


def pack_of(count, refs=SHIPPED_LEVELS):
    """Shipped levels, over and over, one to a file."""
    files = {}
    for number, ref in enumerate(islice(cycle(refs), count)):
        game, data = SHIPPED_LEVELS[ref]
        files[f"{number}.toml"] = table_text((game, "level", f"l{number}"), data)
    return write(home / f"pack-{count}-of-{len(refs)}", files)


@contextmanager
def collector_at_rest():
    """The command does not collect garbage while it checks, so neither does its baseline."""
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def check(folder):
    library = Library(GAMES)
    with collector_at_rest():
        began = time.process_time()
        packs = library.add(folder)
        assert not library.catalog.diagnostics(packs)
        return time.process_time() - began


def parse(folder):
    with collector_at_rest():
        began = time.process_time()
        tables = [tomli.loads(path.read_text(encoding="utf-8")) for path in folder.iterdir()]
        assert all(tables)
        return time.process_time() - began


def memory(folder):
    tracemalloc.start()
    check(folder)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def against_tomli(folder, what):
    """Reports a check of a folder, and gives its time."""
    ours, parsing_alone = map(min, zip(*[(check(folder), parse(folder)) for _ in range(5)], strict=True))
    row(f"check on 1,000 files of {what}", 1000 * ours, "ms")
    row("  against tomli reading and parsing them", ours / parsing_alone, at_most=3)
    return ours


against_tomli(pack_of(1000, shipped_runs()), "the original levels")
small = pack_of(1000)
large = pack_of(10_000)
ours = against_tomli(small, "all the levels")
row("10,000 files against 1,000, time", check(large) / ours, at_most=12)
row("  memory", memory(large) / memory(small), at_most=12)

base = '[brood.level.base]\ngrid = "{}"\nbirds = [{{ kind = "plain", at = [0, 0] }}]\n'
base += 'eggs = [{{ kind = "simple", at = [0, 1] }}]'
children = {f"{number}.toml": f'[brood.level.l{number}]\nextends = "base"' for number in range(1000)}
heirs = write(home / "content/heirs", {"base.toml": base.format(".."), **children})
with Desk(home) as desk:
    game = desk.start("play", "heirs:l0")
    delays = []
    for grid in ["...#", "...."] * 15:
        time.sleep(0.2)
        saved = time.monotonic()
        (heirs / "base.toml").write_text(base.format(grid))
        game.expect("reloaded")
        delays.append(1000 * (game.heard_at - saved))
row("changing a definition that 1,000 levels use, to the screen, p95", percentile(delays, 0.95), "ms", at_most=250)
