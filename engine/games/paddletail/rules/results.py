"""A run's score and grade, and how it is shown and ranked."""

from collections import Counter
from math import floor

from engine.core.game import Outcome
from engine.core.units import Unit
from engine.core.words import number_phrase, pack_phrase, phrase
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.events import Tally
from engine.games.paddletail.rules.state import SOUND, State
from schemas.campaign import STARS_A_LEVEL

CLICKS = Unit("clicks", phrase("clicks", one="click"))
POINTS_A_CLICK = Unit("points-a-click", phrase("points a click", one="point a click"))

NO_SET = phrase("No set is left")


def score_of(board: Board, state: State) -> float:
    """Points for each click or, for a harvest, the clicks."""
    if board.by_clicks:
        return state.clicks
    return state.points / state.clicks if state.clicks else 0


def tally_of(board: Board, state: State) -> Tally:
    """How a run stands."""
    score = score_of(board, state)
    rank = 0
    for limit in board.limits:
        reached = score <= limit if board.by_clicks else score >= limit
        if reached:
            rank += 1
    return Tally(state.points, state.clicks, score, rank)


def outcome_of(board: Board, state: State) -> Outcome:
    """The result of a finished run."""
    won = state.status == "won"
    tally = tally_of(board, state)
    unit = CLICKS if board.by_clicks else POINTS_A_CLICK
    details = _details(board, state)
    if won and tally.rank < len(board.limits):
        next_grade = pack_phrase(board.rules.grade_names[tally.rank + 1])
        details.append((phrase("{grade} at", grade=next_grade), number_phrase(board.limits[tally.rank])))
    return Outcome(
        figure=tally.score,
        unit=unit.words,
        unit_id=unit.id,
        stars=min(STARS_A_LEVEL, tally.rank) if won else 0,
        headline=board.rules.grade_names[tally.rank] if won else state.rules.reason or NO_SET,
        lower_is_better=board.by_clicks,
        counts=won,
        details=tuple(details),
        keeps=_change_to_the_pantry(board, state),
        advice=_advice(board, tally) if won else "",
    )


def bill_of(board: Board, state: State) -> Counter[str]:
    """What the treats that have been used take from the pantry."""
    treats = list(board.treats.values())
    return sum((Counter(treats[treat].cost) for treat in state.treats_used), Counter[str]())


def _advice(board: Board, tally: Tally) -> str:
    """What a grade means, and what would have earned the next."""
    if tally.rank == len(board.limits):
        return ""
    limit = board.limits[tally.rank]
    names = [pack_phrase(name) for name in board.rules.grade_names]
    better = names[tally.rank + 1]
    if board.by_clicks:
        way = phrase(
            "{count} clicks fewer would be “{grade}”. Make each click count towards a set, and plan for the fall.",
            one="{count} click fewer would be “{grade}”.",
            count=tally.clicks - floor(limit),
            grade=better,
        )
    elif limit > 0 and tally.points >= limit:
        way = phrase(
            "The same points in {count} clicks would be “{grade}”. Pieces beyond a set count double.",
            one="The same points in {count} click would be “{grade}”. Pieces beyond a set count double.",
            count=floor(tally.points / limit),
            grade=better,
        )
    else:
        way = phrase("Richer fruit would earn more. Pieces beyond a set count double.")
    if tally.rank:
        return way
    return phrase("{grade} means done, but with too many clicks for a star. {advice}", grade=names[0], advice=way)


def _details(board: Board, state: State) -> list[tuple[str, str]]:
    if board.spec.players > 1:
        return [
            (phrase("Player {number}", number=number), _haul(pieces, points))
            for number, (pieces, points) in enumerate(state.gathered, start=1)
        ]
    if board.by_clicks and board.spec.fills_pantry and state.status == "won":
        return [(phrase("For the pantry"), number_phrase(_sound_pieces(board, state).total()))]
    if board.by_clicks:
        return [(phrase("Pieces"), number_phrase(len(state.basket)))] if board.harvest or state.basket else []
    return [(phrase("Points"), number_phrase(state.points)), (phrase("Clicks"), number_phrase(state.clicks))]


def _haul(pieces: int, points: int) -> str:
    return phrase(
        "{pieces}, {points}",
        pieces=phrase("{count} pieces", one="{count} piece", count=pieces),
        points=phrase("{count} points", one="{count} point", count=points),
    )


def _sound_pieces(board: Board, state: State) -> Counter[str]:
    return Counter(board.resource_refs[tile.resource] for tile in state.basket if tile.quality == SOUND)


def _change_to_the_pantry(board: Board, state: State) -> tuple[tuple[str, int], ...]:
    is_kept = state.status == "won" and (board.harvest or board.spec.fills_pantry)
    change = _sound_pieces(board, state) if is_kept else Counter()
    change.subtract(bill_of(board, state))
    return tuple(change.items())
