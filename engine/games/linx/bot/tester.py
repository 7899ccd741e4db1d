"""What Linx gives to playtesting: its skilled bots, and how to read their runs."""

from functools import partial
from typing import Any

from engine.core.tester import Tester, ThinkingBot, Trials
from engine.games.linx.bot.skilled.player import think
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import State
from engine.playtest.goals import fail_danger, goal_progress
from engine.playtest.suggestions import SECOND_AND_THIRD_STAR, limits_at
from schemas.linx_language import MOST_POINTS
from schemas.linx_playtest import Skill

_SAFE_SHARE = 0.1
"""A lead ball within this share of its path is no danger."""
_SPARE_SECONDS = 600
_SECONDS_A_BALL = 5


class LinxTester(Tester[Linx, State, Skill]):
    """Danger is how near a string has come to its end, and progress is how much of it has gone."""

    skill_type = Skill
    skill_shows_in_figure = False  # Every stray shot adds a ball, and every ball scores.

    def bot(self, skill: Skill) -> ThinkingBot[Linx, State]:
        return partial(think, skill)

    def danger(self, game: Linx, state: State) -> float:
        board = game.board
        dangers = [0.0]
        for track, curve in zip(state.tracks, board.curves, strict=True):
            if track.sections and not board.is_still:
                dangers.append((track.sections[0].front / curve.length - _SAFE_SHARE) / (1 - _SAFE_SHARE))
        if state.fired and (shots_left := board.shots_left(state)) is not None:
            dangers.append((state.fired - 1) / (state.fired + shots_left))
        if game.book.fails:
            dangers.append(fail_danger(game.world(state)))
        return min(1.0, max(dangers))

    def progress(self, game: Linx, state: State) -> float:
        return goal_progress(game.world(state))

    def suggest(self, game: Linx, trials: Trials) -> dict[str, Any]:
        limits = limits_at(SECOND_AND_THIRD_STAR, trials, lower_is_better=False)
        return {"stars": [min(limit, MOST_POINTS) for limit in limits]} if limits else {}

    def longest_run(self, game: Linx) -> float | None:
        """Rules that feed the string can keep a weak bot from ever winning or losing."""
        book = game.book
        if not book.goals or "seconds" in book.judging_reads:
            return None
        return _SPARE_SECONDS + _SECONDS_A_BALL * game.board.ball_count
