"""How a run of Monsters is shown and ranked."""

from engine.core.game import Outcome
from engine.core.units import POINTS
from engine.core.words import number_phrase, phrase
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.state import State
from schemas.campaign import STARS_A_LEVEL

NO_MOVE_LEFT = phrase("No move left")
OUT_OF_TIME = phrase("Out of time")

GOALS_FOR_STARS = (1, 2, 4)
"""An endless run earns a star for meeting its goal this many times over."""


def outcome_of(board: Board, state: State) -> Outcome:
    """The result of a finished run."""
    endless = board.spec.endless
    stars = _endless_stars(board, state) if endless and state.status != "won" else _stars(board, state)
    return Outcome(
        figure=state.score,
        unit=POINTS.words,
        unit_id=POINTS.id,
        stars=stars,
        headline=_headline(board, state),
        counts=state.status == "won" or endless,
        details=_details(board, state, stars),
    )


def _stars(board: Board, state: State) -> int:
    if state.status != "won":
        return 0
    if board.spec.stars is None:
        return STARS_A_LEVEL
    return 1 + sum(state.moves <= most for most in board.spec.stars)


def _endless_stars(board: Board, state: State) -> int:
    return sum(board.goal_met([made // times for made in state.by_kind]) for times in GOALS_FOR_STARS)


def _headline(board: Board, state: State) -> str:
    if state.status == "won":
        return phrase("Sorted!")
    if state.status == "playing" and board.spec.endless:
        return phrase("Well played!")
    if state.rules.reason:
        return state.rules.reason
    return NO_MOVE_LEFT if state.stuck else OUT_OF_TIME


def _details(board: Board, state: State, stars: int) -> tuple[tuple[str, str], ...]:
    figures = {
        phrase("Matches"): sum(state.by_kind),
        phrase("Moves"): state.moves,
        phrase("Longest cascade"): state.longest_cascade,
    }
    if state.status == "won" and stars < STARS_A_LEVEL and board.spec.stars:
        figures[phrase("Moves for the next star")] = board.spec.stars[stars - 1]
    return tuple((name, number_phrase(figure)) for name, figure in figures.items())
