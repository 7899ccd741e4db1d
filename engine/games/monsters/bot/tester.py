"""How playtesting reads a game of Monsters."""

from functools import partial
from typing import Any

from engine.core.tester import Tester, ThinkingBot, Trials
from engine.games.monsters.bot.skilled_player import think_with
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.goal import is_never_won, quota
from engine.games.monsters.rules.state import State
from engine.playtest.goals import fail_danger, goal_progress
from engine.playtest.suggestions import SECOND_AND_THIRD_STAR, limits_at
from schemas.monsters_playtest import Skill

_ENDLESS_SECONDS_FOR_A_MATCH = 6
"""A run of an endless level is stopped after this long for each match that its goal asks for."""
_SHORTEST_ENDLESS_RUN = 120
_MOVES_THAT_HALF_TIRE = 60
"""A long game wears a player down, even with time to spare."""


class MonstersTester(Tester[Monsters, State, Skill]):
    """Stars are given for few moves. An endless level is played for its score."""

    skill_type = Skill

    def bot(self, skill: Skill) -> ThinkingBot[Monsters, State]:
        return partial(think_with, skill)

    def danger(self, game: Monsters, state: State) -> float:
        if is_never_won(game.board) and game.board.goal_met(state.by_kind):
            return 0.0
        near_a_fail = fail_danger(game.world(state)) if game.book.fails else 0.0
        pressure = max(_time_gone(game, state), near_a_fail)
        weariness = state.moves / (state.moves + _MOVES_THAT_HALF_TIRE)
        return pressure + (1 - pressure) * weariness

    def progress(self, game: Monsters, state: State) -> float:
        return goal_progress(game.world(state))

    def suggest(self, game: Monsters, trials: Trials) -> dict[str, Any]:
        if is_never_won(game.board):
            return {}
        limits = limits_at(SECOND_AND_THIRD_STAR, trials, lower_is_better=True)
        return {"stars": limits} if limits else {}

    def figure(self, game: Monsters, state: State) -> float | None:
        if is_never_won(game.board):
            return state.score
        return state.moves if state.status == "won" else None

    def lower_is_better(self, game: Monsters) -> bool:
        return not is_never_won(game.board)

    def longest_run(self, game: Monsters) -> float | None:
        if not is_never_won(game.board):
            return None
        return max(_SHORTEST_ENDLESS_RUN, _ENDLESS_SECONDS_FOR_A_MATCH * quota(game.board))


def _time_gone(game: Monsters, state: State) -> float:
    """The share that is gone of the gauge that the level starts with, or of its shortest life."""
    seconds_left = game.seconds_left(state)
    if seconds_left is None:
        return 0.0
    spec = game.board.spec
    at_the_start, _ = spec.gauge if game.board.rules.timer == "gauge" else spec.life
    return min(1.0, max(0.0, 1 - seconds_left / at_the_start))
