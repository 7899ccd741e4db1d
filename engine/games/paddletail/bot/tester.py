"""How Paddletail is playtested. A plain round cannot be lost, so its strain is the work that it takes."""

from functools import partial
from math import floor, inf, sqrt
from typing import Any

from engine.core.tester import Findings, Tester, ThinkingBot, Trial, Trials
from engine.games.paddletail.bot.skilled import forage
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.state import State
from engine.playtest.goals import fail_danger, goal_progress
from engine.playtest.suggestions import Mark, limits_at
from schemas.paddletail_playtest import Skill

_BEST_THREE_GRADES = (Mark("average", share=0.7), Mark("expert"), Mark("expert", share=0.15))
_SECOND_STAR = 1
"""Its place among the limits."""
_USUAL_BASKET = 50
"""A round that gathers more than this is longer, and only a little harder."""
_LEAST_SOUND_SHARE = 0.2


class PaddletailTester(Tester[Paddletail, State, Skill]):
    """Of the grades, only the first after the worst adds strain, and no run misses the one that it suggests.

    So the suggestions leave the rating as it was, in a level whose runs all earned that grade.
    """

    skill_type = Skill
    suggests = ("grades",)

    def bot(self, skill: Skill) -> ThinkingBot[Paddletail, State]:
        return partial(forage, skill)

    def danger(self, game: Paddletail, state: State) -> float:
        book = game.book
        if not book.active:
            return 0.0
        world = game.world(state)
        full_basket_loses = not book.own_goal_counts
        return max(fail_danger(world), world.progress() if full_basket_loses else 0.0)

    def progress(self, game: Paddletail, state: State) -> float:
        return goal_progress(game.world(state))

    def strain(self, game: Paddletail, state: State, skill: Skill, *, usual: float) -> float:
        toil = _toil(game.board, state, stamina=skill.stamina)
        shortfall = _shortfall(game.board, game.score(state)) if state.status == "won" else 0.0
        return 1 - (1 - usual) * (1 - toil) * (1 - shortfall)

    def lower_is_better(self, game: Paddletail) -> bool:
        return game.board.by_clicks

    def read_runs(self, game: Paddletail, trials: Trials) -> Findings:
        sign = -1 if game.board.by_clicks else 1  # With this, more is always better.

        def standing(trial: Trial) -> float:
            return -inf if trial.figure is None else sign * trial.figure

        limit = sign * game.board.limits[_SECOND_STAR]
        two_stars = {skill: sum(standing(trial) >= limit for trial in runs) for skill, runs in trials.items()}
        deals = list(zip(trials["expert"], trials["novice"], strict=True))
        ahead = sum(standing(expert) > standing(novice) for expert, novice in deals)
        by_skill = ", ".join(f"{skill} {count}" for skill, count in two_stars.items())
        sentence = f"Two stars or more: {by_skill}. The expert beats the novice on {ahead} of {len(deals)} seeds."
        return Findings({"two_stars": two_stars, "expert_ahead": ahead}, [sentence])

    def suggest(self, game: Paddletail, trials: Trials) -> dict[str, Any]:
        by_clicks = game.board.by_clicks
        best_three = limits_at(_BEST_THREE_GRADES, trials, lower_is_better=by_clicks)
        if best_three is None:
            return {}
        figures = [trial.figure for runs in trials.values() for trial in runs if trial.figure is not None]
        first = max(best_three[0] + 1, *figures) if by_clicks else min(best_three[0] - 1, *figures)
        return {"grades": [floor(first), *best_three]}


def _toil(board: Board, state: State, *, stamina: float) -> float:
    """From 0 towards 1, with the clicks. Those that went on bad fruit count as if they had to be made again."""
    pieces = len(state.basket)
    sound_pieces = sum(min(1, board.times_value[piece.quality]) for piece in state.basket)
    sound_share = max(_LEAST_SOUND_SHARE, sound_pieces / pieces) if pieces and not board.by_clicks else 1.0
    clicks = state.clicks / sound_share / sqrt(max(1.0, pieces / _USUAL_BASKET))
    return clicks * clicks / (clicks * clicks + stamina * stamina)


def _shortfall(board: Board, score: float) -> float:
    """The share by which a score misses the first grade that earns a star."""
    limit = board.limits[0]
    if limit <= 0:
        return 0.0
    reached = limit / max(score, 1) if board.by_clicks else score / limit
    return 1 - min(1.0, max(0.0, reached))
