"""The one judgement of whether a level works. `check --play`, the editor and the generators all ask it."""

import time
from typing import Any, NamedTuple

from engine.core.autoplay import bot_run, story_of
from engine.core.game_rules import Game
from engine.core.jobs import Job, Work
from engine.core.parts import Parts, Solution, Solver
from engine.core.session import Session

SEARCH_SECONDS = 60
"""A solver is given up on after this long."""

_WHY_UNSOLVED = {
    "unsolvable": "the solver proves that it is unsolvable",
    "timeout": "the solver ran out of time or memory, so it may still be winnable",
}


class Judgement(NamedTuple):
    """Whether a level works."""

    passes: bool
    story: str
    """How it went, in words."""
    session: Session[Any]
    """The run that it rests on."""
    solution: Solution | None = None
    """What the solver found, in a game that has one."""


def judge(parts: Parts[Any, Any], game: Game[Any, Any, Any]) -> Work[int, Judgement]:
    """Has the solver or the usual bot play the level's own seed, or 0. It reports positions seen, or the tick."""
    session = Session(game, game.level.spec.seed or 0)
    solution = None
    if solver := parts.solver():
        solution = yield from _search(solver, game)
        session.play_all(solution.moves)
        why_it_stopped = _WHY_UNSOLVED.get(solution.verdict, "")
    else:
        why_it_stopped = yield from bot_run(session, parts.bot(), until_proven=True)
    passes, story = story_of(session, why_it_stopped)
    return Judgement(passes, story, session, solution)


def _search(solver: Solver[Any], game: Game[Any, Any, Any]) -> Work[int, Solution]:
    deadline = time.monotonic() + SEARCH_SECONDS
    search = Job(solver.search(game))
    while not search.run_for():
        if time.monotonic() > deadline:
            search.cancel()
            return Solution("timeout")
        yield search.progress or 0
    return search.result
