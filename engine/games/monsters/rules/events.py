"""What the view of Monsters is told. Events carry all that they change, so that it works out no rule."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.state import State, Token
from engine.rules.events import RuleEvent


class Snapshot(NamedTuple):
    """The monsters at one step of a move."""

    kinds: tuple[int, ...]
    lives: tuple[int, ...]
    clock: int
    own: tuple[tuple[int, ...], ...]
    specials: tuple[Token | None, ...]
    cells: tuple[Token | None, ...]

    @classmethod
    def of(cls, state: State) -> "Snapshot":
        """The monsters as they are now."""
        if not state.own:  # This is made several times in each move, so a plain level takes the short way.
            return cls._make((tuple(state.kinds), tuple(state.lives), state.clock, (), (), ()))
        return cls(
            kinds=tuple(state.kinds),
            lives=tuple(state.lives),
            clock=state.clock,
            own=tuple(state.own),
            specials=tuple(state.specials),
            cells=tuple(state.cells),
        )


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
    cells: Sequence[int]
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

    @property
    def runs(self) -> list[Sequence[int]]:
        """The cells of each match."""
        return [match.cells for match in self.matches]


class Refilled(NamedTuple):
    """The gaps were filled: each of these cells from this many cells towards `side`, or else in place."""

    side: str | None
    came: dict[int, int]
    after: Snapshot


class Dealt(NamedTuple):
    """The board was dealt again."""

    after: Snapshot


class Traffic(NamedTuple):
    """What became of the pieces of one layer."""

    origins: dict[int, int | None]
    """For each cell whose piece was not there before, where it was; or nothing, if it is new."""
    gone: list[Flow]
    """For each piece that went, where it was before, and where it was last."""


class Changed(NamedTuple):
    """What rules did to the board in one step, with the wave that set them off if there was one."""

    traffic: dict[str, Traffic]
    """By layer."""
    matches: list[Match]
    wave: int
    earned: bool
    tally: Tally
    after: Snapshot


class Slide(NamedTuple):
    """A monster's way along a line of cells. A new one starts before the line does."""

    line: list[int]
    start: int
    end: int


class Poured(NamedTuple):
    """The gaps were filled along lines that may leap over holes, or from one place to another."""

    side: str | None
    slides: list[Slide]
    after: Snapshot


Look = Snapshot
"""Its released name."""
look = Snapshot.of
"""Its released name."""

Beat = Moved | Cleared | Refilled | Dealt | Changed | Poured
Event = Beat | RuleEvent
