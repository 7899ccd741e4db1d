"""The editor's verdict on a level. Its colour is the judgement of `check --play`, and its figures are `rate`'s."""

import time
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from engine.core.game_rules import TICKS, Game
from engine.core.grids import Cell
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.core.parts import Solution, Solver
from engine.core.tester import Findings
from engine.playtest import judgement
from engine.playtest.judgement import Judgement
from engine.playtest.rating import Playtest, Rating, Run
from engine.registry import GAMES
from schemas.faults import counted
from schemas.playtest import BaseSkill

R = TypeVar("R")
Skills = Mapping[str, BaseSkill]
NO_SKILLS: Skills = {}

_REPORT_SECONDS = 0.3
"""It says how it is getting on this often."""
_MOST_NAMED = 8
"""How many unused pieces a verdict names."""
_MOST_WINS = 24


class BotRun(NamedTuple):
    """A run that can be played again."""

    skill: str
    """With none, it is the run that `check --play` judges by."""
    deal: int
    bot_seed: int
    won: bool
    figure: float | None = None
    """What it would be given stars for, if it earns any."""


class Limit(NamedTuple):
    """The figure at which a star or a grade begins."""

    name: str
    figure: float


@dataclass(frozen=True)
class Verdict:
    """What is known so far."""

    headline: str
    good: bool | None = None
    detail: str = ""
    proof: BotRun | None = None
    wins: tuple[tuple[str, ...], ...] = ()
    """The solver's shortest wins."""
    unused: list[Cell] = field(default_factory=list)
    """The cells of the pieces that the first of them never touches."""
    runs: tuple[BotRun, ...] = ()
    difficulty: float | None = None
    luck: float | None = None
    limits: tuple[Limit, ...] = ()
    unit: str = ""
    suggested: dict[str, Any] = field(default_factory=dict)
    """Values for keys of the level."""
    is_whole: bool = False
    """Whether every run has been played."""


def judge(level: Level, skills: Skills = NO_SKILLS) -> Iterator[Verdict | None]:
    """Yields better and better verdicts, and None whenever it can be interrupted. With no skills, it is not rated."""
    entry = GAMES[level.game]
    game = entry.parts.rules()(level)
    solver = entry.parts.solver()
    judged = yield from _reported(
        Job(judgement.judge(entry.parts, game)), _still_searching if solver else _still_playing
    )
    verdict = _of_search(judged, judged.solution, solver) if solver and judged.solution else _of_run(judged)
    verdict = _with_limits(verdict, game)
    if solver and not verdict.wins:
        yield replace(verdict, is_whole=True)
        return
    yield verdict
    if solver and skills:
        wins = yield from _quietly(solver.shortest_wins(game, verdict.wins[0], most=_MOST_WINS))
        verdict = replace(verdict, wins=tuple(wins))
        yield verdict
    if skills:
        yield from _rated(verdict, Playtest(entry, level, skills))


def _quietly(work: Work[Any, R]) -> Generator[None, None, R]:
    job = Job(work)
    for _ in job:
        yield None
    return job.result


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


def _of_run(judged: Judgement) -> Verdict:
    seed = judged.session.seed
    proof = BotRun("", deal=seed, bot_seed=seed, won=judged.passes)
    if judged.passes:
        return Verdict("The bot wins", good=True, proof=proof)
    detail = f"It fails the check, which plays seed {seed}: {judged.story}."
    return Verdict("The bot does not win", good=False, detail=detail, proof=proof)


def _of_search(judged: Judgement, solution: Solution, solver: Solver[Any]) -> Verdict:
    game = judged.session.game
    if solution.verdict == "timeout":
        return Verdict("Too deep to decide", good=False, detail="Set max moves, or use fewer pieces.")
    if solution.verdict == "unsolvable":
        limit = " within max moves" if getattr(game.level.spec, "max_moves", None) else ""
        return Verdict("Cannot be won", good=False, detail=f"No line of play wins{limit}.")
    unused = solver.unused(game, solution.moves)
    names = ", ".join(f"the {piece.name}" for piece in unused[:_MOST_NAMED])
    objection = "" if judged.passes else f"It fails the check: {judged.story}. "
    return Verdict(
        f"Won in {counted(len(solution.moves), 'move')}",
        good=judged.passes,
        detail=objection + (f"It never uses {names}." if unused else "It uses every piece."),
        proof=BotRun("", deal=judged.session.seed, bot_seed=0, won=True),
        wins=(solution.moves,),
        unused=[piece.at for piece in unused],
        suggested=solver.suggest(solution.moves),
    )


def _with_limits(verdict: Verdict, game: Game[Any, Any, Any]) -> Verdict:
    targets = GAMES[game.level.game].parts.star_targets(game)
    if targets is None:
        return verdict
    stars = {counted(count, "star"): target.limit for count, target in enumerate(targets.targets, 1)}
    named = dict(targets.grades) or stars
    limits = tuple(Limit(str(name), figure) for name, figure in named.items() if figure is not None)
    return replace(verdict, limits=limits, unit=str(targets.unit))


def _rated(verdict: Verdict, playtest: Playtest) -> Iterator[Verdict | None]:
    """The skills take turns, so that the figures mean something from the first round on."""
    next_report = 0.0
    for seeds in range(1, min(skill.runs for skill in playtest.skills.values()) + 1):
        yield from _play(playtest, [*playtest.runs(seeds), *playtest.runs_on_other_deals()])
        if time.monotonic() > next_report:
            next_report = time.monotonic() + _REPORT_SECONDS
            yield _with_rating(verdict, playtest, playtest.rating(seeds, Findings({})), seeds)
    yield from _play(playtest, playtest.runs())
    findings = yield from _quietly(playtest.study()())
    yield replace(_with_rating(verdict, playtest, playtest.rating(None, findings), None), is_whole=True)


def _play(playtest: Playtest, runs: list[Run]) -> Iterator[None]:
    for run, task in playtest.unplayed(runs).items():
        playtest.played[run] = yield from _quietly(task())


def _with_rating(verdict: Verdict, playtest: Playtest, rating: Rating, seeds: int | None) -> Verdict:
    trials = {run: playtest.played[run] for run in playtest.runs(seeds)}
    return replace(
        verdict,
        detail=" ".join([verdict.detail, *rating.findings.sentences]).strip(),
        runs=tuple(BotRun(*run, won=trial.won, figure=trial.figure) for run, trial in trials.items()),
        difficulty=rating.difficulty,
        luck=rating.luck,
        suggested={**verdict.suggested, **rating.suggested},
    )
