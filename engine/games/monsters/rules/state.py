"""All that changes in a game of Monsters."""

from dataclasses import dataclass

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
