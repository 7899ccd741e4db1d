"""What happens in Falldown, for the view to show."""

from typing import NamedTuple

from engine.games.falldown.rules.mazes import Floor


class Knocked(NamedTuple):
    """The ball met a wall, or else the floor."""

    wall: bool
    speed: float


class Dropped(NamedTuple):
    """The ball dropped below this floor, which was recycled."""

    left: Floor


class Lifted(NamedTuple):
    """A tile moved the panel up by this many floors."""

    floors: float


FalldownEvent = Knocked | Dropped | Lifted
