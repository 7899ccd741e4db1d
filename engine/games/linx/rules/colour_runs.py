"""Finding runs of one colour in a section."""

from typing import NamedTuple

from engine.games.linx.rules.board import Course
from engine.games.linx.rules.state import Section


class Run(NamedTuple):
    """Balls `first` to `last` of a section, with the specials in and beside them."""

    colour: str
    first: int
    last: int
    size: int
    """How many of them count: those of the colour, and wildcards."""


def run_at(course: Course, section: Section, index: int, colour: str) -> Run:
    """The run of `colour` that grows from the seam just ahead of ball `index`."""
    balls, entered = section.balls, section.entered
    first, end = index, index
    while first > 0 and (balls[first - 1].kind == colour or balls[first - 1].kind in course.specials):
        first -= 1
    while end < entered and (balls[end].kind == colour or balls[end].kind in course.specials):
        end += 1
    return Run(colour, first, end - 1, _size(course, section, colour, first, end))


def run_across(course: Course, section: Section, index: int) -> Run | None:
    """The run that spans a join just ahead of ball `index`. A wildcard there sides with the longer run."""
    sides = (section.balls[:index][::-1], section.balls[index : section.entered])
    colours = (next((ball.kind for ball in side if ball.kind in course.colours), "") for side in sides)

    def spans(run: Run) -> bool:
        return 0 < _size(course, section, run.colour, run.first, index) < run.size

    longest = max((run_at(course, section, index, colour) for colour in colours), key=lambda r: (r.size, spans(r)))
    return longest if spans(longest) else None


def _size(course: Course, section: Section, colour: str, first: int, end: int) -> int:
    return sum(ball.kind == colour or ball.kind in course.wild for ball in section.balls[first:end])
