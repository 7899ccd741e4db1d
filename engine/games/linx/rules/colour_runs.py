"""Finding runs of one colour in a section."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.state import Ball, Section


class Run(NamedTuple):
    """Balls `first` to `last` of a section, with the specials in and beside them."""

    colour: str
    first: int
    last: int
    size: int
    """How many of them count: those of the colour, and wildcards."""


def run_at(board: Board, section: Section, index: int, colour: str) -> Run:
    """The run of `colour` that grows from the seam just ahead of ball `index`."""
    balls = section.balls
    entered = section.entered

    def belongs(ball: Ball) -> bool:
        return ball.kind == colour or ball.kind in board.companions

    first = index
    while first > 0 and belongs(balls[first - 1]):
        first -= 1
    end = index
    while end < entered and belongs(balls[end]):
        end += 1
    return Run(colour, first=first, last=end - 1, size=_size(board, balls[first:end], colour))


def run_of_shot(board: Board, section: Section, index: int, kind: str) -> Run:
    """The run that a shot makes by going in at an index. A special sides with the longer run beside it."""
    if kind in board.colours:
        return run_at(board, section, index, kind)
    if kind not in board.companions:
        return Run("", first=index, last=index, size=0)
    return max(_runs_beside(board, section, index), key=lambda run: run.size)


def run_across(board: Board, section: Section, index: int) -> Run | None:
    """The run that spans a join just ahead of ball `index`. A wildcard there sides with the longer run."""

    def spans_the_join(run: Run) -> bool:
        return 0 < _size(board, section.balls[run.first : index], run.colour) < run.size

    longest = max(_runs_beside(board, section, index), key=lambda run: (run.size, spans_the_join(run)))
    return longest if spans_the_join(longest) else None


def first_colour(board: Board, balls: Iterable[Ball]) -> str:
    """The kind of the first ball that is no special, or nothing."""
    return next((ball.kind for ball in balls if ball.kind in board.colours), "")


def one_of_each_colour(board: Board, balls: Iterable[Ball]) -> dict[str, Ball]:
    """The first ball of each colour. It looks no further once it has them all, as a string can be very long."""
    found: dict[str, Ball] = {}
    for ball in balls:
        if ball.kind not in found and ball.kind in board.colours:
            found[ball.kind] = ball
            if len(found) == len(board.colours):
                break
    return found


def _runs_beside(board: Board, section: Section, index: int) -> list[Run]:
    """The runs of the colours on each side of the seam just ahead of ball `index`."""
    colour_ahead = first_colour(board, reversed(section.balls[:index]))
    colour_behind = first_colour(board, section.balls[index : section.entered])
    return [run_at(board, section, index, colour) for colour in (colour_ahead, colour_behind)]


def _size(board: Board, balls: list[Ball], colour: str) -> int:
    return sum(1 for ball in balls if ball.kind == colour or ball.kind in board.wildcards)
