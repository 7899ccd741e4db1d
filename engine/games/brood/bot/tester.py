"""How Brood is playtested. A run is one attempt, with no undo and no hint."""

from functools import partial
from typing import Any

from engine.core.jobs import Work
from engine.core.tester import Findings, Tester, ThinkingBot, Trials
from engine.games.brood.bot.skilled import puzzle_over
from engine.games.brood.bot.study import study
from engine.games.brood.rules.game import Brood, State
from engine.playtest.goals import fail_danger, goal_progress
from schemas.brood_playtest import Skill

_EASE_OF_A_SPARE_MOVE = 4
"""A win of so many moves, with none to spare, has half of the most danger."""
_MOST_SPARE_MOVES = 6


class BroodTester(Tester[Brood, State, Skill]):
    """Stars come from the shortest win, so the solver makes the suggestion, and not the bots."""

    skill_type = Skill
    suggests = ("fewest",)

    def bot(self, skill: Skill) -> ThinkingBot[Brood, State]:
        return partial(puzzle_over, skill)

    def danger(self, game: Brood, state: State) -> float:
        moves_left = game.moves_left(state)
        spare = _MOST_SPARE_MOVES if moves_left is None else min(moves_left, _MOST_SPARE_MOVES)
        by_moves = state.moves / (state.moves + _EASE_OF_A_SPARE_MOVE * (1 + spare))
        return max(by_moves, fail_danger(game.world(state))) if game.book.fails else by_moves

    def progress(self, game: Brood, state: State) -> float:
        return goal_progress(game.world(state))

    def figure(self, game: Brood, state: State) -> float | None:
        return state.moves if state.status == "won" else None

    def lower_is_better(self, game: Brood) -> bool:
        return True

    def suggest(self, game: Brood, trials: Trials) -> dict[str, Any]:
        return {}

    def study(self, game: Brood) -> Work[object, Findings]:
        return study(game)
