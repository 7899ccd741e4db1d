"""All that changes in a game of Monsters, and what its view is told."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.core.game import Status
from engine.core.streams import Stream


@dataclass(slots=True)
class State:
    """A game of Monsters at one moment. Times are in ticks."""

    kinds: list[int]
    lives: list[int]
    """For a monster in the frame, the `clock` at which it dies. For a hidden one, its time left, or 0 for none yet."""
    drop_stream: Stream
    life_stream: Stream
    by_kind: list[int]
    allowance: int
    next: int = 0
    dropped: int = 0
    clock: int = 0
    """A match turns it back, which adds time to every monster at once."""
    deadline: int = 0
    """The `clock` at which the game is lost."""
    score: int = 0
    moves: int = 0
    longest_cascade: int = 0
    status: Status = "playing"
    stuck: bool = False


class Look(NamedTuple):
    """The board at one step of a move."""

    kinds: tuple[int, ...]
    lives: tuple[int, ...]
    clock: int


class Moved(NamedTuple):
    """Monsters went from cell to cell and, if the move did not stand, back."""

    flows: list[tuple[int, int]]
    out: str
    """The side where a shifted monster leaves."""
    before: Look
    after: Look | None


class Cleared(NamedTuple):
    """A wave of matches."""

    runs: list[range]
    cells: set[int]
    wave: int
    earned: bool
    """Whether it earned a false move."""


class Refilled(NamedTuple):
    """The gaps were filled: each of these cells from this many cells towards `side`, or else in place."""

    side: str | None
    came: dict[int, int]
    after: Look


class Dealt(NamedTuple):
    """The board was dealt again."""

    after: Look


def look(state: State) -> Look:
    """The board as it is now."""
    return Look(tuple(state.kinds), tuple(state.lives), state.clock)
