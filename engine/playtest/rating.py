"""Rating levels: having each skill play them, and summing the runs up."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from statistics import median
from typing import Any, NamedTuple

from engine.core.game_entry import GameEntry
from engine.core.game_rules import Game
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.core.parts import Definitions
from engine.core.tester import Findings, Trial, Trials
from engine.playtest.figures import difficulty_of, luck_of, without_figures
from engine.playtest.skills import tester_of, three_skills
from engine.playtest.trials import play_trial
from engine.playtest.workers import Task, Workers
from schemas.playtest import SKILLS, BaseSkill

_TYPICAL_SKILL = "average"
_OTHER_DEALS = (1, 2)
"""The seeds on which one bot plays again with the same slips, to find whether the deal matters at all."""


class Played(NamedTuple):
    """How a rating is getting on."""

    done: int
    total: int


@dataclass(frozen=True)
class Rating:
    """A bot's estimate of a level."""

    id: str
    title: str
    difficulty: float
    luck: float
    seconds: float
    trials: Trials
    suggested: Mapping[str, Any]
    findings: Findings

    def summary_of(self, skill: str) -> dict[str, float]:
        """A skill's runs, wins and median score."""
        runs = self.trials[skill]
        scores = [trial.score for trial in runs]
        return {"runs": len(runs), "wins": sum(trial.won for trial in runs), "median": median(scores)}

    def to_json(self) -> dict[str, Any]:
        """What `rate` prints."""
        return {
            "id": self.id,
            "difficulty": self.difficulty,
            "luck": self.luck,
            "seconds": self.seconds,
            "skills": {skill: self.summary_of(skill) for skill in self.trials},
            "suggested": dict(self.suggested),
            **self.findings.figures,
        }


class Run(NamedTuple):
    """What tells one run of a level from another."""

    skill: str
    deal: int
    bot_seed: int


@dataclass(frozen=True)
class _Parcel:
    """A level on its way to a worker."""

    entry: GameEntry
    level_json: str

    def open(self) -> Game[Any, Any, Any]:
        return _game_in(self.entry, self.level_json)


@lru_cache(maxsize=2)
def _game_in(entry: GameEntry, level_json: str) -> Game[Any, Any, Any]:
    return entry.rules(Level.from_json(json.loads(level_json), entry.types))


@dataclass(frozen=True)
class _TrialTask:
    parcel: _Parcel
    skill: BaseSkill
    run: Run

    def __call__(self) -> Work[int, Trial]:
        tester = tester_of(self.parcel.entry)
        return play_trial(tester, self.parcel.open(), self.skill, deal=self.run.deal, bot_seed=self.run.bot_seed)


@dataclass(frozen=True)
class _StudyTask:
    parcel: _Parcel

    def __call__(self) -> Work[object, Findings]:
        return tester_of(self.parcel.entry).study(self.parcel.open())


@dataclass
class Playtest:
    """A level, and the runs of it that have been played. None is played twice."""

    entry: GameEntry
    level: Level
    skills: Mapping[str, BaseSkill]
    played: dict[Run, Trial] = field(default_factory=dict)

    @classmethod
    def of(cls, content: Definitions, entry: GameEntry, level: Level) -> "Playtest":
        """With the game's three skills, as the packs have them."""
        return cls(entry, level, three_skills(content, entry))

    def runs(self, seeds: int | None = None) -> list[Run]:
        """So many for each skill, or as many as it asks for. The expert's come first, as they take longest."""
        fixed = self.level.spec.seed
        return [
            Run(name, deal=seed if fixed is None else fixed, bot_seed=seed)
            for name, skill in reversed(list(self.skills.items()))
            for seed in range(seeds or skill.runs)
        ]

    def runs_on_other_deals(self) -> list[Run]:
        """None if the level fixes its seed."""
        deals = _OTHER_DEALS if self.level.spec.seed is None else ()
        return [Run(_TYPICAL_SKILL, deal=deal, bot_seed=0) for deal in deals]

    def unplayed(self, runs: Iterable[Run]) -> dict[Run, Task[Any]]:
        """A task for each of these that is still to be played."""
        return {run: _TrialTask(self._parcel, self.skills[run.skill], run) for run in runs if run not in self.played}

    def play(self, runs: Iterable[Run], workers: Workers) -> Work[int, None]:
        """Plays those of these runs that have not been."""
        tasks = self.unplayed(runs)
        trials = yield from workers.do(list(tasks.values()))
        self.played.update(zip(tasks, trials, strict=True))

    def study(self) -> Task[Findings]:
        """The task of finding what the bots' runs do not show."""
        return _StudyTask(self._parcel)

    def trials(self, seeds: int | None = None) -> Trials:
        """The results of `runs`, once they are played."""
        runs = self.runs(seeds)
        return {name: [self.played[run] for run in runs if run.skill == name] for name in SKILLS}

    def rating(self, seeds: int | None, findings: Findings) -> Rating:
        """Sums up `runs` and `runs_on_other_deals`, once they are played."""
        tester = tester_of(self.entry)
        game = self._parcel.open()
        trials = self.trials(seeds)
        typical = trials[_TYPICAL_SKILL]
        deal_matters = any(self.played[run] != typical[0] for run in self.runs_on_other_deals())
        compared = trials if tester.skill_shows_in_figure else without_figures(trials)
        read = tester.read_runs(game, trials)
        findings = findings._replace(
            figures={**findings.figures, **read.figures}, sentences=[*findings.sentences, *read.sentences]
        )
        return Rating(
            id=self.level.id,
            title=self.level.spec.title,
            difficulty=difficulty_of(trials),
            luck=luck_of(compared, lower_is_better=tester.lower_is_better(game)) if deal_matters else 0.0,
            seconds=round(median(trial.seconds for trial in typical), 1),
            trials=trials,
            suggested={**tester.suggest(game, trials), **findings.suggested},
            findings=findings,
        )

    @cached_property
    def _parcel(self) -> _Parcel:
        return _Parcel(self.entry, json.dumps(self.level.to_json(self.entry.types)))


def rate(playtests: Sequence[Playtest], workers: Workers, *, seeds: int | None = None) -> Work[Played, list[Rating]]:
    """Rates levels. All their runs are shared out at once, so that no core waits for another."""
    plans = [test.unplayed([*test.runs(seeds), *test.runs_on_other_deals()]) for test in playtests]
    tasks: list[Task[Any]] = []
    for test, plan in zip(playtests, plans, strict=True):
        tasks += [test.study(), *plan.values()]
    job = Job(workers.do(tasks))
    for done in job:
        yield Played(done, len(tasks))

    results = iter(job.result)
    ratings = []
    for test, plan in zip(playtests, plans, strict=True):
        findings = next(results)
        test.played.update({run: next(results) for run in plan})
        ratings.append(test.rating(seeds, findings))
    return ratings
