"""What a tool is, and the gesture that it begins."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist
from typing import Generic, TypeVar

from editor.model.boards.board import Board, Point
from engine.core.grids import Cell

B = TypeVar("B", bound=Board)


@dataclass(frozen=True)
class Press:
    """A button that has gone down on a board."""

    at: Point
    erasing: bool = False
    """It is the right button."""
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

    def finish(self) -> None:
        """Follows the release."""


@dataclass(frozen=True, kw_only=True)
class Tool(ABC, Generic[B]):
    """Something in a palette. It is shown as its picture if it has one, and else as its label."""

    id: str
    help: str
    label: str = ""
    art: str = ""
    tint: str = ""

    @abstractmethod
    def begin(self, board: B, press: Press) -> Gesture:
        """Starts to use it."""


def points_between(start: Point, end: Point, spacing: float) -> Iterator[Point]:
    """Points on the way to `end`, and `end` itself, so that a quick drag skips nothing."""
    start_x, start_y = start
    end_x, end_y = end
    steps = int(dist(start, end) / spacing) + 1
    for step in range(1, steps + 1):
        yield start_x + (end_x - start_x) * step / steps, start_y + (end_y - start_y) * step / steps
