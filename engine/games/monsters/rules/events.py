"""What the view of Monsters is told. Events carry all that they change, so that it works out no rule."""

from typing import NamedTuple

from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.state import State


class Snapshot(NamedTuple):
    """The monsters at one step of a move."""

    kinds: tuple[int, ...]
    lives: tuple[int, ...]
    clock: int

    @classmethod
    def of(cls, state: State) -> "Snapshot":
        """The monsters as they are now."""
        return cls(tuple(state.kinds), tuple(state.lives), state.clock)


class Tally(NamedTuple):
    """What the player has earned, at one step of a move."""

    score: int
    by_kind: tuple[int, ...]

    @classmethod
    def of(cls, state: State) -> "Tally":
        """What has been earned so far."""
        return cls(state.score, tuple(state.by_kind))


class Match(NamedTuple):
    """A run of one kind, and what it scored."""

    kind: int
    cells: range
    points: int


class Moved(NamedTuple):
    """Monsters went from cell to cell and, if the move did not stand, back."""

    flows: list[Flow]
    out: str
    """The side where a shifted monster leaves."""
    before: Snapshot
    after: Snapshot | None
    """Nothing, if the move did not stand."""


class Cleared(NamedTuple):
    """A wave of matches."""

    matches: list[Match]
    cells: set[int]
    """All that went: the matches, and whatever their effects cleared."""
    wave: int
    earned: bool
    """Whether it earned a false move."""
    tally: Tally
    """With this wave counted."""


class Refilled(NamedTuple):
    """The gaps were filled: each of these cells from this many cells towards `side`, or else in place."""

    side: str | None
    came: dict[int, int]
    after: Snapshot


class Dealt(NamedTuple):
    """The board was dealt again."""

    after: Snapshot


Event = Moved | Cleared | Refilled | Dealt
