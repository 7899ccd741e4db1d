"""The goal of a level of Monsters, and what earns its stars: few moves or, in an endless run, many matches."""

from functools import partial

from engine.core.star_targets import StarTargets, Target, after_a_win
from engine.core.units import MOVES
from engine.core.words import phrase
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.goal import is_never_won, quota
from engine.games.monsters.rules.results import GOALS_FOR_STARS
from engine.games.monsters.rules.state import State
from engine.rules.goal_words import goal_words


def star_targets(game: Monsters) -> StarTargets[State]:
    """Those of a win or, in a level that is never won, of its matches."""
    board = game.board
    if is_never_won(board):
        return _endless(board)
    limits = sorted(board.spec.stars or (), reverse=True)
    return StarTargets(
        goals=goal_words(game.book, usual=_matches_wanted(board, times=1)),
        targets=after_a_win(
            Target(phrase("Win within {count} moves", one="Win in {count} move", count=most), most) for most in limits
        ),
        figure=lambda state: state.moves,
        unit=MOVES.words,
        lower_is_better=True,
    )


def _endless(board: Board) -> StarTargets[State]:
    return StarTargets(
        goals=(phrase("Keep matching for as long as you like"),),
        targets=tuple(Target(_matches_wanted(board, times=times), times * quota(board)) for times in GOALS_FOR_STARS),
        figure=partial(_matches_that_count, board),
        unit=phrase("matches"),
    )


def _matches_that_count(board: Board, state: State) -> int:
    """Those towards the next star. More of one kind do not make up for too few of another."""
    earned = 0
    for times in GOALS_FOR_STARS:
        if not board.goal_met([made // times for made in state.by_kind]):
            if board.total is None:
                return sum(min(state.by_kind[kind], times * wanted) for kind, wanted in board.wanted.items())
            return max(earned, sum(made - made % times for made in state.by_kind))
        earned = times * quota(board)
    return sum(state.by_kind)


def _matches_wanted(board: Board, *, times: int) -> str:
    counts = set(board.wanted.values())
    if board.total is None and len(counts) == 1 and len(board.wanted) > 1:
        each = times * counts.pop()
        return phrase("Make {count} matches of each kind wanted", one="Match each kind wanted once", count=each)
    count = times * quota(board)
    if board.total is None:
        return phrase("Make the {count} matches that are wanted", one="Make the match that is wanted", count=count)
    return phrase("Make {count} matches", one="Make {count} match", count=count)
