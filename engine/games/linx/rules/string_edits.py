"""The ways in which rules change a string. Each leaves its balls a ball's width apart, or more."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import groupby, pairwise

from engine.games.linx.rules.state import TOUCH, Ball, Section, Track
from schemas.linx import BALL


@dataclass(slots=True)
class _Laid:
    """A ball, and its place."""

    ball: Ball
    along: float


def cut_out(track: Track, doomed: Container[int]) -> None:
    """Takes away the balls on the field that have these ids."""
    track.sections = [piece for section in track.sections for piece in _pieces(section, doomed)]


def put_in(track: Track, ball: Ball, along: float) -> None:
    """Puts a ball at a place. As for a shot, those nearer the end make room, and those nearer home stay."""
    row = _row(track)
    along = max(0.0, along)
    index = sum(1 for laid in row if laid.along > along - TOUCH)
    if index < len(row):
        along = max(along, row[index].along + BALL)
    row.insert(index, _Laid(ball, along))
    _push_onward(row[: index + 1])
    _lay(track, row)


def shove(track: Track, ball: Ball, by: float, *, push: bool) -> None:
    """Rolls one ball on, or back as far as home. It pushes those in its way, or else stops at the first."""
    row = _row(track)
    index = next(number for number, laid in enumerate(row) if laid.ball is ball)
    along = max(0.0, row[index].along + by)
    if not push and index > 0:
        along = min(along, row[index - 1].along - BALL)
    if not push and index + 1 < len(row):
        along = max(along, row[index + 1].along + BALL)
    row[index].along = along
    _push_onward(row[: index + 1])
    for ahead, behind in pairwise(row[index:]):
        behind.along = min(behind.along, ahead.along - BALL)
    _lay(track, row)


def add_at_home(track: Track, balls: list[Ball]) -> None:
    """Lines balls up behind all the others, out of sight."""
    if track.sections and track.sections[-1].back < TOUCH:
        track.sections[-1].balls += balls
    else:
        track.sections.append(Section(front=-BALL, balls=balls))
    track.unseen += len(balls)


def _pieces(section: Section, doomed: Container[int]) -> list[Section]:
    """What is left of a section. Balls that are still to enter never go, so all but one are passed over."""
    looked_at = section.entered + 1
    pieces = []
    front = section.front
    for goes, group in groupby(section.balls[:looked_at], key=lambda ball: ball.id in doomed):
        balls = list(group)
        if not goes:
            pieces.append(Section(front, balls))
        front -= len(balls) * BALL
    if len(section.balls) > looked_at:
        pieces[-1].balls += section.balls[looked_at:]
    return pieces


def _row(track: Track) -> list[_Laid]:
    return [_Laid(ball, section.place(index)) for section in track.sections for index, ball in enumerate(section.balls)]


def _push_onward(row: list[_Laid]) -> None:
    for behind, ahead in pairwise(reversed(row)):
        ahead.along = max(ahead.along, behind.along + BALL)


def _lay(track: Track, row: list[_Laid]) -> None:
    sections: list[Section] = []
    for laid in row:
        if sections and sections[-1].back - laid.along <= BALL + TOUCH:
            sections[-1].balls.append(laid.ball)
        else:
            sections.append(Section(laid.along, [laid.ball]))
    track.sections = sections
