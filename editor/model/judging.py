"""The editor's verdict on a level. Its colour is the judgement of `check --play`; further runs only add words."""

import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from engine.core.autoplay import AnyBot, bot_run
from engine.core.game_rules import TICKS
from engine.core.grids import Cell
from engine.core.jobs import Job
from engine.core.level import Level
from engine.core.parts import Solution, Solver
from engine.core.session import Session
from engine.playtest import judgement
from engine.playtest.judgement import Judgement
from engine.registry import GAMES
from schemas.faults import counted

_SEEDS = 100
_BOT_SECONDS = 20
"""No further run is begun after this long, so an idle editor comes to rest."""
_REPORT_SECONDS = 0.3
"""A judgement says how it is getting on this often."""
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
    solver = parts.solver()
    judged = yield from _reported(Job(judgement.judge(parts, game)), _still_searching if solver else _still_playing)
    if solver and judged.solution:
        yield _of_search(judged, judged.solution, solver)
    else:
        yield from _of_many_runs(judged, parts.bot())


def _reported(job: Job[int, Judgement], words: Callable[[int], Verdict]) -> Generator[Verdict | None, None, Judgement]:
    next_report = time.monotonic() + _REPORT_SECONDS
    for progress in job:
        if time.monotonic() < next_report:
            yield None
        else:
            next_report = time.monotonic() + _REPORT_SECONDS
            yield words(progress)
    return job.result


def _still_searching(positions: int) -> Verdict:
    return Verdict("Still searching", detail=f"{positions:,} positions so far.")


def _still_playing(tick: int) -> Verdict:
    return Verdict(f"The bot has lasted {tick // TICKS} s so far, and plays on" if tick else "The bot is playing")


def _of_many_runs(judged: Judgement, bot: AnyBot) -> Iterator[Verdict | None]:
    game = judged.session.game
    first_seed = judged.session.seed
    objection = "" if judged.passes else f"It fails the check, which plays seed {first_seed}: {judged.story}. "
    began = time.monotonic()
    scores: list[float] = []
    wins = 0
    typical = ""
    for runs, seed in enumerate(range(first_seed, first_seed + _SEEDS), 1):
        session = judged.session
        if seed != first_seed:
            session = Session(game, seed)
            for _ in bot_run(session, bot, until_proven=game.open_ended):
                yield None
        outcome = game.outcome(session.state)
        is_cut_short = session.status == "playing" and not game.open_ended
        if outcome.counts and not is_cut_short:
            scores.append(outcome.figure)
            typical = f"Its median is {round(median(scores), 1):,g} {outcome.unit}."
        if not game.unproven(session.state):
            wins += 1
        yield Verdict(
            f"The bot wins {wins} of {counted(runs, 'run')}",
            good=judged.passes,
            detail=f"{objection}That is {wins / runs:.0%}. {typical}",
            scores=list(scores),
        )
        if time.monotonic() - began > _BOT_SECONDS:
            return


def _of_search(judged: Judgement, solution: Solution, solver: Solver[Any]) -> Verdict:
    game = judged.session.game
    if solution.verdict == "timeout":
        return Verdict("Too deep to decide", good=False, detail="Set max moves, or use fewer pieces.")
    if solution.verdict == "unsolvable":
        limit = " within max moves" if getattr(game.level.spec, "max_moves", None) else ""
        return Verdict("Cannot be won", good=False, detail=f"No line of play wins{limit}.")
    unused = solver.unused(game, solution.moves)
    names = ", ".join(f"the {name} at {row},{column}" for name, (row, column) in unused[:_MOST_NAMED])
    objection = "" if judged.passes else f"It fails the check: {judged.story}. "
    return Verdict(
        f"Won in {counted(len(solution.moves), 'move')}",
        good=judged.passes,
        detail=objection + (f"It never uses {names}." if unused else "It uses every piece."),
        moves=solution.moves,
        unused=[piece.at for piece in unused],
    )
