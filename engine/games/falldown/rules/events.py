"""What happens in Falldown, for the view to show."""

from typing import NamedTuple

from engine.core.grids import Cell
from engine.games.falldown.rules.mazes import Floor
from engine.rules.events import RuleEvent


class Knocked(NamedTuple):
    """The ball met a wall, or else the floor."""

    wall: bool
    speed: float


class Dropped(NamedTuple):
    """The ball dropped below this floor, which was recycled."""

    left: Floor


class Lifted(NamedTuple):
    """A tile or a rule moved the panel up by this many floors."""

    floors: float


class Met(NamedTuple):
    """In a level with rules, the ball rebounded from a wall, or pressed against a solid thing."""

    side: int
    speed: float
    thing: Cell | None


class Moved(NamedTuple):
    """A rule moved pieces of one layer, all at once, each from a cell to a cell."""

    layer: str
    trips: tuple[tuple[Cell, Cell], ...]


FalldownEvent = Knocked | Dropped | Lifted | Met | Moved | RuleEvent
