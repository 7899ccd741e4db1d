"""What the view of Paddletail is told. Events carry all that they change, so that it works out no rule."""

from typing import NamedTuple

from engine.games.paddletail.rules.state import Tile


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


class Gathered(NamedTuple):
    """The tiles in these cells went: a set, or a hole's row."""

    cells: list[int]
    pieces: dict[int, Tile]
    """Those that went into the basket, by cell."""
    points: int
    overfill: int
    combo: int
    tally: Tally
    """With these points counted."""


class Fell(NamedTuple):
    """Each of these cells got the tile from this row. New tiles come from rows above the board."""

    came: dict[int, int]
    after: tuple[Tile, ...]


class Dealt(NamedTuple):
    """The board was dealt again."""

    after: tuple[Tile, ...]


Event = Clicked | Turned | Gathered | Fell | Dealt
