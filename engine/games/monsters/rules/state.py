"""All that changes in a game of Monsters."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.core.game import Status
from engine.core.streams import Stream
from engine.rules.state import RuleState

EMPTY = -1
"""The kind in a cell that waits for a monster."""
HOLE = -2
"""The kind in a cell that never holds one."""


class Token(NamedTuple):
    """A special, or a kind of cell."""

    kind: int
    own: tuple[int, ...] = ()
    """Its own counters."""


@dataclass(slots=True)
class State:
    """A game of Monsters at one moment. Times are in ticks."""

    kinds: list[int]
    lives: list[int]
    """For a monster in the frame, the `clock` at which it dies. For a hidden one, its time left, or 0 for none yet."""
    drop_stream: Stream
    life_stream: Stream
    by_kind: list[int]
    """The matches made of each kind."""
    allowance: int
    """The false moves that are left."""
    next: int = 0
    """The kind that comes in next."""
    dropped: int = 0
    """How many have come in."""
    clock: int = 0
    """A match turns it back, which adds time to every monster at once."""
    deadline: int = 0
    """The `clock` at which the game is lost."""
    score: int = 0
    moves: int = 0
    longest_cascade: int = 0
    status: Status = "playing"
    stuck: bool = False
    rules: RuleState = field(default_factory=RuleState)
    own: list[tuple[int, ...]] = field(default_factory=list)
    """Each monster's own counters. Like the next two, it stays empty in a level with no rules of its own."""
    specials: list[Token | None] = field(default_factory=list)
    cells: list[Token | None] = field(default_factory=list)

    def copy(self) -> "State":
        """One that shares nothing which can change. A bot makes one for each move that it tries."""
        return replace(
            self,
            kinds=self.kinds.copy(),
            lives=self.lives.copy(),
            drop_stream=Stream(self.drop_stream.state),
            life_stream=Stream(self.life_stream.state),
            by_kind=self.by_kind.copy(),
            rules=self.rules.copy(),
            own=self.own.copy(),
            specials=self.specials.copy(),
            cells=self.cells.copy(),
        )
