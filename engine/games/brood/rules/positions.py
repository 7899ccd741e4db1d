"""All that a turn changes, as tuples that can be hashed and shared."""

from typing import Literal, NamedTuple

from engine.core.grids import SIDES
from engine.rules.state import RunningChange, Waiting

FACINGS = tuple(SIDES)
"""Clockwise. A facing is its place in this."""
EAST = FACINGS.index("east")

NOWHERE = -1
"""In place of a cell's number. Cells are numbered from 0, in reading order."""
NOBODY = -1
"""In place of a bird's number."""

Flight = tuple[int, int]
"""A bird's number, and the cell where it lands."""
WAIT: Flight = (NOBODY, NOWHERE)


class Bird(NamedTuple):
    """A bird. One that has left the board is NOWHERE."""

    kind: int
    cell: int
    facing: int


Egg = tuple[int, int]
"""Its kind, and the turns of brooding that it still needs."""
Stack = tuple[Egg, ...]
"""The eggs of one cell, first egg first."""
Nests = tuple[tuple[int, Stack], ...]
"""Each cell that holds eggs, in order, with its stack."""
Own = tuple[int, ...]
"""A piece's own counters, or nothing while they are still its kind's."""


class Fixture(NamedTuple):
    """A thing or a cell. Its kind is a `pack:name`, or `none` for plain turf."""

    kind: str
    facing: int
    own: Own


class Position(NamedTuple):
    """All that a turn changes, in a level that has only birds and eggs."""

    birds: tuple[Bird, ...]
    nests: Nests
    hatched: int


class Tally(NamedTuple):
    """What a turn can change of a RuleState."""

    counters: tuple[int, ...]
    moves: int
    changes: tuple[RunningChange, ...]
    waiting: tuple[Waiting, ...]
    verdict: Literal["", "won", "lost"]
    reason: str
    runaway: str


class RuledPosition(NamedTuple):
    """All that a turn changes, in a level that uses the rule language. It begins as a Position does."""

    birds: tuple[Bird, ...]
    nests: Nests
    hatched: int
    things: tuple[tuple[int, Fixture], ...]
    """By cell."""
    cells: tuple[tuple[int, Fixture | None], ...]
    """Those that are not as the level lays them. None is a gap."""
    bird_counters: tuple[tuple[int, Own], ...]
    """By cell, for the birds that have any."""
    egg_counters: tuple[tuple[int, tuple[Own, ...]], ...]
    """By cell, for the stacks in which an egg has any."""
    tally: Tally


AnyPosition = Position | RuledPosition
