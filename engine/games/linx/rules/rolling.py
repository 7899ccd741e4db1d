"""The string's movement in one tick: rolling, pushing, pulling and joining."""

from itertools import islice, pairwise
from typing import NamedTuple

from engine.core.game import TICKS
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.state import TOUCH, Ball, Section, State, Track
from schemas.linx import BALL

_OUT_OF_SIGHT = -BALL
"""Rolled back, the string stops here, so that it is never long in coming out again."""


class Join(NamedTuple):
    """Where two sections have met."""

    ball_behind: Ball
    along: float
    pulled: bool


def rolling_speed(board: Board, state: State) -> float:
    """The speed of the section nearest home, once the rush is over."""
    speed = board.number(state, "speed") if state.rules.changes else board.spec.speed
    if state.running is None:
        return speed
    return speed * state.running.factor + 0.0  # The sum turns -0.0 into 0.0.


def present_speed(board: Board, state: State) -> float:
    """The speed of the rush while that goes on, and then of rolling."""
    return board.number(state, "rush_speed") if state.rushing else rolling_speed(board, state)


def roll(board: Board, state: State, path: int) -> list[Join]:
    """Moves the string on one path, and gives the places where its sections have met."""
    track = state.tracks[path]
    sections = track.sections
    if not sections:
        track.rush_left = 0.0
        return []
    advance = _rush(board, state, track) if track.rush_left > 0 else rolling_speed(board, state) / TICKS
    nearest_home = sections[-1]
    front = nearest_home.front + advance
    if len(sections) == 1 or (advance >= 0 and _gaps_stand(board, sections, advance)):
        nearest_home.front = front if front > _OUT_OF_SIGHT else _OUT_OF_SIGHT
        return []
    pulled = pulling(board, sections)
    nearest_home.front = max(_OUT_OF_SIGHT, front)
    _move_loose_sections(board, state, sections, pulled, advance)
    return close_up(sections, pulled)


def pulling(board: Board, sections: list[Section]) -> list[bool]:
    """For each gap, lead first, whether it is being pulled shut."""
    return [board.pulls(ahead, behind) for ahead, behind in pairwise(sections)]


def close_up(sections: list[Section], pulled: list[bool]) -> list[Join]:
    """Merges sections that touch, pushing the one ahead. Gives the joins, lead first."""
    joins = []
    for gap in range(len(sections) - 2, -1, -1):
        ahead = sections[gap]
        behind = sections[gap + 1]
        if ahead.back - behind.front <= BALL + TOUCH:
            joins.append(Join(ball_behind=behind.balls[0], along=behind.front + BALL / 2, pulled=pulled[gap]))
            ahead.front = behind.front + len(ahead.balls) * BALL
            ahead.balls += behind.balls
            del sections[gap + 1]
    joins.reverse()
    return joins


def _gaps_stand(board: Board, sections: list[Section], advance: float) -> bool:
    """Whether no gap is pulled, and none is near closing. In most ticks, that leaves nothing more to work out."""
    for ahead, behind in pairwise(sections):
        front_behind = behind.front if behind.front > 0 else 0.0
        room = ahead.front - len(ahead.balls) * BALL - front_behind
        if room <= advance + 1 or board.pulls(ahead, behind):
            return False
    return True


def _rush(board: Board, state: State, track: Track) -> float:
    """Uses up a tick of the opening rush, and gives how far it goes."""
    advance = min(track.rush_left, board.number(state, "rush_speed") / TICKS)
    left = track.rush_left - advance
    track.rush_left = left if left > TOUCH else 0.0
    return advance


def _move_loose_sections(
    board: Board, state: State, sections: list[Section], pulled: list[bool], advance: float
) -> None:
    """A section ahead of a gap is pulled back, or rolls back with a reversed string, or else stands."""
    for gap, is_pulled in enumerate(pulled):
        if is_pulled:
            sections[gap].front -= board.number(state, "pull_speed") / TICKS
        elif advance < 0:
            sections[gap].front += advance


def admit_newcomers(track: Track) -> list[Ball]:
    """The balls that have just come out of home for the first time, which then count as seen."""
    count = track.unseen - track.waiting
    if count <= 0:
        return []
    first = max(0, track.ball_count - track.unseen)
    track.unseen -= count
    return list(islice(track.balls(), first, first + count))
