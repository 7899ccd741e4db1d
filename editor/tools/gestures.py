"""A gesture: what a tool does from the press of a button to its release."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import dist

from editor.model.boards.board import Point
from editor.model.boards.reorienting import bounds_of
from engine.core.grids import Cell
from engine.core.jobs import Work

Outline = list[Point]
"""A line that is shown over the board."""


@dataclass(frozen=True)
class Press:
    """A button that has gone down on a board."""

    at: Point
    erasing: bool = False
    """It is the right button."""
    shift: bool = False
    alt: bool = False
    pixel: float = 1.0
    """The size of a pixel in the board's units, so that a grip is as wide at any zoom."""


@dataclass(frozen=True, kw_only=True)
class Changed:
    """What must be drawn again after a step of a gesture."""

    everything: bool = False
    cells: Sequence[Cell] = ()
    walls: Sequence[tuple[int, int]] = ()


NOTHING = Changed()
EVERYTHING = Changed(everything=True)


class Gesture:
    """From a press to its release. This one is a click, which has done all that it does."""

    def start(self) -> Changed:
        """Follows the press."""
        return EVERYTHING

    def drag(self, to: Point) -> Changed:
        """Follows the pointer."""
        return NOTHING

    def outlines(self) -> list[Outline]:
        """What shows where it will act."""
        return []

    def finish(self) -> None:
        """Follows the release."""

    def finishing(self) -> Work[None, None]:
        """The same, for a gesture that may then have a large part of the board to change."""
        self.finish()
        yield


class Deferred(Gesture):
    """A click whose work is done once it is let go."""

    def __init__(self, work: Work[None, None]) -> None:
        self._work = work

    def start(self) -> Changed:
        return NOTHING

    def finishing(self) -> Work[None, None]:
        return self._work


class Stretching(Gesture):
    """A line or a box is drawn out, and nothing changes until it is let go."""

    def __init__(
        self,
        start: Point,
        *,
        outlines: Callable[[Point, Point], list[Outline]],
        finish: Callable[[Point, Point], object],
    ) -> None:
        self._start = start
        self._end = start
        self._outlines = outlines
        self._finish = finish

    def start(self) -> Changed:
        return NOTHING

    def drag(self, to: Point) -> Changed:
        self._end = to
        return NOTHING

    def outlines(self) -> list[Outline]:
        return self._outlines(self._start, self._end)

    def finishing(self) -> Work[None, None]:
        """What finishes it may be long work, or be done at once."""
        outcome = self._finish(self._start, self._end)
        if isinstance(outcome, Iterator):
            yield from outcome


def box_round(points: Iterable[Point], margin: float = 0) -> Outline:
    """The box that holds some points."""
    (left, top), (right, bottom) = bounds_of(points)
    left -= margin
    top -= margin
    right += margin
    bottom += margin
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def points_between(start: Point, end: Point, spacing: float) -> Iterator[Point]:
    """Points on the way to `end`, and `end` itself, so that a quick drag skips nothing."""
    start_x, start_y = start
    end_x, end_y = end
    steps = int(dist(start, end) / spacing) + 1
    for step in range(1, steps + 1):
        yield start_x + (end_x - start_x) * step / steps, start_y + (end_y - start_y) * step / steps
