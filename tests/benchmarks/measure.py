"""What the benchmarks share."""

import time

from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.play_options import PlayOptions
from engine.shell.start import open_window


def row(what, value, unit="", at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"{'meets' if value <= at_most else 'MISSES'} at most {at_most:,}"
    if at_least is not None:
        verdict = f"{'meets' if value >= at_least else 'MISSES'} at least {at_least:,}"
    print(f"  {what:66}{value:12,.2f} {unit:4} {verdict}", flush=True)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def seconds(work, repeats=5):
    """The least of several timings, which is the one that other processes disturbed least."""
    timings = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        timings.append(time.perf_counter() - began)
    return min(timings)


def hidden_window(content=()):
    return open_window(Library(GAMES, content), visible=False)


def frames(window, frame, count=900, warm_up=60):
    """Milliseconds for each frame: Python's (the main thread's CPU, up to the last draw call), and whole."""
    python, whole = [], []
    for _ in range(warm_up + count):
        began, cpu = time.perf_counter(), time.thread_time()
        frame()
        python.append(1000 * (time.thread_time() - cpu))
        window.ctx.finish()
        window.flip()
        whole.append(1000 * (time.perf_counter() - began))
    return python[warm_up:], whole[warm_up:]


def app_frame(window):
    window.app.update(1 / 60)
    window.on_draw()


def show(window, session, script=None):
    from engine.shell.play.play_screen import Play

    window.app.show(Play(window.app, session, PlayOptions(script=script, posing=True)), fade=False)
    return window.app.screen
