"""`sim --trace`: each trigger and effect of a run, with its file and line."""

from functools import cache
from typing import Any

from engine.cli.options import say
from engine.core.errors import plain
from engine.core.game import TICKS
from engine.core.session import Session
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import short_path
from engine.rules.rulebook import Source
from engine.rules.tracing import TraceLine, tracing
from schemas.faults import Fault


def print_trace(run: Session[Any], catalog: Catalog) -> None:
    """Plays a run again, so that the moves which a bot only tried are left out."""
    level = run.game.level
    session: Session[Any] | None = None
    announced_tick = 0

    @cache
    def place_of(source: Source) -> str:
        placed = catalog.place_in(level.game, source.type, source.ref, Fault("", at=source.path))
        return f"{short_path(placed.file)}:{placed.line}"

    def print_line(line: TraceLine) -> None:
        nonlocal announced_tick
        if session and is_waiting and announced_tick != session.tick + 1:
            announced_tick = session.tick + 1
            say(f"at {announced_tick / TICKS:.2f} s")
        depth = sum(isinstance(step, int) for step in line.source.path)
        say(plain(f"  {place_of(line.source)}: {'  ' * depth}{line.words}"))

    is_waiting = False
    with tracing(print_line):
        game = catalog.games[level.game].rules(level)
    say("at the start")
    session = Session(game, run.seed)
    for move in run.script():
        is_waiting = session.wait_ticks(move) is not None
        if not is_waiting:
            say(f"move {len(session.log) + 1}: {move}")
        session.play(move)
    if session.status != "playing":
        # Grading may search for a better win, which the traced game would report move by move.
        say(plain(f"{session.status}: {run.outcome.headline}"))
