"""All that changes in a game of Paddletail."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine.core.game import Status
from engine.core.streams import Stream
from engine.rules.state import RuleState

NOTHING = -1
"""The resource of a tile that holds none."""

SOUND = 0
SPOILED = 1
ROTTEN = 2


class Tile(NamedTuple):
    """A tile. Terrains and resources are numbered in order of name."""

    terrain: int
    resource: int = NOTHING
    quality: int = SOUND
    up: bool = False
    seen: bool = False
    """Whether the player has ever had a sight of its face."""
    block: int = 0
    """Joined tiles share this number. It is 0 for a tile by itself."""
    own: tuple[int, ...] = ()
    """The tile's own counters, once one has changed."""
    resource_own: tuple[int, ...] = ()

    @lru_cache(maxsize=8192)  # noqa: B019  A long combo turns thousands of tiles, and few of them differ.
    def turned(self, times: int = 1) -> "Tile":
        """The tile after turning over at least once."""
        other_way_up = times % 2 == 1
        return self._replace(up=self.up != other_way_up, seen=True)

    def holding(self, resource: int, *, quality: int = SOUND, own: tuple[int, ...] = ()) -> "Tile":
        """The tile with another resource, or with NOTHING. If it is face down, nobody has seen that."""
        return self._replace(resource=resource, quality=quality, resource_own=own, seen=self.up)


GAP = Tile(terrain=-1, seen=True)
"""What a cell with no tile holds. Its terrain is the last entry in each of a Board's tables of terrains."""


@dataclass(slots=True)
class State:
    """A game of Paddletail between two clicks."""

    tiles: list[Tile]
    drop_stream: Stream
    turn_stream: Stream
    basket: list[Tile]
    gathered: list[tuple[int, int]]
    """Each player's pieces and points."""
    points: int = 0
    clicks: int = 0
    player: int = 0
    meter: int = 0
    """Combos and overfills fill it. When it is full, a rare tile drops in."""
    dropped: int = 0
    """How many tiles have dropped in."""
    status: Status = "playing"
    rules: RuleState = field(default_factory=RuleState)
    treats_used: tuple[int, ...] = ()
    """By their places among the level's treats."""
