"""All that changes in a game of Paddletail, and what its view is told."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.core.game import Status
from engine.core.streams import Stream

NOTHING = -1
SOUND, SPOILED, ROTTEN = range(3)


class Tile(NamedTuple):
    """A tile. Terrains and resources are numbered in order of name."""

    terrain: int
    resource: int = NOTHING
    quality: int = SOUND
    up: bool = False
    seen: bool = False
    """Whether the player has ever had a sight of its face."""

    def turned(self, times: int = 1) -> "Tile":
        """The tile after turning over at least once."""
        return Tile(self[0], self[1], self[2], self[3] != bool(times & 1), True)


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
    dropped: int = 0
    status: Status = "playing"


class Turned(NamedTuple):
    """These tiles turned over."""

    cells: tuple[int, ...]


class Gathered(NamedTuple):
    """These tiles went: a set, or a hole's row."""

    cells: list[int]
    points: int
    overfill: int
    combo: int


class Fell(NamedTuple):
    """Each of these cells got the tile from this row. New tiles come from rows above the board."""

    came: dict[int, int]
    after: tuple[Tile, ...]


class Dealt(NamedTuple):
    """The board was dealt again."""

    after: tuple[Tile, ...]
