"""What the view of Paddletail is told. Events carry all that they change, so that it works out no rule."""

from typing import NamedTuple

from engine.games.paddletail.rules.state import Tile
from engine.rules.events import RuleEvent


class Tally(NamedTuple):
    """How the run stands, at one step of a click."""

    points: int
    clicks: int
    score: float
    rank: int
    """The grade that it is heading for, from 0."""


class Clicked(NamedTuple):
    """A click was counted. What it does follows."""

    cell: int
    tally: Tally


class Turned(NamedTuple):
    """The tiles in these cells turned over, and now lie so. The clicked one is first."""

    tiles: dict[int, Tile]

    @property
    def cells(self) -> tuple[int, ...]:
        """Just the cells."""
        return tuple(self.tiles)


class Gathered(NamedTuple):
    """The tiles in these cells went: a set, a hole's row, or what a rule gathered."""

    cells: list[int]
    points: int
    overfill: int
    combo: int
    pieces: dict[int, Tile]
    """Those that went into the basket, by cell. A rule may take one and leave its tile."""
    tally: Tally
    """With these points counted."""


class Fell(NamedTuple):
    """Each of these cells got the tile from this row. New tiles come from rows above the board."""

    came: dict[int, int]
    after: tuple[Tile, ...]


class Dealt(NamedTuple):
    """The board was dealt again."""

    after: tuple[Tile, ...]


class Changed(NamedTuple):
    """In these cells, the tile or only its resource went, came or became another. They now hold this."""

    tiles: dict[int, Tile]
    layer: str


class Shifted(NamedTuple):
    """Tiles, or only their resources, changed places. These cells now hold this."""

    tiles: dict[int, Tile]
    layer: str
    came: dict[int, int]
    """The cell that each got its tile or its resource from."""


class Marked(NamedTuple):
    """The tiles in these cells have other counters, or another block, and are otherwise as they were."""

    tiles: dict[int, Tile]


Event = Clicked | Turned | Gathered | Fell | Dealt | Changed | Shifted | Marked | RuleEvent
