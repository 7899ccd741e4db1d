"""Whether a level can be won: by its game's solver if it has one, and otherwise by its bot."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from engine.core.autoplay import AnyBot, bot_run
from engine.core.game_rules import TICKS, Game
from engine.core.grids import Cell
from engine.core.jobs import Job
from engine.core.level import Level
from engine.core.parts import Solver
from engine.core.session import Session
from engine.registry import GAMES
from schemas.faults import counted

_SEEDS = 100
_BOT_SECONDS = 20
"""No further run is begun after this long, so an idle editor comes to rest."""
_SEARCH_SECONDS = 120
_FIRST_WORD_SECONDS = 0.6
"""A first run that takes longer than this is reported before it ends."""
_REPORT_SECONDS = 0.3
"""A search says how it is getting on this often."""
_MOST_NAMED = 8
"""How many unused pieces a verdict names."""


@dataclass
class Verdict:
    """What is known so far."""

    headline: str
    good: bool | None = None
    detail: str = ""
    moves: tuple[str, ...] = ()
    unused: list[Cell] = field(default_factory=list)
    """The cells of the pieces that the solution never touches."""
    scores: list[float] = field(default_factory=list)


def judge(level: Level) -> Iterator[Verdict | None]:
    """Yields better and better verdicts, and None whenever it can be interrupted."""
    parts = GAMES[level.game].parts
    game = parts.rules()(level)
    if solver := parts.solver():
        yield from _search(level, game, solver)
    else:
        yield from _play(game, parts.bot(), first_seed=level.spec.seed or 0)


def _play(game: Game[Any, Any, Any], bot: AnyBot, first_seed: int) -> Iterator[Verdict | None]:
    began = time.monotonic()
    scores: list[float] = []
    wins = 0
    typical = ""
    for runs, seed in enumerate(range(first_seed, first_seed + _SEEDS), 1):
        session = Session(game, seed)
        has_spoken = runs > 1
        for tick in Job(bot_run(session, bot, until_proven=game.open_ended)):
            if not has_spoken and time.monotonic() - began > _FIRST_WORD_SECONDS:
                has_spoken = True
                yield Verdict(f"The bot has lasted {tick // TICKS} s so far, and plays on")
            yield None
        outcome = game.outcome(session.state)
        if outcome.counts:
            scores.append(outcome.figure)
            typical = f"Its median is {round(median(scores), 1):,g} {outcome.unit}."
        if not game.unproven(session.state):
            wins += 1
        yield Verdict(
            f"The bot wins {wins} of {counted(runs, 'run')}",
            good=2 * wins >= runs,
            detail=f"That is {wins / runs:.0%}. {typical}",
            scores=list(scores),
        )
        if time.monotonic() - began > _BOT_SECONDS:
            return


def _search(level: Level, game: Game[Any, Any, Any], solver: Solver[Any]) -> Iterator[Verdict | None]:
    began = time.monotonic()
    next_report = began + _REPORT_SECONDS
    search = Job(solver.search(game))
    for seen in search:
        now = time.monotonic()
        if now - began > _SEARCH_SECONDS:
            search.cancel()
        elif now > next_report:
            next_report = now + _REPORT_SECONDS
            yield Verdict("Still searching", detail=f"{seen:,} positions so far.")
        else:
            yield None
    if not search.done or search.result.verdict == "timeout":
        yield Verdict("Too deep to decide", detail="Set max moves, or use fewer pieces.")
    elif search.result.verdict == "unsolvable":
        limit = " within max moves" if getattr(level.spec, "max_moves", None) else ""
        yield Verdict("Cannot be won", good=False, detail=f"No line of play wins{limit}.")
    else:
        yield _won(game, solver, search.result.moves)


def _won(game: Game[Any, Any, Any], solver: Solver[Any], moves: tuple[str, ...]) -> Verdict:
    unused = solver.unused(game, moves)
    names = ", ".join(f"the {name} at {row},{column}" for name, (row, column) in unused[:_MOST_NAMED])
    return Verdict(
        f"Won in {counted(len(moves), 'move')}",
        good=True,
        detail=f"It never uses {names}." if unused else "It uses every piece.",
        moves=moves,
        unused=[piece.at for piece in unused],
    )
