"""How playtesting reads a run of Falldown 3D."""

from functools import partial
from typing import Any

from engine.core.game import TICKS
from engine.core.tester import Tester, ThinkingBot, Trials
from engine.games.falldown.bot.skilled_player import think_with
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.state import State
from engine.playtest.goals import fail_danger, goal_progress
from engine.playtest.suggestions import Mark, limits_at
from schemas.falldown_playtest import Skill

ENDLESS_DEPTH = 10
"""An endless run counts as won at this depth, so that moving its stars does not change its difficulty."""

_LONGEST_ENDLESS_RUN = 360
_PAR = (Mark("average"), Mark("expert", share=0.9))
_STARS = (Mark("novice"), Mark("average"), Mark("expert", share=0.9))


class FalldownTester(Tester[Falldown, State, Skill]):
    """Danger is time that has run out, and progress is depth."""

    skill_type = Skill
    suggests = ("stars", "par")

    def bot(self, skill: Skill) -> ThinkingBot[Falldown, State]:
        return partial(think_with, skill)

    def danger(self, game: Falldown, state: State) -> float:
        """The share of its time that the run has used, were the ball to stay where it is. Or its nearest fail."""
        if game.is_endless and state.depth >= ENDLESS_DEPTH:
            return 0.0
        fallen = state.panel_speed * state.ticks / TICKS
        of_the_panel = fallen / (fallen + max(0.0, game.gap(state))) if fallen else 0.0
        return max(of_the_panel, fail_danger(game.world(state))) if game.book.fails else of_the_panel

    def progress(self, game: Falldown, state: State) -> float:
        floor = state.floors[0]
        steps = floor.distances(floor.hole)
        longest = max(1, *steps.values())
        floors_crossed = state.depth + 1 - steps.get(state.cell, longest) / longest
        descent = floors_crossed / (game.spec.floors or ENDLESS_DEPTH)
        if not game.book.goals:
            return descent
        of_the_goals = goal_progress(game.world(state))
        return (descent + of_the_goals) / 2 if "done" in game.book.judging_reads else of_the_goals

    def has_won(self, game: Falldown, state: State) -> bool:
        return state.status == "won" or (game.is_endless and state.depth >= ENDLESS_DEPTH)

    def lower_is_better(self, game: Falldown) -> bool:
        return not game.is_endless

    def longest_run(self, game: Falldown) -> float | None:
        return None if game.spec.floors else _LONGEST_ENDLESS_RUN

    def suggest(self, game: Falldown, trials: Trials) -> dict[str, Any]:
        key, marks = ("stars", _STARS) if game.is_endless else ("par", _PAR)
        limits = limits_at(marks, trials, lower_is_better=self.lower_is_better(game))
        return {key: limits} if limits else {}
